//! `planrail` with no verb, and `planrail status --line`.

use crate::agents::{self, Agent};
use crate::cli::{Console, Outcome};
use crate::error::Result;
use crate::run::{Action, Stage, words};
use crate::text;
use crate::workspace::Workspace;
use crate::workspace::runs::EmptyRequest;

/// Shows the status, or offers to install if planrail has not been used here.
pub(in crate::cli) fn bare(console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let status = workspace.status(EmptyRequest {})?;
    if console.json || !workspace.run_ids()?.is_empty() || agents::is_installed(&workspace)? {
        return Ok(console.answer(&status, |status| status.text()));
    }
    let seen: Vec<_> = agents::agents_in_use(&workspace)?.into_iter().map(Agent::name).collect();
    let agent = if seen.is_empty() { "NAME".into() } else { seen.join(",") };
    console.print(&format!(
        "planrail holds a coding agent to an approved plan. It is not installed here yet.\n\n  \
         planrail install --agent {agent}\n\nThe agents are {}. Add --local to try it with nothing to commit.\n\
         `planrail verify PATH` checks a plan with no set-up, and `planrail --help` lists the rest.",
        Agent::ALL.map(Agent::name).join(", ")
    ));
    Ok(Outcome::YES)
}

/// Always one short line, and always exit 0: an agent hides a status line that fails.
pub(in crate::cli) fn status_line(console: &Console) -> Outcome {
    let line = console.workspace().and_then(|workspace| line(&workspace)).unwrap_or_else(|error| error.message);
    let line = text::clip(&format!("planrail: {line}"), 80);
    console.answer(&serde_json::json!({ "line": line }), |_| line.clone())
}

fn line(workspace: &Workspace) -> Result<String> {
    let (current, observed, next) = workspace.outlook()?;
    let observed = match (observed, next.action) {
        (_, Action::Repair) => return Ok("damaged, run `planrail repair`".into()),
        (_, Action::Switch) if current.is_some() => return Ok("paused".into()),
        (_, Action::Switch) => return Ok(next.reason),
        (None, _) => return Ok("no run".into()),
        (Some(observed), _) => observed,
    };
    let (run, drift) = (observed.standing().summary(), observed.facts.drift.len());
    let mut parts = vec![words::name(&run.stage)];
    match (run.awaiting, &run.hash) {
        (Some(_), Some(hash)) if next.action == Action::Approve => {
            parts.push(format!("waiting on you: approve {hash}"))
        }
        (Some(awaiting), _) => parts.push(format!("waiting on you ({})", words::name(&awaiting))),
        (None, _) if matches!(run.stage, Stage::Build | Stage::Review) => {
            parts.push(format!("{}/{} steps", run.steps_settled, run.steps_total));
            parts.push(format!("{}/{} criteria", run.criteria_met, run.criteria_total));
        }
        (None, _) => {}
    }
    parts.extend((drift > 0).then(|| format!("{drift} drifted")));
    Ok(parts.join(", "))
}
