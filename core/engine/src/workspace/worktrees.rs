//! Finding a delegated worker's run when it is kept in another worktree.

use planrail_base::error::Result;
use planrail_base::git::GitFolder;
use planrail_base::paths::HostPath;

use super::open::Workspace;

impl Workspace<'_> {
    /// Moves `root` to the worktree whose run holds the caller's task, if this one has no run of its own.
    pub(crate) fn find_workers_run(mut self) -> Result<Self> {
        let Some(task) = self.task.clone() else { return Ok(self) };
        let holds_task = |workspace: &Self| {
            let run = workspace.current().ok().flatten().and_then(|current| current.run);
            run.is_some_and(|run| !run.is_over() && run.delegation.tasks.contains_key(&task))
        };
        let others = self.other_worktrees()?;
        if others.is_empty() || self.current().is_ok_and(|current| current.is_some_and(|it| it.is_active())) {
            return Ok(self);
        }
        if let Some(root) = others.into_iter().find(|root| holds_task(&Self { root: root.clone(), ..self.clone() })) {
            self.worker_checkout = Some(std::mem::replace(&mut self.root, root));
        }
        Ok(self)
    }

    fn other_worktrees(&self) -> Result<Vec<HostPath>> {
        let Some(git) = GitFolder::find(self.host, &self.root)? else { return Ok(Vec::new()) };
        Ok(git.worktrees(self.host)?.into_iter().filter(|root| *root != self.root).collect())
    }
}
