//! Work too large for one run, done as a scope of sprints.

mod attachment;
mod events;
mod listing;
mod plan_file;
mod scope;
mod verbs;

pub use attachment::SprintAttachment;
pub use events::{CARRIED_OVER, SprintEvent, SprintLink};
pub use listing::{ScopeList, scopes};
pub(crate) use listing::{due_debt, next_in_any_scope, scope_report};
pub(crate) use plan_file::read_sprint_plan;
pub use scope::{
    DebtItem, DebtStatus, DispositionAction, Roadmap, Scope, ScopeReport, Sprint, SprintStatus, SprintType, TaskMark,
    carry_on, debt_line, stop,
};
pub use verbs::{
    AddDebtRequest, AddFindingRequest, AddRoadmapSprintRequest, AddSprintTaskRequest, AdjustEstimateRequest,
    CarryTasksRequest, CreateScopeRequest, DisposeRequest, HandoffRequest, RetroRequest, ScopeChange, ScopeRequest,
    SetDebtRequest, StartSprintRequest, add_debt, add_finding, add_roadmap_sprint, add_sprint_task, adjust_estimate,
    carry_tasks, create_scope, dispose_recommendation, draft_sprint_run, edit_scope, handoff, read_scope, retro,
    scope_named, scope_names, scope_next, set_debt, start_sprint,
};
pub(crate) use verbs::{current_sprint, follow_run, note_in_sprint, readable_scopes};
