//! The project's files: what they hold now, and what the work has changed in them. Only the cache of
//! hashes is ever written, and only for a caller that names a place for it.
//!
//! In git a tree is kept as a commit and the few files that differ from it, so one `git status` finds every change.
//! Elsewhere it is the list of all its files.

#![forbid(unsafe_code)]

mod authorship;
mod branch;
mod changes;
mod commits;
mod content;
mod conversions;
mod diff;
mod edits;
mod expected;
mod git;
mod hash_cache;
mod ignored;
mod index;
mod irreplaceable;
mod lines;
mod recoverable;
mod route;
mod sizes;
mod snapshot;
mod status;
mod walk;

pub use edits::EditSum;
pub use route::{Bookmark, HeadLog, Route, Whereabouts};
pub use sizes::LineCounts;

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::{self, ErrorCode, Problem};
use planrail_base::host::Host;
use planrail_base::ids::{CommitId, Content, ContentId, Fingerprint};
use planrail_base::paths::{self, HostPath, RepoPath, STATE_FOLDER};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use content::Seen;
use hash_cache::CacheSettings;

/// How many repositories deep submodules are followed.
const MAX_NESTING: usize = 8;

/// The one file in `.planrail/` whose change counts, since it decides the gates of later runs.
pub const CONFIG_PATH: &str = ".planrail/config.yml";
/// The one part of `.git` whose change counts.
pub const HOOKS_PATH: &str = ".git/hooks";

#[derive(Clone)]
pub struct Tree<'h> {
    host: &'h dyn Host,
    root: HostPath,
    exempt: Vec<RepoPath>,
    /// Files that count even if git ignores them.
    planned: Vec<RepoPath>,
    nesting: usize,
    /// The config counts as a change, but is no part of the fingerprint.
    watches_config: bool,
    cache: Option<CacheSettings>,
}

/// The tree that a check ran on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Covers the path, mode and content of every unignored file, whatever was staged or committed.
    pub fingerprint: Fingerprint,
    picture: Picture,
}

/// The tree when the plan was approved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baseline {
    picture: Picture,
    origin: Origin,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Picture {
    in_git: bool,
    head: Option<CommitId>,
    /// The files that differ from `head`.
    files: BTreeMap<RepoPath, Seen>,
    /// The repositories inside this one that differ from what `head` says of them.
    nested: BTreeMap<RepoPath, Picture>,
}

/// What it takes to tell, later, the work's doing from that of others.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Origin {
    /// In milliseconds since the Unix epoch.
    time: i64,
    branch: Option<String>,
    branches: BTreeSet<String>,
    reflog: Bookmark,
    blocked: Vec<String>,
    /// The index's size and times, if it told git to overlook no file.
    plain_index: Option<String>,
    /// Git's name for the worktree; empty for the main one. None in a baseline that has no record of the config.
    #[serde(default)]
    checkout: Option<String>,
}

/// How a path differs from the baseline. A rename is a deletion and a creation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Created,
    Modified,
    Deleted,
    ModeChanged,
}

/// A path that the work changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TreeChange")]
pub struct Change {
    pub path: RepoPath,
    pub kind: ChangeKind,
    /// An id of the path's present mode and content; empty if it is gone.
    #[schemars(with = "String")]
    pub content: Content,
    /// A command to run at the root, or advice where no command can do it.
    pub undo: String,
    /// The id of what the path held at approval, if no commit holds that.
    pub uncommitted_before: Option<ContentId>,
    /// A commit of this repository that holds what the path held at approval.
    pub earlier_commit: Option<CommitId>,
    pub is_ignored: bool,
    /// Whether the present commit holds the path as it is now.
    #[serde(skip)]
    pub is_committed: bool,
}

impl Snapshot {
    /// Each file that differs from the present commit, with what it holds.
    pub fn uncommitted(&self) -> impl Iterator<Item = (&RepoPath, &Content)> {
        self.picture.uncommitted()
    }
}

impl Baseline {
    /// Each file that differed from its commit at approval, with what it holds.
    pub fn uncommitted(&self) -> impl Iterator<Item = (&RepoPath, &Content)> {
        self.picture.uncommitted().filter(|(path, _)| path.as_str() != CONFIG_PATH)
    }
}

impl Picture {
    fn uncommitted(&self) -> impl Iterator<Item = (&RepoPath, &Content)> {
        self.files.iter().map(|(path, seen)| (path, &seen.content))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`git {verb}` failed in {folder}: {cause}")]
pub struct GitFailed {
    verb: String,
    folder: HostPath,
    cause: String,
}

impl Problem for GitFailed {
    fn code(&self) -> ErrorCode {
        ErrorCode::GitFailed
    }

    fn help(&self) -> String {
        "mend the repository so that `git status` and `git log` work there, then try again".into()
    }
}

impl<'h> Tree<'h> {
    /// `exempt` holds the paths that do not count, each with all that is below it. Of `.planrail/`, only the config counts.
    pub fn new(host: &'h dyn Host, root: &HostPath, mut exempt: Vec<RepoPath>) -> Self {
        exempt.retain(|path| !path.is_empty());
        exempt.push(STATE_FOLDER.into());
        Self { host, root: root.clone(), exempt, planned: Vec::new(), nesting: 0, watches_config: false, cache: None }
    }

    /// A file that a plan names is part of the work even if git ignores it, unless it is what a build leaves behind.
    pub fn with_planned(self, files: impl Iterator<Item = RepoPath>) -> Self {
        Self { planned: files.filter(|path| !path.split('/').any(recoverable::is_output)).collect(), ..self }
    }

    /// Keeps hashes in this folder, once reading the files takes long enough. The folder's parent must exist.
    pub fn with_hash_cache(self, folder: HostPath) -> Self {
        Self { cache: Some(CacheSettings { folder, keeps_small_files: false }), ..self }
    }

    /// Has the cache keep the hashes of small files too, for a caller that will look again and again.
    pub fn caching_every_hash(self) -> Self {
        Self { cache: self.cache.map(|cache| CacheSettings { keeps_small_files: true, ..cache }), ..self }
    }

    /// The repository at `path`, unless nothing is checked out there or it lies too deep.
    fn nested(&self, path: &str) -> error::Result<Option<Self>> {
        let exempt = self.exempt.iter().filter_map(|exempt| paths::below(path, exempt)).map(RepoPath::from).collect();
        let (nesting, cache) = (self.nesting + 1, self.cache.clone());
        let tree = Self { nesting, cache, ..Self::new(self.host, &self.path(path), exempt) };
        Ok((tree.nesting <= MAX_NESTING && tree.git_folder()?.is_some()).then_some(tree))
    }

    fn path(&self, path: &str) -> HostPath {
        // A linked worktree runs the hooks of the main one.
        let shared = |rest| Some(self.git_folder().ok()??.common_folder(self.host).ok()?.child("hooks").join(rest));
        paths::below(HOOKS_PATH, path).and_then(shared).unwrap_or_else(|| self.root.child(path))
    }

    fn watching_config(&self) -> Self {
        let planned = self.planned.iter().cloned().chain([CONFIG_PATH.into()]).collect();
        Self { watches_config: true, planned, ..self.clone() }
    }

    fn checkout_name(&self) -> error::Result<String> {
        let folder = self.git_folder()?.filter(|folder| folder.is_linked_worktree(self.host) == Ok(true));
        Ok(folder.map(|folder| folder.file("HEAD").folder().file_name().into()).unwrap_or_default())
    }

    /// Whether the baseline was taken in another worktree.
    fn is_elsewhere(&self, origin: &Origin) -> error::Result<bool> {
        origin.checkout.as_ref().map_or(Ok(false), |name| Ok(*name != self.checkout_name()?))
    }

    fn is_exempt(&self, path: &str) -> bool {
        !(self.watches_config && path == CONFIG_PATH)
            && self.exempt.iter().any(|exempt| paths::below(exempt, path).is_some())
    }
}
