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

/// Renaming a folder changes no time of the files in it, so only the inode tells that one took another's place.
pub fn stamp(stat: &FileStat) -> String {
    stat.inode.as_ref().map_or_else(|| size_and_times(stat), |inode| format!("{} {inode}", size_and_times(stat)))
}

fn size_and_times(stat: &FileStat) -> String {
    format!("{} {} {}", stat.size, stat.modified, stat.changed)
}

/// One look at a path.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    #[serde(rename = "id")]
    pub content: Content,
    /// While the file's stamp is this, it has not changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stamp: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignored: bool,
}

impl Seen {
    /// This look's id, under `mode`, if the file still has the stamp that it had then.
    pub fn content_at(&self, stamp: &str, mode: &str) -> Option<Content> {
        let (_, hash) = mode_and_hash(&self.content).filter(|_| self.stamp.as_deref() == Some(stamp))?;
        Some(new(mode, hash))
    }
}

/// A path to look at, and its mode if git has told us.
pub type Wanted = (RepoPath, Option<String>);

/// A file or a link whose hash is still to be found.
pub struct Unhashed {
    pub path: RepoPath,
    mode: String,
    /// None for a name that is not UTF-8, which git can spell and a host cannot.
    pub stat: Option<FileStat>,
}

impl Unhashed {
    fn is_link(&self) -> bool {
        self.stat.as_ref().is_some_and(|stat| stat.kind == FileKind::Link)
    }
}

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
        let (mut seen, mut unhashed) = (BTreeMap::new(), Vec::new());
        for (path, mode) in wanted {
            match self.host.stat(&self.path(&path))? {
                Some(stat) if matches!(stat.kind, FileKind::File | FileKind::Link) => {
                    let mode = mode.unwrap_or_else(|| mode_of(&stat, modes_count).into());
                    match known.get(&path).and_then(|earlier| earlier.content_at(&stamp(&stat), &mode)) {
                        Some(content) => {
                            seen.insert(path, Seen { content, stamp: settled(&stat, now), ignored: false });
                        }
                        None => unhashed.push(Unhashed { path, mode, stat: Some(stat) }),
                    }
                }
                None if in_git && path.contains('\u{fffd}') => {
                    unhashed.push(Unhashed { path, mode: mode.unwrap_or(PLAIN.into()), stat: None });
                }
                _ => drop(seen.insert(path, Seen::default())),
            }
        }
        let hashes = self.hashes(&unhashed.iter().collect::<Vec<_>>(), in_git)?;
        for (Unhashed { path, mode, stat }, hash) in unhashed.into_iter().zip(hashes) {
            let content =
                hash.or_else(|| stat.as_ref().map(unreadable)).map(|hash| new(&mode, &hash)).unwrap_or_default();
            seen.insert(path, Seen { content, stamp: stat.and_then(|stat| settled(&stat, now)), ignored: false });
        }
        Ok(seen)
    }

    /// None for a file that cannot be read.
    pub(super) fn read_hashes(&self, files: &[&Unhashed], in_git: bool) -> Result<Vec<Option<String>>> {
        let for_git = files.iter().filter(|file| in_git && !file.is_link()).map(|file| file.path.as_str());
        let mut from_git = self.hash_with_git(&for_git.collect::<Vec<_>>())?.into_iter();
        let hash = |file: &&Unhashed| match (file.is_link(), in_git) {
            (true, _) => self.hash_link(&file.path, in_git).map(Some),
            (false, true) => Ok(from_git.next().flatten()),
            (false, false) => Ok(self.hash_file(&file.path)?),
        };
        files.iter().map(hash).collect()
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
    text::sha256(size_and_times(stat))
}

/// A file written within one tick of the file system's clock could change again and keep its times.
pub fn settled(stat: &FileStat, now: i64) -> Option<String> {
    let tick = if stat.changed % 1_000_000 == 0 { 2_000_000 } else { 50_000 };
    (stat.changed.max(stat.modified).saturating_add(tick) < now).then(|| stamp(stat))
}
