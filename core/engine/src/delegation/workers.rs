//! Proving a worker's task in a checkout that other workers are writing to, or in a worktree of its own.

use planrail_base::error::Result;
use planrail_base::ids::StepId;
use planrail_base::paths::{Globs, RepoPath};

use super::commands::DelegationCommand;
use super::state::WorktreeReport;
use crate::run::{Contract, Drift, Run};
use crate::workspace::Workspace;

impl Run {
    pub(crate) fn are_delegated(&self, tasks: &[StepId]) -> bool {
        !tasks.is_empty() && tasks.iter().all(|task| self.delegation.worker_on(task).is_some())
    }

    /// Whether `tasks` are all delegated, and every changed path belongs to another delegated task and not to them.
    pub(crate) fn only_others_changed(&self, contract: &Contract, tasks: &[StepId], changed: &[RepoPath]) -> bool {
        let delegated = contract.plan.steps.iter().filter(|step| self.delegation.tasks.contains_key(&step.id));
        let files = |are_own: bool| {
            Globs::new(
                delegated.clone().filter(|step| tasks.contains(&step.id) == are_own).flat_map(|step| &step.files),
            )
        };
        let (own, others) = (files(true), files(false));
        self.are_delegated(tasks) && changed.iter().all(|path| others.matches(path) && !own.matches(path))
    }
}

impl Workspace<'_> {
    /// Tells the run how a claimed task stands in this worktree. With no `has_passed`, that stays as it was.
    pub(crate) fn report_on_task(
        &self,
        run: &Run,
        task: &StepId,
        drift: &[Drift],
        has_passed: Option<bool>,
    ) -> Result<()> {
        let earlier = run.delegation.report_on(task);
        let report = WorktreeReport {
            worktree: self.root.clone(),
            branch: self.branch()?,
            has_passed: has_passed.unwrap_or(earlier.is_some_and(|report| report.has_passed)),
            strays: drift.iter().map(|drift| drift.path.clone()).collect(),
        };
        if run.delegation.worker_on(task).is_some() && earlier != Some(&report) {
            self.execute(DelegationCommand::Report { task: task.clone(), report }.into())?;
        }
        Ok(())
    }
}
