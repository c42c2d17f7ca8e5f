//! Finding the project that a folder belongs to, and reading its settings.

use crate::config::{CONFIG_FILE, Config};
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
            None => return Err(HostError::new(HostErrorKind::NotFound, &folder, "").into()),
        }
        Ok(Self { host, root: find_root(host, &folder)?, folder })
    }

    /// Where a path that the caller gave leads.
    pub fn resolve(&self, path: &str) -> HostPath {
        self.folder.join(path)
    }

    pub fn config(&self) -> Result<Config> {
        self.config_for(&[""])
    }

    /// For a caller that reads only these keys. A file that sets none of them is not parsed, which spares a hook
    /// the cost of loading the YAML reader.
    pub fn config_for(&self, keys: &[&str]) -> Result<Config> {
        let text = self
            .host
            .read_optional_text(&self.root.join(&format!("{STATE_FOLDER}/{CONFIG_FILE}")))?
            .unwrap_or_default();
        let mut settings =
            text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        if settings.any(|line| keys.iter().any(|key| line.contains(key))) {
            Config::parse(&text, &format!("{STATE_FOLDER}/{CONFIG_FILE}"))
        } else {
            Ok(Config::default())
        }
    }
}

/// The nearest git or worktree root; outside git, the nearest folder with `.planrail/`, else `folder` itself.
fn find_root(host: &dyn Host, folder: &HostPath) -> Result<HostPath> {
    for marker in [".git", STATE_FOLDER] {
        for candidate in folder.ancestors() {
            if host.exists(&candidate.child(marker))? {
                return Ok(candidate);
            }
        }
    }
    Ok(folder.clone())
}
