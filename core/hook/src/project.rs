//! Which project a payload is about.

use planrail_agents::text;
use planrail_base::actor::{Actor, ActorKind, Channel};
use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::paths;
use planrail_engine::workspace::{Workspace, WorkspaceOptions};
use serde_json::Value;

const FOLDER_FIELDS: [&str; 4] = ["/cwd", "/directory", "/workspace_cwd", "/worktree"];
const FOLDER_VARIABLES: [&str; 3] = ["CLAUDE_PROJECT_DIR", "CURSOR_PROJECT_DIR", "GEMINI_PROJECT_DIR"];

/// A command may run in a submodule, a temp folder or one that is gone, and still write to the project. So the first
/// of the session's folders that planrail works in counts.
pub(super) fn find<'h>(host: &'h dyn Host, payload: &Value, root: Option<String>) -> Result<Workspace<'h>> {
    let roots =
        payload.get("workspace_roots").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    let named = FOLDER_FIELDS.iter().filter_map(|field| text(payload, field)).chain(roots).map(host_path);
    let from_env = FOLDER_VARIABLES.iter().filter_map(|name| host.env(name).ok()?);
    let actor = Actor { kind: ActorKind::Agent, name: None, via: Channel::Hook };
    let open = |folder: &str| {
        let options = WorkspaceOptions { root: Some(folder.into()), actor: Some(actor.clone()), ..Default::default() };
        Workspace::open(host, options)
    };

    let mut first = None;
    for folder in named.chain(root).chain(from_env).chain([".".into()]) {
        let Ok(folder) = host.absolute(&folder) else { continue };
        let mut next = paths::ancestors(&folder).find_map(|folder| open(folder).ok());
        while let Some(workspace) = next {
            if host.exists(&workspace.state_path(""))? || is_linked_worktree(&workspace) {
                return Ok(workspace);
            }
            let is_submodule = host.read(&workspace.path(".git"), 0, 7).is_ok_and(|start| start == b"gitdir:");
            next = paths::parent(&workspace.root).filter(|_| is_submodule).and_then(|parent| open(parent).ok());
            first.get_or_insert(workspace);
        }
    }
    first.map_or_else(|| open("."), Ok)
}

/// A worktree has its own run, or none.
fn is_linked_worktree(workspace: &Workspace) -> bool {
    let link = workspace.host.read(&workspace.path(".git"), 0, 4096).unwrap_or_default();
    String::from_utf8_lossy(&link).trim_end().rsplit('/').nth(1) == Some("worktrees")
}

/// On Windows, Cursor spells a root as `/C:/project`.
fn host_path(folder: &str) -> String {
    folder.strip_prefix('/').filter(|rest| rest.get(1..2) == Some(":")).unwrap_or(folder).into()
}
