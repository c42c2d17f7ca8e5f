//! Spare copies of a linked worktree's runs, so that `git worktree remove` loses none.
//!
//! The run itself stays in its worktree, which may be all that an agent's sandbox lets it write.

use planrail_base::error::Result;
use planrail_base::git::GitFolder;
use planrail_base::host::FileKind;
use planrail_base::ids::RunId;
use planrail_base::paths::{HostPath, STATE_FOLDER};

use super::open::Workspace;
use crate::store::Lock;

/// In the folder that all of a repository's worktrees share.
const SPARES: &str = "planrail/runs";

pub(super) fn runs_of(root: &HostPath) -> HostPath {
    root.child(&format!("{STATE_FOLDER}/runs"))
}

impl Workspace<'_> {
    pub(super) fn spares_folder(&self) -> Option<HostPath> {
        Some(GitFolder::find(self.host, &self.root).ok()??.common_folder(self.host).ok()?.child(SPARES))
    }

    /// The run's folder in another worktree.
    pub(super) fn folder_elsewhere(&self, id: &RunId) -> Option<HostPath> {
        let mut folders = self.other_worktrees().ok()?.into_iter().map(|root| runs_of(&root).child(id));
        folders.find(|folder| self.host.exists(folder) == Ok(true))
    }

    /// Does nothing where the run is safe as it is. A failure is made up for at the run's next write.
    pub(crate) fn keep_spare(&self, id: &RunId) {
        let folder = self.run_folder(id);
        let keeper = self.in_worktree(&folder.folder().folder().folder());
        if let Some(spares) = self.spares_folder().filter(|_| keeper.is_linked_worktree() == Ok(true)) {
            let _ = self.host.make_folder(&spares).map_err(Into::into).and_then(|()| {
                let _lock = Lock::acquire(self.host, &spares.with_suffix(".lock"))?;
                self.copy_what_is_newer(&folder, &spares.child(id))
            });
        }
    }

    pub(crate) fn drop_spare(&self, id: &RunId) -> Result<()> {
        Ok(self.spares_folder().map_or(Ok(()), |spares| self.host.remove_tree(&spares.child(id)))?)
    }

    fn copy_what_is_newer(&self, from: &HostPath, to: &HostPath) -> Result<()> {
        // The log only grows, so a copy that is taken after that of `head` is never behind it.
        for entry in self.host.entries(from)?.into_iter().rev() {
            let (source, target) = (from.child(&entry.name), to.child(&entry.name));
            match entry.kind {
                _ if entry.name.ends_with(".lock") || entry.name.ends_with(".tmp") => {}
                FileKind::Folder => self.copy_what_is_newer(&source, &target)?,
                _ => {
                    let times = self.host.stat(&source)?.zip(self.host.stat(&target)?);
                    if times.is_none_or(|(source, copy)| source.modified >= copy.modified || source.size != copy.size) {
                        self.host.replace_file(&target, &self.host.read(&source, 0, u32::MAX as usize)?)?;
                    }
                }
            }
        }
        Ok(())
    }
}
