//! How a project's records name a file that may lie outside it, such as a plan in the person's home.

use serde::{Deserialize, Serialize};

use super::text_like::text_like;
use super::{HostPath, RepoPath};

/// Stored as text, where an absolute path means one outside the root.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum ProjectPath {
    Inside(RepoPath),
    Outside(HostPath),
}

text_like!(ProjectPath);

impl ProjectPath {
    pub fn new(root: &HostPath, path: &HostPath) -> Self {
        path.relative_to(root).map_or_else(|| Self::Outside(path.clone()), Self::Inside)
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Inside(path) => path,
            Self::Outside(path) => path,
        }
    }

    pub fn inside(&self) -> Option<&RepoPath> {
        match self {
            Self::Inside(path) => Some(path),
            Self::Outside(_) => None,
        }
    }

    pub fn file_name(&self) -> &str {
        super::file_name(self)
    }
}

impl<P: Into<RepoPath>> From<P> for ProjectPath {
    fn from(path: P) -> Self {
        let path = path.into();
        if super::is_absolute(&path) { Self::Outside(HostPath::new(path)) } else { Self::Inside(path) }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{HostPath, ProjectPath};

    #[test]
    fn both_kinds_are_stored_as_text_and_read_back() {
        let root = HostPath::new("/project");
        for (path, stored) in [("/project/a/plan.md", "a/plan.md"), ("/home/plan.md", "/home/plan.md")] {
            let named = ProjectPath::new(&root, &HostPath::new(path));
            assert_eq!(named.inside().is_some(), path != stored);
            assert_eq!(json!(named), json!(stored));
            assert_eq!(serde_json::from_value(json!(stored)).ok(), Some(named));
        }
    }
}
