//! Finding the project that a folder belongs to.

use planrail_base::actor::Actor;
use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::ids::StepId;
use planrail_base::paths::{self, HostPath, ProjectPath, RepoPath, STATE_FOLDER};
use planrail_base::project_folder::ProjectFolder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::worktrees::Home;

/// Which project to work in, and as whom.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WorkspaceOptions {
    /// Any folder of the project; relative paths in requests start here. The current folder, if left out.
    pub root: Option<String>,
    /// A run's id, in place of the current run.
    pub run: Option<String>,
    /// The task that this caller was delegated.
    pub task: Option<StepId>,
    /// A person, if left out.
    pub actor: Option<Actor>,
}

/// Holds no state of its own: every call reads what is on the host now.
#[derive(Clone)]
pub struct Workspace<'h> {
    pub host: &'h dyn Host,
    /// The top of the files that are worked on. It holds `.planrail/`, or will, unless there is a `home`.
    pub root: HostPath,
    /// Where the caller stands.
    pub folder: HostPath,
    pub run: Option<String>,
    pub task: Option<StepId>,
    /// Set in a worktree that works for another's run.
    pub home: Option<Home>,
    pub actor: Actor,
}

impl<'h> Workspace<'h> {
    /// Writes nothing.
    pub fn open(host: &'h dyn Host, options: WorkspaceOptions) -> Result<Self> {
        let ProjectFolder { root, folder, .. } = ProjectFolder::find(host, options.root.as_deref())?;
        let or_env = |given: Option<String>, name| match given {
            Some(given) => Ok(Some(given)),
            None => host.env(name).map(|value| value.filter(|value| !value.is_empty())),
        };
        Self {
            host,
            root,
            folder,
            run: or_env(options.run, "PLANRAIL_RUN")?,
            task: or_env(options.task.map(String::from), "PLANRAIL_TASK")?.map(StepId::from),
            home: None,
            actor: options.actor.unwrap_or_default(),
        }
        .find_home()
    }

    pub fn path(&self, path: impl Into<RepoPath>) -> HostPath {
        self.root.join(&path.into())
    }

    /// Something in `.planrail/`.
    pub fn state_path(&self, name: &str) -> HostPath {
        self.home_root().join(&format!("{STATE_FOLDER}/{name}"))
    }

    /// Where a path that the caller gave leads.
    pub fn resolve(&self, path: &str) -> HostPath {
        self.folder.join(path)
    }

    pub fn relative(&self, path: &HostPath) -> ProjectPath {
        ProjectPath::new(&self.root, path)
    }

    /// Undoes [`Self::relative`].
    pub fn locate(&self, path: &ProjectPath) -> HostPath {
        match paths::below(STATE_FOLDER, path) {
            Some(name) if paths::below("drafts", name).is_none() => self.state_path(name),
            _ => self.root.join(path),
        }
    }

    /// A pattern or a path as a user typed it. One that begins with the root loses that beginning.
    pub fn strip_root(&self, typed: &str) -> String {
        paths::below(&self.root, typed).unwrap_or(typed).into()
    }
}
