//! `.planrail/local/`: what matters on this machine only, and may be lost without harm.

use planrail_agents::{Agent, HookEvent};
use planrail_base::VERSION;
use planrail_base::error::Result;
use planrail_base::host::{Host, WriteMode, optional};
use planrail_base::paths::HostPath;

use super::open::Workspace;

pub fn path(workspace: &Workspace, name: &str) -> HostPath {
    workspace.state_path(&format!("local/{name}"))
}

/// Makes the folder, which hides itself from git.
pub fn prepare(workspace: &Workspace) -> Result<()> {
    let ignore = path(workspace, ".gitignore");
    // A process that was killed while writing it leaves it empty.
    if workspace.host.stat(&ignore)?.is_some_and(|stat| stat.size > 0) {
        Ok(())
    } else {
        put(workspace.host, &ignore, "*\n")
    }
}

pub fn write(workspace: &Workspace, name: &str, text: &str) -> Result<()> {
    prepare(workspace)?;
    put(workspace.host, &path(workspace, name), text)
}

fn put(host: &dyn Host, path: &HostPath, text: &str) -> Result<()> {
    host.make_folder(&path.folder())?;
    Ok(host.write(path, text.as_bytes(), WriteMode::Replace)?)
}

pub fn read(workspace: &Workspace, name: &str) -> Option<String> {
    workspace.host.read_optional_text(&path(workspace, name)).ok().flatten()
}

/// Whether it was there. Of two rivals, only one is told yes.
pub fn take(workspace: &Workspace, name: &str) -> Result<bool> {
    Ok(optional(workspace.host.remove(&path(workspace, name)))?.is_some())
}

/// On a tool call the heartbeat is written only once after an install, so that the usual call costs a single stat.
pub fn note_firing(workspace: &Workspace, agent: Agent, event: HookEvent) {
    let host = workspace.host;
    let is_due = match host.stat(&path(workspace, &heartbeat(agent))).ok().flatten() {
        Some(note) => note.size == 0 || event == HookEvent::SessionStart,
        None => event == HookEvent::SessionStart && host.exists(&workspace.state_path("")).unwrap_or(false),
    };
    if is_due && let Ok(now) = host.now() {
        // Only `doctor` reads it, so a read-only project loses nothing else.
        let _ = write(workspace, &heartbeat(agent), &format!("{} {}\n", VERSION, now.rfc3339()));
    }
}

/// The note that an agent has called its hook: planrail's version and the time. `install` leaves it empty.
pub fn heartbeat(agent: Agent) -> String {
    format!("fired-{}", agent.name())
}
