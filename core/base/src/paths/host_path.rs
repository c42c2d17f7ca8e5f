//! Paths that a host can open.

use serde::{Deserialize, Serialize};

use super::RepoPath;
use super::text_like::text_like;

/// An absolute path, with forward slashes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HostPath(String);

text_like!(HostPath);

impl HostPath {
    /// Keeps the text as it is, for a caller that knows it to be absolute.
    pub fn new(absolute: impl Into<String>) -> Self {
        Self(absolute.into())
    }

    /// Normalises the text. None if it is relative.
    pub fn parse(text: &str) -> Option<Self> {
        super::is_absolute(text).then(|| Self(super::normalise(text)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Where `path` leads from this folder. It may be absolute, or hold `..`.
    pub fn join(&self, path: &str) -> Self {
        Self(super::join(self, path))
    }

    /// Appends names exactly as they are spelled.
    pub fn child(&self, names: &str) -> Self {
        Self(format!("{}/{names}", self.trim_end_matches('/')))
    }

    /// The same path with a longer last name.
    pub fn with_suffix(&self, suffix: &str) -> Self {
        Self(format!("{self}{suffix}"))
    }

    /// None for the root of a file system.
    pub fn parent(&self) -> Option<Self> {
        super::parent(self).map(Self::new)
    }

    /// The folder that holds this path. The root of a file system holds itself.
    pub fn folder(&self) -> Self {
        self.parent().unwrap_or_else(|| self.clone())
    }

    /// This path, then each folder above it.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> {
        super::ancestors(self).map(Self::new)
    }

    pub fn file_name(&self) -> &str {
        super::file_name(self)
    }

    /// None for a path outside `root`.
    pub fn relative_to(&self, root: &Self) -> Option<RepoPath> {
        super::below(root, self).map(RepoPath::from)
    }
}

#[expect(clippy::disallowed_types, reason = "the native host hands these to the standard library")]
impl AsRef<std::path::Path> for HostPath {
    fn as_ref(&self) -> &std::path::Path {
        self.0.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::HostPath;

    #[test]
    fn parse_takes_only_absolute_paths() {
        assert_eq!(HostPath::parse("/a/./b/../c/"), Some(HostPath::new("/a/c")));
        assert_eq!(HostPath::parse(r"c:\a\b"), Some(HostPath::new("C:/a/b")));
        assert_eq!(HostPath::parse("a/b"), None);
    }

    #[test]
    fn join_follows_a_path_and_child_takes_it_literally() {
        let folder = HostPath::new("/a/b");
        assert_eq!(folder.join("../c"), "/a/c");
        assert_eq!(folder.join("c:/d"), "C:/d");
        assert_eq!(folder.child("c:/d"), "/a/b/c:/d");
        assert_eq!(HostPath::new("/").child("a"), "/a");
    }

    #[test]
    fn ancestors_end_at_the_root_of_the_file_system() {
        assert_eq!(HostPath::new("C:/a/b").ancestors().collect::<Vec<_>>(), ["C:/a/b", "C:/a", "C:/"]);
    }

    #[test]
    fn a_folder_with_a_longer_name_is_outside() {
        let root = HostPath::new("/a/b");
        assert_eq!(HostPath::new("/a/b/c").relative_to(&root), Some("c".into()));
        assert_eq!(root.relative_to(&root), Some("".into()));
        assert_eq!(HostPath::new("/a/bc").relative_to(&root), None);
    }
}
