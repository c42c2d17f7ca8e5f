//! `planrail` with no verb, and `planrail status --line`.

use planrail_agents::Agent;
use planrail_base::error::Result;
use planrail_base::{json, text};
use planrail_engine::run::{self, Action, Stage};
use planrail_engine::workspace::{EmptyRequest, Workspace};

use crate::Outcome;
use crate::console::Console;

/// Shows the status, or offers to install if planrail has not been used here.
pub(crate) fn bare(console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let status = run::status(&workspace, EmptyRequest {})?;
    if console.json || !workspace.run_ids()?.is_empty() || planrail_install::is_installed(&workspace)? {
        return Ok(console.answer(&status, |status| status.text()));
    }
    let seen: Vec<_> = planrail_install::agents_in_use(&workspace)?.into_iter().map(Agent::name).collect();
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
pub(crate) fn status_line(console: &Console) -> Outcome {
    let line = console.workspace().and_then(|workspace| line(&workspace)).unwrap_or_else(|error| error.message);
    let line = text::clip(&format!("planrail: {line}"), 80);
    console.answer(&serde_json::json!({ "line": line }), |_| line.clone())
}

fn line(workspace: &Workspace) -> Result<String> {
    let (current, observed, next) = run::outlook(workspace)?;
    let observed = match (observed, next.action) {
        (_, Action::Repair) => return Ok("damaged, run `planrail repair`".into()),
        (_, Action::Switch) if current.is_some() => return Ok("paused".into()),
        (_, Action::Switch) => return Ok(next.reason),
        (None, _) => return Ok("no run".into()),
        (Some(observed), _) => observed,
    };
    let (run, drift) = (observed.status().summary(), observed.facts.drift.len());
    let mut parts = vec![json::wire_name(&run.stage)];
    match (run.awaiting, &run.hash) {
        (Some(_), Some(hash)) if next.action == Action::Approve => {
            parts.push(format!("waiting on you: approve {hash}"))
        }
        (Some(awaiting), _) => parts.push(format!("waiting on you ({})", json::wire_name(&awaiting))),
        (None, _) if matches!(run.stage, Stage::Build | Stage::Review) => {
            parts.push(format!("{}/{} steps", run.steps_settled, run.steps_total));
            parts.push(format!("{}/{} criteria", run.criteria_met, run.criteria_total));
        }
        (None, _) => {}
    }
    parts.extend((drift > 0).then(|| format!("{drift} drifted")));
    Ok(parts.join(", "))
}
