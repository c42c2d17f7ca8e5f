//! What the agent and the person are told about a plan from plan mode.

use std::collections::BTreeSet;

use planrail_base::diagnostic::Finding;
use planrail_base::error::Error;
use planrail_base::ids::RunId;
use planrail_base::{json, text};
use planrail_engine::run::{Contract, RunReport, Stage, render};

pub(super) const ADVICE: &str = "\
planrail will hold the work to your plan. List each file that you will create or change under \"## Files to modify\".
Under \"## Verification\", give in backticks the commands that prove the work. Each must exit by itself.";

pub(super) const HOW_TO_FINISH: &str = "\
Do the work. A write far from the plan's files asks the person. Then finish with three commands:
1. `planrail validate --run` runs the checks. Mend what fails, and run it again.
2. `planrail approve` asks the person to accept the result.
3. `planrail done` prints the certificate.
If anything else is needed, their output says so.";

pub(super) fn after_clearing() -> String {
    format!(
        "planrail: a plan from plan mode was put before the person. If your first message hands you that plan to \
         implement, they have approved it. Otherwise `planrail resume` says where it stands.\n\
         Once it is approved: {HOW_TO_FINISH}\n"
    )
}

/// The commands and the scope of a first plan, or the difference that an amendment makes. The person has the plan
/// itself in front of them, and Claude Code's dialog shows ten lines, so the rest of the plan is not repeated.
pub(super) fn terms(mut report: RunReport) -> String {
    if !report.changes.is_empty() {
        return report.changes_text();
    }
    let of_steps = report.steps.drain(..).flat_map(|step| step.step.checks);
    let of_criteria = report.criteria.drain(..).flat_map(|criterion| criterion.checks);
    let checks = of_steps.chain(of_criteria.chain(report.required_checks.drain(..)).map(|report| report.check));
    let mut seen = BTreeSet::new();
    let commands = checks.filter(|check| check.command.is_some()).map(|check| render::check(&check));
    let commands: Vec<_> = commands.filter(|command| seen.insert(command.clone())).collect();
    let commands = if commands.is_empty() { "none, so nothing will be proven".into() } else { commands.join(", ") };
    report.track_sentence = None;
    if let Some(guardrails) = &mut report.guardrails {
        guardrails.constraints.clear();
    }
    format!("Checks: {commands}\n{}", report.plan_text())
}

/// What to ask of the agent, if its plan names no file or no command.
pub(super) fn gaps(contract: &Contract) -> Option<String> {
    let plan = &contract.plan;
    let of_steps = plan.steps.iter().flat_map(|step| &step.checks);
    let of_criteria = plan.criteria.iter().filter_map(|criterion| criterion.check.as_ref());
    let names_commands = of_steps.chain(of_criteria).chain(&plan.integration_checks).any(|it| it.command.is_some());
    let requests = [
        contract
            .is_unscoped()
            .then_some("It names no file. List each that you will write under \"## Files to modify\"."),
        (!names_commands).then_some(
            "It names no command to run. Under \"## Verification\", give in backticks those that prove the work and \
             exit by themselves.",
        ),
    ];
    let requests: Vec<_> = requests.into_iter().flatten().collect();
    (!requests.is_empty()).then(|| requests.join("\n"))
}

pub(super) fn proposal(terms: &str, findings: &str, sets_aside: Option<&RunId>) -> String {
    let aside = sets_aside.map(|id| format!(" It starts a new run, and sets aside run {id}.")).unwrap_or_default();
    format!("planrail: accepting this plan approves it, and holds the work to it.{aside}\n{terms}{findings}")
}

/// Proof is bound to the tree, so proven work can be closed only before the new work begins.
pub(super) fn offer_to_close(id: &RunId, stage: Stage) -> String {
    if stage == Stage::Review {
        format!(
            "Run {id} is proven, but still open. To close it before any file changes: `planrail --run {id} approve`, \
             then `planrail --run {id} done`.\n"
        )
    } else {
        format!(
            "Run {id} is set aside, unfinished. `planrail switch {id}` takes it up, and `planrail --run {id} abort` closes it.\n"
        )
    }
}

pub(super) fn sent_back(faults: &str) -> String {
    format!(
        "planrail: complete the plan before the person decides on it.\n{}\nThen present the whole plan again. If there \
         is nothing to add, present it as it is: you are asked only once.",
        faults.trim_end()
    )
}

pub(super) fn findings(findings: &[Finding]) -> String {
    let line =
        |finding: &Finding| format!("{}: {}", json::wire_name(&finding.severity), text::one_line(&finding.message));
    render::section("Findings", findings.iter().take(12).map(line))
}

pub(super) fn not_taken(error: &Error) -> String {
    format!(
        "planrail cannot hold the work to this plan, so accepting it approves nothing: {}; {}.\n{}",
        error.message,
        error.help,
        findings(&error.findings)
    )
}
