//! Deciding the commands of deep planning.

use std::collections::{BTreeMap, BTreeSet};

use super::steps::step_of;
use super::{Decision, refuse};
use crate::error::Result;
use crate::frame::Shape;
use crate::model::LayerRecord;
use crate::plan::{Check, CheckRole, Step, StepKind};
use crate::run::{
    Contract, DeepCommand, DeepEvent, DeepRefusal, Escalation, Event, Refusal, StepProgress, StepStatus, StopKind,
    follow_model, proof_key, with_open_parts,
};

impl Decision<'_> {
    pub(super) fn obey_deep(&mut self, command: DeepCommand) -> Result<()> {
        match command {
            DeepCommand::Shape(shape) => self.shape(shape)?,
            DeepCommand::Feedback(text) => {
                refuse(self.run.shape_gap().or_else(|| self.run.feedback_gap()))?;
                self.emit(DeepEvent::FeedbackGiven(text).into());
            }
            DeepCommand::RecordLayer(record) => self.record_layer(record)?,
            DeepCommand::Delegate { task, worker, no_probe } => self.delegate(task, worker, no_probe)?,
            DeepCommand::Release { task } => {
                self.run.deep.worker_on(&task).ok_or_else(|| DeepRefusal::NotClaimed(task.clone()))?;
                self.emit(Event::StepMoved { step: task, to: StepProgress::default() });
            }
            DeepCommand::Deliver { tasks } => self.deliver(&tasks)?,
            DeepCommand::Invalidate { task, reason, probe, no_probe } => {
                self.invalidate(task, reason, probe, no_probe)?
            }
            DeepCommand::ReopenForFeedback { task } => self.reopen_for_feedback(task)?,
            DeepCommand::Save(document) => self.emit(DeepEvent::Saved(document).into()),
            DeepCommand::Specify(specification) => self.emit(DeepEvent::Specified(specification).into()),
        }
        Ok(())
    }

    fn shape(&mut self, shape: Box<Shape>) -> Result<()> {
        shape.check(self.run.deep.shape.as_ref())?;
        for task in &shape.affects {
            self.run.deep.feedback.as_ref().ok_or_else(|| DeepRefusal::NotAffected(task.clone()))?;
            step_of(self.run.latest_contract().ok_or(Refusal::NoPlan)?, task)?;
        }
        self.emit(DeepEvent::Shaped(shape).into());
        Ok(())
    }

    fn record_layer(&mut self, record: LayerRecord) -> Result<()> {
        refuse(self.run.shape_gap())?;
        let old = self.run.deep.layers.clone();
        let record = old.admit(record, self.run.approved.is_some())?;
        if self.run.approved.is_some() && old.has(record.layer()) {
            self.emit(DeepEvent::ApprovalWithdrawn {}.into());
        }
        self.emit(DeepEvent::LayerRecorded(record).into());
        if self.run.latest_contract().is_some() {
            let mut draft = self.run.latest_draft();
            draft.additions.guardrails = follow_model(draft.additions.guardrails, &old, &self.run.deep.layers);
            self.contract_of(draft).into_iter().for_each(|contract| self.propose(contract));
        }
        Ok(())
    }

    /// The contract to work under, while nothing before the plan is open.
    fn settled_contract(&self) -> Result<&Contract, Refusal> {
        refuse(self.standing().before_planning())?;
        self.standing().building()
    }

    fn delegate(&mut self, task: String, worker: String, no_probe: Option<String>) -> Result<(), Refusal> {
        let contract = self.settled_contract()?;
        let step = step_of(contract, &task)?;
        let history = self.run.deep.tasks.get(&task);
        let has_probe = step.checks.iter().any(|check| check.role == Some(CheckRole::Probe));
        let is_excused =
            step.no_probe.is_some() || no_probe.is_some() || history.is_some_and(|it| it.no_probe.is_some());
        refuse(match self.run.deep.worker_on(&task) {
            Some(worker) => Some(DeepRefusal::Claimed { task: task.clone(), worker: worker.clone() }.into()),
            None if self.run.step_status(&task) == StepStatus::Unconfirmed => {
                Some(Refusal::ProbeNotSeenFailing(vec![task.clone()]))
            }
            None if self.run.step_status(&task).is_settled() => Some(Refusal::StepFinished(task.clone())),
            None if with_open_parts(&contract.plan, &|id| self.run.step_status(id)).contains(task.as_str()) => {
                Some(DeepRefusal::HasParts(task.clone()).into())
            }
            None if step.kind == StepKind::Code && !has_probe && !is_excused => {
                Some(DeepRefusal::NoProbe(task.clone()).into())
            }
            None if step.vendor && step.references.is_empty() => {
                Some(DeepRefusal::NoVendorReference(task.clone()).into())
            }
            None => self.hindrance(step).or_else(|| self.run.path_clash(contract, step, true)),
        })?;
        let busy = self.run.deep.tasks.values().filter(|task| task.worker.is_some()).count();
        if let Some(limit) = self.run.opening.settings.max_workers.filter(|limit| busy >= *limit as usize) {
            return Err(DeepRefusal::NothingReady(format!("`max_workers` is {limit}, and that many are busy")).into());
        }
        self.start_step(&task)?;
        self.emit(DeepEvent::Claimed { task, worker, no_probe: no_probe.filter(|_| !has_probe) }.into());
        Ok(())
    }

    fn invalidate(
        &mut self,
        task: String,
        reason: String,
        probe: Option<Check>,
        no_probe: Option<String>,
    ) -> Result<()> {
        let step = step_of(self.settled_contract()?, &task)?;
        let is_new = |probe: &Check| step.checks.iter().all(|check| proof_key(check) != proof_key(probe));
        let probe = probe.filter(is_new);
        let may_be_excused = self.run.deep.tasks.get(&task).is_none_or(|history| history.unprobed_defect.is_none());
        // A failed attempt still has its failing checks. Accepted work needs one that would have caught this.
        let needs_probe = match self.run.step_status(&task) {
            StepStatus::Pending | StepStatus::Skipped => return Err(DeepRefusal::NotAttempted(task).into()),
            StepStatus::Active => false,
            StepStatus::Done | StepStatus::Unconfirmed => step.kind == StepKind::Code && probe.is_none(),
        };
        if needs_probe && !(may_be_excused && no_probe.is_some()) {
            return Err(DeepRefusal::NeedsNewProbe { task, may_be_excused }.into());
        }
        self.reopen(&task, reason, false, no_probe.filter(|_| needs_probe))?;
        if let Some(probe) = probe {
            self.edit(|draft| draft.additions.step_checks.push((task.clone(), probe)))?;
        }
        if let Some(history) =
            self.run.deep.tasks.get(&task).filter(|it| self.run.escalation(it) == Escalation::Takeover)
        {
            let reason = format!("Task {task} has come back {} times.", history.repair_cycles);
            self.stop(StopKind::RepairCycles, reason, None, Some(task), None)?;
        }
        Ok(())
    }

    fn reopen_for_feedback(&mut self, task: String) -> Result<(), Refusal> {
        step_of(self.settled_contract()?, &task)?;
        let is_named = self.run.deep.shape.as_ref().is_some_and(|shape| shape.affects.contains(&task));
        match self.run.deep.feedback.as_ref().filter(|_| is_named) {
            None => Err(DeepRefusal::NotAffected(task).into()),
            Some(feedback) if feedback.reopened.contains(&task) => Err(DeepRefusal::AlreadyReopened(task).into()),
            Some(feedback) => self.reopen(&task, feedback.text.clone(), true, None),
        }
    }

    /// What was finished on top of a task is reopened with it, at no cost.
    fn reopen(
        &mut self,
        task: &str,
        reason: String,
        is_feedback: bool,
        no_probe: Option<String>,
    ) -> Result<(), Refusal> {
        let steps = &self.settled_contract()?.plan.steps;
        let mut resting: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for Step { id, after, parent, .. } in steps {
            after.iter().for_each(|earlier| resting.entry(earlier).or_default().push(id));
            resting.entry(id).or_default().extend(parent.as_deref());
        }
        let (mut reached, mut pending) = (BTreeSet::new(), vec![task]);
        while let Some(id) = pending.pop() {
            pending.extend(resting.get(id).into_iter().flatten().filter(|later| reached.insert(**later)));
        }
        let is_finished = |id: &&str| matches!(self.run.step_status(id), StepStatus::Done | StepStatus::Unconfirmed);
        let dependents = reached.into_iter().filter(is_finished).map(String::from).collect();
        let (task, tree) = (task.into(), self.facts.tree.clone());
        self.emit(DeepEvent::Reopened { task, reason, is_feedback, no_probe, tree, dependents }.into());
        Ok(())
    }

    /// The checks that passed a task once cannot pass it again on the tree where it was found wanting.
    pub(super) fn unrepaired(&self, step: &Step) -> Option<Refusal> {
        let reopened_on = self.run.deep.tasks.get(&step.id)?.reopened_on.as_ref()?;
        let is_unchanged = *reopened_on == self.facts.tree && !self.run.steps_with_evidence.contains(&step.id);
        is_unchanged.then(|| DeepRefusal::Unchanged(step.id.clone()).into())
    }
}
