//! Ids of what a path holds: git's mode, a colon and a hash.
//!
//! In git the hash is the one that a commit of the file would have, so committing changes no id.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::host::{FileKind, FileStat, HostErrorKind, HostResult};
use planrail_base::ids::{CommitId, Content};
use planrail_base::paths::RepoPath;
use planrail_base::text;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{HOOKS_PATH, Tree, git};

pub const PLAIN: &str = "100644";
pub const EXECUTABLE: &str = "100755";
pub const LINK: &str = "120000";
pub const REPOSITORY: &str = "160000";

const CHUNK: usize = 4 * 1024 * 1024;

pub fn new(mode: &str, hash: &str) -> Content {
    if mode == "000000" { Content::Absent } else { Content::Present(format!("{mode}:{hash}").into()) }
}

pub fn mode_and_hash(content: &Content) -> Option<(&str, &str)> {
    content.id()?.split_once(':')
}

pub fn mode(content: &Content) -> Option<&str> {
    mode_and_hash(content).map(|(mode, _)| mode)
}

pub fn is_repository(content: &Content) -> bool {
    mode(content) == Some(REPOSITORY)
}

/// None for anything but a repository, and for one that has no commit yet.
pub fn commit_of(content: &Content) -> Option<CommitId> {
    mode_and_hash(content).filter(|&(mode, hash)| mode == REPOSITORY && !hash.is_empty()).map(|(_, hash)| hash.into())
}

pub fn stamp(stat: &FileStat) -> String {
    format!("{} {} {}", stat.size, stat.modified, stat.changed)
}

/// One look at a path.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    #[serde(rename = "id")]
    pub content: Content,
    /// While the file's size and times are these, it need not be read again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stamp: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignored: bool,
}

/// A path to look at, and its mode if git has told us.
pub type Wanted = (RepoPath, Option<String>);

impl Tree<'_> {
    /// `known` holds earlier looks.
    pub(super) fn inspect(
        &self,
        wanted: Vec<Wanted>,
        in_git: bool,
        known: &BTreeMap<RepoPath, Seen>,
    ) -> Result<BTreeMap<RepoPath, Seen>> {
        let now = self.host.now()?.0.saturating_mul(1000);
        let modes_count = !in_git || wanted.iter().all(|(_, mode)| mode.is_some()) || self.git_trusts_modes()?;
        let (mut seen, mut for_git) = (BTreeMap::new(), Vec::new());
        for (path, mode) in wanted {
            let stat = match self.host.stat(&self.path(&path))? {
                Some(stat) if matches!(stat.kind, FileKind::File | FileKind::Link) => stat,
                // A host cannot spell a name that is not UTF-8, but git can.
                None if in_git && path.contains('\u{fffd}') => {
                    for_git.push((path, mode.unwrap_or(PLAIN.into()), None));
                    continue;
                }
                _ => {
                    seen.insert(path, Seen::default());
                    continue;
                }
            };
            let mode = mode.unwrap_or_else(|| mode_of(&stat, modes_count).into());
            let earlier = known.get(&path).filter(|earlier| earlier.stamp == Some(stamp(&stat)));
            let hash = match earlier.and_then(|earlier| mode_and_hash(&earlier.content)) {
                Some((_, hash)) => hash.into(),
                None if stat.kind == FileKind::Link => self.hash_link(&path, in_git)?,
                None if in_git => {
                    for_git.push((path, mode, Some(stat)));
                    continue;
                }
                None => self.hash_file(&path)?.unwrap_or_else(|| unreadable(&stat)),
            };
            seen.insert(path, Seen { content: new(&mode, &hash), stamp: settled(&stat, now), ignored: false });
        }
        let hashes = self.hash_with_git(&for_git.iter().map(|(path, ..)| path.as_str()).collect::<Vec<_>>())?;
        for ((path, mode, stat), hash) in for_git.into_iter().zip(hashes) {
            let content =
                hash.or_else(|| stat.as_ref().map(unreadable)).map(|hash| new(&mode, &hash)).unwrap_or_default();
            seen.insert(path, Seen { content, stamp: stat.and_then(|stat| settled(&stat, now)), ignored: false });
        }
        Ok(seen)
    }

    /// Git applies the same line-end and clean filters as it would in a commit. None for a file it cannot read.
    pub(super) fn hash_with_git(&self, paths: &[&str]) -> Result<Vec<Option<String>>> {
        let mut hashes = Vec::with_capacity(paths.len());
        while hashes.len() < paths.len() {
            let input: String = paths.iter().skip(hashes.len()).map(|path| self.quoted(path)).collect();
            let output = self.try_git(&["hash-object", "--stdin-paths"], input.as_bytes())?;
            hashes.extend(String::from_utf8_lossy(&output.stdout).lines().map(|hash| Some(hash.into())));
            if hashes.len() < paths.len() {
                hashes.push(None);
            }
        }
        Ok(hashes)
    }

    fn quoted(&self, path: &str) -> String {
        if path.starts_with(HOOKS_PATH) { git::quoted(&self.path(path)) } else { git::quoted(path) }
    }

    fn hash_link(&self, path: &str, in_git: bool) -> Result<String> {
        let target = self.host.read_link(&self.path(path))?;
        if !in_git {
            return Ok(text::sha256(target));
        }
        Ok(String::from_utf8_lossy(&self.git(&["hash-object", "--stdin"], target.as_bytes())?).trim().into())
    }

    fn hash_file(&self, path: &str) -> HostResult<Option<String>> {
        let (path, mut hasher, mut offset) = (self.path(path), Sha256::new(), 0);
        loop {
            let Some(chunk) = if_readable(self.host.read(&path, offset, CHUNK))? else { return Ok(None) };
            hasher.update(&chunk);
            offset += chunk.len() as u64;
            if chunk.len() < CHUNK {
                return Ok(Some(text::hex(&hasher.finalize())));
            }
        }
    }

    /// Where the file system calls everything executable, git is set not to believe it.
    fn git_trusts_modes(&self) -> Result<bool> {
        let Some(folder) = self.git_folder()? else { return Ok(true) };
        let settings = self.host.read_optional_bytes(&folder.common_folder(self.host)?.child("config"))?;
        let settings = String::from_utf8_lossy(&settings.unwrap_or_default()).to_ascii_lowercase();
        Ok(!settings.lines().any(|line| line.replace([' ', '\t'], "") == "filemode=false"))
    }
}

/// None for what has just gone, or is not ours to read.
pub fn if_readable<T>(result: HostResult<T>) -> HostResult<Option<T>> {
    match result {
        Err(error) if matches!(error.kind, HostErrorKind::NotFound | HostErrorKind::PermissionDenied) => Ok(None),
        other => other.map(Some),
    }
}

fn mode_of(stat: &FileStat, modes_count: bool) -> &'static str {
    match stat.kind {
        FileKind::Link => LINK,
        _ if modes_count && stat.mode & 0o100 != 0 => EXECUTABLE,
        _ => PLAIN,
    }
}

/// Stands in for the hash of a file that cannot be read.
fn unreadable(stat: &FileStat) -> String {
    text::sha256(stamp(stat))
}

/// A file written within one tick of the file system's clock could change again and keep its times.
pub fn settled(stat: &FileStat, now: i64) -> Option<String> {
    let tick = if stat.changed % 1_000_000 == 0 { 2_000_000 } else { 50_000 };
    (stat.changed.max(stat.modified).saturating_add(tick) < now).then(|| stamp(stat))
}
