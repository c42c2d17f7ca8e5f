//! `.planrail/local/`: what matters on this machine only, and may be lost without harm.

use super::Agent;
use crate::error::Result;
use crate::host::{Host, WriteMode, optional};
use crate::paths;
use crate::workspace::Workspace;

pub(super) fn path(workspace: &Workspace, name: &str) -> String {
    workspace.state_path(&format!("local/{name}"))
}

/// Makes the folder, which hides itself from git.
pub(super) fn prepare(workspace: &Workspace) -> Result<()> {
    let ignore = path(workspace, ".gitignore");
    if workspace.host.exists(&ignore)? { Ok(()) } else { put(workspace.host, &ignore, "*\n") }
}

pub(super) fn write(workspace: &Workspace, name: &str, text: &str) -> Result<()> {
    prepare(workspace)?;
    put(workspace.host, &path(workspace, name), text)
}

fn put(host: &dyn Host, path: &str, text: &str) -> Result<()> {
    host.make_folder(paths::parent(path).unwrap_or_default())?;
    Ok(host.write(path, text.as_bytes(), WriteMode::Replace)?)
}

pub(super) fn read(workspace: &Workspace, name: &str) -> Option<String> {
    workspace.host.read_optional_text(&path(workspace, name)).ok().flatten()
}

/// Whether it was there. Of two rivals, only one is told yes.
pub(super) fn take(workspace: &Workspace, name: &str) -> Result<bool> {
    Ok(optional(workspace.host.remove(&path(workspace, name)))?.is_some())
}

/// The note that an agent has called its hook. It holds planrail's version and the time.
pub(super) fn heartbeat(agent: Agent) -> String {
    format!("fired-{}", agent.name())
}
