//! Running quick checks one after another, and recording their proofs together.
//!
//! Reading and writing a run takes longer the more checks it has. Done for each check, the time of a validation would
//! grow with the square of their number.

use std::collections::VecDeque;

use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_changes::Snapshot;
use serde::{Deserialize, Serialize};

use super::session::DueCommand;
use crate::run::Run;
use crate::workspace::{TreeRules, Workspace};

/// With no more commands than this, each is recorded as it ends.
pub(super) const FEW_COMMANDS: usize = 10;
const MAX_WAITING: usize = 100;
/// A validation that is killed loses the proofs of this much work at most.
const MAX_MILLISECONDS: i64 = 1000;

/// Commands that may follow the one that is out, with no look at the run.
#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    waiting: VecDeque<DueCommand>,
    rules: TreeRules,
    began: i64,
    log_size: u64,
}

impl Batch {
    /// Whether a test-first check is due depends on the proofs before it, so the batch ends there.
    pub fn begin(workspace: &Workspace, run: &Run, following: impl Iterator<Item = DueCommand>) -> Result<Self> {
        Ok(Self {
            waiting: following.take_while(|due| !due.is_test_first).take(MAX_WAITING).collect(),
            rules: TreeRules::of(run),
            began: workspace.host.now()?.0,
            log_size: workspace.log(run.id()).size()?,
        })
    }

    /// The next command. None if it is time to record, or if the run has changed, or the tree since `before`.
    pub fn next(&mut self, workspace: &Workspace, run: &RunId, before: &Snapshot) -> Result<Option<DueCommand>> {
        let may_go_on = !self.waiting.is_empty()
            && (0..MAX_MILLISECONDS).contains(&workspace.host.now()?.0.saturating_sub(self.began))
            && workspace.log(run).size()? == self.log_size
            && workspace.tree_under(self.rules.clone()).caching_every_hash().snapshot()?.fingerprint
                == before.fingerprint;
        Ok(if may_go_on { self.waiting.pop_front() } else { None })
    }
}
