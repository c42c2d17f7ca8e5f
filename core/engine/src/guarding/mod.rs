//! The guard inside a run: the run's policy, its checkpoints, and what happens around each tool call.

mod calls;
mod chats;
mod checkpoints;
mod guardrails;
mod judge;
mod leaving;

pub use calls::{FinishedCall, admit_tool_call, read_call};
pub use chats::{UNGUARDED, end_turn, is_unguarded, note_chat};
pub use guardrails::{
    ExplainCallRequest, ExplainedCall, SetGuardrailsRequest, ValidateGuardrailsRequest, change_guardrails,
    explain_call, validate_guardrails,
};
pub use judge::{JudgeRequest, judge, judge_run, policy};
pub use leaving::note_call_ran;
