//! The commands and events of deep planning, and how events change its state.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::ownership::Ownership;
use super::{Deep, Feedback, Lineage, SavedDocument, Specification, TaskHistory};
use crate::frame::{Requirement, Shape};
use crate::guard::Guardrails;
use crate::model::{LayerRecord, Layers};
use crate::plan::{Check, Step};
use crate::run::{Contract, Event, Gate, Run, Stamp, StepStatus, Topic, proof_key};
use crate::text::list;

#[derive(Debug, Clone, PartialEq)]
pub enum DeepCommand {
    Shape(Box<Shape>),
    Feedback(String),
    RecordLayer(LayerRecord),
    Delegate {
        task: String,
        worker: String,
        no_probe: Option<String>,
    },
    Release {
        task: String,
    },
    /// Finishes claimed tasks whose checks have just passed, while only other workers' files changed.
    Deliver {
        tasks: Vec<String>,
    },
    /// For a defect, which costs a repair cycle.
    Invalidate {
        task: String,
        reason: String,
        probe: Option<Check>,
        no_probe: Option<String>,
    },
    ReopenForFeedback {
        task: String,
    },
    Save(SavedDocument),
    Specify(Box<Specification>),
}

/// These are stored for ever: a new field needs a default, and nothing is renamed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeepEvent {
    Shaped(Box<Shape>),
    FeedbackGiven(String),
    /// A requirement that was settled elsewhere.
    Decided(Requirement),
    Descended(Lineage),
    LayerRecorded(LayerRecord),
    ApprovalWithdrawn {},
    Claimed {
        task: String,
        worker: String,
        no_probe: Option<String>,
    },
    /// `dependents` must be proven again.
    Reopened {
        task: String,
        reason: String,
        is_feedback: bool,
        no_probe: Option<String>,
        tree: String,
        dependents: Vec<String>,
    },
    Saved(SavedDocument),
    Specified(Box<Specification>),
}

impl From<DeepEvent> for Event {
    fn from(event: DeepEvent) -> Self {
        Self::Deep(event)
    }
}

impl DeepEvent {
    pub fn describe(&self) -> (Topic, String) {
        match self {
            Self::Shaped(shape) => {
                let state = if shape.is_open() { "open" } else { "settled" };
                (Topic::Plan, format!("shape ({state}): {}", shape.understanding))
            }
            Self::FeedbackGiven(text) => (Topic::Review, format!("feedback: {text}")),
            Self::Decided(requirement) => (Topic::Plan, format!("requirement: {}", requirement.in_words())),
            Self::Descended(Lineage { continues: Some(id), .. }) => (Topic::Run, format!("continues {id}")),
            Self::Descended(Lineage { unrelated, .. }) => {
                (Topic::Run, format!("unrelated to earlier runs: {}", unrelated.as_deref().unwrap_or_default()))
            }
            Self::LayerRecorded(record) => match record.evidence() {
                "" => (Topic::Plan, format!("recorded the {}", record.layer())),
                evidence => (Topic::Plan, format!("reopened the {}: {evidence}", record.layer())),
            },
            Self::ApprovalWithdrawn {} => {
                (Topic::Approval, "the approval went with the layer that it rested on".into())
            }
            Self::Claimed { task, worker, .. } => (Topic::Step, format!("step {task} is delegated to {worker}")),
            Self::Reopened { task, reason, dependents, .. } => {
                let others = if dependents.is_empty() { String::new() } else { format!(", with {}", list(dependents)) };
                (Topic::Step, format!("step {task} is reopened{others}: {reason}"))
            }
            Self::Saved(document) => (Topic::Note, format!("saved {} as {}", document.name, document.blob)),
            Self::Specified(_) => (Topic::Note, "saved the specification".into()),
        }
    }
}

/// `guardrails`, with what the old model put there exchanged for what the new one does.
pub fn follow_model(mut guardrails: Guardrails, old: &Layers, new: &Layers) -> Guardrails {
    let of = |layers: &Layers| {
        layers.model.as_ref().map_or_else(Guardrails::default, |model| Guardrails {
            allowed_paths: model.files.clone(),
            blocked_paths: model.blocked_paths.clone(),
            required_commands: model.commands.clone(),
            constraints: model.constraints(),
            ..Guardrails::default()
        })
    };
    let gone = of(old);
    guardrails.allowed_paths.retain(|it| !gone.allowed_paths.contains(it));
    guardrails.blocked_paths.retain(|it| !gone.blocked_paths.contains(it));
    guardrails.required_commands.retain(|it| !gone.required_commands.contains(it));
    guardrails.constraints.retain(|it| !gone.constraints.contains(it));
    guardrails.merged(of(new))
}

impl Deep {
    fn task(&mut self, id: &str) -> &mut TaskHistory {
        self.tasks.entry(id.into()).or_default()
    }

    fn require(&mut self, requirement: Requirement) {
        self.requirements.retain(|earlier| earlier.question != requirement.question);
        self.requirements.push(requirement);
    }
}

impl Run {
    /// Sees every event, before the rest of the run does.
    pub(in crate::run) fn apply_deep(&mut self, event: &Event, stamp: &Stamp) {
        match event {
            Event::Deep(event) => self.apply_own(event.clone(), stamp),
            Event::StepMoved { step, to } if to.status != StepStatus::Active => {
                self.deep.tasks.get_mut(step).into_iter().for_each(|task| task.worker = None);
            }
            Event::StopCleared { number, note: Some(answer) } => {
                let stop = self.stops.iter().find(|stop| stop.number == *number);
                if let Some((task, stop)) =
                    stop.and_then(|stop| Some((self.deep.tasks.get_mut(stop.step.as_ref()?)?, stop)))
                {
                    task.notes.push(format!("{} Answer: {answer}", stop.reason));
                }
            }
            _ => {}
        }
    }

    fn apply_own(&mut self, event: DeepEvent, stamp: &Stamp) {
        match event {
            DeepEvent::Shaped(shape) => self.take_shape(*shape),
            DeepEvent::FeedbackGiven(text) => {
                (self.deep.shape, self.deep.feedback) = (None, Some(Feedback { text, ..Feedback::default() }));
            }
            DeepEvent::Decided(requirement) => self.deep.require(requirement),
            DeepEvent::Descended(lineage) => self.deep.lineage = lineage,
            DeepEvent::LayerRecorded(record) => {
                let old = self.deep.layers.clone();
                self.deep.layers.record(&record);
                self.shelved = follow_model(std::mem::take(&mut self.shelved), &old, &self.deep.layers);
            }
            DeepEvent::ApprovalWithdrawn {} => {
                self.approvals.retain(|gate, _| *gate == Gate::Analysis);
                self.deep.withdrawn = self.approved.take();
                self.proposed = self.proposed.take().or_else(|| self.deep.withdrawn.clone());
            }
            DeepEvent::Claimed { task, worker, no_probe } => {
                let task = self.deep.task(&task);
                (task.worker, task.delegated) = (Some(worker), Some(stamp.time.clone()));
                task.no_probe = no_probe.or(task.no_probe.take());
            }
            DeepEvent::Reopened { task: id, reason, is_feedback, no_probe, tree, dependents } => {
                let task = self.deep.task(&id);
                task.notes.push(format!("{}: {reason}", if is_feedback { "Feedback" } else { "Defect" }));
                task.repair_cycles = task.repair_cycles.saturating_add(u32::from(!is_feedback));
                task.unprobed_defect = no_probe.or(task.unprobed_defect.take());
                (task.worker, task.reopened_on) = (None, Some(tree));
                if let Some(feedback) = self.deep.feedback.as_mut().filter(|_| is_feedback) {
                    feedback.owed.retain(|owed| *owed != id);
                    feedback.reopened.push(id.clone());
                }
                self.forget_work_on(&dependents.iter().chain([&id]).collect());
            }
            DeepEvent::Saved(document) => {
                self.deep.documents.retain(|earlier| earlier.name != document.name);
                self.deep.documents.push(document);
            }
            DeepEvent::Specified(specification) => self.deep.specification = Some(*specification),
        }
    }

    fn take_shape(&mut self, shape: Shape) {
        // Choosing again among the same options replaces the first choice, however the question is worded now.
        let is_revised = |old: &Shape| shape.chosen.is_some() && old.chosen.is_some() && old.offers_the_same(&shape);
        if let Some(old) = self.deep.shape.take().filter(is_revised) {
            self.deep.requirements.retain(|requirement| requirement.question != old.understanding);
        }
        shape.requirements().into_iter().for_each(|requirement| self.deep.require(requirement));
        let finished: Vec<_> = shape.affects.iter().filter(|id| self.step_status(id).is_settled()).cloned().collect();
        if let Some(feedback) = &mut self.deep.feedback {
            feedback.owed = finished.into_iter().filter(|id| !feedback.reopened.contains(id)).collect();
        }
        self.deep.shape = Some(shape);
    }

    /// The log keeps the old proofs and evidence. They only stop counting.
    fn forget_work_on(&mut self, ids: &BTreeSet<&String>) {
        for step in self.approved.iter().flat_map(|it| &it.plan.steps).filter(|step| ids.contains(&step.id)) {
            self.steps.remove(&step.id);
            self.steps_with_evidence.remove(&step.id);
            step.checks.iter().filter_map(proof_key).for_each(|key| drop(self.proofs.remove(&key)));
            step.serves.iter().for_each(|criterion| drop(self.attestations.remove(criterion)));
        }
    }

    /// Once the steps that an amendment changed have lost their status. A new task inherits the history of the
    /// removed ones whose files it takes over, so renaming a task does not reset its repair cycles.
    pub(in crate::run) fn carry_tasks_over(&mut self, old: &Contract, new: &Contract) {
        let ids = |contract: &Contract| contract.plan.steps.iter().map(|step| step.id.clone()).collect::<BTreeSet<_>>();
        let (old_ids, new_ids) = (ids(old), ids(new));
        let has_history = |step: &&Step| !new_ids.contains(&step.id) && self.deep.tasks.contains_key(&step.id);
        let removed: Vec<&Step> = old.plan.steps.iter().filter(has_history).collect();
        let histories = self.deep.tasks.clone();
        self.deep.tasks.retain(|id, _| new_ids.contains(id));
        let added = new.plan.steps.iter().filter(|step| !removed.is_empty() && !old_ids.contains(&step.id));
        for step in added {
            for ancestor in removed.iter().filter(|ancestor| Ownership::shared_path(ancestor, step).is_some()) {
                let (task, Some(history)) = (self.deep.task(&step.id), histories.get(&ancestor.id)) else { continue };
                task.ancestors.extend(history.ancestors.iter().chain([&ancestor.id]).cloned());
                task.notes.extend_from_slice(&history.notes);
                task.repair_cycles = task.repair_cycles.max(history.repair_cycles);
            }
        }
        let reset = self.deep.tasks.iter_mut().filter(|(id, _)| !self.steps.contains_key(*id));
        reset.for_each(|(_, task)| task.worker = None);
        if let Some(feedback) = &mut self.deep.feedback {
            feedback.reopened.extend(feedback.owed.extract_if(.., |id| !self.steps.contains_key(id)));
        }
    }
}
