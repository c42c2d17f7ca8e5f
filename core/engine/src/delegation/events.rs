//! What delegation records, and how that changes a run.

use std::collections::BTreeSet;

use planrail_base::actor::Stamp;
use planrail_base::ids::{Fingerprint, StepId};
use planrail_base::text::list;
use planrail_plan::Step;
use serde::{Deserialize, Serialize};

use super::ownership::Ownership;
use super::state::WorktreeReport;
use crate::proof::proof_key;
use crate::run::{Contract, Event, FeatureEvent, Run, StepStatus, Topic};

/// These are stored for ever: a new field needs a default, and nothing is renamed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DelegationEvent {
    Claimed {
        task: StepId,
        worker: String,
        no_probe: Option<String>,
    },
    Reported {
        task: StepId,
        report: WorktreeReport,
    },
    /// `dependents` must be proven again.
    Reopened {
        task: StepId,
        reason: String,
        is_feedback: bool,
        no_probe: Option<String>,
        #[serde(with = "planrail_base::ids::none_as_empty")]
        tree: Option<Fingerprint>,
        dependents: Vec<StepId>,
    },
}

impl From<DelegationEvent> for Event {
    fn from(event: DelegationEvent) -> Self {
        Self::Feature(FeatureEvent::Delegation(event))
    }
}

impl DelegationEvent {
    pub fn describe(&self) -> (Topic, String) {
        match self {
            Self::Claimed { task, worker, .. } => (Topic::Step, format!("step {task} is delegated to {worker}")),
            Self::Reported { task, report } => {
                let how = match (report.strays.as_slice(), report.has_passed) {
                    ([], true) => "passes".into(),
                    ([], false) => "is being built".into(),
                    (strays, _) => format!("has strayed into {}", list(strays)),
                };
                (Topic::Step, format!("step {task} {how} in {}", report.worktree))
            }
            Self::Reopened { task, reason, dependents, .. } => {
                let others = if dependents.is_empty() { String::new() } else { format!(", with {}", list(dependents)) };
                (Topic::Step, format!("step {task} is reopened{others}: {reason}"))
            }
        }
    }
}

impl Run {
    pub(crate) fn apply_delegation_event(&mut self, event: DelegationEvent, stamp: &Stamp) {
        match event {
            DelegationEvent::Claimed { task, worker, no_probe } => {
                let task = self.delegation.task(&task);
                (task.worker, task.delegated) = (Some(worker), Some(stamp.time.clone()));
                task.no_probe = no_probe.or(task.no_probe.take());
                task.report = None;
            }
            DelegationEvent::Reported { task, report } => self.delegation.task(&task).report = Some(report),
            DelegationEvent::Reopened { task: id, reason, is_feedback, no_probe, tree, dependents } => {
                let task = self.delegation.task(&id);
                task.notes.push(format!("{}: {reason}", if is_feedback { "Feedback" } else { "Defect" }));
                task.repair_cycles = task.repair_cycles.saturating_add(u32::from(!is_feedback));
                task.unprobed_defect = no_probe.or(task.unprobed_defect.take());
                (task.worker, task.reopened_on) = (None, tree);
                if let Some(feedback) = self.shaping.feedback.as_mut().filter(|_| is_feedback) {
                    feedback.owed.retain(|owed| *owed != id);
                    feedback.reopened.push(id.clone());
                }
                self.forget_work_on(&dependents.iter().chain([&id]).collect());
            }
        }
    }

    /// A step that ends is no longer held, and the answer to a worker's question goes to the task's next worker.
    pub(crate) fn follow_in_delegation(&mut self, event: &Event) {
        match event {
            Event::StepMoved { step, to } if to.status != StepStatus::Active => {
                self.delegation.tasks.get_mut(step).into_iter().for_each(|task| task.worker = None);
            }
            Event::StopCleared { number, note: Some(answer) } => {
                let stop = self.stops.iter().find(|stop| stop.number == *number);
                if let Some((task, stop)) =
                    stop.and_then(|stop| Some((self.delegation.tasks.get_mut(stop.step.as_ref()?)?, stop)))
                {
                    task.notes.push(format!("{} Answer: {answer}", stop.reason));
                }
            }
            _ => {}
        }
    }

    /// The log keeps the old proofs and evidence. They only stop counting.
    fn forget_work_on(&mut self, ids: &BTreeSet<&StepId>) {
        for step in self.approved.iter().flat_map(|it| &it.plan.steps).filter(|step| ids.contains(&step.id)) {
            self.steps.remove(&step.id);
            self.steps_with_evidence.remove(&step.id);
            step.checks.iter().filter_map(proof_key).for_each(|key| drop(self.proofs.remove(&key)));
            step.serves.iter().for_each(|criterion| drop(self.attestations.remove(criterion)));
        }
    }

    /// Call this after an amendment has reset its changed steps. A new task inherits the history of the
    /// removed ones whose files it takes over, so renaming a task does not reset its repair cycles.
    pub(crate) fn carry_tasks_over(&mut self, old: &Contract, new: &Contract) {
        let ids = |contract: &Contract| contract.plan.steps.iter().map(|step| step.id.clone()).collect::<BTreeSet<_>>();
        let (old_ids, new_ids) = (ids(old), ids(new));
        let has_history = |step: &&Step| !new_ids.contains(&step.id) && self.delegation.tasks.contains_key(&step.id);
        let removed: Vec<&Step> = old.plan.steps.iter().filter(has_history).collect();
        let histories = self.delegation.tasks.clone();
        self.delegation.tasks.retain(|id, _| new_ids.contains(id));
        let added = new.plan.steps.iter().filter(|step| !removed.is_empty() && !old_ids.contains(&step.id));
        for step in added {
            for ancestor in removed.iter().filter(|ancestor| Ownership::shared_path(ancestor, step).is_some()) {
                let (task, Some(history)) = (self.delegation.task(&step.id), histories.get(&ancestor.id)) else {
                    continue;
                };
                task.ancestors.extend(history.ancestors.iter().chain([&ancestor.id]).cloned());
                task.notes.extend_from_slice(&history.notes);
                task.repair_cycles = task.repair_cycles.max(history.repair_cycles);
            }
        }
        let reset = self.delegation.tasks.iter_mut().filter(|(id, _)| !self.steps.contains_key(*id));
        reset.for_each(|(_, task)| task.worker = None);
        if let Some(feedback) = &mut self.shaping.feedback {
            feedback.reopened.extend(feedback.owed.extract_if(.., |id| !self.steps.contains_key(id)));
        }
    }
}
