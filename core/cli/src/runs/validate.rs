//! `validate`: one call for each check, until there is a report.

use planrail_base::error::Result;
use planrail_base::host::CheckRequest;
use planrail_base::ids::StepId;
use planrail_base::{json, text};
use planrail_engine::proof::{CheckOutcome, ValidateRequest, ValidationReport};
use planrail_engine::run::{quoted, render};
use planrail_engine::workspace::{RunError, Workspace};

use crate::Outcome;
use crate::console::Console;

#[derive(clap::Args)]
pub(crate) struct Validate {
    /// Run the checks and record their proof; with an id, those of that run
    #[arg(long = "run", id = "run_checks", value_name = "ID", num_args = 0..=1)]
    run: Option<Option<String>>,
    /// Run only this step's checks; may be repeated
    #[arg(long = "step", value_name = "ID", value_delimiter = ',', requires = "run_checks")]
    steps: Vec<StepId>,
    /// The time limit for each command
    #[arg(long, value_name = "SECONDS", requires = "run_checks")]
    timeout: Option<u64>,
}

impl Validate {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let request = ValidateRequest {
            run: self.run.is_some(),
            steps: self.steps,
            timeout_seconds: self.timeout,
            own_runner: false,
            finished: console.finished.clone(),
        };
        let workspace = console.workspace()?;
        let step = planrail_engine::proof::validate(
            &Workspace { run: self.run.flatten().or(workspace.run.clone()), ..workspace },
            request,
        )?;
        if let Some(pending) = step.pending {
            console.chatter(&progress(&pending.check));
            return Ok(Outcome::Check(pending));
        }
        let report = step.report.ok_or(RunError::NoRun)?;
        console.answer(&report, report_text);
        if !console.json {
            console.chatter(&report.next.line());
        }
        Ok(Outcome::yes_if(report.ok))
    }
}

pub(crate) fn progress(check: &CheckRequest) -> String {
    let what = check.label.clone().unwrap_or_else(|| format!("`{}`", check.command));
    let purpose =
        if check.subjects.is_empty() { String::new() } else { format!(" for {}", text::list(&check.subjects)) };
    text::one_line(&format!("Running {what}{purpose}"))
}

fn report_text(report: &ValidationReport) -> String {
    let proofs = report.proofs.iter().flat_map(|proof| {
        let output = quoted(&proof.output).filter(|_| proof.outcome != CheckOutcome::Met);
        [proof.line()].into_iter().chain(output.map(|line| format!("       {line}")))
    });
    let criteria = report
        .criteria
        .iter()
        .map(|it| format!("{:9}  {} {}", json::wire_name(&it.status), it.id, text::clip(&it.text, 100)));
    let is_final = report.ok && report.work.checks.iter().any(|check| check.comparison.is_some());
    [
        if is_final { report.work.text() } else { render::section("Checks", proofs) },
        render::section("Changed by a check", report.changed_paths.iter().map(ToString::to_string)),
        render::section("Criteria", criteria),
        render::section("Still open", report.obstacles.iter().cloned()),
        waiver_hint(report),
        if report.cancelled { "Cancelled before every check had run.\n".into() } else { String::new() },
    ]
    .concat()
}

fn waiver_hint(report: &ValidationReport) -> String {
    let Some(failed) = report.proofs.iter().find(|proof| proof.outcome != CheckOutcome::Met) else {
        return String::new();
    };
    let name = text::shell_word(&text::one_line(&failed.command)).to_string();
    format!("A person can waive a check that is broken, or failed before the work: planrail approve --waive {name}\n")
}
