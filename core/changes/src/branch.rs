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
/// How a rebase words each of its steps that makes a commit.
const REBASE_STEPS: [&str; 7] = ["(pick)", "(continue)", "(squash)", "(fixup)", "(reword)", "(edit)", "(merge)"];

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

    /// The command, and what it says that it did.
    fn parts(&self) -> (&str, &str) {
        self.subject.split_once(": ").unwrap_or((&self.subject, ""))
    }

    /// Whether the entry's commit came into being with it.
    pub fn makes_commit(&self) -> bool {
        let (command, detail) = self.parts();
        let commits = matches!(command.split(' ').next(), Some("commit" | "cherry-pick" | "revert" | "am"));
        (commits && !self.is_fast_forward() && command != "am --abort")
            || detail.starts_with("Merge made")
            || REBASE_STEPS.iter().any(|step| command.ends_with(step))
    }

    pub fn is_fast_forward(&self) -> bool {
        self.parts().1.eq_ignore_ascii_case("fast-forward")
    }

    /// Whether a checkout went to a commit, and not to a branch.
    pub fn is_detaching(&self) -> bool {
        self.checkout()
            .is_some_and(|(_, to)| to.contains(['~', '^', '@']) || to == "HEAD" || self.commit.starts_with(to))
    }

    /// What `git merge` was given.
    pub fn merged_name(&self) -> Option<&str> {
        self.parts().0.strip_prefix("merge ")
    }

    /// `git pull .` is a merge of a local branch.
    pub fn is_pull(&self) -> bool {
        let mut words = self.parts().0.split(' ');
        words.next() == Some("pull") && words.all(|word| word != ".")
    }

    pub fn is_push(&self) -> bool {
        self.subject == "update by push"
    }

    /// `git stash` ends with this reset.
    pub fn is_stash(&self) -> bool {
        self.subject == "reset: moving to HEAD"
    }

    pub fn starts_rebase(&self) -> bool {
        self.parts().0.ends_with("(start)")
    }

    /// The branch whose rebase ended here.
    pub fn rebased_branch(&self) -> Option<&str> {
        let (command, detail) = self.parts();
        let name = detail.split_once("refs/heads/")?.1.split(' ').next();
        name.filter(|_| command.ends_with("(finish)") || command.ends_with("(abort)"))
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

    pub fn is_on_default_branch(&self) -> Result<bool> {
        self.branch()?.map_or(Ok(false), |branch| self.is_default_branch(&branch))
    }

    /// The default branch is the one that `origin` names, or else `main` or `master`.
    pub(super) fn is_default_branch(&self, branch: &str) -> Result<bool> {
        Ok(self.origins_default()?.map_or(branch == "main" || branch == "master", |default| branch == default))
    }

    pub(super) fn default_branch(&self) -> Result<Option<String>> {
        let mut default = self.origins_default()?;
        for name in ["main", "master"] {
            if default.is_none() && self.has_branch(name)? {
                default = Some(name.into());
            }
        }
        Ok(default)
    }

    fn origins_default(&self) -> Result<Option<String>> {
        let Some(folder) = self.git_folder()? else { return Ok(None) };
        let named = self.host.git_line(&folder.common_folder(self.host)?.child("refs/remotes/origin/HEAD"))?;
        Ok(named.as_deref().and_then(|line| line.strip_prefix("ref: refs/remotes/origin/")).map(String::from))
    }

    pub(super) fn branches(&self) -> Result<Vec<String>> {
        if self.git_folder()?.is_none() {
            return Ok(Vec::new());
        }
        Ok(self
            .ask(&["for-each-ref", "--format=%(refname:strip=2)", "refs/heads"])?
            .lines()
            .map(String::from)
            .collect())
    }

    pub(super) fn has_branch(&self, branch: &str) -> Result<bool> {
        let Some(folder) = self.git_folder()? else { return Ok(false) };
        let (common, name) = (folder.common_folder(self.host)?, format!("refs/heads/{branch}"));
        if self.reflog_file(None)?.is_none() {
            return Ok(!self.ask(&["rev-parse", "--quiet", "--verify", &name])?.is_empty());
        }
        if self.host.stat(&common.child(&name))?.is_some_and(|stat| stat.kind != FileKind::Folder) {
            return Ok(true);
        }
        let packed = optional(self.host.read(&common.child("packed-refs"), 0, MAX_BYTES))?.unwrap_or_default();
        Ok(String::from_utf8_lossy(&packed).contains(&format!(" {name}\n")))
    }

    /// When `git worktree add` made this checkout. None for any other.
    pub fn made_at(&self) -> Result<Option<Moment>> {
        let Some(folder) = self.git_folder()? else { return Ok(None) };
        Ok(self.host.stat(&folder.file("commondir"))?.map(|stat| Moment(stat.modified.div_euclid(1000))))
    }

    /// What a branch was cut from, as it was typed. None if it is older than `since`, or shares no history.
    pub(super) fn source_if_made_since(&self, branch: &str, since: Moment) -> Result<Option<String>> {
        let log = self.reflog(Some(branch))?;
        let Some(first) = log.first() else {
            // A branch that has been deleted took its log along. A tag or a remote's branch never had one.
            let folder = self.git_folder()?.map(|folder| folder.common_folder(self.host)).transpose()?;
            let is_other = |kind: &str| {
                let file = folder.as_ref().map(|folder| folder.child(&format!("refs/{kind}/{branch}")));
                file.is_some_and(|file| self.host.exists(&file) == Ok(true))
            };
            let was_deleted = !self.has_branch(branch)? && !is_other("tags") && !is_other("remotes");
            return Ok(was_deleted.then(|| "HEAD".into()));
        };
        let Some(source) = first.subject.strip_prefix("branch: Created from ") else { return Ok(None) };
        // `git switch NAME` makes a branch to look at a remote's of the same name.
        let is_visit =
            source.strip_prefix("refs/remotes/").and_then(|it| it.split_once('/')).is_some_and(|it| it.1 == branch);
        let source = if source == "@" { "HEAD" } else { source.trim_start_matches("refs/heads/") };
        Ok((!is_visit && self.began_after(branch, &log, since)?).then(|| source.into()))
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

    /// Oldest first. With no branch, that of this worktree's `HEAD`.
    pub(super) fn reflog(&self, branch: Option<&str>) -> Result<Vec<ReflogEntry>> {
        match self.reflog_file(branch)? {
            Some(path) => self.end_of_reflog(&path, MAX_BYTES),
            None => self.reflog_from_git(branch),
        }
    }

    /// The entries in the file's last `length` bytes.
    pub(super) fn end_of_reflog(&self, path: &HostPath, length: usize) -> Result<Vec<ReflogEntry>> {
        let Some(stat) = self.host.stat(path)? else { return Ok(Vec::new()) };
        let start = stat.size.saturating_sub(length as u64);
        let bytes = if stat.kind == FileKind::Folder { None } else { optional(self.host.read(path, start, length))? };
        let read = |line: &str| {
            let (facts, subject) = line.split_once('\t').unwrap_or((line, ""));
            let (commit, time) = (facts.split(' ').nth(1)?, facts.rsplit(' ').nth(1)?.parse().ok()?);
            let is_commit = commit.len() >= 40 && commit.bytes().any(|digit| digit != b'0');
            is_commit.then(|| ReflogEntry { commit: commit.into(), time, subject: subject.into() })
        };
        Ok(String::from_utf8_lossy(&bytes.unwrap_or_default()).lines().filter_map(read).collect())
    }

    /// None if the reflog is not kept in a file of its own.
    pub(super) fn reflog_file(&self, branch: Option<&str>) -> Result<Option<HostPath>> {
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
        Ok(self.reflogs_from_git(&[&name])?.into_iter().map(|(_, entry)| entry).collect())
    }

    /// The entries of these references, each with its reference's full name, the oldest first.
    pub(super) fn reflogs_from_git(&self, names: &[&str]) -> Result<Vec<(String, ReflogEntry)>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let arguments =
            ["log", "--walk-reflogs", "--no-show-signature", "--date=unix", "--format=%H %gD %gs", "--stdin"];
        let log = match self.try_git(&arguments, format!("{}\n", names.join("\n")).as_bytes()) {
            Err(error) if error.kind == HostErrorKind::Unsupported => Vec::new(),
            output => output?.stdout,
        };
        let read = |line: &str| {
            let (commit, rest) = line.split_once(' ')?;
            let (name, rest) = rest.split_once("@{")?;
            let (time, subject) = rest.split_once('}')?;
            let entry = ReflogEntry { commit: commit.into(), time: time.parse().ok()?, subject: subject.trim().into() };
            Some((name.into(), entry))
        };
        Ok(String::from_utf8_lossy(&log).lines().rev().filter_map(read).collect())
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
