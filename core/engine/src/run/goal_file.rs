//! Keeping a goal file in step with its run, so that a later run cannot spend its budget again.

use planrail_base::error::Result;
use planrail_plan::{GoalProgress, GoalStatus, PlanVerdict};
use planrail_verify::keep_goal_file;

use super::decide::Decision;
use super::event::Event;
use super::state::{Ending, Run};
use crate::workspace::{Attachment, Workspace};

pub struct GoalFileAttachment;

impl Attachment for GoalFileAttachment {
    fn before_storing(&self, _: &Workspace, _: &Decision) -> Result<()> {
        Ok(())
    }

    fn after_storing(&self, workspace: &Workspace, before: &Run, events: &[Event], run: &Run) -> Result<()> {
        let Some(progress) = progress(before, events, run) else { return Ok(()) };
        let path = if progress.plan.is_some() { run.last_plan_file.as_ref() } else { run.plan_file() };
        let (Some(path), Ok(options)) = (path, workspace.load_options(run, &[])) else { return Ok(()) };
        keep_goal_file(workspace.host, &workspace.locate(path), &options, &progress)
    }
}

/// None if the events change nothing that a goal file records.
fn progress(before: &Run, events: &[Event], run: &Run) -> Option<GoalProgress> {
    let plan = events.iter().find_map(|event| match event {
        Event::PlanVerified { revision, errors, .. } => {
            Some((u64::from(*revision), if errors.is_empty() { PlanVerdict::Sound } else { PlanVerdict::Unsound }))
        }
        _ => None,
    });
    let status_change = match (&before.ending, &run.ending) {
        // With a check waived, the goal was not shown to be met.
        (_, Some(Ending::Done(certificate))) if certificate.waived.is_empty() => {
            Some((GoalStatus::Active, GoalStatus::Met))
        }
        (None, Some(Ending::Exhausted(_))) => Some((GoalStatus::Active, GoalStatus::Exhausted)),
        (Some(Ending::Exhausted(_)), None) => Some((GoalStatus::Exhausted, GoalStatus::Active)),
        _ => None,
    };
    // Limits that change as a plan is handed in came from the file, or from config.
    let (old, new) = (if plan.is_some() { run.opening.limits } else { before.opening.limits }, run.opening.limits);
    let has_news = plan.is_some() || before.ending != run.ending || before.spent != run.spent || old != new;
    has_news.then(|| GoalProgress {
        plan,
        tokens_used: run.spent.tokens,
        iteration_limit: new.iterations.filter(|_| new.iterations != old.iterations).map(u64::from),
        token_limit: new.tokens.filter(|_| new.tokens != old.tokens),
        status_change,
    })
}
