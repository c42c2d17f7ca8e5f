//! A small change after `done`: a new run under the finished run's track and plan.

use planrail_base::error::Result;

use super::start::{StartRequest, begin, draft_run};
use crate::run::command::Command;
use crate::run::contract::Contract;
use crate::run::event::Event;
use crate::run::settings::Tier;
use crate::run::state::{Ending, Gate, Run};
use crate::run::track::Track;
use crate::shaping;
use crate::workspace::{Reply, RunError, Workspace};

const HELP: &str = "leave out `--follow-up`, and plan the work as a run of its own";

pub(super) fn start(workspace: &Workspace, request: StartRequest) -> Result<Reply> {
    if request.has_track() || request.continues.is_some() || request.unrelated.is_some() || request.tier != Tier::Plan {
        return Err(RunError::bad("a follow-up takes its track and plan from the run that it follows", HELP).into());
    }
    let earlier = workspace.current()?.and_then(|current| current.run).filter(can_be_followed);
    let Some((earlier, contract)) = earlier.as_ref().and_then(|run| Some((run, run.approved.as_ref()?))) else {
        let message = "a follow-up needs the current run to be done, with a plan of the default tier";
        return Err(RunError::bad(message, HELP).into());
    };
    let request = StartRequest { continues: Some(earlier.id().to_string()), ..request };
    let run = draft_run(workspace, &request)?;
    let mut events = shaping::opening_events(workspace, &request, &run)?;
    events.extend(inherited_events(earlier, contract, &run));
    begin(workspace, run.opening, events, false)?;
    shaping::forget_waiting_shape(workspace);
    // This takes the baseline.
    let observed = workspace.execute_and_observe(Command::CatchUp)?;
    let advice = if observed.run.building_under().is_some() { "Make the change, then run the checks.\n" } else { "" };
    let (id, plan) = (observed.run.id(), observed.status().report().plan_text());
    Ok(workspace.reply(&observed, format!("Started run {id}, under the plan of {}.\n{plan}{advice}", earlier.id())))
}

fn can_be_followed(run: &Run) -> bool {
    matches!(run.ending, Some(Ending::Done(_))) && run.opening.tier == Tier::Plan && !run.opening.is_sprint
}

/// The steps stay finished. Their checks must still pass on the new final tree.
fn inherited_events(earlier: &Run, approved: &Contract, run: &Run) -> Vec<Event> {
    // The quotes are words of the earlier request.
    let track = Track { quotes: Vec::new(), ..approved.track.clone() };
    let contract = Contract::new(track.clone(), approved.draft(), &run.opening.settings);
    let hash = Some(contract.hash.clone());
    let mut events = vec![Event::TrackRecorded(track), Event::Proposed(Box::new(contract))];
    // A person must have seen this plan, and must see this result. Otherwise the plan waits at its gate as usual.
    let was_seen = earlier.approvals.values().any(|it| it.by.is_some() && it.contract.as_ref() == Some(&approved.hash));
    if was_seen && run.asks_at(Gate::Review) {
        let note = Some(format!("a person approved it in run {}", earlier.id()));
        events.push(Event::Approved { gate: Gate::Plan, automatic: true, contract: hash, tree: None, note });
    }
    events.extend(earlier.steps.iter().map(|(step, to)| Event::StepMoved { step: step.clone(), to: to.clone() }));
    events
}
