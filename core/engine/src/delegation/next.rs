//! What a worker does next, and what the one who hands out the tasks does.

use std::collections::BTreeSet;

use planrail_base::actor::Actor;
use planrail_base::ids::StepId;
use planrail_base::text::{list, one_line, shell_word};

use super::commands::DelegationCommand;
use super::state::{Escalation, WorktreeReport};
use crate::run::{Action, Contract, Next, RunStatus, StepStatus, decide};

impl RunStatus<'_> {
    /// `own` is what the run alone would do next, and `task` is the caller's.
    pub(crate) fn next_with_workers(&self, own: Next, task: Option<&StepId>) -> Next {
        let is_held_up = self.run.stops.iter().any(|stop| stop.step.is_none()) || own.action == Action::Revert;
        let Some(contract) = self.spending().ok().filter(|_| !is_held_up) else { return own };
        let is_step_work = own.step.is_some() && matches!(own.action, Action::Build | Action::Validate);
        match task {
            Some(task) => self.next_for_worker(contract, task).unwrap_or(own),
            None if is_step_work => self.next_for_coordinator(contract, own),
            None => own,
        }
    }

    fn next_for_worker(&self, contract: &Contract, task: &StepId) -> Option<Next> {
        let step = contract.step(task)?;
        let report = self.run.delegation.report_on(task).filter(|_| self.facts.is_workers_tree);
        let passes = || step.checks.iter().all(|it| it.command.is_none() || self.check_status(it).is_met());
        let hand_back = |reason: String, instruction| Next::without_command(Action::None, reason, instruction);
        let next = match self.run.worker_files(task) {
            Err(_) if self.run.step_status(task).is_settled() => {
                hand_back(format!("task {task} is finished"), "Report back, and take no other task unasked.")
            }
            Err(refusal) => hand_back(refusal.to_string(), "Stop, and report that."),
            Ok(_) if report.is_some_and(|report| !report.strays.is_empty()) && !self.facts.drift.is_empty() => {
                let paths = list(self.facts.drift.iter().map(|drift| &drift.path));
                let instruction =
                    "Take back what you changed there. If the task needs it, ask: `planrail ask QUESTION`.";
                let command = format!("validate --run --step {}", shell_word(task));
                Next::new(Action::Revert, format!("task {task} does not own {paths}"), instruction, &command)
            }
            Ok(_) if report.is_some_and(|report| report.has_passed) && passes() => hand_back(
                format!("task {task} passes its checks in this worktree"),
                "Commit the work here, and report back. The task finishes once it is merged.",
            ),
            Ok(_) => self.step_work(contract, step),
        };
        Some(Next { step: Some(task.clone()), ..next })
    }

    fn next_for_coordinator(&self, contract: &Contract, mut own: Next) -> Next {
        let delegation = &self.run.delegation;
        let reports = || delegation.claimed().filter_map(|task| Some((task, delegation.report_on(task)?)));
        if let Some((task, report)) = reports().find(|(_, report)| report.has_passed && report.strays.is_empty()) {
            return merge(task, report);
        }
        if let Some((task, report)) = reports().find(|(_, report)| !report.strays.is_empty()) {
            let worker = delegation.worker_on(task).cloned().unwrap_or_default();
            let reason = one_line(&format!("{worker} has strayed from task {task}, into {}", list(&report.strays)));
            let instruction =
                "Do not merge it as it is. Have the worker take that back and validate again, or reopen the task.";
            let next =
                Next::new(Action::Invalidate, reason, instruction, &format!("invalidate {} REASON", shell_word(task)));
            return Next { step: Some(task.clone()), ..next };
        }
        let ready = self.run.ready_tasks(contract);
        let has_room =
            self.run.opening.settings.max_workers.is_none_or(|limit| delegation.claimed().count() < limit as usize);
        // Trying a task costs as much as the whole plan, so those that are sure to be refused are left out first.
        let complete = contract.plan.steps.iter().filter(|step| self.run.missing_for_worker(step, false).is_none());
        let complete: BTreeSet<&StepId> = complete.map(|step| &step.id).collect();
        let mut delegable = ready.iter().filter(|task| has_room && complete.contains(task) && self.can_delegate(task));
        if delegation.tasks.values().all(|task| task.delegated.is_none()) {
            if delegable.nth(1).is_some() {
                own.instruction += " Several tasks can run at once: `planrail delegate` hands one to a worker.";
            }
            return own;
        }
        if let Some(task) = delegable.next() {
            let instruction =
                "Give the brief that this prints to a worker. Cut its worktree, if it has one, from this branch.";
            let command = format!("delegate {}", shell_word(task));
            let next = Next::new(Action::Delegate, format!("task {task} is ready"), instruction, &command);
            return Next { step: Some(task.clone()), ..next };
        }
        if own.step.as_ref().is_none_or(|step| delegation.worker_on(step).is_none()) {
            return own;
        }
        let is_unclaimed =
            |id: &StepId| self.run.step_status(id) == StepStatus::Active && delegation.worker_on(id).is_none();
        let mine =
            contract.plan.steps.iter().find(|step| is_unclaimed(&step.id) || (has_room && ready.contains(&step.id)));
        match mine {
            Some(step) => Next { step: Some(step.id.clone()), ..self.step_work(contract, step) },
            None => Next::without_command(
                Action::Wait,
                format!("workers hold {}", list(delegation.claimed())),
                "Wait for them. When one reports back, merge its work if it has a worktree, and run `planrail validate \
                 --run --step TASK`. If one is gone, run `planrail delegate TASK --release`.",
            ),
        }
    }

    fn can_delegate(&self, task: &StepId) -> bool {
        let history = self.run.delegation.tasks.get(task);
        let command = DelegationCommand::Delegate { task: task.clone(), worker: String::new(), no_probe: None };
        history.is_none_or(|history| self.run.escalation(history) != Escalation::Takeover)
            && decide(self.run, command.into(), self.facts, &Actor::default()).is_ok()
    }
}

fn merge(task: &StepId, report: &WorktreeReport) -> Next {
    let how = report.branch.as_ref().map(|branch| format!(" (`git merge {}`)", shell_word(branch))).unwrap_or_default();
    let reason = one_line(&format!("task {task} passes its checks in {}", report.worktree));
    let instruction = format!("Once its work is committed, merge it here{how}. Then run its checks on the result.");
    let next = Next::new(Action::Merge, reason, instruction, &format!("validate --run --step {}", shell_word(task)));
    Next { step: Some(task.clone()), ..next }
}
