//! Proving a worker's task in a checkout that other workers are writing to.

use planrail_base::ids::StepId;
use planrail_base::paths::{Globs, RepoPath};

use crate::run::{Contract, Run};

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
