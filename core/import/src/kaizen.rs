//! kaizen: `.kaizen/`, with a folder of hand-written stage files for each run.

use planrail_base::config::{ReviewSeverity, yaml};
use planrail_base::error::Result;
use planrail_base::file_names::has_extension;
use planrail_base::host::{FileKind, HostError};
use planrail_base::{json, paths, text};
use planrail_engine::document::{Document, code_spans, families, is_nothing, labelled, listed, words};
use planrail_engine::lessons::memory;
use planrail_engine::run::{ReviewFinding, Track};
use planrail_engine::sprints::TaskMark;
use planrail_plan::{Check, Criterion, NonGoal, Plan, PlanFormat, Step};

use crate::imported::{Fields, Finder, FoundDecision, FoundRun, Outcome};

pub(super) const FOLDER: &str = ".kaizen";

pub(super) fn find(finder: &mut Finder) -> Result<()> {
    let name = format!("{FOLDER}/config.yml");
    let config = finder.text(&name).and_then(|text| Ok(yaml::parse(&text.unwrap_or_default(), &name)?));
    let config = finder.attempt(&name, config).unwrap_or_default();
    let file_name = |key, default: &str| {
        Some(config.text(key)).filter(|name| !name.is_empty() && !name.contains('/')).unwrap_or(default.into())
    };
    let (backlog, orphans) =
        (file_name("backlog.file", "06-backlog.md"), file_name("backlog.orphan_file", "backlog.md"));
    finder.settings(&name, config);
    // It only says where kaizen kept its own files.
    finder.settings.retain(|setting| setting.key != "state.dir");

    let name = format!("{FOLDER}/memory.md");
    let lessons = finder.document(&name).map(|document| memory::lessons(&document));
    finder.lessons = finder.attempt(&name, lessons).unwrap_or_default();
    let name = format!("{FOLDER}/{orphans}");
    let orphans = finder.document(&name);
    finder.orphans = finder.attempt(&name, orphans);

    for folder in finder.list(&format!("{FOLDER}/runs"), FileKind::Folder)? {
        let run = read_run(finder, &folder, &backlog);
        let run = finder.attempt(&folder, run);
        finder.runs.extend(run);
    }
    Ok(())
}

fn read_run(finder: &mut Finder, folder: &str, backlog: &str) -> Result<FoundRun> {
    let file = |name: &str| format!("{folder}/{name}");
    let name = file("state.json");
    let state = finder.json(&name)?.ok_or_else(|| HostError::not_found(&name))?;
    let id = paths::file_name(folder);
    let mut run = FoundRun {
        origin: folder.into(),
        started: if id.starts_with(|c: char| c.is_ascii_digit()) { id.into() } else { state.text("updated") },
        name: id.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').into(),
        mode: json::decode(state.field("mode").clone(), &name).ok(),
        backlog: finder.workspace.document(file(backlog))?,
        files: finder.files_below(folder)?,
        ..FoundRun::default()
    };
    run.spent.fix_rounds = state.count("iteration").unwrap_or(0);
    read_request(&mut run, &finder.document(&file("00-request.md"))?);
    run.track.labels.extend(Some(state.text("track")).filter(|label| !is_nothing(label)));

    let plan = finder.document(&file("01-plan.md"))?;
    // Its checks must stay word for word, so its wording is cleaned once it is a plan.
    read_plan(&mut run, &finder.workspace.document_or(plan.name.clone(), "")?);
    let stage = words(&state.text("stage"));
    match stage.as_str() {
        "done" => run.outcome = Outcome::Done,
        "abandoned" => run.outcome = Outcome::Abandoned,
        "plan" | "build" | "building" | "implement" | "fix" | "review" => {}
        _ => finder.unmapped(&name, "this stage is not one of kaizen's, so the run counts as in flight", &stage),
    }
    if run.backlog.is_none() {
        run.suggestions = plan.list("Out of scope suggestions");
    }
    run.is_current = stage != "plan";
    let is_built = matches!(stage.as_str(), "review" | "fix" | "done") || run.spent.fix_rounds > 0;
    for step in run.plan.iter().flat_map(|plan| &plan.steps).filter(|_| is_built) {
        run.marks.insert(step.id.clone(), (TaskMark::Done, None));
    }
    if run.outcome == Outcome::InFlight {
        let questions = plan.prose_of("Open questions");
        if stage == "plan" && !is_nothing(&questions) {
            finder.unmapped(&plan.name, "these open questions need an answer before the plan is approved", &questions);
            run.history.push(format!("open questions: {questions}"));
        }
        if run.plan.is_none() && !plan.text().trim().is_empty() {
            finder.unmapped(
                &plan.name,
                "no steps could be read from this plan; hand one in with `planrail plan FILE`",
                "",
            );
        }
        let rechecks = finder.list(&file("05-iterations"), FileKind::File)?;
        let recheck =
            rechecks.iter().rfind(|file| file.contains("recheck")).map(|file| finder.text(file)).transpose()?;
        if recheck
            .flatten()
            .is_none_or(|recheck| recheck.split_whitespace().last().map(words).as_deref() != Some("pass"))
        {
            run.findings = read_findings(&finder.document(&file("04-review.md"))?);
        }
    }
    run.decisions = read_decisions(&finder.document(&file("02-approval.md"))?);
    Ok(run)
}

/// The request has no fixed headings: the track's answers are labelled lines or sections, and the rest is the request.
fn read_request(run: &mut FoundRun, document: &Document) {
    fn answer_for<'a>(track: &'a mut Track, label: &str) -> Option<&'a mut String> {
        match label.trim_start_matches("what ").trim_start_matches("is the ") {
            "deliverable" => Some(&mut track.deliverable),
            "done" | "done means" | "counts as done" => Some(&mut track.done),
            "wrong" | "wrong means" | "would make it wrong" => Some(&mut track.wrong),
            _ => None,
        }
    }
    let sections = document.sections();
    let preamble = (String::new(), 0..sections.first().map_or(document.all().end, |first| first.line));
    let mut request = Vec::new();
    for (title, lines) in [preamble].into_iter().chain(sections.into_iter().map(|it| (words(&it.title), it.own))) {
        if let Some(answer) = answer_for(&mut run.track, &title) {
            *answer = text::one_line(&document.prose(lines));
            continue;
        }
        for line in document.source(lines).lines() {
            match labelled(line) {
                Some((label, id)) if label == "follow up of" => {
                    run.continues = Some(format!("{FOLDER}/runs/{}", id.trim_matches('`')))
                }
                Some((label, value))
                    if answer_for(&mut run.track, &label).map(|answer| *answer = value.into()).is_some() => {}
                _ => request.push(line.to_owned()),
            }
        }
        request.push(String::new());
    }
    run.request = request.join("\n").trim().into();
}

fn is_path(text: &str) -> bool {
    (text.contains('/') || has_extension(text))
        && !text.contains([' ', '(', ':', '$', '='])
        && !paths::is_absolute(text)
}

fn paths_in(text: &str) -> Vec<String> {
    code_spans(text).into_iter().filter(|span| is_path(span)).collect()
}

fn read_plan(run: &mut FoundRun, document: &Document) {
    let mut plan =
        Plan { format: PlanFormat::Freeform, title: text::clip(&document.prose_of("Goal"), 120), ..Plan::default() };
    let steps =
        Some(document.list("Steps")).filter(|steps| !steps.is_empty()).unwrap_or_else(|| document.list("Work list"));
    let step = |(number, title): (u32, String)| Step {
        id: format!("S{number}").into(),
        files: paths_in(&title),
        title,
        ..Step::default()
    };
    plan.steps = (1..).zip(steps).map(step).collect();

    let scope = document.section("Scope").map_or(0..0, |section| section.body);
    let excluded = scope.clone().find(|&line| words(document.visible(line)).starts_with("not included"));
    let excluded = excluded.map(|line| line + 1..scope.end).or_else(|| Some(document.section("Not included")?.body));
    let excluded = document.items(excluded.unwrap_or(0..0));
    plan.non_goals =
        families(&excluded).map(|(item, _)| NonGoal { paths: paths_in(&item.text), text: item.text.clone() }).collect();

    let gates = document.section("Verification").map_or(0..0, |section| section.body);
    let items = document.items(gates.clone()).into_iter().map(|item| item.text);
    let others = gates.map(|line| document.visible(line).replace('|', " "));
    let mut known = std::collections::BTreeSet::new();
    plan.criteria =
        items.chain(others).filter_map(|line| read_gate(&line)).filter(|gate| known.insert(gate.id.clone())).collect();

    // The manifest also lists files that are only read, so it bounds the run but says nothing of any one step.
    let first_word = |entry: &String| {
        listed(entry).first()?.split_whitespace().next().map(|word| word.trim_end_matches(':').to_owned())
    };
    run.guardrails.allowed_paths = document.list("File manifest").iter().filter_map(first_word).collect();
    let blocked = paths::Globs::new(plan.non_goals.iter().flat_map(|non_goal| &non_goal.paths));
    run.guardrails.allowed_paths.retain(|path| !blocked.matches(path));
    for step in &mut plan.steps {
        step.files.retain(|path| !blocked.matches(path));
    }
    run.plan = Some(plan).filter(|plan| !plan.steps.is_empty());
}

/// `G-01 (block): Does `pytest` pass?` A gate is a question, and only one that asks whether a command passes has a check.
fn read_gate(line: &str) -> Option<Criterion> {
    let rest = line.trim_start_matches(['*', '_', '[', ' ']).strip_prefix("G-")?;
    let question = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let id = format!("G-{}", rest.strip_suffix(question).filter(|digits| !digits.is_empty())?);
    let filler = ['*', '_', '[', ']', '(', ')', ':', '—', '–', '-', ' '];
    let question = question.trim_start_matches(filler);
    let tier = ["block", "reason", "lock"]
        .iter()
        .find_map(|tier| question.strip_prefix(tier).filter(|rest| rest.starts_with(filler)));
    let question = text::one_line(tier.unwrap_or(question).trim_start_matches(filler));
    let passes = question.rsplit_once('`').is_some_and(|(_, after)| {
        matches!(
            words(after).trim_start_matches("still "),
            "pass" | "passes" | "succeed" | "succeeds" | "exit 0" | "exits 0"
        )
    });
    let command = match code_spans(&question).as_slice() {
        [command] if passes && (!is_path(command) || command.starts_with("./")) => Some(Check::command(command)),
        _ => None,
    };
    Some(Criterion { id: id.into(), text: question, check: command })
}

/// `1. <where>: <severity>: <problem>`, where the place may hold colons of its own.
fn read_findings(review: &Document) -> Vec<ReviewFinding> {
    use ReviewSeverity::{Critical, High, Low, Medium};
    let items = review.items(review.all());
    let finding = |text: &str| {
        let lower = text.to_ascii_lowercase();
        let marks = [(": critical:", Critical), (": high:", High), (": medium:", Medium), (": low:", Low)];
        let (at, mark, severity) =
            marks.into_iter().filter_map(|(mark, severity)| Some((lower.find(mark)?, mark, severity))).min()?;
        let (location, problem) = (text.get(..at)?.into(), text.get(at + mark.len()..)?.trim().into());
        Some(ReviewFinding { number: None, severity, problem, location: Some(location), fix: None })
    };
    families(&items).filter_map(|(item, _)| finding(&item.text)).collect()
}

/// Approvals are free prose, so each section is kept whole.
fn read_decisions(approvals: &Document) -> Vec<FoundDecision> {
    let sections = approvals.sections();
    let preamble = ("Approval".to_owned(), 0..sections.first().map_or(approvals.all().end, |first| first.line));
    let parts = [preamble].into_iter().chain(sections.into_iter().map(|section| (section.title, section.own)));
    let decision = |(question, lines)| FoundDecision {
        question,
        choice: text::one_line(&approvals.prose(lines)),
        ..FoundDecision::default()
    };
    parts.map(decision).filter(|decision| !decision.choice.is_empty()).collect()
}
