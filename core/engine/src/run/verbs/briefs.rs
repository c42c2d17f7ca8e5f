//! What an agent is handed: where to resume, and the brief for each role.

use planrail_base::error::Result;
use planrail_base::{redact, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{project_summary, status};
use crate::run::next::Next;
use crate::run::render;
use crate::run::report::RunSummary;
use crate::run::state::ReviewTarget;
use crate::run::status::Stage;
use crate::sprints;
use crate::workspace::{EmptyRequest, Observed, RunError, Workspace};

const DIFF_CHARACTERS: usize = 400_000;

/// Whom a brief is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BriefRole {
    Planner,
    Builder,
    Reviewer,
}

/// Asks for a brief.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BriefRequest {
    /// Follows from the run's stage, if left out.
    pub role: Option<BriefRole>,
}

/// Text to hand to an agent.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Brief {
    pub text: String,
    pub run: Option<RunSummary>,
    pub next: Next,
}

pub fn resume(workspace: &Workspace, _: EmptyRequest) -> Result<Brief> {
    let (_, observed, next) = status::outlook(workspace)?;
    let Some(observed) = observed else { return Ok(Brief { text: next.line(), run: None, next }) };
    let report = observed.status().report();
    let text = if observed.run.is_over() {
        format!("planrail run {}\n{}", report.summary.line(), next.line())
    } else {
        report.resume_text(&observed.run.recent_progress, &next)
    };
    Ok(Brief { text, run: Some(report.summary), next })
}

pub fn brief(workspace: &Workspace, request: BriefRequest) -> Result<Brief> {
    let observed = status::observed(workspace)?;
    let (status, next) = (observed.status(), status::next_for(workspace, &observed));
    let report = status.report();
    let is_built = observed.run.building_under().is_some_and(|contract| status.work_left(contract).is_empty());
    let role = request.role.unwrap_or(match report.summary.stage {
        Stage::Frame | Stage::Plan => BriefRole::Planner,
        Stage::Build if !is_built => BriefRole::Builder,
        _ => BriefRole::Reviewer,
    });
    let debt = render::section(
        "Debt that is due (resolve it, or defer it with `planrail debt set`)",
        sprints::due_debt(workspace, &observed.run),
    );
    let now = format!("{debt}{}{}{}\n", project_summary::guidance(workspace, role), next.line(), next.instruction);
    let text = match role {
        BriefRole::Planner => report.planner_text() + &now,
        BriefRole::Builder => report.text() + &now,
        BriefRole::Reviewer => {
            report.reviewer_text(&(project_summary::guidance(workspace, role) + &under_review(workspace, &observed)?))
        }
    };
    Ok(Brief { text, run: Some(report.summary), next })
}

fn under_review(workspace: &Workspace, observed: &Observed) -> Result<String> {
    let run = &observed.run;
    let diff = match (&run.opening.target, workspace.baseline(run)?) {
        (Some(ReviewTarget::Path(path)), _) => {
            return Ok(format!("Read and review {}\n", if path.is_empty() { "the whole project" } else { path }));
        }
        (Some(ReviewTarget::Diff(revision)), _) => git_diff(workspace, revision)?,
        (None, Some(baseline)) => workspace.tree(run).diff(&baseline)?,
        (None, None) => {
            return Err(observed.status().building().err().map_or(RunError::NoRun.into(), Into::into));
        }
    };
    Ok(if diff.is_empty() { "Nothing has changed.\n".into() } else { format!("The diff:\n{diff}") })
}

pub(super) fn git_diff(workspace: &Workspace, revision: &str) -> Result<String> {
    let arguments =
        ["-c", "core.quotepath=off", "diff", "--no-color", "--no-ext-diff", "--end-of-options", revision, "--"];
    let output = workspace.host.git(&workspace.root, &arguments, &[])?;
    if output.exit_code != 0 {
        let cause = text::clip(output.stderr.lines().next().unwrap_or_default(), 200);
        return Err(RunError::bad(
            format!("git cannot compare with `{revision}`: {cause}"),
            "name a revision or a range, or review a `--path`",
        )
        .into());
    }
    let diff = redact::secrets_in_diff(&String::from_utf8_lossy(&output.stdout));
    let rest = diff
        .chars()
        .nth(DIFF_CHARACTERS)
        .map(|_| format!("\n[cut short; see `git diff {}`]\n", text::shell_word(revision)));
    Ok(diff.chars().take(DIFF_CHARACTERS).collect::<String>() + &rest.unwrap_or_default())
}
