//! Finding the project that a folder belongs to, and reading its settings.

use crate::config::{CONFIG_FILE, Config, UsableConfig};
use crate::error::Result;
use crate::host::{FileKind, Host, HostError, HostErrorKind};
use crate::paths::{HostPath, STATE_FOLDER};

/// A folder, and the root of the project that it lies in.
#[derive(Clone)]
pub struct ProjectFolder<'h> {
    pub host: &'h dyn Host,
    /// The folder that holds `.planrail/`, or will.
    pub root: HostPath,
    pub folder: HostPath,
}

impl<'h> ProjectFolder<'h> {
    /// `folder` is the current one, if left out.
    pub fn find(host: &'h dyn Host, folder: Option<&str>) -> Result<Self> {
        let folder = host.absolute(folder.unwrap_or("."))?;
        match host.stat(&folder)?.map(|stat| stat.kind) {
            Some(FileKind::Folder | FileKind::Link) => {}
            Some(_) => return Err(HostError::new(HostErrorKind::Other, &folder, "it is not a folder").into()),
            None => return Err(HostError::not_found(&folder).into()),
        }
        Ok(Self { host, root: find_root(host, &folder)?, folder })
    }

    /// Where a path that the caller gave leads.
    pub fn resolve(&self, path: &str) -> HostPath {
        self.folder.join(path)
    }

    pub fn config(&self) -> Result<Config> {
        Config::parse(&self.config_text()?, &config_name())
    }

    /// For a caller that a broken file must not stop.
    pub fn usable_config(&self) -> Result<UsableConfig> {
        Ok(UsableConfig::parse(&self.config_text()?, &config_name()))
    }

    fn config_text(&self) -> Result<String> {
        Ok(self.host.read_optional_text(&self.root.join(&config_name()))?.unwrap_or_default())
    }
}

pub fn config_name() -> String {
    format!("{STATE_FOLDER}/{CONFIG_FILE}")
}

/// The nearest git or worktree root; outside git, the nearest folder with `.planrail/`, else `folder` itself.
fn find_root(host: &dyn Host, folder: &HostPath) -> Result<HostPath> {
    for marker in [".git", STATE_FOLDER] {
        for candidate in folder.ancestors() {
            let path = candidate.child(marker);
            if host.exists(&path)? && !(marker == ".git" && is_empty_folder(host, &path)?) {
                return Ok(candidate);
            }
        }
    }
    Ok(folder.clone())
}

/// Codex's sandbox puts an empty `.git` in its working folder, and git itself passes over it.
fn is_empty_folder(host: &dyn Host, dot_git: &HostPath) -> Result<bool> {
    let is_folder = host.stat(dot_git)?.is_some_and(|stat| stat.kind == FileKind::Folder);
    Ok(is_folder && !host.exists(&dot_git.child("HEAD"))? && host.entries(dot_git)?.is_empty())
}
