//! What the workspace found in the world, for the machine to decide on.

use std::collections::BTreeSet;

use planrail_base::ids::{Content, Fingerprint, StepId};
use planrail_base::paths::RepoPath;
use planrail_plan::Plan;
use schemars::JsonSchema;
use serde::Serialize;

use super::contract::Source;
use super::state::Run;
use crate::proof::WorkFile;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Facts {
    /// The fingerprint of the tree. None before building can begin.
    pub tree: Option<Fingerprint>,
    pub drift: Vec<Drift>,
    /// The changed files that lie in the near ring.
    pub near_changes: Vec<RepoPath>,
    /// Every file that differs from the baseline.
    pub changed: Vec<WorkFile>,
    /// Whether the checks pass, so that it was worth finding the sizes of `changed`, and what is `missing`.
    pub is_measured: bool,
    /// Files that a step promises, and that do not exist.
    pub missing: Vec<(StepId, RepoPath)>,
    /// For a sprint whose checks pass: the debt that is due and not resolved.
    pub due_debt: Vec<String>,
    /// For a run that is done: whether the tree is still the one on its certificate.
    pub tree_is_certified: Option<bool>,
    /// Whether the command comes from an agent whose hooks are not firing.
    pub is_unguarded: bool,
    /// Until there is a baseline: the files that have changed since the run began.
    pub changed_since_start: Vec<RepoPath>,
    /// Whether the tree is a worker's own, so that what passes there has yet to be merged.
    pub is_workers_tree: bool,
    pub plan_file: PlanFile,
    /// The steps that are ticked in the plan's file.
    pub ticked: BTreeSet<StepId>,
    /// After a command: why a file that follows the run, such as a goal file, could not be written.
    pub unwritten: Vec<String>,
}

/// A change outside the guardrails that nobody has accepted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Drift {
    pub path: RepoPath,
    /// The pattern that blocks it. Null if it is only unlisted.
    pub blocked_by: Option<String>,
    /// Whether the plan allows it, but not to the worker in whose worktree it changed.
    #[serde(skip)]
    pub is_anothers: bool,
    /// Whether it changed during one of the agent's own calls, and at no other time. Otherwise it may be the person's.
    pub by_agent: bool,
    /// How to take the agent's change back.
    pub undo: String,
    /// Tells this change from a later one to the same path.
    #[serde(skip)]
    pub content: Content,
}

/// How the plan's own file compares with the latest contract.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum PlanFile {
    #[default]
    Unchanged,
    Changed(Box<(Plan, Source)>),
    /// It has changed, and is unsound or unreadable for this reason.
    Broken(String),
}

impl Facts {
    /// Whether the tree was looked at, and has this fingerprint.
    pub fn is_tree(&self, fingerprint: &Fingerprint) -> bool {
        self.tree.as_ref() == Some(fingerprint)
    }

    /// The world as the log last saw it: for a run that is over, or whose branch is not checked out.
    pub fn last_known(run: &Run) -> Self {
        Self { tree: run.last_tree.clone(), ..Self::default() }
    }
}
