//! Every reason for which a run says no, each with the command that gets past it.

use planrail_base::error::{ErrorCode, ErrorKind, Problem};
use planrail_base::ids::{CriterionId, RunId, StepId};
use planrail_base::json;
use planrail_base::person_only::NeedsPerson;
use planrail_base::text::{self, list, shell_word};

use super::facts::Drift;
use super::render;
use super::settings::Resource;
use super::state::Gate;
use super::stop::Stop;
use crate::delegation::DelegationRefusal;
use crate::layers::LayerRefusal;
use crate::shaping::ShapingRefusal;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("run {0} is done, and a finished run is frozen")]
    Finished(RunId),
    #[error("run {0} was abandoned")]
    Abandoned(RunId),
    #[error("the run is exhausted: it has used all of its {}", json::wire_name(.0))]
    Exhausted(Resource),
    #[error("the run has a token limit, and no usage has been reported")]
    TokensUnaccounted,
    #[error(transparent)]
    NeedsPerson(NeedsPerson),

    #[error("the run has no track yet")]
    NoTrack,
    #[error("the track has an open question: {0}")]
    OpenQuestion(String),
    #[error("the run has no plan yet")]
    NoPlan,
    #[error("the plan is unsound: {}", list(.0))]
    Unsound(Vec<String>),
    #[error("a review-only run has no plan, and builds nothing")]
    ReviewOnly,
    #[error("the run is plan-only, so nothing is built yet")]
    PlanOnly,
    #[error("the run is not plan-only, so there is nothing to release")]
    NotPlanOnly,
    #[error("this tier cannot execute with no {0}")]
    EmptyGuardrails(&'static str),

    #[error("{} is not approved", render::gate(*.0))]
    NotApproved(Gate),
    #[error("nothing waits for a decision")]
    NothingToDecide,
    #[error("the contract's hash is {current}, not {given}")]
    WrongHash { given: String, current: String },
    #[error("the plan's file has changed since it was shown: {changes}")]
    PlanChanged { changes: String, hash: String },
    #[error("the plan's file {path} has changed, and cannot be used: {cause}")]
    PlanFileBroken { path: String, cause: String },
    #[error("the work was sent back, and has not changed since: {0}")]
    SentBack(String),

    #[error("the plan has no {what} `{id}`")]
    Unknown { what: &'static str, id: String, nearest: Option<String> },
    #[error("the plan already has a {what} `{id}`")]
    Duplicate { what: &'static str, id: String },
    #[error("step {step} waits for {}", list(.waits_for))]
    WaitsForSteps { step: StepId, waits_for: Vec<StepId> },
    #[error("step {0} is already finished")]
    StepFinished(StepId),
    #[error("step {0} has a check that has not passed on this tree")]
    StepUnproven(StepId),
    #[error("step {0} has a check that needs recorded evidence")]
    StepNeedsEvidence(StepId),
    #[error("a probe of {} passes, but was never seen failing", list(.0))]
    ProbeNotSeenFailing(Vec<StepId>),
    #[error("steps are not finished: {}", list(.0))]
    StepsOpen(Vec<StepId>),
    #[error("checks have not passed on this tree: {}", list(.0))]
    Unproven(Vec<String>),
    #[error("criteria have no evidence for this tree: {}", list(.0))]
    Unattested(Vec<CriterionId>),
    #[error("the contract changed while the check ran")]
    ProofOutdated,
    #[error("the checks pass, but have not been tried with the earlier tests")]
    NotCompared,

    #[error("changes lie outside the guardrails: {}", list(.0.iter().map(|drift| &drift.path)))]
    Drifted(Vec<Drift>),
    /// Drift that was not seen to come from the agent's calls. It waits for the last gate.
    #[error("changes lie outside the guardrails, and may be the person's: {}", list(.0.iter().map(|drift| &drift.path)))]
    OthersDrift(Vec<Drift>),
    #[error("there is no drift to accept")]
    NoDrift,
    #[error("{path} is blocked by `{pattern}`, and has not changed")]
    AcceptsBlocked { path: String, pattern: String },
    #[error("stop {} is open: {}", .0.number, text::clip(&.0.reason, 200))]
    Stopped(Box<Stop>),
    #[error("there is no such open stop")]
    NoSuchStop,

    #[error(transparent)]
    Shaping(ShapingRefusal),
    #[error(transparent)]
    Layer(LayerRefusal),
    #[error(transparent)]
    Delegation(DelegationRefusal),

    #[error("the work, as it is now, has not been reviewed")]
    NotReviewed,
    #[error("the review's findings must be fixed and rechecked")]
    FindingsOpen,
    #[error("{used} {what} are used already, so the limit cannot be {limit}")]
    LimitBelowUse { what: &'static str, used: u64, limit: u64 },
    #[error("{used} tokens are used already, and the total cannot go down to {total}")]
    UsageWentDown { used: u64, total: u64 },
}

impl Refusal {
    pub fn unknown<'a, Id: AsRef<str> + 'a>(what: &'static str, id: &str, known: impl Iterator<Item = &'a Id>) -> Self {
        Self::Unknown { what, id: id.into(), nearest: text::nearest(id, known.map(AsRef::as_ref)).map(String::from) }
    }
}

impl Problem for Refusal {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Finished(_) => ErrorCode::RunFinished,
            Self::Abandoned(_) => ErrorCode::RunAbandoned,
            Self::Exhausted(_) => ErrorCode::Exhausted,
            Self::TokensUnaccounted => ErrorCode::TokensUnaccounted,
            Self::NeedsPerson(_) => ErrorCode::NeedsPerson,
            Self::NoTrack => ErrorCode::NoTrack,
            Self::OpenQuestion(_) => ErrorCode::OpenQuestion,
            Self::NoPlan => ErrorCode::NoPlan,
            Self::Unsound(_) => ErrorCode::UnsoundPlan,
            Self::ReviewOnly => ErrorCode::ReviewOnly,
            Self::PlanOnly => ErrorCode::PlanOnly,
            Self::NotPlanOnly => ErrorCode::NotPlanOnly,
            Self::EmptyGuardrails(_) => ErrorCode::EmptyGuardrails,
            Self::NotApproved(Gate::Amendment) => ErrorCode::AmendmentPending,
            Self::NotApproved(_) => ErrorCode::NotApproved,
            Self::NothingToDecide => ErrorCode::NothingToDecide,
            Self::WrongHash { .. } => ErrorCode::WrongHash,
            Self::PlanChanged { .. } => ErrorCode::PlanChanged,
            Self::PlanFileBroken { .. } => ErrorCode::PlanFileBroken,
            Self::SentBack(_) => ErrorCode::SentBack,
            Self::Unknown { .. } | Self::NoSuchStop => ErrorCode::UnknownId,
            Self::Duplicate { .. } => ErrorCode::DuplicateId,
            Self::WaitsForSteps { .. } => ErrorCode::StepWaits,
            Self::StepFinished(_) => ErrorCode::StepFinished,
            Self::StepUnproven(_) | Self::Unproven(_) | Self::ProofOutdated => ErrorCode::Unproven,
            Self::NotCompared => ErrorCode::NotCompared,
            Self::StepNeedsEvidence(_) | Self::Unattested(_) => ErrorCode::NeedsEvidence,
            Self::ProbeNotSeenFailing(_) => ErrorCode::ProbeNotSeenFailing,
            Self::StepsOpen(_) => ErrorCode::StepsOpen,
            Self::Drifted(_) | Self::OthersDrift(_) => ErrorCode::Drift,
            Self::NoDrift => ErrorCode::NoDrift,
            Self::AcceptsBlocked { .. } => ErrorCode::BlockedPath,
            Self::Stopped(_) => ErrorCode::Stopped,
            Self::Shaping(refusal) => refusal.code(),
            Self::Layer(refusal) => refusal.code(),
            Self::Delegation(refusal) => refusal.code(),
            Self::NotReviewed => ErrorCode::NotReviewed,
            Self::FindingsOpen => ErrorCode::FindingsOpen,
            Self::LimitBelowUse { .. } | Self::UsageWentDown { .. } => ErrorCode::InvalidBudget,
        }
    }

    fn kind(&self) -> ErrorKind {
        match self {
            Self::Unknown { .. }
            | Self::NoSuchStop
            | Self::Duplicate { .. }
            | Self::LimitBelowUse { .. }
            | Self::UsageWentDown { .. } => ErrorKind::Invalid,
            _ => ErrorKind::Refused,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::Finished(id) => format!(
                "go on in a new run: `planrail start REQUEST --follow-up` for a small change under the same plan, or \
                 else `planrail start REQUEST --continues {id}`"
            ),
            Self::Abandoned(_) | Self::ReviewOnly => "begin another run with `planrail start REQUEST`".into(),
            Self::Exhausted(resource) => {
                format!("a person raises it: `planrail limit --{} N`", json::wire_name(resource))
            }
            Self::TokensUnaccounted | Self::UsageWentDown { .. } => "report usage: `planrail usage --tokens N`".into(),
            Self::NeedsPerson(refusal) => refusal.help(),
            Self::NoTrack => "record it: `planrail track --deliverable TEXT --done TEXT --wrong TEXT`".into(),
            Self::OpenQuestion(_) => "ask the person, then record the reading they chose with `planrail track`".into(),
            Self::NoPlan => "write one, then run `planrail plan FILE`".into(),
            Self::Unsound(_) => "mend the errors, then run `planrail plan FILE` again".into(),
            Self::PlanOnly => "when the person wants it built, run `planrail run`".into(),
            Self::NotPlanOnly | Self::NothingToDecide | Self::StepFinished(_) => {
                "`planrail next` says what to do".into()
            }
            Self::EmptyGuardrails(_) => "add them: `planrail guardrails set --allow GLOB --constraint TEXT`".into(),
            Self::NotApproved(_) => "a person runs `planrail approve`, or `planrail reject REASON`".into(),
            Self::WrongHash { current, .. } => format!("read `planrail show`, then run `planrail approve {current}`"),
            Self::PlanChanged { hash, .. } => format!("to approve it as it is now, run `planrail approve {hash}`"),
            Self::PlanFileBroken { path, .. } => {
                format!("restore it, or mend what `planrail verify {}` finds", shell_word(path))
            }
            Self::SentBack(_) => "change the work, then run `planrail validate --run`".into(),
            Self::Unknown { nearest: Some(nearest), .. } => format!("did you mean `{nearest}`?"),
            Self::Unknown { .. } | Self::Duplicate { .. } | Self::NoSuchStop => "`planrail show` lists the ids".into(),
            Self::WaitsForSteps { .. } => "finish those first, or `planrail task skip ID --reason TEXT`".into(),
            Self::StepUnproven(step) => format!("run `planrail validate --run --step {}`", shell_word(step)),
            Self::StepNeedsEvidence(step) => format!("run `planrail evidence --step {} TEXT`", shell_word(step)),
            Self::ProbeNotSeenFailing(_) => "show it failing without the change, in `planrail validate --run`; \
                or a person runs `planrail approve --waive-probes` at the last gate"
                .into(),
            Self::StepsOpen(_) => "`planrail validate --run` finishes a step that has a command, \
                `planrail task done ID` one that has none, and `planrail task skip ID --reason TEXT` leaves one out"
                .into(),
            Self::Unproven(_) | Self::ProofOutdated | Self::NotCompared => "run `planrail validate --run`".into(),
            Self::Unattested(_) => "check them, then run `planrail evidence --for ID,ID TEXT`".into(),
            Self::Drifted(drift) | Self::OthersDrift(drift) => render::drift_repair(drift).join("; "),
            Self::NoDrift => "to allow a path in advance, name it: `planrail accept PATH`".into(),
            Self::AcceptsBlocked { .. } => "take it out of the plan's non-goals, then run `planrail amend`".into(),
            Self::Stopped(stop) => format!("{}; then run `planrail unblock {}`", stop.unblock, stop.number),
            Self::Shaping(refusal) => refusal.help(),
            Self::Layer(refusal) => refusal.help(),
            Self::Delegation(refusal) => refusal.help(),
            Self::NotReviewed => "read `planrail brief`, then run `planrail review --file FINDINGS`".into(),
            Self::FindingsOpen => "fix them, run `planrail validate --run`, then `planrail review` again".into(),
            Self::LimitBelowUse { .. } => "give a higher limit, or end the run with `planrail abort`".into(),
        }
    }
}
