//! What a new run takes over from earlier ones.

use planrail_base::config::Mode;
use planrail_base::error::Result;
use planrail_plan::Criterion;
use schemars::JsonSchema;
use serde::Deserialize;

use super::events::ShapingEvent;
use super::overlap::repeat_share;
use super::refusal::ShapingRefusal;
use super::state::Lineage;
use super::verbs;
use crate::layers::{LayerEvent, LayerRecord, LayerRefusal};
use crate::run::{self, Command, Ending, Event, IMPLIED_CRITERION, Run, StartRequest, Tier};
use crate::workspace::{Reply, RunError, Workspace, storable};

/// Begins a run that executes a model.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FromModelRequest {
    /// The run that holds the model. The latest of the model tier, if left out.
    pub id: Option<String>,
    /// Begin in the loop tier, not the run tier.
    pub as_loop: bool,
    pub mode: Option<Mode>,
}

/// The criteria become P1, P2 and so on, so that they cannot be mistaken for the new plan's own.
fn inheritance(earlier: &Run) -> Vec<Event> {
    let own = earlier.shown_contract().map_or(&earlier.shaping.lineage.criteria, |contract| &contract.plan.criteria);
    let stated = own.iter().filter(|criterion| criterion.id != IMPLIED_CRITERION).zip(1..);
    let criteria =
        stated.map(|(criterion, number)| Criterion { id: format!("P{number}").into(), ..criterion.clone() }).collect();
    let lineage = ShapingEvent::Descended(Lineage { continues: Some(earlier.id().clone()), criteria, unrelated: None });
    [lineage]
        .into_iter()
        .chain(earlier.shaping.requirements.iter().cloned().map(ShapingEvent::Decided))
        .map(Event::from)
        .collect()
}

fn stored_run(workspace: &Workspace, id: &str) -> Result<Run> {
    Workspace { run: Some(id.into()), ..workspace.clone() }.active_run()
}

/// Oldest first. One that cannot be read holds up no other.
fn readable_runs(workspace: &Workspace) -> Result<Vec<Run>> {
    Ok(workspace.run_ids()?.iter().filter_map(|id| workspace.load(id).ok()??.run).collect())
}

/// A new run's first events: its lineage, and the shape that waited for it.
pub fn opening_events(workspace: &Workspace, request: &StartRequest, run: &Run) -> Result<Vec<Event>> {
    let mut events = match (&request.continues, &request.unrelated) {
        (Some(_), Some(_)) => {
            return Err(
                RunError::bad("a run cannot both continue another and be unrelated", "give one of the two").into()
            );
        }
        (Some(id), None) => inheritance(&stored_run(workspace, id)?),
        (None, Some(reason)) => {
            let unrelated = Some(storable(reason, "the reason")?);
            vec![ShapingEvent::Descended(Lineage { unrelated, ..Lineage::default() }).into()]
        }
        (None, None) => refuse_repeat(workspace, run, request.another).map(|()| Vec::new())?,
    };
    events.extend(verbs::waiting_shape(workspace)?.map(|shape| ShapingEvent::Shaped(Box::new(shape)).into()));
    Ok(events)
}

/// Reviews and abandoned runs settle nothing, so repeating one loses nothing.
fn refuse_repeat(workspace: &Workspace, new: &Run, another: bool) -> Result<()> {
    let is_busy = !another && Workspace { run: None, ..workspace.clone() }.current()?.is_some_and(|it| it.is_active());
    if is_busy || new.opening.mode == Mode::ReviewOnly {
        return Ok(());
    }
    let runs = readable_runs(workspace)?;
    let settles =
        |run: &&Run| run.opening.mode != Mode::ReviewOnly && !matches!(run.ending, Some(Ending::Abandoned(_)));
    let repeats = runs.iter().filter(settles).filter_map(|run| {
        let criteria = run.shown_contract().into_iter().flat_map(|it| &it.plan.criteria).map(|it| it.text.as_str());
        let earlier = [run.opening.request.as_str()].into_iter().chain(criteria).collect::<Vec<_>>().join("\n");
        Some(((repeat_share(&new.opening.request, &earlier)? * 100.0).round() as u32, run))
    });
    match repeats.max_by_key(|(percent, run)| (*percent, &run.started)) {
        Some((percent, run)) => Err(ShapingRefusal::Repeats { id: run.id().clone(), percent }.into()),
        None => Ok(()),
    }
}

pub fn run_from_model(workspace: &Workspace, request: FromModelRequest) -> Result<Reply> {
    let here = workspace.current()?.and_then(|current| current.run).filter(|run| run.opening.tier == Tier::Model);
    let is_model = |run: &Run| run.opening.tier == Tier::Model && !matches!(run.ending, Some(Ending::Abandoned(_)));
    let source = match (&request.id, here.filter(is_model)) {
        (Some(id), _) => stored_run(workspace, id)?,
        (None, Some(run)) => run,
        (None, None) => {
            let models = readable_runs(workspace)?.into_iter().filter(is_model);
            models.max_by(|left, right| left.started.cmp(&right.started)).ok_or(LayerRefusal::NoModel)?
        }
    };
    let layers = source.layers.clone();
    if let Some((layer, gaps)) = layers.readiness(false).blocked {
        return Err(LayerRefusal::LayerNotReady { layer, gaps }.into());
    }
    let tier = if request.as_loop { Tier::Loop } else { Tier::Run };
    let start =
        StartRequest { request: source.opening.request.clone(), tier, mode: request.mode, ..StartRequest::default() };
    let opening = run::draft_run(workspace, &start)?.opening;

    let mut events = inheritance(&source);
    events.extend(source.track.clone().map(Event::TrackRecorded));
    let records = [
        layers.intent.map(|intent| LayerRecord::Intent(Box::new(intent))),
        layers.discovery.map(|discovery| LayerRecord::Discovery(Box::new(discovery))),
        layers.model.map(|model| LayerRecord::Model(Box::new(model))),
    ];
    events.extend(records.into_iter().flatten().map(|record| LayerEvent::LayerRecorded(record).into()));
    let is_current = workspace.current()?.is_some_and(|current| current.id == *source.id() && current.is_active());
    if is_current && source.is_model_only() {
        workspace.execute(Command::Finish)?;
    }
    let run = run::begin(workspace, opening, events, false)?;
    Ok(workspace
        .reply(&workspace.observe(&run)?, format!("Started run {} from the model of {}.", run.id(), source.id())))
}
