//! Finding the project that a folder belongs to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::host::{FileKind, Host, HostError, HostErrorKind};
use crate::paths::{self, STATE_FOLDER};
use crate::run::Actor;

/// Which project to work in, and as whom.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WorkspaceOptions {
    /// Any folder of the project; relative paths in requests start here. The current folder, if left out.
    pub root: Option<String>,
    /// A run's id, in place of the current run.
    pub run: Option<String>,
    /// The task that this caller was delegated.
    pub task: Option<String>,
    /// A person, if left out.
    pub actor: Option<Actor>,
}

/// Holds no state of its own: every call reads what is on the host now.
#[derive(Clone)]
pub struct Workspace<'h> {
    pub host: &'h dyn Host,
    /// The folder that holds `.planrail/`, or will.
    pub root: String,
    /// Where the caller stands.
    pub folder: String,
    pub run: Option<String>,
    pub task: Option<String>,
    /// The root of a delegated worker's own worktree, when its run is kept in another.
    pub worker_checkout: Option<String>,
    pub actor: Actor,
}

impl<'h> Workspace<'h> {
    /// Writes nothing.
    pub fn open(host: &'h dyn Host, options: WorkspaceOptions) -> Result<Self> {
        let folder = host.absolute(options.root.as_deref().unwrap_or("."))?;
        match host.stat(&folder)?.map(|stat| stat.kind) {
            Some(FileKind::Folder | FileKind::Link) => {}
            Some(_) => return Err(HostError::new(HostErrorKind::Other, &folder, "it is not a folder").into()),
            None => return Err(HostError::new(HostErrorKind::NotFound, &folder, "").into()),
        }
        let or_env = |given: Option<String>, name| match given {
            Some(given) => Ok(Some(given)),
            None => host.env(name).map(|value| value.filter(|value| !value.is_empty())),
        };
        Self {
            host,
            root: find_root(host, &folder)?,
            folder,
            run: or_env(options.run, "PLANRAIL_RUN")?,
            task: or_env(options.task, "PLANRAIL_TASK")?,
            worker_checkout: None,
            actor: options.actor.unwrap_or_default(),
        }
        .find_workers_run()
    }

    /// The host path of a repository path.
    pub fn path(&self, repository_path: &str) -> String {
        paths::join(&self.root, repository_path)
    }

    /// The host path of something in `.planrail/`.
    pub fn state_path(&self, name: &str) -> String {
        self.path(&format!("{STATE_FOLDER}/{name}"))
    }

    /// The host path of a path that the caller gave.
    pub fn resolve(&self, path: &str) -> String {
        paths::join(&self.folder, path)
    }
}

/// The nearest git or worktree root; outside git, the nearest folder with `.planrail/`, else `folder` itself.
fn find_root(host: &dyn Host, folder: &str) -> Result<String> {
    for marker in [".git", STATE_FOLDER] {
        for candidate in paths::ancestors(folder) {
            if host.exists(&paths::join(candidate, marker))? {
                return Ok(candidate.into());
            }
        }
    }
    Ok(folder.into())
}
