//! Filing what a run leaves undone, and pruning when one ends.

use planrail_base::error::Result;

use super::prune::{self, PruneRequest};
use super::verbs;
use crate::run::{Decision, Event, Gate, Run};
use crate::workspace::{Attachment, Workspace};

pub struct BacklogAttachment;

impl Attachment for BacklogAttachment {
    /// Filing comes before the events are stored: to file twice is harmless, and to lose an item is not.
    fn before_storing(&self, workspace: &Workspace, decision: &Decision) -> Result<()> {
        let Decision { run, events, .. } = decision;
        let passes =
            |wanted: Gate| events.iter().any(|event| matches!(event, Event::Approved { gate, .. } if *gate == wanted));
        let finishes = events.iter().any(|event| matches!(event, Event::Finished(_)));
        let mut later = if finishes { run.left_undone() } else { Vec::new() };
        if passes(Gate::Plan) || passes(Gate::Amendment) {
            later.extend(verbs::put_off_by_plan(workspace, run));
        }
        if !later.is_empty() && workspace.config()?.backlog.enabled {
            verbs::file_in_backlog(workspace, Some(run.id()), &later)?;
        }
        Ok(())
    }

    /// The next pruning makes up for whatever is missed here.
    fn after_storing(&self, workspace: &Workspace, _: &Run, events: &[Event], run: &Run) -> Result<()> {
        if events.iter().any(|event| matches!(event, Event::Abandoned { .. })) {
            let _ = verbs::reject_what_was_put_off(workspace, run);
        }
        if run.is_over() {
            let _ = prune::prune(workspace, PruneRequest::default());
        }
        Ok(())
    }
}
