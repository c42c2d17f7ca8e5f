//! The verbs of a run. Each builds a command and hands it to `Workspace::execute`.

mod briefs;
mod decisions;
mod follow_up;
mod planning;
mod project_summary;
mod records;
mod review;
mod review_text;
mod show;
mod start;
mod status;
mod track;

pub use briefs::{BriefRequest, BriefRole, brief, resume};
pub use decisions::{
    AbortRequest, AcceptRequest, ApproveRequest, LimitRequest, RejectRequest, abort, accept, approve, begin_building,
    done, limit, reject,
};
pub use planning::{
    AddCriterionRequest, AddTaskRequest, PlanRequest, add_criterion, add_task, amend, plan, proposal_reply, read_plan,
    set_guardrails,
};
pub(crate) use planning::{checked_guardrails, given_check};
pub use project_summary::{checkpoint_sprint, guidance, project_problems, session_guidance};
pub use records::{
    BlockRequest, EvidenceRequest, FinishTasksRequest, NoteRequest, SkipTasksRequest, StartTaskRequest, UnblockRequest,
    UsageRequest, block, evidence, finish_tasks, notes, progress, satisfy, skip_tasks, start_task, unblock, usage,
};
pub use review::{ReviewRequest, review};
pub use show::{ShowPart, ShowRequest, history, show};
pub use start::{StartRequest, SwitchRequest, begin, create_run, draft_run, pause, preview, start, switch};
pub use status::{Status, next, next_for, observed, outlook, status};
pub use track::{TrackRequest, infer_track, track};
