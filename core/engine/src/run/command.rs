//! What can be asked of a run.

use std::collections::BTreeMap;

use planrail_base::ids::Fingerprint;
use planrail_base::ids::{Content, CriterionId, StepId};
use planrail_base::paths::RepoPath;
use planrail_guard::Guardrails;
use planrail_plan::{Criterion, Plan, Step};
use planrail_trial::Comparison;

use super::contract::Source;
use super::event::NoteKind;
use super::review::Review;
use super::settings::{Limits, Spent};
use super::stop::StopKind;
use super::track::Track;
use crate::archive::ArchiveCommand;
use crate::delegation::DelegationCommand;
use crate::layers::LayerCommand;
use crate::lessons::LessonCommand;
use crate::proof::Proof;
use crate::shaping::ShapingCommand;

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    RecordTrack(Track),
    Plan(Box<Submission>),
    AddCriterion(Criterion),
    AddStep(Box<Step>),
    /// Replaces all that was added to the plan's own guardrails.
    SetGuardrails(Guardrails),
    Approve(Consent),
    /// Lets the named checks go unmet, and approves nothing.
    Waive {
        names: Vec<String>,
    },
    /// Sends back whatever waits for approval.
    Revise {
        reason: String,
    },
    Abandon {
        reason: String,
    },
    /// Takes a plan-only run on to building.
    Execute,
    StartStep {
        step: StepId,
    },
    FinishSteps {
        steps: Vec<StepId>,
    },
    SkipSteps {
        steps: Vec<StepId>,
        reason: String,
    },
    RecordProofs(Vec<Proof>),
    RecordComparisons {
        tree: Fingerprint,
        comparisons: BTreeMap<String, Comparison>,
    },
    /// An id in `subjects` is a criterion's, or else a step's.
    RecordEvidence {
        subjects: Vec<String>,
        steps: Vec<StepId>,
        all: bool,
        text: String,
    },
    Note {
        kind: NoteKind,
        text: String,
    },
    /// With no paths, all of the drift.
    Accept {
        paths: Vec<String>,
    },
    ReportDrift {
        paths: BTreeMap<RepoPath, Content>,
        /// Those of them that changed during the agent's own calls.
        by_agent: BTreeMap<RepoPath, Content>,
    },
    Stop {
        kind: StopKind,
        reason: String,
        unblock: Option<String>,
        step: Option<StepId>,
        criterion: Option<CriterionId>,
    },
    /// With no number, every stop.
    ClearStop {
        number: Option<u32>,
        note: Option<String>,
    },
    Review(Review),
    Shaping(ShapingCommand),
    Layer(LayerCommand),
    Delegation(DelegationCommand),
    Archive(ArchiveCommand),
    Lesson(LessonCommand),
    UseTokens {
        tokens: u64,
        is_total: bool,
    },
    SetLimits {
        iterations: Option<u32>,
        tokens: Option<u64>,
        fix_rounds: Option<u32>,
    },
    /// Records only what the facts imply.
    CatchUp,
    Finish,
}

/// A person's yes, and what else they let stand with it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Consent {
    pub hash: Option<String>,
    pub note: Option<String>,
    pub waive_probes: bool,
    /// The names of checks that need not pass.
    pub waive: Vec<String>,
    /// Paths whose drift stands.
    pub accept: Vec<String>,
}

/// A plan that has been read and verified.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Submission {
    pub plan: Plan,
    pub source: Option<Source>,
    /// Added to the guardrails that the plan implies.
    pub guardrails: Guardrails,
    /// What makes it unsound.
    pub errors: Vec<String>,
    /// What a goal file declares. It can lower the run's limits, never raise them.
    pub limits: Limits,
    pub spent: Spent,
}

impl Command {
    /// Whether deciding it needs the tree and the plan's file.
    pub fn needs_facts(&self) -> bool {
        !matches!(self, Self::Note { .. } | Self::ReportDrift { .. } | Self::Abandon { .. } | Self::Stop { .. })
    }
}
