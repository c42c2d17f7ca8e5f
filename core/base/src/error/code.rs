//! Every cause that a call can fail for.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

/// The cause of an error. Programs match on it, so a code is never renamed. A later version may add codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    // The call itself
    /// The arguments are wrong, or do not go together.
    BadCall,
    /// A request or a payload has the wrong shape, or lacks a value.
    InvalidInput,
    /// No operation has that name.
    UnknownOperation,
    /// Only a person may do this.
    NeedsPerson,
    /// The input is larger or deeper than planrail reads.
    LimitExceeded,
    /// The input holds a token or a key, and would be stored with it.
    HoldsSecret,
    /// The text is not JSON.
    MalformedJson,
    /// The text is not YAML that planrail reads.
    MalformedYaml,
    /// The file is not text.
    NotText,
    /// A setting has a value that it cannot take.
    InvalidConfig,
    /// The config file names a setting that does not exist.
    UnknownConfigKey,

    // The host
    /// The file, or the item that was named, does not exist.
    NotFound,
    /// The file system refused.
    PermissionDenied,
    /// The disk is full.
    StorageFull,
    /// This host cannot do that.
    Unsupported,
    /// The host threw, or answered with the wrong type.
    HostError,
    /// Reading or writing failed for another reason.
    IoError,
    /// A git command failed.
    GitFailed,
    /// The viewer's server cannot listen at that address.
    CannotListen,
    /// planrail itself went wrong.
    InternalError,

    // Stored state
    /// Another process holds the lock.
    Locked,
    /// What planrail stored is damaged or missing.
    StateDamaged,
    /// A newer version of planrail wrote the state.
    NewerFormat,

    // Plans and guardrails
    /// No plan was found, or the run has none yet.
    NoPlan,
    /// Several plans were found where one is needed.
    SeveralPlans,
    /// A plan's front matter cannot be read or updated.
    InvalidFrontMatter,
    /// The file is not a goal file.
    NotAGoal,
    /// `verify` has no rule with that code.
    UnknownRule,
    /// The plan has errors.
    UnsoundPlan,
    /// The plan's file has changed since it was read.
    PlanChanged,
    /// The plan's file can no longer be read as a sound plan.
    PlanFileBroken,
    /// A path pattern is not a valid glob.
    InvalidPattern,
    /// The guardrails lack allowed paths or constraints.
    EmptyGuardrails,

    // Choosing a run
    /// There is no run.
    NoRun,
    /// No run has that id.
    UnknownRun,
    /// Another run is active.
    RunActive,
    /// The run is paused, or belongs to another branch.
    RunPaused,
    /// The run is done, and cannot change.
    RunFinished,
    /// The run was abandoned.
    RunAbandoned,

    // Gates and budgets
    /// The run does not yet say what the work is.
    NoTrack,
    /// The track is incomplete, or does not fit the request.
    InvalidTrack,
    /// A question waits for the person's answer.
    OpenQuestion,
    /// The run only reviews, and builds nothing.
    ReviewOnly,
    /// The run only plans, until the person says to build.
    PlanOnly,
    /// The run is not plan-only, so there is nothing to take on to building.
    NotPlanOnly,
    /// The run waits for an approval.
    NotApproved,
    /// A change to the plan waits for approval.
    AmendmentPending,
    /// The run waits on no decision.
    NothingToDecide,
    /// The hash is not that of what waits for approval.
    WrongHash,
    /// The person sent the work back, and it has not changed since.
    SentBack,
    /// The run has spent its plan revisions or its tokens.
    Exhausted,
    /// The run has a token budget, and no usage was reported.
    TokensUnaccounted,
    /// A limit is below what was used, or reported usage went down.
    InvalidBudget,

    // Building and proof
    /// The run has no step, criterion or stop with that id.
    UnknownId,
    /// The id is already taken.
    DuplicateId,
    /// The step depends on steps that are still open.
    StepWaits,
    /// The step is already finished.
    StepFinished,
    /// Some steps are not finished.
    StepsOpen,
    /// A check has not passed on the files as they are now.
    Unproven,
    /// The checks pass, but have not been tried with the earlier tests.
    NotCompared,
    /// A step or criterion that has no command lacks evidence.
    NeedsEvidence,
    /// A probe passes, but was never seen failing.
    ProbeNotSeenFailing,
    /// Files outside the guardrails have changed.
    Drift,
    /// There is no change outside the guardrails to accept.
    NoDrift,
    /// The path is blocked, so its change cannot be accepted.
    BlockedPath,
    /// A stop condition is raised.
    Stopped,
    /// The work needs a review.
    NotReviewed,
    /// The review has findings that must be fixed.
    FindingsOpen,

    // Shaping
    /// The shape lacks a required part.
    IncompleteShape,
    /// A question lacks its text or a recommended answer.
    IncompleteQuestion,
    /// There are more questions than the person should be asked.
    QuestionBudget,
    /// A shape waits for the person's reply.
    ShapeOpen,
    /// There is no shape to act on.
    NoShape,
    /// Feedback must be shaped first.
    FeedbackUnshaped,
    /// Tasks that the feedback affects have not been reopened.
    FeedbackOpen,
    /// The feedback does not affect the task, or has reopened it already.
    NotInFeedback,
    /// The request repeats that of an earlier run.
    RepeatsRun,

    // Layers and decision methods
    /// The layer lacks something that its method needs.
    IncompleteLayer,
    /// An earlier layer must be recorded first.
    LayerNotReady,
    /// No model has been recorded.
    NoModel,
    /// A settled layer reopens only on new evidence.
    NoNewEvidence,
    /// The repository does not bear out a citation.
    FalseCitation,
    /// The chosen candidate breaks a hard constraint.
    InfeasibleChoice,
    /// The comparison is malformed.
    InvalidComparison,
    /// Every candidate breaks a hard constraint.
    NoFeasibleCandidate,
    /// The pairwise judgements contradict each other.
    InconsistentJudgements,
    /// The decision tree has a cycle.
    CyclicTree,

    // Delegation
    /// No task is ready for a worker.
    NothingReady,
    /// Another worker holds the task.
    TaskClaimed,
    /// No worker holds the task.
    TaskNotClaimed,
    /// Another task in progress owns one of the paths.
    PathOwned,
    /// The task was split, so its parts are delegated instead.
    TaskHasParts,
    /// The task needs a probe, or a reason for having none.
    NeedsProbe,
    /// The task needs a reference to the vendor's documentation.
    NeedsReference,
    /// A file that the task's brief must carry cannot be read.
    UnreadableGuidance,
    /// The work belongs to another worktree.
    OtherWorktree,
    /// No attempt at the task has been made.
    NotAttempted,
    /// The task must change before it is tried again.
    TaskUnchanged,

    // Learned rules, sprints and debt
    /// A project file holds conflict markers.
    MergeConflict,
    /// The project has as many active rules as it allows.
    TooManyRules,
    /// An existing rule says the same.
    RepeatedRule,
    /// The rule was retired.
    RetiredRule,
    /// The debt cannot move to that status.
    DebtMove,
    /// It is not clear which scope is meant.
    AmbiguousScope,
    /// A scope has that name already.
    ScopeExists,
    /// The sprint cannot start or go on yet.
    SprintNotReady,
    /// A recommendation of the last sprint has no answer.
    UndisposedRecommendation,
    /// The sprint has more tasks than the settings allow.
    TooManyTasks,
    /// The sprint needs its retro.
    RetroRequired,

    // Auditing
    /// The base names no commit, or one that shares no history with the branch.
    UnknownBase,
    /// The clone lacks the history that leads to the base.
    ShallowClone,
    /// A run's record cannot be read.
    DamagedRecord,

    // Installing
    /// The user's home folder is not known.
    NoHome,
    /// planrail is not installed for that agent.
    NotInstalled,
    /// An agent's settings file cannot be edited safely.
    UnusableFile,
    /// A file that planrail wrote has been edited since.
    EditedFile,
    /// Git tracks a file that a local installation would change.
    TrackedFile,
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
