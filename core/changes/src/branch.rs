//! Branches and reflogs, read from git's own files: a hook has no time to start git.

use planrail_base::error::Result;
use planrail_base::git::GitFiles;
use planrail_base::host::{FileKind, HostErrorKind, optional};
use planrail_base::ids::CommitId;
use planrail_base::limits::MAX_BYTES;
use planrail_base::paths::HostPath;
use planrail_base::time::Moment;

use crate::Tree;

/// What `HEAD` says in a repository that keeps its references in tables, which only git can read.
const IN_TABLES: &str = "ref: refs/heads/.invalid";
/// How many branches may lie between a branch and the one it comes from.
const MAX_GENERATIONS: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReflogEntry {
    pub commit: CommitId,
    /// In seconds since the Unix epoch.
    pub time: i64,
    pub subject: String,
}

impl ReflogEntry {
    /// The branches, or commits, that a checkout went from and to.
    pub fn checkout(&self) -> Option<(&str, &str)> {
        self.subject.strip_prefix("checkout: moving from ")?.split_once(" to ")
    }

    /// The old name and the new.
    pub fn rename(&self) -> Option<(&str, &str)> {
        self.subject.strip_prefix("Branch: renamed refs/heads/")?.split_once(" to refs/heads/")
    }
}

impl Tree<'_> {
    /// None outside git, and on a detached `HEAD`. During a rebase, the branch that is being rebased.
    pub fn branch(&self) -> Result<Option<String>> {
        let Some(folder) = self.git_folder()? else { return Ok(None) };
        let mut head = self.host.git_line(&folder.file("HEAD"))?.unwrap_or_default();
        if head == IN_TABLES {
            head = self.ask(&["symbolic-ref", "--quiet", "HEAD"])?;
        }
        for file in ["rebase-merge/head-name", "rebase-apply/head-name"] {
            if !head.contains("refs/heads/") {
                head = self.host.git_line(&folder.file(file))?.unwrap_or_default();
            }
        }
        Ok(head.split_once("refs/heads/").map(|(_, name)| name.trim().into()))
    }

    /// The default branch is the one that `origin` names, or else `main` or `master`.
    pub fn is_on_default_branch(&self) -> Result<bool> {
        let Some((folder, branch)) = self.git_folder()?.zip(self.branch()?) else { return Ok(false) };
        let named = self.host.git_line(&folder.common_folder(self.host)?.child("refs/remotes/origin/HEAD"))?;
        Ok(match named.as_deref().and_then(|line| line.strip_prefix("ref: refs/remotes/origin/")) {
            Some(default) => branch == default,
            None => branch == "main" || branch == "master",
        })
    }

    /// Whether `branch` is `parent` under a new name, or was made after `since` from `parent` or from such a branch.
    pub fn was_made_from(&self, branch: &str, parent: &str, since: Moment) -> Result<bool> {
        let mut branch = branch.to_owned();
        for _ in 0..MAX_GENERATIONS {
            let log = self.reflog(Some(&branch))?;
            let mut renames = log.iter().filter_map(ReflogEntry::rename);
            if branch == parent || renames.any(|(old, _)| old == parent) {
                return Ok(true);
            }
            let Some(first) = log.first().filter(|first| !first.subject.starts_with("commit (initial)")) else {
                // Before the first commit a branch is only a name, and a new name replaces it.
                return Ok(self.reflog(Some(parent))?.is_empty() && self.began_with(&log)?);
            };
            let Some(source) = first.subject.strip_prefix("branch: Created from ") else { return Ok(false) };
            if !self.began_after(&branch, &log, since)? {
                return Ok(false);
            }
            let first_name = log.iter().find_map(ReflogEntry::rename).map_or(branch.as_str(), |(old, _)| old);
            branch = match source {
                "HEAD" | "@" => match self.left_for(first_name, first)? {
                    Some(left) => left,
                    None => return Ok(false),
                },
                name => name.trim_start_matches("refs/heads/").into(),
            };
        }
        Ok(false)
    }

    /// Whether this worktree's history began as `log` did, or has not begun.
    fn began_with(&self, log: &[ReflogEntry]) -> Result<bool> {
        let head = self.reflog(None)?;
        Ok(head.first() == log.first()
            && (!log.is_empty() || self.ask(&["rev-parse", "-q", "--verify", "HEAD"])?.is_empty()))
    }

    /// A reflog counts in whole seconds, so its file's own time settles what it can.
    fn began_after(&self, branch: &str, log: &[ReflogEntry], since: Moment) -> Result<bool> {
        let file = self.reflog_file(Some(branch))?.map(|path| self.host.stat(&path)).transpose()?.flatten();
        let by_entry = log.first().is_some_and(|first| first.time >= since.0.div_euclid(1000));
        Ok(match file {
            Some(file) if file.modified < since.0.saturating_mul(1000) => false,
            Some(_) => by_entry || log.len() == 1,
            None => by_entry,
        })
    }

    /// The branch that was checked out when `branch` was made from `HEAD`.
    fn left_for(&self, branch: &str, creation: &ReflogEntry) -> Result<Option<String>> {
        let log = self.reflog(None)?;
        let at_creation = log.iter().filter(|entry| entry.commit == creation.commit && entry.time >= creation.time);
        let mut checkouts = at_creation.filter_map(ReflogEntry::checkout);
        Ok(checkouts.find(|(_, to)| *to == branch).map(|(from, _)| from.into()))
    }

    /// Oldest first. With no branch, that of this worktree's `HEAD`.
    pub(super) fn reflog(&self, branch: Option<&str>) -> Result<Vec<ReflogEntry>> {
        let Some(path) = self.reflog_file(branch)? else { return self.reflog_from_git(branch) };
        let Some(stat) = self.host.stat(&path)? else { return Ok(Vec::new()) };
        let start = stat.size.saturating_sub(MAX_BYTES as u64);
        let bytes =
            if stat.kind == FileKind::Folder { None } else { optional(self.host.read(&path, start, MAX_BYTES))? };
        let read = |line: &str| {
            let (facts, subject) = line.split_once('\t').unwrap_or((line, ""));
            let (commit, time) = (facts.split(' ').nth(1)?, facts.rsplit(' ').nth(1)?.parse().ok()?);
            let is_commit = commit.len() >= 40 && commit.bytes().any(|digit| digit != b'0');
            is_commit.then(|| ReflogEntry { commit: commit.into(), time, subject: subject.into() })
        };
        Ok(String::from_utf8_lossy(&bytes.unwrap_or_default()).lines().filter_map(read).collect())
    }

    /// None if the reflog is not kept in a file of its own.
    fn reflog_file(&self, branch: Option<&str>) -> Result<Option<HostPath>> {
        let Some(folder) = self.git_folder()? else { return Ok(None) };
        if self.host.git_line(&folder.file("HEAD"))?.as_deref() == Some(IN_TABLES) {
            return Ok(None);
        }
        Ok(Some(match branch {
            Some(branch) => folder.common_folder(self.host)?.child(&format!("logs/refs/heads/{branch}")),
            None => folder.file("logs/HEAD"),
        }))
    }

    fn reflog_from_git(&self, branch: Option<&str>) -> Result<Vec<ReflogEntry>> {
        if self.git_folder()?.is_none() {
            return Ok(Vec::new());
        }
        let name = branch.map_or("HEAD".into(), |branch| format!("refs/heads/{branch}"));
        let format = "--format=%H %gd %gs";
        let log = self.ask(&["log", "--walk-reflogs", "--no-show-signature", "--date=unix", format, &name, "--"])?;
        let read = |line: &str| {
            let (commit, rest) = line.split_once(' ')?;
            let (time, subject) = rest.split_once("@{")?.1.split_once('}')?;
            Some(ReflogEntry { commit: commit.into(), time: time.parse().ok()?, subject: subject.trim().into() })
        };
        Ok(log.lines().rev().filter_map(read).collect())
    }

    /// What git prints; nothing if it says no, or is not there.
    pub(super) fn ask(&self, arguments: &[&str]) -> Result<String> {
        match self.try_git(arguments, b"") {
            Ok(output) if output.exit_code == 0 => Ok(String::from_utf8_lossy(&output.stdout).trim().into()),
            Err(error) if error.kind != HostErrorKind::Unsupported => Err(error.into()),
            _ => Ok(String::new()),
        }
    }
}
