//! One look at the tree: its commit, and the files that differ from it.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::host::{FileKind, HostErrorKind};
use planrail_base::ids::{CommitId, Content};
use planrail_base::paths::{self, RepoPath};
use planrail_guard::Bounds;

use crate::content::{self, REPOSITORY, Seen, Wanted};
use crate::git::{path_of, records};
use crate::index::{Index, Indexed};
use crate::{CONFIG_PATH, Picture, Tree};

#[derive(Default)]
pub struct Survey {
    pub in_git: bool,
    pub head: Option<CommitId>,
    pub files: BTreeMap<RepoPath, Seen>,
    /// What `head` holds at those of `files` that it has.
    pub committed: BTreeMap<RepoPath, Content>,
    /// Ignored files and folders; what is below such a folder is not listed.
    pub ignored: BTreeSet<RepoPath>,
    pub nested: BTreeMap<RepoPath, Survey>,
    /// Whether the index tells git to overlook any file.
    pub has_overlooked: bool,
    /// Those of `files` that git ignores, and that count only because they are blocked.
    pub only_blocked: BTreeSet<RepoPath>,
    /// Always there in git, if the scope asked for it.
    pub index: Option<Index>,
}

impl Survey {
    pub fn is_ignored(&self, path: &str) -> bool {
        paths::ancestors(path).any(|path| self.ignored.contains(path))
    }

    pub fn picture(&self) -> Picture {
        let nested = self.nested.iter().map(|(path, survey)| (path.clone(), survey.picture())).collect();
        Picture { in_git: self.in_git, head: self.head.clone(), files: self.files.clone(), nested }
    }

    /// Makes this as if `earlier` had been in its scope: a file that has not been touched keeps the id that it had,
    /// even if git would now convert its line ends in another way.
    pub fn keep_ids_of(&mut self, earlier: &Picture) {
        for (path, seen) in &mut self.files {
            let kept = || earlier.files.get(path)?.content_at(seen.stamp.as_ref()?, content::mode(&seen.content)?);
            if let Some(content) = kept() {
                seen.content = content;
            }
        }
        for (path, survey) in &mut self.nested {
            earlier.nested.get(path).into_iter().for_each(|inner| survey.keep_ids_of(inner));
        }
    }
}

/// What a look takes in, and may rely on.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    /// Ignored files count if these block them.
    pub bounds: Option<&'a Bounds>,
    /// The picture that the look will be compared with.
    pub earlier: Option<&'a Picture>,
    /// The stamp of an index that is known to overlook nothing.
    pub plain_index: Option<&'a str>,
    /// Whether to list the whole index, as a fingerprint needs.
    pub lists_index: bool,
}

const STATUS: [&str; 9] = [
    "status",
    "--porcelain=v2",
    "-z",
    "--branch",
    "--no-ahead-behind",
    "--no-renames",
    "--untracked-files=all",
    "--ignored=matching",
    "--ignore-submodules=none",
];

impl Tree<'_> {
    pub(super) fn survey(&self, scope: Scope) -> Result<Survey> {
        let mut survey = Survey::default();
        let mut wanted = Vec::new();
        match self.status(scope.earlier)? {
            Some(status) => {
                survey.in_git = true;
                for record in records(&status) {
                    self.take_status(&path_of(record), scope, &mut survey, &mut wanted)?;
                }
                survey.index = scope.lists_index.then(|| self.index()).transpose()?;
                self.add_overlooked(scope, &mut survey, &mut wanted)?;
            }
            None => wanted.extend(self.walk(&mut survey.ignored)?.into_iter().map(|path| (path.into(), None))),
        }
        if self.watches_config && !survey.in_git && self.host.exists(&self.path(CONFIG_PATH))? {
            wanted.push((CONFIG_PATH.into(), None));
        }
        let blocked = match scope.bounds {
            Some(bounds) => self.blocked_among_ignored(&survey.ignored, bounds)?,
            None => BTreeSet::new(),
        };
        let is_file = |path: &str| {
            self.host.stat(&self.path(path)).is_ok_and(|it| it.is_some_and(|it| it.kind == FileKind::File))
        };
        let planned =
            self.planned.iter().filter(|path| survey.is_ignored(path) && !self.is_exempt(path) && is_file(path));
        let planned: BTreeSet<RepoPath> = planned.cloned().collect();
        survey.only_blocked = &blocked - &planned;
        let guarded = &blocked | &planned;
        wanted.extend(guarded.iter().map(|path| (path.clone(), None)));
        let nothing = BTreeMap::new();
        let known = scope.earlier.map_or(&nothing, |earlier| &earlier.files);
        for (path, seen) in self.inspect(wanted, survey.in_git, known)? {
            let ignored = guarded.contains(&path);
            survey.files.insert(path, Seen { ignored, ..seen });
        }
        Ok(survey)
    }

    /// None where the files must be walked instead. Ids can be compared only if they were made the same way.
    fn status(&self, earlier: Option<&Picture>) -> Result<Option<Vec<u8>>> {
        match earlier.map(|earlier| earlier.in_git) {
            Some(true) => self.git(&STATUS, b"").map(Some),
            Some(false) => Ok(None),
            None if self.git_folder()?.is_none() => Ok(None),
            None => match self.try_git(&STATUS, b"") {
                Ok(output) if output.exit_code == 0 => Ok(Some(output.stdout)),
                Err(error) if error.kind == HostErrorKind::Unsupported => Ok(None),
                _ => self.git(&STATUS, b"").map(Some),
            },
        }
    }

    fn take_status(&self, record: &str, scope: Scope, survey: &mut Survey, wanted: &mut Vec<Wanted>) -> Result<()> {
        let fields = match record.as_bytes().first() {
            Some(b'#') => 3,
            Some(b'1') => 9,
            Some(b'u') => 11,
            _ => 2,
        };
        let (path, committed, mode) = match *record.splitn(fields, ' ').collect::<Vec<_>>() {
            ["#", "branch.oid", commit] if commit != "(initial)" => {
                survey.head = Some(commit.into());
                return Ok(());
            }
            ["!", path] => {
                survey.ignored.insert(path.trim_end_matches('/').into());
                return Ok(());
            }
            ["?", path] => match path.strip_suffix('/') {
                Some(path) if self.is_worktree(path)? => return Ok(()),
                Some(path) => (path, None, Some(REPOSITORY)),
                None => (path, None, None),
            },
            ["1", _, _, head_mode, _, mode, head, _, path] => (path, Some(content::new(head_mode, head)), Some(mode)),
            ["u", _, _, _, our_mode, _, mode, _, ours, _, path] => {
                (path, Some(content::new(our_mode, ours)), Some(mode))
            }
            _ => return Ok(()),
        };
        if self.is_exempt(path) {
            return Ok(());
        }
        survey.committed.extend(committed.map(|id| (path.into(), id)));
        match mode {
            // A file that was only taken out of the index is listed again, as untracked.
            Some("000000") => drop(survey.files.entry(path.into()).or_default()),
            Some(REPOSITORY) => self.add_repository(path, scope, survey)?,
            mode => wanted.push((path.into(), mode.map(String::from))),
        }
        Ok(())
    }

    /// Another checkout of a repository, such as a delegated worker's, is no part of this tree.
    fn is_worktree(&self, path: &str) -> Result<bool> {
        let folder = self.nested(path)?.map(|tree| tree.git_folder()).transpose()?.flatten();
        Ok(folder.map(|folder| folder.is_linked_worktree(self.host)).transpose()? == Some(true))
    }

    pub(super) fn add_repository(&self, path: &str, scope: Scope, survey: &mut Survey) -> Result<()> {
        let earlier = scope.earlier.and_then(|earlier| earlier.nested.get(path));
        let inner_scope = Scope { earlier, lists_index: scope.lists_index, ..Scope::default() };
        let inner = self.nested(path)?.map(|tree| tree.survey(inner_scope)).transpose()?;
        let commit = inner.as_ref().and_then(|inner| inner.head.as_deref()).unwrap_or_default();
        survey.files.insert(path.into(), Seen { content: content::new(REPOSITORY, commit), ..Seen::default() });
        survey.nested.extend(inner.map(|inner| (path.into(), inner)));
        Ok(())
    }

    /// `git status` takes the index's word for a file marked assume-unchanged or skip-worktree.
    fn add_overlooked(&self, scope: Scope, survey: &mut Survey, wanted: &mut Vec<Wanted>) -> Result<()> {
        let Some(folder) = self.git_folder()? else { return Ok(()) };
        let index = self.host.stat(&folder.file("index"))?.map(|stat| content::stamp(&stat));
        if index.is_none() || index.as_deref() == scope.plain_index {
            return Ok(());
        }
        // In a sparse checkout git marks the files that it left out, and unmarks any that appear.
        let is_sparse = self.host.exists(&folder.file("info/sparse-checkout"))?;
        let is_overlooked = |tag: u8| tag.is_ascii_lowercase() || (tag == b'S' && !is_sparse);
        // The short listing is much the cheaper, and nearly always settles it.
        if survey.index.is_none() {
            let tags = self.git(&["ls-files", "-z", "-v"], b"")?;
            let has_any = records(&tags).any(|record| record.first().copied().is_some_and(is_overlooked));
            survey.index = has_any.then(|| self.index()).transpose()?;
        }
        for Indexed { path, mode, hash } in survey.index.iter().flat_map(|index| index.files(is_overlooked)) {
            survey.has_overlooked = true;
            if mode != REPOSITORY && !self.is_exempt(path) {
                survey.committed.entry(path.into()).or_insert_with(|| content::new(mode, hash));
                wanted.push((path.into(), None));
            }
        }
        Ok(())
    }
}
