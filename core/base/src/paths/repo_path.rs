//! Paths inside a project.

use std::borrow::Borrow;

use serde::{Deserialize, Serialize};

use super::text_like::text_like;

/// A path from the project's root, with forward slashes. The root itself is the empty path.
///
/// Text converts to one, and a host path does not.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RepoPath(String);

text_like!(RepoPath);

impl RepoPath {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Appends names exactly as they are spelled.
    pub fn child(&self, names: &str) -> Self {
        if self.is_empty() { names.into() } else { Self(format!("{self}/{names}")) }
    }

    pub fn file_name(&self) -> &str {
        super::file_name(self)
    }
}

impl From<String> for RepoPath {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&String> for RepoPath {
    fn from(text: &String) -> Self {
        Self(text.clone())
    }
}

impl From<&str> for RepoPath {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<&Self> for RepoPath {
    fn from(path: &Self) -> Self {
        path.clone()
    }
}

impl Borrow<str> for RepoPath {
    fn borrow(&self) -> &str {
        &self.0
    }
}
