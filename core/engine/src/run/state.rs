//! A run, as its events leave it. It holds no history: that is the log's.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::actor::Actor;
use planrail_base::config::Mode;
use planrail_base::ids::{BlobId, Content, ContractHash, CriterionId, Fingerprint, RunId, StepId};
use planrail_base::paths::{ProjectPath, RepoPath};
use planrail_guard::Guardrails;
use planrail_plan::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::contract::{Additions, Contract, Draft};
use super::imported::Provenance;
use super::review::{FixLoop, Review};
use super::settings::{Limits, Resource, Settings, Spent, Tier};
use super::stop::Stop;
use super::track::Track;
use crate::archive::Archive;
use crate::backlog::PutOff;
use crate::delegation::DelegationState;
use crate::layers::Layers;
use crate::lessons::Deviation;
use crate::proof::{Attestation, Certificate, Proof};
use crate::shaping::ShapingState;
use crate::sprints::SprintLink;

/// What a run is started with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub id: RunId,
    /// Verbatim, apart from secrets.
    pub request: String,
    pub tier: Tier,
    pub mode: Mode,
    /// A sprint has three gates of its own, which no mode or setting passes.
    pub is_sprint: bool,
    pub target: Option<ReviewTarget>,
    pub settings: Settings,
    pub limits: Limits,
}

/// What a review-only run looks at.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReviewTarget {
    Path(ProjectPath),
    /// What `git diff` shows for this revision or range.
    Diff(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// Its mode and limits are the current ones.
    pub opening: Opening,
    pub started: String,
    pub updated: String,
    pub starter: Actor,
    pub spent: Spent,
    pub track: Option<Track>,
    /// The contract in force.
    pub approved: Option<Contract>,
    /// The contract that waits for approval: the first plan, or an amendment.
    pub proposed: Option<Contract>,
    /// The file of the plan that was handed in last, even if it was unsound or was sent back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_plan_file: Option<ProjectPath>,
    /// What was added to the guardrails of a first plan that was then sent back. The next plan inherits it.
    pub shelved: Guardrails,
    /// The latest approval at each gate.
    pub approvals: BTreeMap<Gate, Approval>,
    /// Why the latest plan, or the work, was sent back.
    pub rejection: Option<Rejection>,
    /// The hash of the last amendment that was turned down. A plan's file that still says it proposes nothing.
    pub rejected_amendment: Option<ContractHash>,
    /// The blob that holds the tree as it was when building could begin.
    pub baseline: Option<BlobId>,
    /// Steps that are not here are pending.
    pub steps: BTreeMap<StepId, StepProgress>,
    /// The latest run of each check.
    pub proofs: BTreeMap<String, Proof>,
    /// The checks that have been seen failing.
    pub seen_failing: BTreeSet<String>,
    /// The commands that need not pass, each with the person who said so.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub waivers: BTreeMap<String, Actor>,
    pub attestations: BTreeMap<CriterionId, Attestation>,
    pub steps_with_evidence: BTreeSet<StepId>,
    /// The fingerprint of the tree at the latest event that had one.
    #[serde(with = "planrail_base::ids::none_as_empty")]
    pub last_tree: Option<Fingerprint>,
    /// Paths that a person let through. A blocked path is let through with one content only.
    pub accepted: BTreeMap<String, Option<Content>>,
    /// The drift that the agent has been told of: path to content.
    pub reported_drift: BTreeMap<RepoPath, Content>,
    /// The part of it that changed during the agent's own calls.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub agents_drift: BTreeMap<RepoPath, Content>,
    /// Whether an agent worked on it while its hooks were not firing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_unguarded: bool,
    pub stops: Vec<Stop>,
    pub last_stop: u32,
    pub review: Option<Review>,
    pub fix_loop: FixLoop,
    pub last_finding: u32,
    /// The last few progress notes, for `resume`.
    pub recent_progress: Vec<String>,
    /// The contract whose approval went with a reopened layer, until another is approved.
    pub withdrawn: Option<Contract>,
    pub imported: Option<Provenance>,

    // Each feature keeps its own part.
    pub shaping: ShapingState,
    pub layers: Layers,
    pub delegation: DelegationState,
    pub archive: Archive,
    pub sprint: Option<SprintLink>,
    pub deviations: Vec<Deviation>,
    pub put_off: PutOff,
    pub ending: Option<Ending>,
}

/// A point at which a run waits for approval.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gate {
    /// A sprint's first gate.
    Analysis,
    Plan,
    Amendment,
    /// A sprint's last gate: after building, before review.
    Build,
    /// Findings that the fix loop did not clear.
    Findings,
    /// The last gate.
    Review,
}

/// Who passed a gate, and for what.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Approval {
    pub gate: Gate,
    /// Null where the run's mode or settings passed the gate.
    pub by: Option<Actor>,
    pub time: String,
    /// The contract's hash.
    pub contract: Option<ContractHash>,
    /// The tree's fingerprint.
    pub tree: Option<Fingerprint>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    pub gate: Gate,
    pub reason: String,
    /// The contract that was turned down, or the one in force when the work was.
    pub contract: Option<ContractHash>,
    #[serde(with = "planrail_base::ids::none_as_empty")]
    pub tree: Option<Fingerprint>,
}

/// How far a step has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StepStatus {
    #[default]
    Pending,
    Active,
    /// Its checks pass, but its probe was never seen failing. A person may waive that at the last gate.
    Unconfirmed,
    Done,
    Skipped,
}

impl StepStatus {
    /// Whether the steps that wait for it may begin.
    pub fn is_settled(self) -> bool {
        !matches!(self, Self::Pending | Self::Active)
    }
}

/// What a finished step rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StepBasis {
    Proven,
    Attested,
    /// It has no check, and was ticked or called done.
    Claimed,
    /// All of its sub-steps are settled.
    Parts,
    /// A person waived its probe.
    Waived,
    /// A person waived one of its commands.
    CheckWaived,
    /// It comes from plan mode with no check of its own, and the whole plan's checks were met.
    WholePlan,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepProgress {
    pub status: StepStatus,
    pub basis: Option<StepBasis>,
    /// Why it was skipped.
    pub reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Done(Box<Certificate>),
    Abandoned(String),
    /// Until a person raises the limit.
    Exhausted(Resource),
}

impl Run {
    /// Where the run's plan can be read again.
    pub fn plan_file(&self) -> Option<&ProjectPath> {
        match self.latest_contract() {
            Some(contract) => contract.source.as_ref().map(|source| &source.path),
            None => self.last_plan_file.as_ref(),
        }
    }

    pub fn id(&self) -> &RunId {
        &self.opening.id
    }

    /// The newest contract, approved or not.
    pub fn latest_contract(&self) -> Option<&Contract> {
        self.proposed.as_ref().or(self.approved.as_ref())
    }

    /// What the next contract is made from.
    pub fn latest_draft(&self) -> Draft {
        self.latest_contract().map_or_else(
            || Draft {
                additions: Additions {
                    guardrails: self.shelved.clone(),
                    inherited: self.shaping.lineage.criteria.clone(),
                    ..Additions::default()
                },
                ..Draft::default()
            },
            Contract::draft,
        )
    }

    /// The contract in force, or else the one that waits.
    pub fn shown_contract(&self) -> Option<&Contract> {
        self.approved.as_ref().or(self.proposed.as_ref())
    }

    /// The contract under which files may be written now.
    pub fn building_under(&self) -> Option<&Contract> {
        self.approved.as_ref().filter(|_| self.ending.is_none() && self.opening.mode != Mode::PlanOnly)
    }

    pub fn is_abandoned(&self) -> bool {
        matches!(self.ending, Some(Ending::Abandoned(_)))
    }

    /// An exhausted run is not over: a person can raise its limit.
    pub fn is_over(&self) -> bool {
        matches!(self.ending, Some(Ending::Done(_) | Ending::Abandoned(_)))
    }

    /// The unlisted paths that a person has opened for the rest of the run.
    pub fn let_through(&self) -> impl Iterator<Item = &String> {
        self.accepted.iter().filter(|(_, content)| content.is_none()).map(|(path, _)| path)
    }

    pub fn is_waived(&self, check: &Check) -> bool {
        check.command.as_ref().is_some_and(|command| self.waivers.contains_key(command))
    }

    pub fn step_status(&self, id: &str) -> StepStatus {
        self.steps.get(id).map_or(StepStatus::Pending, |progress| progress.status)
    }

    pub fn last_gate(&self) -> Gate {
        if self.opening.is_sprint { Gate::Build } else { Gate::Review }
    }

    /// Whether a gate needs a person, as far as mode and settings go.
    pub fn asks_at(&self, gate: Gate) -> bool {
        let Opening { mode, is_sprint, settings, .. } = &self.opening;
        let is_enabled = match gate {
            Gate::Plan | Gate::Amendment => settings.plan_gate,
            Gate::Review => settings.review_gate,
            Gate::Analysis | Gate::Build | Gate::Findings => return true,
        };
        *is_sprint || (is_enabled && *mode != Mode::Auto)
    }
}
