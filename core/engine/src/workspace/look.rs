//! One look at a run's tree. It takes `git status`, so a call that needs it several times passes it on.

use planrail_base::config::Mode;
use planrail_base::error::Result;
use planrail_base::ids::{BlobId, ContractHash};
use planrail_base::json;
use planrail_base::paths::{Glob, ProjectPath, RepoPath};
use planrail_changes::{Baseline, Change, Snapshot, Tree};
use serde::{Deserialize, Serialize};

use super::local;
use super::open::Workspace;
use crate::run::{Contract, Run};

/// How a run's tree differs from the files that git sees.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TreeRules {
    /// The plan's own files, which do not count.
    exempt: Vec<RepoPath>,
    /// The files that the plan names one by one, which count even if git ignores them.
    planned: Vec<RepoPath>,
}

impl TreeRules {
    pub fn of(run: &Run) -> Self {
        let own_files = run.approved.iter().flat_map(Contract::own_files).filter_map(ProjectPath::inside);
        let allowed = run.approved.iter().flat_map(|contract| &contract.guardrails.allowed_paths);
        let planned = allowed.filter(|pattern| Glob::new(pattern).is_literal()).map(RepoPath::from);
        Self { exempt: own_files.cloned().collect(), planned: planned.collect() }
    }
}

pub(crate) struct Look {
    basis: Basis,
    /// All that differs from the baseline.
    pub changes: Vec<Change>,
    /// None before building can begin, and once the run is over.
    pub snapshot: Option<Snapshot>,
}

/// What a look depends on, beside the files.
#[derive(PartialEq)]
struct Basis {
    contract: Option<ContractHash>,
    own_files: Vec<ProjectPath>,
    baseline: Option<BlobId>,
}

impl Basis {
    fn of(run: &Run) -> Self {
        Self {
            contract: run.approved.as_ref().map(|contract| contract.hash.clone()),
            own_files: run.approved.iter().flat_map(Contract::own_files).cloned().collect(),
            baseline: run.baseline.clone(),
        }
    }
}

impl Look {
    /// Whether the run is still such that the same files would give this look.
    pub fn is_for(&self, run: &Run) -> bool {
        self.basis == Basis::of(run)
    }
}

impl<'h> Workspace<'h> {
    pub fn tree(&self, run: &Run) -> Tree<'h> {
        self.tree_under(TreeRules::of(run))
    }

    pub(crate) fn tree_under(&self, rules: TreeRules) -> Tree<'h> {
        self.tree_without(rules.exempt).with_planned(rules.planned.into_iter())
    }

    pub(super) fn tree_without(&self, exempt: Vec<RepoPath>) -> Tree<'h> {
        Tree::new(self.host, &self.root, exempt).with_hash_cache(local::path(self, "hashes"))
    }

    pub(crate) fn look(&self, run: &Run) -> Result<Look> {
        self.look_at(&self.tree(run), run)
    }

    /// `tree` is the run's.
    pub(crate) fn look_at(&self, tree: &Tree, run: &Run) -> Result<Look> {
        let mut look = Look { basis: Basis::of(run), changes: Vec::new(), snapshot: None };
        if run.is_over() {
            return Ok(look);
        }
        if let Some((contract, baseline)) = run.approved.as_ref().zip(self.baseline(run)?) {
            let (changes, snapshot) = tree.changes_and_snapshot(&baseline, &contract.bounds())?;
            (look.changes, look.snapshot) = (changes, Some(snapshot));
        } else if run.baseline.is_some() || run.opening.mode == Mode::ReviewOnly {
            look.snapshot = Some(tree.snapshot()?);
        }
        Ok(look)
    }

    pub fn baseline(&self, run: &Run) -> Result<Option<Baseline>> {
        let Some(blob) = &run.baseline else { return Ok(None) };
        let stored = serde_json::from_slice(&self.log(run.id()).blob(blob)?).unwrap_or_default();
        let baseline = json::decode(stored, "the run's baseline")?;
        if self.is_workers_tree(run) {
            return self.plain_tree().baseline_apart_from(&self.at_home().plain_tree(), baseline).map(Some);
        }
        Ok(Some(baseline))
    }

    /// All that differs from the baseline. None before there is one.
    pub fn changes(&self, run: &Run) -> Result<Option<Vec<Change>>> {
        let Some((contract, baseline)) = run.approved.as_ref().zip(self.baseline(run)?) else { return Ok(None) };
        self.tree(run).changes(&baseline, &contract.bounds()).map(Some)
    }
}
