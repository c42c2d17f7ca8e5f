//! The types of path, and functions on plain text for patterns and for paths that are not resolved yet.

mod blocks;
mod braces;
mod containment;
mod glob;
mod host_path;
mod intersection;
mod lazy_set;
mod overlaps;
mod project_path;
mod repo_path;
mod secret;
mod set;
mod test_files;
mod text_like;
mod wildcard;

pub use blocks::{
    DEFAULT_BLOCKED, ENV_FILES, fault_of_block, fault_of_pattern, is_blocked_by_default, is_default_block,
    is_spared_by_default,
};
pub use glob::Glob;
pub use host_path::HostPath;
pub use lazy_set::LazyGlobs;
pub use project_path::ProjectPath;
pub use repo_path::RepoPath;
pub use secret::is_secret_file;
pub use set::Globs;
pub use test_files::{is_in_test_folder, is_test_file, test_file_globs};
pub use wildcard::{PathWildcard, Wildcard};

/// planrail's own folder, at the root.
pub const STATE_FOLDER: &str = ".planrail";

/// Where copies of files that git does not hold are kept.
pub const KEPT_FOLDER: &str = ".planrail/kept";

/// `/` or `C:/`, if the path starts with one.
fn anchor(path: &str) -> Option<&str> {
    match path.as_bytes() {
        [b'/', ..] => path.get(..1),
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => path.get(..3),
        _ => None,
    }
}

pub fn is_absolute(path: &str) -> bool {
    anchor(path).is_some()
}

/// Resolves `.`, `..` and doubled slashes without asking the disk. A relative path keeps its leading `..`.
pub fn normalise(path: &str) -> String {
    let anchor = anchor(path).unwrap_or_default();
    let on_windows = anchor.len() > 1;
    let mut names: Vec<&str> = Vec::new();
    for name in path.get(anchor.len()..).unwrap_or_default().split(|c| c == '/' || (on_windows && c == '\\')) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            ".." if !anchor.is_empty() => {}
            _ => names.push(name),
        }
    }
    anchor.replace('\\', "/").to_ascii_uppercase() + &names.join("/")
}

/// `path` as seen from `base`.
pub fn join(base: &str, path: &str) -> String {
    if is_absolute(path) || base.is_empty() { normalise(path) } else { normalise(&format!("{base}/{path}")) }
}

/// The folder that holds a normalised path: `""` for a top-level repository path, and none for a root.
pub fn parent(path: &str) -> Option<&str> {
    let anchor = anchor(path).unwrap_or_default();
    if path.len() == anchor.len() {
        return None;
    }
    path.get(..path.rfind('/').unwrap_or(0).max(anchor.len()))
}

/// A normalised path, then each folder above it.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| parent(path))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The part of `path` below `folder`: `""` for the folder itself, and none for a path outside it.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if rest.is_empty() || folder.is_empty() || folder.ends_with('/') { Some(rest) } else { rest.strip_prefix('/') }
}
