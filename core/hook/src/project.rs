//! Which project a payload is about.

use planrail_agents::{Agent, text};
use planrail_base::actor::{Actor, ActorKind, Channel};
use planrail_base::error::Result;
use planrail_base::git::GitFolder;
use planrail_base::host::Host;
use planrail_base::paths;
use planrail_engine::workspace::{Workspace, WorkspaceOptions};
use serde_json::Value;

const FOLDER_FIELDS: [&str; 4] = ["/cwd", "/directory", "/workspace_cwd", "/worktree"];

/// A command may run in a submodule, a temp folder or one that is gone, and still write to the project. So the first
/// of the session's folders that planrail works in counts.
pub(super) fn find<'h>(host: &'h dyn Host, payload: &Value, root: Option<String>) -> Result<Workspace<'h>> {
    let roots =
        payload.get("workspace_roots").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    let named = FOLDER_FIELDS.iter().filter_map(|field| text(payload, field)).chain(roots).map(host_path);
    let from_env = Agent::project_variables().filter_map(|name| host.env(name).ok()?);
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
            let git = GitFolder::find(host, &workspace.root).unwrap_or_default();
            // Opening a worktree has settled which run it works for, if any.
            let is_worktree = |git: &GitFolder| git.is_linked_worktree(host).unwrap_or(false);
            if host.exists(&workspace.state_path(""))? || git.as_ref().is_some_and(is_worktree) {
                return Ok(workspace);
            }
            let is_submodule = git.is_some_and(|git| git.is_elsewhere);
            next = paths::parent(&workspace.root).filter(|_| is_submodule).and_then(|parent| open(parent).ok());
            first.get_or_insert(workspace);
        }
    }
    first.map_or_else(|| open("."), Ok)
}

/// On Windows, Cursor spells a root as `/C:/project`.
fn host_path(folder: &str) -> String {
    folder.strip_prefix('/').filter(|rest| rest.get(1..2) == Some(":")).unwrap_or(folder).into()
}
