//! Deciding whether a task may be delegated, released or reopened.

use std::collections::BTreeSet;

use planrail_base::error::Result;
use planrail_base::ids::StepId;
use planrail_plan::{Check, CheckRole, Step, StepGraph, StepKind};

use super::events::DelegationEvent;
use super::refusal::DelegationRefusal;
use super::state::{Escalation, WorktreeReport};
use crate::proof::proof_key;
use crate::run::{
    Command, Contract, Decision, Event, Refusal, Run, StepProgress, StepStatus, StopKind, refuse, step_of,
};
use crate::shaping::ShapingRefusal;

#[derive(Debug, Clone, PartialEq)]
pub enum DelegationCommand {
    Delegate {
        task: StepId,
        worker: String,
        no_probe: Option<String>,
    },
    Release {
        task: StepId,
    },
    /// Finishes claimed tasks whose checks have just passed, while only other workers' files changed.
    Deliver {
        tasks: Vec<StepId>,
    },
    Report {
        task: StepId,
        report: WorktreeReport,
    },
    /// For a defect, which costs a repair cycle.
    Invalidate {
        task: StepId,
        reason: String,
        probe: Option<Check>,
        no_probe: Option<String>,
    },
    ReopenForFeedback {
        task: StepId,
    },
}

impl From<DelegationCommand> for Command {
    fn from(command: DelegationCommand) -> Self {
        Self::Delegation(command)
    }
}

impl Decision<'_> {
    pub(crate) fn handle_delegation_command(&mut self, command: DelegationCommand) -> Result<()> {
        match command {
            DelegationCommand::Delegate { task, worker, no_probe } => self.delegate(task, worker, no_probe)?,
            DelegationCommand::Release { task } => {
                self.run.delegation.worker_on(&task).ok_or_else(|| DelegationRefusal::NotClaimed(task.clone()))?;
                self.emit(Event::StepMoved { step: task, to: StepProgress::default() });
            }
            DelegationCommand::Deliver { tasks } => self.deliver(&tasks)?,
            DelegationCommand::Report { task, report } => self.emit(DelegationEvent::Reported { task, report }.into()),
            DelegationCommand::Invalidate { task, reason, probe, no_probe } => {
                self.invalidate(task, reason, probe, no_probe)?
            }
            DelegationCommand::ReopenForFeedback { task } => self.reopen_for_feedback(task)?,
        }
        Ok(())
    }

    /// The contract to work under, while nothing before the plan is open.
    fn settled_contract(&self) -> Result<&Contract, Refusal> {
        refuse(self.status().before_planning())?;
        self.status().building()
    }

    fn delegate(&mut self, task: StepId, worker: String, no_probe: Option<String>) -> Result<(), Refusal> {
        let contract = self.settled_contract()?;
        let step = step_of(contract, &task)?;
        let no_probe = no_probe.filter(|_| !has_probe(step));
        refuse(match self.run.delegation.worker_on(&task) {
            Some(worker) => Some(DelegationRefusal::Claimed { task: task.clone(), worker: worker.clone() }.into()),
            None if self.run.step_status(&task) == StepStatus::Unconfirmed => {
                Some(Refusal::ProbeNotSeenFailing(vec![task.clone()]))
            }
            None if self.run.step_status(&task).is_settled() => Some(Refusal::StepFinished(task.clone())),
            None if self.has_open_parts(contract, &task) => Some(DelegationRefusal::HasParts(task.clone()).into()),
            None => self
                .run
                .missing_for_worker(step, no_probe.is_some())
                .map(Refusal::from)
                .or_else(|| self.hindrance(step))
                .or_else(|| self.run.path_clash(contract, step, true)),
        })?;
        let busy = self.run.delegation.claimed().count();
        if let Some(limit) = self.run.opening.settings.max_workers.filter(|limit| busy >= *limit as usize) {
            return Err(
                DelegationRefusal::NothingReady(format!("`max_workers` is {limit}, and that many are busy")).into()
            );
        }
        self.start_step(&task)?;
        self.emit(DelegationEvent::Claimed { task, worker, no_probe }.into());
        Ok(())
    }

    fn invalidate(
        &mut self,
        task: StepId,
        reason: String,
        probe: Option<Check>,
        no_probe: Option<String>,
    ) -> Result<()> {
        let step = step_of(self.settled_contract()?, &task)?;
        let is_new = |probe: &Check| step.checks.iter().all(|check| proof_key(check) != proof_key(probe));
        let probe = probe.filter(is_new);
        let may_be_excused =
            self.run.delegation.tasks.get(&task).is_none_or(|history| history.unprobed_defect.is_none());
        // An unfinished task already has failing checks. A finished one needs a new probe that would have caught this
        // defect.
        let needs_probe = match self.run.step_status(&task) {
            StepStatus::Pending | StepStatus::Skipped => return Err(DelegationRefusal::NotAttempted(task).into()),
            StepStatus::Active => false,
            StepStatus::Done | StepStatus::Unconfirmed => step.kind == StepKind::Code && probe.is_none(),
        };
        if needs_probe && !(may_be_excused && no_probe.is_some()) {
            return Err(DelegationRefusal::NeedsNewProbe { task, may_be_excused }.into());
        }
        self.reopen(&task, reason, false, no_probe.filter(|_| needs_probe))?;
        if let Some(probe) = probe {
            self.edit(|draft| draft.additions.step_checks.push((task.clone(), probe)))?;
        }
        if let Some(history) =
            self.run.delegation.tasks.get(&task).filter(|it| self.run.escalation(it) == Escalation::Takeover)
        {
            let reason = format!("Task {task} has come back {} times.", history.repair_cycles);
            self.stop(StopKind::RepairCycles, reason, None, Some(task), None)?;
        }
        Ok(())
    }

    fn reopen_for_feedback(&mut self, task: StepId) -> Result<(), Refusal> {
        step_of(self.settled_contract()?, &task)?;
        let is_named = self.run.shaping.shape.as_ref().is_some_and(|shape| shape.affects.contains(&task));
        match self.run.shaping.feedback.as_ref().filter(|_| is_named) {
            None => Err(ShapingRefusal::NotAffected(task).into()),
            Some(feedback) if feedback.reopened.contains(&task) => Err(ShapingRefusal::AlreadyReopened(task).into()),
            Some(feedback) => self.reopen(&task, feedback.text.clone(), true, None),
        }
    }

    fn has_open_parts(&self, contract: &Contract, task: &StepId) -> bool {
        let graph = StepGraph::new(&contract.plan.steps);
        graph.required_parts(task).iter().any(|it| !self.run.step_status(&it.id).is_settled())
    }

    /// What was finished on top of a task is reopened with it, at no cost.
    fn reopen(
        &mut self,
        task: &StepId,
        reason: String,
        is_feedback: bool,
        no_probe: Option<String>,
    ) -> Result<(), Refusal> {
        let built_on = StepGraph::new(&self.settled_contract()?.plan.steps).built_on(task);
        let reached: BTreeSet<&str> = built_on.iter().map(|step| step.id.as_str()).collect();
        let is_finished = |id: &&str| matches!(self.run.step_status(id), StepStatus::Done | StepStatus::Unconfirmed);
        let dependents = reached.into_iter().filter(is_finished).map(StepId::from).collect();
        let (task, tree) = (task.clone(), self.facts.tree.clone());
        self.emit(DelegationEvent::Reopened { task, reason, is_feedback, no_probe, tree, dependents }.into());
        Ok(())
    }

    /// The checks that passed a task once cannot pass it again on the tree where it was found wanting.
    pub(crate) fn unrepaired(&self, step: &Step) -> Option<Refusal> {
        let reopened_on = self.run.delegation.tasks.get(&step.id)?.reopened_on.as_ref()?;
        let is_unchanged = self.facts.is_tree(reopened_on) && !self.run.steps_with_evidence.contains(&step.id);
        is_unchanged.then(|| DelegationRefusal::Unchanged(step.id.clone()).into())
    }
}

impl Run {
    /// What a task must have before it is handed to a worker.
    pub(super) fn missing_for_worker(&self, step: &Step, is_excused_now: bool) -> Option<DelegationRefusal> {
        let was_excused = self.delegation.tasks.get(&step.id).is_some_and(|history| history.no_probe.is_some());
        let is_excused = is_excused_now || was_excused || step.no_probe.is_some();
        if step.kind == StepKind::Code && !has_probe(step) && !is_excused {
            Some(DelegationRefusal::NoProbe(step.id.clone()))
        } else {
            (step.vendor && step.references.is_empty()).then(|| DelegationRefusal::NoVendorReference(step.id.clone()))
        }
    }
}

fn has_probe(step: &Step) -> bool {
    step.checks.iter().any(|check| check.role == Some(CheckRole::Probe))
}
