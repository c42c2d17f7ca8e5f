//! Handing tasks to workers: the task graph, who owns which files, and repair cycles.

mod brief;
mod commands;
mod diagnosis;
mod events;
mod graph;
mod next;
mod ownership;
mod refusal;
mod state;
mod verbs;
mod waves;
mod workers;

pub use commands::DelegationCommand;
pub use diagnosis::Diagnosis;
pub use events::DelegationEvent;
pub use graph::TaskGraph;
pub use refusal::DelegationRefusal;
pub use state::DelegationState;
pub use verbs::{
    AskRequest, DelegateRequest, Delegation, InvalidateRequest, ReleaseRequest, ask, delegate, diagnose, graph,
    invalidate, release_task,
};
pub use waves::waves;
