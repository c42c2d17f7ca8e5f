//! Finding a delegated worker's run when it is kept in another worktree.

use planrail_base::error::Result;
use planrail_base::host::FileKind;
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

    /// Read from git's own files, since a hook cannot afford to spawn it.
    fn other_worktrees(&self) -> Result<Vec<HostPath>> {
        let follow = |folder: &HostPath, file: &str| -> Result<Option<HostPath>> {
            let text = self.host.read_optional_text(&folder.join(file))?;
            Ok(text.map(|text| folder.join(text.trim().trim_start_matches("gitdir: "))))
        };
        let own = self.path(".git");
        let common = match self.host.stat(&own)?.map(|stat| stat.kind) {
            Some(FileKind::File) => {
                follow(&self.root, ".git")?.map_or(Ok(None), |folder| follow(&folder, "commondir"))?
            }
            kind => kind.map(|_| own),
        };
        let Some(common) = common else { return Ok(Vec::new()) };
        let linked = common.join("worktrees");
        let mut markers = vec![common];
        for entry in self.host.entries(&linked)?.iter().filter(|entry| entry.kind == FileKind::Folder) {
            markers.extend(follow(&linked.join(&entry.name), "gitdir")?);
        }
        Ok(markers.iter().filter_map(HostPath::parent).filter(|root| *root != self.root).collect())
    }
}
