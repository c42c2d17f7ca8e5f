//! The state machine of one run: [`decide`] turns a command into events, [`Run::evolve`] folds them, and
//! [`RunStatus`] says where the run stands and what comes next.

mod amendment;
mod brief;
mod command;
mod contract;
mod decide;
mod event;
mod evolve;
mod facts;
mod features;
mod goal_file;
mod groundwork;
mod history;
mod imported;
mod next;
mod policy_view;
mod refusal;
pub mod render;
mod report;
mod review;
mod rings;
mod schemas;
mod settings;
mod state;
mod status;
mod stop;
mod track;
mod verbs;

pub use amendment::{ContractChange, changes};
pub use brief::{MOVED_ON, quoted};
pub use command::{Command, Consent, Submission};
pub use contract::{Contract, Draft, IMPLIED_CRITERION, PLAN_MODE_DRAFT, Source, Subject, short_hash, untick};
pub use decide::{Decision, catch_up, decide};
pub(crate) use decide::{refuse, step_of};
pub use event::{Event, NoteKind};
pub use facts::{Drift, Facts, PlanFile};
pub use features::{FeatureEvent, ProjectEvent};
pub(crate) use goal_file::GoalFileAttachment;
pub use history::{HistoryEntry, Topic};
pub use imported::{ImportEvent, Provenance};
pub use next::{Action, Next};
pub use policy_view::PolicyView;
pub use refusal::Refusal;
pub use report::{CheckReport, CriterionReport, RunReport, RunSummary, StepReport};
pub use review::{FixLoop, Review, ReviewFinding, ReviewVerdict};
pub(crate) use rings::near_ring;
pub use settings::{Limits, Resource, Settings, Spent, Tier};
pub use state::{Ending, Gate, Opening, ReviewTarget, Run, StepBasis, StepProgress, StepStatus};
pub use status::{RunStatus, Stage};
pub use stop::{Stop, StopKind};
pub use track::Track;
pub use verbs::{
    AbortRequest, AcceptRequest, AddCriterionRequest, AddTaskRequest, ApproveRequest, BlockRequest, BriefRequest,
    BriefRole, EvidenceRequest, FinishTasksRequest, LimitRequest, NoteRequest, PlanRequest, RejectRequest,
    ReviewRequest, ShowPart, ShowRequest, SkipTasksRequest, StartRequest, StartTaskRequest, Status, SwitchRequest,
    TrackRequest, UnblockRequest, UsageRequest, abort, accept, add_criterion, add_task, amend, approve, begin,
    begin_building, block, brief, checkpoint_sprint, create_run, done, draft_run, evidence, finish_tasks, guidance,
    history, infer_track, limit, next, next_for, notes, observed, outlook, pause, plan, preview, progress,
    project_problems, proposal_reply, read_plan, reject, resume, review, satisfy, session_guidance, set_guardrails,
    show, skip_tasks, start, start_task, status, switch, track, unblock, usage,
};
pub(crate) use verbs::{checked_guardrails, given_check};
