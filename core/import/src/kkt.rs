//! kkt: `.kkt/`, with one workspace of the plan tier at its top and the others under `model/`, `run/` and `loop/`.

use planrail_base::config::yaml;
use planrail_base::error::{self, Result};
use planrail_base::host::{FileKind, HostError};
use planrail_base::{json, paths, redact, text};
use planrail_engine::document::first_number;
use planrail_engine::layers::{DecisionModel, Discovery, Intent, LayerRecord};
use planrail_engine::run::Tier;
use planrail_engine::sprints::TaskMark;
use planrail_guard::GuardrailsFile;
use planrail_plan::{Criterion, Plan, PlanFormat, Step};
use serde_json::Value;

use crate::imported::{Fields, Finder, FoundDecision, FoundRun, Outcome};

pub(super) const FOLDER: &str = ".kkt";

pub(super) fn find(finder: &mut Finder) -> Result<()> {
    let mut workspaces = Vec::new();
    if finder.workspace.host.exists(&finder.workspace.path(format!("{FOLDER}/kkt.yaml")))? {
        workspaces.push((FOLDER.to_owned(), Tier::Plan));
    }
    for (folder, tier) in [("model", Tier::Model), ("run", Tier::Run), ("loop", Tier::Loop)] {
        let folders = finder.list(&format!("{FOLDER}/{folder}"), FileKind::Folder)?;
        workspaces.extend(folders.into_iter().map(|folder| (folder, tier)));
    }
    let named = finder.text(&format!("{FOLDER}/current"))?.map(|current| paths::join(FOLDER, current.trim()));
    let current =
        named.or_else(|| workspaces.iter().map(|(folder, _)| folder).max_by_key(|it| paths::file_name(it)).cloned());
    for (folder, tier) in workspaces {
        let run = read_run(finder, &folder, tier);
        let run = finder.attempt(&folder, run);
        finder.runs.extend(run.map(|run| FoundRun { is_current: Some(&folder) == current.as_ref(), ..run }));
    }
    Ok(())
}

fn read_run(finder: &mut Finder, folder: &str, tier: Tier) -> Result<FoundRun> {
    let name = format!("{folder}/kkt.yaml");
    let state = finder.text(&name)?.ok_or_else(|| HostError::not_found(&name))?;
    let state = read_state(&state, &name)?;
    let request = state.text("request");
    let mut run = FoundRun {
        origin: folder.into(),
        started: state.text("created_at"),
        name: request.clone(),
        tier,
        files: if tier == Tier::Plan { finder.list(folder, FileKind::File)? } else { finder.files_below(folder)? },
        outcome: if state.text("status") == "complete" { Outcome::Done } else { Outcome::InFlight },
        continues: state.text("layers.modeling.summary").strip_prefix("Imported from ").map(Into::into),
        request,
        ..FoundRun::default()
    };
    let guardrails = format!("{folder}/guardrails.json");
    if let Some(value) = finder.json(&guardrails)? {
        run.guardrails = GuardrailsFile::read(value, &guardrails)?.guardrails;
    }
    let recorded = |file: &str| {
        Ok::<_, error::Error>(recordings(&finder.text(&format!("{folder}/{file}.md"))?.unwrap_or_default()))
    };
    for (layer, file) in [("intent", "intent"), ("discovery", "discovery"), ("modeling", "model")] {
        let field = |key: &str| state.text(&format!("layers.{layer}.{key}"));
        if tier == Tier::Plan || field("status") != "complete" {
            break;
        }
        let text =
            Some(recorded(file)?.join("\n\n")).filter(|text| !text.is_empty()).unwrap_or_else(|| field("summary"));
        run.layers.push(prose_layer(layer, field("method"), &text));
    }
    for file in ["progress", "evidence", "notes"] {
        run.history.extend(recorded(file)?.into_iter().map(|text| format!("{file}: {text}")));
    }
    let written_plan = recorded("plan")?.pop();
    read_plan(&mut run, &state, written_plan);
    run.decisions.extend(state.items("decision_log").iter().map(|decision| FoundDecision {
        question: decision.text("artifact"),
        choice: decision.text("summary"),
        ..FoundDecision::default()
    }));
    let stops = state.items("loop_state.stop_conditions").iter().filter(|stop| stop.text("status") == "active");
    run.stops = stops.map(|stop| stop.text("text")).collect();
    if run.stops.is_empty() && state.text("status") == "blocked" {
        run.stops.push("kkt had this run blocked".into());
    }
    let blocked = state.items("loop_state.acceptance_criteria").iter().filter(|it| it.text("status") == "blocked");
    run.stops.extend(blocked.map(|criterion| format!("the criterion `{}` was blocked", criterion.text("text"))));
    if tier == Tier::Plan && run.outcome == Outcome::InFlight {
        let problem = "kkt's plan tier stores no plan, so the request stands as the one step and no paths are set; `planrail plan FILE` replaces it";
        finder.unmapped(&name, problem, state.text("approval.approved_scope"));
    }
    Ok(run)
}

/// kkt also writes `imported` and `summarized` as methods. Those become the layer's default.
fn prose_layer(layer: &str, method: String, text: &str) -> LayerRecord {
    fn known<T: serde::de::DeserializeOwned + Default>(method: String) -> T {
        json::decode(method.into(), "the method").unwrap_or_default()
    }
    let (text, reason) = (redact::secrets(text), format!("kkt recorded it with the method `{method}`"));
    match layer {
        "intent" => LayerRecord::Intent(Box::new(Intent { method: known(method), reason, text, ..Intent::default() })),
        "discovery" => {
            LayerRecord::Discovery(Box::new(Discovery { method: known(method), reason, text, ..Discovery::default() }))
        }
        _ => LayerRecord::Model(Box::new(DecisionModel {
            method: known(method),
            reason,
            text,
            ..DecisionModel::default()
        })),
    }
}

fn read_plan(run: &mut FoundRun, state: &Value, written: Option<String>) {
    let mut plan = Plan { format: PlanFormat::Freeform, title: text::clip(&run.request, 120), ..Plan::default() };
    for task in state.items("loop_state.tasks") {
        let mark = match task.text("status").as_str() {
            "active" => TaskMark::InProgress,
            "done" => TaskMark::Done,
            "skipped" => TaskMark::Skipped,
            "blocked" => TaskMark::Blocked,
            _ => TaskMark::Pending,
        };
        run.marks.insert(task.text("id").into(), (mark, None));
        plan.steps.push(Step { id: task.text("id").into(), title: task.text("title"), ..Step::default() });
    }
    let criteria = state.items("loop_state.acceptance_criteria").iter();
    plan.criteria = criteria
        .map(|it| Criterion { id: it.text("id").into(), text: it.text("text"), ..Criterion::default() })
        .collect();
    let is_planned = run.tier == Tier::Plan && state.text("layers.modeling.status") == "complete";
    let whole = written.or_else(|| is_planned.then(|| run.request.clone()));
    if let Some(whole) = whole.filter(|_| plan.steps.is_empty()) {
        let title = text::clip(&whole, 120);
        let goal = Some(whole).filter(|whole| *whole != title);
        plan.steps.push(Step { id: "S1".into(), title, goal, ..Step::default() });
        run.marks.extend((run.outcome == Outcome::Done).then(|| ("S1".into(), (TaskMark::Done, None))));
    }
    run.plan = Some(plan).filter(|plan| !plan.steps.is_empty());
}

/// kkt escapes only the quotes in a request, so one with a backslash or several lines breaks the YAML, or worse,
/// reads as something else. The request is therefore cut out and read by hand.
fn read_state(text: &str, name: &str) -> Result<Value> {
    let text = text.replace("\r\n", "\n");
    let parts =
        text.split_once("\nrequest: \"").and_then(|(before, rest)| Some((before, rest.rsplit_once("\"\nlayers:")?)));
    let Some((before, (request, after))) = parts else { return Ok(yaml::parse(&text, name)?) };
    let blank_lines = "\n".repeat(request.matches('\n').count());
    let mut state = yaml::parse(&format!("{before}\n{blank_lines}\nlayers:{after}"), name)?;
    if let Some(fields) = state.as_object_mut() {
        fields.insert("request".into(), request.replace("\\\"", "\"").into());
    }
    Ok(state)
}

/// What was recorded in an artifact: the text under each `## <time>` heading.
fn recordings(artifact: &str) -> Vec<String> {
    let mut recordings: Vec<String> = Vec::new();
    for line in artifact.lines() {
        let is_time = |time: &str| time.len() >= 20 && time.get(10..11) == Some("T") && first_number(time) > Some(1999);
        match recordings.last_mut() {
            _ if line.strip_prefix("## ").is_some_and(is_time) => recordings.push(String::new()),
            Some(text) => text.extend([line, "\n"]),
            None => {}
        }
    }
    recordings.iter().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()).collect()
}
