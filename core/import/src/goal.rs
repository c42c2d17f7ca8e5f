//! Zetetic goals: one file each in `.zetetic/goals/`, in planrail's own format for plans.

use planrail_base::diagnostic::{RuleCode, Severity};
use planrail_base::error::Result;
use planrail_base::host::FileKind;
use planrail_base::paths;
use planrail_engine::sprints::TaskMark;
use planrail_plan::{PlanFile, PlanFiles, PlanVerdict, RuleSettings, formats};

use crate::imported::{Finder, FoundRun, Outcome};

pub(super) const FOLDER: &str = ".zetetic/goals";

pub(super) fn find(finder: &mut Finder) -> Result<()> {
    for file in finder.list(FOLDER, FileKind::File)?.into_iter().filter(|file| file.ends_with(".md")) {
        let run = read_run(finder, &file);
        let run = finder.attempt(&file, run);
        finder.runs.extend(run);
    }
    Ok(())
}

fn read_run(finder: &mut Finder, file: &str) -> Result<FoundRun> {
    let document = finder.document(file)?;
    let source = PlanFile { name: file.into(), text: finder.text(file)?.unwrap_or_default() };
    if !formats::looks_like_goal(&source) {
        return Err(planrail_plan::PlanError::NotAGoal(file.into()).into());
    }
    let reading = planrail_plan::read(&PlanFiles::Single(source))?;
    let (plan, budget) = (reading.plan(), reading.budget().unwrap_or_default());
    let report = reading.judge(file, &RuleSettings::default(), None);
    let small = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
    let status = document.front_matter("status").unwrap_or_default().to_lowercase();
    let mut run = FoundRun {
        origin: file.into(),
        started: document.front_matter("created").unwrap_or_default(),
        name: paths::file_name(file).trim_end_matches(".md").into(),
        request: plan.title.clone(),
        iteration_limit: budget.iterations.map(small),
        token_limit: budget.tokens,
        outcome: if status == "met" { Outcome::Done } else { Outcome::InFlight },
        files: vec![file.into()],
        is_current: status == "active",
        ..FoundRun::default()
    };
    (run.spent.iterations, run.spent.tokens) = (small(budget.iterations_used), budget.tokens_used);
    if status == "exhausted"
        || report.findings.iter().any(|it| matches!(it.code, RuleCode::IterationsExhausted | RuleCode::TokensExhausted))
    {
        run.outcome = if status == "met" { Outcome::Done } else { Outcome::Exhausted };
    }
    if status == "blocked" {
        run.stops.push("the goal was blocked: a check could not run, or tokens could not be counted".into());
    }
    if report.verdict == PlanVerdict::Unsound {
        let errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
        run.errors = errors.map(|finding| finding.message.clone()).collect();
    }
    if report.verdict == PlanVerdict::Refused {
        let mismatches = report.findings.iter().filter(|finding| finding.code == RuleCode::LedgerMismatch);
        run.stops.extend(mismatches.map(|finding| finding.message.clone()));
    }
    let ledger: Vec<_> = document.sections().into_iter().filter(|section| section.is("Iteration")).collect();
    run.history =
        ledger.iter().map(|entry| format!("{}\n{}", entry.title, document.source(entry.own.clone()))).collect();
    // Steps have no status, but the result is only verified once they have all been done.
    if status == "met" || ledger.last().is_some_and(|entry| !entry.title.ends_with("plan")) {
        run.marks = plan.steps.iter().map(|step| (step.id.clone(), (TaskMark::Done, None))).collect();
    }
    finder.lessons.extend(document.list("Lessons"));
    let advisor = document.prose_of("Advisor");
    if !advisor.is_empty() {
        finder.unmapped(file, "planrail calls no model, so it has no advisor", advisor);
    }
    run.track.done = plan.criteria.iter().map(|criterion| criterion.text.as_str()).collect::<Vec<_>>().join("; ");
    run.plan = Some(plan).filter(|plan| !plan.steps.is_empty());
    Ok(run)
}
