//! The diff of a run's work. It is kept when the run is done, since the tree then moves on.

use planrail_base::error::Result;
use planrail_base::paths::HostPath;

use crate::run::Run;
use crate::workspace::{Observed, Workspace};

/// Bounded, and without secrets. None before there is a baseline, and for a finished run of which none was kept.
pub fn work_diff(workspace: &Workspace, Observed { run, facts }: &Observed) -> Result<Option<String>> {
    if run.is_over() {
        let kept = workspace.host.read_optional_bytes(&place(workspace, run))?;
        if kept.is_some() || facts.tree_is_certified != Some(true) {
            return Ok(kept.map(|bytes| String::from_utf8_lossy(&bytes).into()));
        }
    }
    from_baseline(workspace, run)
}

/// The run is done by now, so a failure here costs only the diff on its page.
pub(crate) fn keep_work_diff(workspace: &Workspace, run: &Run) {
    if let Ok(Some(diff)) = from_baseline(workspace, run) {
        let _ = workspace.host.replace_file(&place(workspace, run), diff.as_bytes());
    }
}

fn from_baseline(workspace: &Workspace, run: &Run) -> Result<Option<String>> {
    workspace.baseline(run)?.map(|baseline| workspace.tree(run).diff(&baseline)).transpose()
}

fn place(workspace: &Workspace, run: &Run) -> HostPath {
    workspace.run_folder(run.id()).child("work.diff")
}
