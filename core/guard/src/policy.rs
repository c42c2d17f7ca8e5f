//! What a call is held against.

use std::collections::BTreeMap;

use planrail_base::config::{DeclaredCommand, GuardSettings};
use planrail_base::paths::{self, HostPath, ProjectPath, RepoPath};

use crate::guardrails::{Bounds, Guardrails};

/// Where a blocked pattern was written, which decides how it is lifted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum BlockSource {
    /// Guardrails that were given with no run.
    #[default]
    Given,
    NonGoal,
    /// `--block`, or a guardrails file that was added to the plan.
    Added,
    Config,
}

/// Where the run stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Situation {
    /// No run, or a paused one.
    NoRun {
        require_plan: bool,
    },
    BeforeApproval,
    Approved,
    /// The tier needs allowed paths and constraints, and one of the two is empty.
    Unbounded,
    Damaged {
        way_out: String,
    },
}

/// All that decides whether an effect may go ahead. Paths are repository paths, or absolute outside the root.
#[derive(Debug, Clone)]
pub struct Policy {
    pub root: HostPath,
    /// The roots of the other worktrees that are held to the same plan.
    pub worktrees: Vec<ProjectPath>,
    pub bounds: Bounds,
    pub block_sources: BTreeMap<String, BlockSource>,
    /// Whether a blocked name that the root does not hold counts at any depth. A run settles that when it is planned.
    pub deepens_names: bool,
    pub situation: Situation,
    /// The plan's own files or folders, which are always writable.
    pub plan_files: Vec<ProjectPath>,
    /// Paths or patterns that a person let through. They lift a default block only by naming its file, and no other.
    pub accepted_paths: Vec<String>,
    /// Paths outside the plan that the agent itself changed. It may delete or restore them, since that undoes its
    /// drift.
    pub drifted_paths: Vec<RepoPath>,
    /// Whether the caller copies a project's file before it is discarded, or asks the person where it cannot.
    pub keeps_copies: bool,
    /// Whether there is a run, which pauses on another branch and tells what was merged from what drifted.
    pub follows_history: bool,
    /// Whether a person is asked before the first write to each file.
    pub each_file: bool,
    /// The patterns that a delegated worker owns.
    pub worker_files: Option<Vec<String>>,
    /// What the project's own commands write: `guard.commands` in the config.
    pub commands: BTreeMap<String, DeclaredCommand>,
    /// Whether a person is asked before a deploy, a database reset and the like.
    pub asks_irreversible: bool,
}

impl Policy {
    pub fn new(root: &HostPath, guardrails: &Guardrails, situation: Situation) -> Self {
        Self {
            root: HostPath::new(paths::normalise(root)),
            worktrees: Vec::new(),
            bounds: Bounds::new(guardrails),
            block_sources: BTreeMap::new(),
            deepens_names: false,
            situation,
            plan_files: Vec::new(),
            accepted_paths: Vec::new(),
            drifted_paths: Vec::new(),
            keeps_copies: false,
            follows_history: false,
            each_file: false,
            worker_files: None,
            commands: BTreeMap::new(),
            asks_irreversible: true,
        }
    }

    /// A path in one of the other worktrees, from that one's root. Any other path stays as it is.
    pub(super) fn in_its_worktree<'p>(&self, path: &'p str) -> &'p str {
        let same_side = self.worktrees.iter().filter(|root| paths::is_absolute(root) == paths::is_absolute(path));
        let inside = same_side.filter_map(|root| paths::below(root, path)).filter(|rest| !rest.is_empty());
        inside.min_by_key(|rest| rest.len()).unwrap_or(path)
    }

    /// Takes what the config says about commands. Its blocks come with the guardrails.
    pub fn apply(&mut self, settings: &GuardSettings) {
        self.commands.clone_from(&settings.commands);
        self.asks_irreversible = settings.ask_irreversible;
    }

    /// Whether the project's files are held against an approved plan once the call has run.
    pub(super) fn checks_afterwards(&self) -> bool {
        self.follows_history && self.situation == Situation::Approved
    }
}
