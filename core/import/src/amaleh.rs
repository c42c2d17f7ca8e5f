//! amaleh: `.amaleh/runs/<id>/`, where each revision's file holds the whole state.

use planrail_base::config::{Config, ReviewSeverity};
use planrail_base::error::Result;
use planrail_base::host::{FileKind, HostError};
use planrail_base::ids::CriterionId;
use planrail_base::{json, paths, text};
use planrail_engine::document::first_number;
use planrail_engine::run::ReviewFinding;
use planrail_engine::sprints::TaskMark;
use planrail_plan::{Plan, PlanFile, PlanFiles};
use serde_json::{Map, Value, json};

use crate::imported::{Fields, Finder, FoundDecision, FoundRun, FoundSetting, Outcome};

pub(super) const FOLDER: &str = ".amaleh";

const CONTRACT: [&str; 12] = [
    "id",
    "title",
    "goal",
    "phase",
    "deps",
    "resources",
    "criteria",
    "checks",
    "kind",
    "skills",
    "references",
    "noProbe",
];

pub(super) fn find(finder: &mut Finder) -> Result<()> {
    for folder in finder.list(&format!("{FOLDER}/runs"), FileKind::Folder)? {
        let run = read_run(finder, &folder);
        let run = finder.attempt(&folder, run);
        finder.runs.extend(run);
    }
    Ok(())
}

fn read_run(finder: &mut Finder, folder: &str) -> Result<FoundRun> {
    let mut revisions = finder.list(folder, FileKind::File)?;
    revisions.retain(|file| paths::file_name(file).starts_with("revision-") && file.ends_with(".json"));
    let missing = || HostError::not_found(&format!("{folder}/revision-*.json"));
    let name = revisions.into_iter().max_by_key(|file| first_number(paths::file_name(file))).ok_or_else(missing)?;
    let state = finder.json(&name)?.ok_or_else(missing)?;
    let mut run = FoundRun {
        origin: folder.into(),
        started: state.items("events").first().map(|event| event.text("at")).unwrap_or_default(),
        name: paths::file_name(folder).into(),
        request: state.text("intent"),
        plan: Some(read_plan(&state, &name)?).filter(|plan| !plan.steps.is_empty()),
        outcome: if state.text("status") == "complete" { Outcome::Done } else { Outcome::InFlight },
        continues: Some(state.text("lineage.continues"))
            .filter(|id| !id.is_empty())
            .map(|id| format!("{FOLDER}/runs/{id}")),
        files: finder.files_below(&format!("{folder}/artifacts"))?,
        is_current: true,
        ..FoundRun::default()
    };
    run.track.done = state.texts("criteria").join("; ");
    run.guardrails.constraints = state.texts("constraints");
    if state.text("status") == "blocked" {
        run.stops.push(format!("amaleh had this run blocked: {}", state.text("blocked")));
    }
    for task in state.items("tasks") {
        let mark = match task.text("status").as_str() {
            "accepted" if !task.field("integrated").is_null() || run.outcome == Outcome::Done => TaskMark::Done,
            "ready" => TaskMark::Pending,
            "blocked" => TaskMark::Blocked,
            _ => TaskMark::InProgress,
        };
        let (id, checkout) = (task.text("id"), task.text("workspace"));
        if mark == TaskMark::InProgress && !checkout.is_empty() && checkout != state.text("workspace") {
            let problem = format!("the work on task `{id}` is in another checkout, and planrail does not merge it");
            finder.unmapped(&name, problem, checkout);
        }
        run.marks.insert(id.into(), (mark, Some(task.text("blocked")).filter(|reason| !reason.is_empty())));
        let open = task.items("review.findings").iter().filter(|finding| finding.text("disposition") == "open");
        run.findings.extend(open.map(read_finding));
    }
    for decision in state.items("decisions") {
        let (question, choice) = (decision.text("question"), decision.text("choice"));
        if choice.is_empty() {
            finder.unmapped(&name, "this decision was still open", question);
            continue;
        }
        let choice = decision.field("criteria").get(&choice).and_then(Value::as_str).map_or(choice, Into::into);
        let is_requirement = decision.text("purpose") == "requirement";
        run.decisions.push(FoundDecision { question, choice, reason: decision.text("reason"), is_requirement });
    }
    let last_shape = state.items("events").iter().rfind(|event| event.text("type") == "shaped");
    if let Some(shape) =
        last_shape.filter(|shape| shape.field("detail.open") == true && run.outcome == Outcome::InFlight)
    {
        let artifact =
            finder.document(&format!("{folder}/artifacts/{}.json", paths::file_name(&shape.text("detail.artifact"))));
        run.open_shape = artifact.ok().and_then(|artifact| json::from_text(&artifact.text(), &artifact.name).ok());
        if run.open_shape.is_none() {
            finder.unmapped(
                &name,
                "the request's shape was still open, and cannot be read; settle it with `planrail shape`",
                shape.text("detail"),
            );
        }
    }
    if run.outcome == Outcome::InFlight {
        let keys = [
            ("maxWorkers", "max_workers"),
            ("flashRepairCycles", "repair.flash_cycles"),
            ("deepRepairCycles", "repair.deep_cycles"),
        ];
        let defaults = json::encode(&Config::default());
        let given = keys.into_iter().filter_map(|(theirs, key)| Some((key, state.field("config").get(theirs)?)));
        let changed = given.filter(|(key, value)| defaults.field(key) != *value);
        finder.settings.extend(changed.map(|(key, value)| FoundSetting {
            origin: name.clone(),
            key: key.into(),
            value: value.clone(),
        }));
    }
    run.files.push(name);
    Ok(run)
}

/// A run's state is its plan input with more fields.
fn read_plan(state: &Value, name: &str) -> Result<Plan> {
    let contract = |task: &Value| -> Map<String, Value> {
        CONTRACT
            .into_iter()
            .filter_map(|key| Some((key.into(), task.get(key).filter(|it| !it.is_null())?.clone())))
            .collect()
    };
    let input = json!({
        "title": text::clip(&state.text("intent"), 120),
        "criteria": state.items("criteria"),
        "tasks": state.items("tasks").iter().map(contract).collect::<Vec<_>>(),
        "integrationChecks": state.items("integrationChecks"),
    });
    let mut plan =
        planrail_plan::read(&PlanFiles::Single(PlanFile { name: name.into(), text: input.to_string() }))?.plan();
    // In amaleh the run's own criteria belong to no task: all of them serve those together.
    let shared: Vec<CriterionId> =
        plan.criteria.iter().take(state.items("criteria").len()).map(|it| it.id.clone()).collect();
    if let Some(last) = plan.steps.last_mut() {
        last.serves.retain(|id| !shared.contains(id));
        last.serves.extend(shared);
    }
    Ok(plan)
}

fn read_finding(finding: &Value) -> ReviewFinding {
    let parts = ["scenario", "evidence", "consequence"].map(|key| finding.text(key));
    ReviewFinding {
        number: None,
        severity: if finding.field("blocking") == true { ReviewSeverity::High } else { ReviewSeverity::Low },
        problem: parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(". "),
        location: Some(finding.text("location")).filter(|location| !location.is_empty()),
        fix: None,
    }
}
