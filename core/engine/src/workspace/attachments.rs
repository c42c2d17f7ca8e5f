//! The one place where a feature that keeps files of its own joins a run's write path.

use planrail_base::error::Result;
use planrail_base::ids::RunId;

use super::execute::Observed;
use super::open::Workspace;
use crate::backlog::BacklogAttachment;
use crate::kept::ShelfAttachment;
use crate::run::{Command, Decision, Event, GoalFileAttachment, Next, Run};
use crate::sprints::SprintAttachment;

/// In the order in which they are called.
pub const ATTACHMENTS: [&dyn Attachment; 4] =
    [&SprintAttachment, &GoalFileAttachment, &BacklogAttachment, &ShelfAttachment];

pub trait Attachment {
    /// May replace a command before it is decided. No lock is held yet.
    fn adapt(&self, _workspace: &Workspace, _run_id: &RunId, command: Command) -> Result<Command> {
        Ok(command)
    }

    /// May refuse a decision. The run's lock is held, and nothing is stored yet.
    fn before_storing(&self, workspace: &Workspace, decision: &Decision) -> Result<()>;

    /// The events count by now, so an error does not fail the command. The reply tells of it.
    fn after_storing(&self, workspace: &Workspace, before: &Run, events: &[Event], run: &Run) -> Result<()>;

    /// `own` is what the run alone would do next.
    fn next(&self, _workspace: &Workspace, _observed: &Observed, own: Next) -> Next {
        own
    }
}
