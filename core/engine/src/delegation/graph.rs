//! The task graph: what is ready, what can run together, and who owns what.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::ids::StepId;
use planrail_base::{json, text};
use planrail_plan::{Step, StepKind};
use schemars::JsonSchema;
use serde::Serialize;

use super::ownership::Ownership;
use super::refusal::DelegationRefusal;
use super::state::{Escalation, TaskHistory};
use super::waves;
use crate::run::{Contract, Refusal, Run, StepStatus, render};

/// The tasks of the plan in force, or else of the one that waits.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TaskGraph {
    /// The tasks that could all be started now, beside those that are running.
    pub ready: Vec<StepId>,
    /// The unfinished tasks. Those of one wave wait for none of each other, and share no path.
    pub waves: Vec<Vec<StepId>>,
    pub phases: Vec<Phase>,
    pub tasks: Vec<TaskNode>,
}

/// One task of the graph.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TaskNode {
    pub id: StepId,
    pub title: String,
    pub status: StepStatus,
    /// The patterns that it owns while it is active.
    pub files: Vec<String>,
    pub after: Vec<StepId>,
    pub escalation: Escalation,
    pub history: TaskHistory,
}

/// The tasks that share a `phase`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Phase {
    pub name: String,
    /// The criteria that its tasks serve.
    pub outcomes: Vec<String>,
    pub tasks: Vec<StepId>,
    pub status: PhaseStatus,
}

/// How far a phase has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PhaseStatus {
    Open,
    /// No task is left, but nothing was done beyond planning.
    Planned,
    Complete,
}

impl Run {
    pub fn task_graph(&self, contract: &Contract) -> TaskGraph {
        let (waves, ready) = (waves::waves(&contract.plan, &|id| self.step_status(id)), self.ready_tasks(contract));
        let node = |step: &Step| {
            let history = self.delegation.tasks.get(&step.id).cloned().unwrap_or_default();
            TaskNode {
                id: step.id.clone(),
                title: step.title.clone(),
                status: self.step_status(&step.id),
                files: Ownership::files(step),
                after: step.after.clone(),
                escalation: self.escalation(&history),
                history,
            }
        };
        TaskGraph { ready, waves, phases: self.phases(contract), tasks: contract.plan.steps.iter().map(node).collect() }
    }

    pub(super) fn ready_tasks(&self, contract: &Contract) -> Vec<StepId> {
        let is_stopped = |id: &StepId| self.stops.iter().any(|stop| stop.step.as_ref().is_none_or(|step| step == id));
        let first = waves::first_waves(&contract.plan, &|id| self.step_status(id), 1).into_iter().flatten();
        first.filter(|id| self.step_status(id) == StepStatus::Pending && !is_stopped(id)).collect()
    }

    pub(super) fn phases(&self, contract: &Contract) -> Vec<Phase> {
        let mut places: BTreeMap<&String, usize> = BTreeMap::new();
        let mut groups: Vec<(&String, Vec<&Step>)> = Vec::new();
        for (name, step) in contract.plan.steps.iter().filter_map(|step| Some((step.phase.as_ref()?, step))) {
            let place = *places.entry(name).or_insert(groups.len());
            match groups.get_mut(place) {
                Some((_, steps)) => steps.push(step),
                None => groups.push((name, vec![step])),
            }
        }
        let texts: BTreeMap<_, _> = contract.plan.criteria.iter().map(|it| (&it.id, &it.text)).collect();
        let phase = |(name, steps): (&String, Vec<&Step>)| {
            let is_closed = |step: &&Step| matches!(self.step_status(&step.id), StepStatus::Done | StepStatus::Skipped);
            let delivers = |step: &&Step| step.kind != StepKind::Plan && self.step_status(&step.id) == StepStatus::Done;
            let status = match (steps.iter().filter(|step| !step.optional).all(is_closed), steps.iter().any(delivers)) {
                (false, _) => PhaseStatus::Open,
                (true, false) => PhaseStatus::Planned,
                (true, true) => PhaseStatus::Complete,
            };
            let served: BTreeSet<_> = steps.iter().flat_map(|step| &step.serves).collect();
            let outcomes = served.into_iter().filter_map(|id| Some((*texts.get(id)?).clone())).collect();
            Phase { name: name.clone(), outcomes, tasks: steps.iter().map(|step| step.id.clone()).collect(), status }
        };
        groups.into_iter().map(phase).collect()
    }

    /// Refuses a task that shares a path with a running one. Without `against_all`, only delegated tasks own paths.
    pub(crate) fn path_clash(&self, contract: &Contract, step: &Step, against_all: bool) -> Option<Refusal> {
        let owns = |other: &&Step| match against_all {
            true => self.step_status(&other.id) == StepStatus::Active,
            false => self.delegation.worker_on(&other.id).is_some(),
        };
        contract.plan.steps.iter().filter(owns).filter(|other| other.id != step.id).find_map(|owner| {
            let path = Ownership::shared_path(step, owner)?;
            Some(DelegationRefusal::Owned { task: step.id.clone(), owner: owner.id.clone(), path }.into())
        })
    }

    /// What the worker on a task may write: nothing, unless it holds the task and no stop has paused it.
    pub fn worker_files(&self, task: &str) -> Result<Vec<String>, Refusal> {
        if let Some(stop) = self.stops.iter().find(|stop| stop.step.as_deref() == Some(task)) {
            return Err(Refusal::Stopped(Box::new(stop.clone())));
        }
        let step = self.approved.as_ref().and_then(|contract| contract.step(task));
        let held = step.filter(|_| self.step_status(task) == StepStatus::Active);
        held.map(Ownership::files).ok_or_else(|| DelegationRefusal::NotClaimed(task.into()).into())
    }
}

impl TaskGraph {
    pub fn text(&self) -> String {
        let held = self.tasks.iter().filter(|task| task.status == StepStatus::Active).map(|task| {
            let worker = task.history.worker.as_ref().map(|worker| format!(" ({worker})")).unwrap_or_default();
            format!("{}{worker} owns {}", task.id, text::list(&task.files))
        });
        let waves = self.waves.iter().zip(1..).map(|(wave, number)| format!("{number}. {}", wave.join(", ")));
        let phases = self.phases.iter().map(|phase| {
            format!("{:8}  {}: {}", json::wire_name(&phase.status), phase.name, text::list(&phase.outcomes))
        });
        let ready = if self.ready.is_empty() { "nothing".into() } else { self.ready.join(", ") };
        let sections =
            [render::section("Running", held), render::section("Waves", waves), render::section("Phases", phases)];
        format!("Ready: {ready}\n{}", sections.concat())
    }
}
