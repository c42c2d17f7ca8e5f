//! What can happen to a run. These are stored for ever: a new field needs a default, and nothing is renamed.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::ids::{BlobId, Content, ContractHash, CriterionId, Fingerprint, StepId};
use planrail_base::paths::{ProjectPath, RepoPath};
use planrail_trial::Comparison;
use serde::{Deserialize, Serialize};

use super::contract::Contract;
use super::features::{FeatureEvent, ProjectEvent};
use super::review::{FixLoop, Review};
use super::settings::{Limits, Resource};
use super::state::{Gate, Opening, Rejection, StepProgress};
use super::stop::Stop;
use super::track::Track;
use crate::proof::{Certificate, Proof};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Started(Box<Opening>),
    TrackRecorded(Track),
    /// A line of the ledger. A plan with no errors is sound.
    PlanVerified {
        revision: u32,
        errors: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        file: Option<ProjectPath>,
    },
    Proposed(Box<Contract>),
    /// The plan is again what was approved. Where it is kept may have changed.
    Restored(Box<Contract>),
    Approved {
        gate: Gate,
        automatic: bool,
        contract: Option<ContractHash>,
        tree: Option<Fingerprint>,
        note: Option<String>,
    },
    Rejected(Rejection),
    /// A plan-only run goes on to build.
    Executing {},
    BaselineTaken {
        blob: BlobId,
    },
    StepMoved {
        step: StepId,
        to: StepProgress,
    },
    Checked(Box<Proof>),
    /// The extra trials of the checks that passed on this tree, by proof key.
    Compared {
        tree: Fingerprint,
        comparisons: BTreeMap<String, Comparison>,
    },
    /// A person decided that these checks need not pass.
    Waived {
        commands: BTreeSet<String>,
    },
    EvidenceRecorded {
        criteria: Vec<CriterionId>,
        steps: Vec<StepId>,
        text: String,
        #[serde(with = "planrail_base::ids::none_as_empty")]
        tree: Option<Fingerprint>,
    },
    Noted {
        kind: NoteKind,
        text: String,
    },
    Accepted {
        paths: BTreeMap<String, Option<Content>>,
    },
    DriftReported {
        paths: BTreeMap<RepoPath, Content>,
        /// Those of them that changed during the agent's own calls.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        by_agent: BTreeMap<RepoPath, Content>,
    },
    /// An agent worked on the approved run while its hooks were not firing.
    FoundUnguarded {},
    Project(ProjectEvent),
    #[serde(rename = "deep")]
    Feature(FeatureEvent),
    Stopped(Stop),
    StopCleared {
        number: u32,
        note: Option<String>,
    },
    Reviewed(Review),
    FixLoopMoved {
        to: FixLoop,
    },
    TokensUsed {
        total: u64,
    },
    LimitsSet(Limits),
    Exhausted {
        resource: Resource,
    },
    Abandoned {
        reason: String,
    },
    Finished(Box<Certificate>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoteKind {
    Progress,
    Note,
    /// Where the run stood before the agent's context was compacted.
    Checkpoint,
}
