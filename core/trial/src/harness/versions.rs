//! The two versions of a project that a trial draws on: the final tree, and what the work changed in it.

use planrail_base::host::Host;
use planrail_base::ids::CommitId;
use planrail_base::paths::{self, HostPath, RepoPath};
use serde::{Deserialize, Serialize};

use super::names::{is_code_file, is_test_file};

/// A file that the work changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangedFile {
    pub path: RepoPath,
    pub earlier: Earlier,
    /// Whether it is in the final tree.
    pub exists: bool,
}

/// Where the version from before the work is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Earlier {
    /// The work created the file.
    Absent,
    InCommit(CommitId),
    InCopy(HostPath),
    /// It was uncommitted, and no copy was kept.
    Lost,
}

pub(crate) struct Versions<'a> {
    pub host: &'a dyn Host,
    pub root: &'a HostPath,
    pub changes: &'a [ChangedFile],
}

impl Versions<'_> {
    pub fn final_text(&self, path: &str) -> Option<String> {
        self.host.read_text(&self.root.join(path)).ok()
    }

    pub fn approved_text(&self, path: &str) -> Option<String> {
        match self.changes.iter().find(|file| file.path == path).map(|file| &file.earlier) {
            None => self.final_text(path),
            Some(Earlier::Absent | Earlier::Lost) => None,
            Some(Earlier::InCopy(copy)) => self.host.read_text(copy).ok(),
            Some(Earlier::InCommit(commit)) => {
                String::from_utf8(self.git(&["cat-file", "blob", &format!("{commit}:{path}")])?).ok()
            }
        }
    }

    /// Whether tests mention the file's name and no other code does, which makes it their data.
    pub fn only_tests_name(&self, path: &str) -> bool {
        let found = self
            .git(&["grep", "--untracked", "-l", "-z", "-I", "-F", "-e", paths::file_name(path)])
            .unwrap_or_default();
        let found = String::from_utf8_lossy(&found);
        let users: Vec<&str> = found.split('\0').filter(|user| is_code_file(user)).collect();
        !users.is_empty() && users.iter().all(|user| is_test_file(user))
    }

    /// None if git fails.
    pub fn git(&self, arguments: &[&str]) -> Option<Vec<u8>> {
        self.host.git(self.root, arguments, b"").ok().filter(|output| output.exit_code == 0).map(|output| output.stdout)
    }
}
