//! Finding a delegated worker's run when it is kept in another worktree.

use planrail_base::error::Result;
use planrail_base::host::FileKind;
use planrail_base::paths;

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
    fn other_worktrees(&self) -> Result<Vec<String>> {
        let follow = |folder: &str, file: &str| -> Result<Option<String>> {
            let text = self.host.read_optional_text(&paths::join(folder, file))?;
            Ok(text.map(|text| paths::join(folder, text.trim().trim_start_matches("gitdir: "))))
        };
        let own = self.path(".git");
        let common = match self.host.stat(&own)?.map(|stat| stat.kind) {
            Some(FileKind::File) => follow(&follow(&self.root, ".git")?.unwrap_or_default(), "commondir")?,
            kind => kind.map(|_| own),
        };
        let Some(common) = common else { return Ok(Vec::new()) };
        let linked = paths::join(&common, "worktrees");
        let mut markers = vec![common];
        for entry in self.host.entries(&linked)?.iter().filter(|entry| entry.kind == FileKind::Folder) {
            markers.extend(follow(&paths::join(&linked, &entry.name), "gitdir")?);
        }
        Ok(markers
            .iter()
            .filter_map(|marker| paths::parent(marker))
            .filter(|root| *root != self.root)
            .map(String::from)
            .collect())
    }
}
