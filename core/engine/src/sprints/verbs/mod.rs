//! The verbs of scopes, sprints and debt.

mod debt;
mod notes;
mod scopes;
mod sprints;

pub use debt::{AddDebtRequest, SetDebtRequest, add_debt, set_debt};
pub(crate) use notes::note_in_sprint;
pub use notes::{
    AdjustEstimateRequest, DisposeRequest, HandoffRequest, RetroRequest, adjust_estimate, dispose_recommendation,
    handoff, retro,
};
pub use scopes::{
    AddFindingRequest, AddRoadmapSprintRequest, CreateScopeRequest, ScopeChange, ScopeRequest, add_finding,
    add_roadmap_sprint, create_scope, edit_scope, read_scope, scope_named, scope_names, scope_next,
};
pub(crate) use scopes::{latest_handoff, readable_scopes};
pub use sprints::{
    AddSprintTaskRequest, CarryTasksRequest, StartSprintRequest, add_sprint_task, carry_tasks, draft_sprint_run,
    start_sprint,
};
pub(crate) use sprints::{add_to_sprint, current_sprint, follow_run};
