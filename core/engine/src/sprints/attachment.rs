//! Keeping a sprint's file and its run in step.

use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_base::text;

use super::scope::{SprintTask, TaskMark, TaskProgress, progress_of, task_id};
use super::verbs;
use crate::document::ProjectError;
use crate::run::{Action, Command, Decision, Event, Gate, Next, Run};
use crate::workspace::{Attachment, Observed, Workspace};

pub struct SprintAttachment;

impl Attachment for SprintAttachment {
    /// A sprint's plan is its file, so what a command adds to the plan is written there, and then read from there.
    /// Config's checks are a sprint's quality gates, whatever its tasks check.
    fn adapt(&self, workspace: &Workspace, id: &RunId, mut command: Command) -> Result<Command> {
        if !matches!(command, Command::Plan(_) | Command::AddStep(_) | Command::AddCriterion(_)) {
            return Ok(command);
        }
        let Some(run) = workspace.recorded_run(id).filter(|run| run.ending.is_none()) else { return Ok(command) };
        let Some(link) = &run.sprint else { return Ok(command) };
        let is_plan = run.latest_contract().is_some_and(|contract| contract.own_files().contains(&link.file));
        if let Command::Plan(submission) = &mut command {
            submission.guardrails.required_commands.extend(run.opening.settings.checks.iter().cloned());
            return Ok(command);
        }
        if !is_plan {
            return Ok(command);
        }
        verbs::edit_scope(workspace, Some(&link.scope), &mut |scope| {
            match &command {
                Command::AddStep(step) => drop(verbs::add_to_sprint(
                    workspace,
                    scope,
                    "",
                    run.approved.as_ref().map(|_| ""),
                    step.as_ref().into(),
                )?),
                Command::AddCriterion(criterion) => scope.sprint_mut(link.number)?.add_criterion(criterion.into())?,
                _ => {}
            }
            Ok(String::new())
        })?;
        Ok(Command::CatchUp)
    }

    /// Refuses what the sprint is not ready for.
    fn before_storing(&self, workspace: &Workspace, decision: &Decision) -> Result<()> {
        let Decision { run, events, .. } = decision;
        let passes =
            |wanted: Gate| events.iter().any(|event| matches!(event, Event::Approved { gate, .. } if *gate == wanted));
        let is_handed_in =
            run.approved.is_none() && events.iter().any(|event| matches!(event, Event::PlanVerified { .. }));
        let finishes = events.iter().any(|event| matches!(event, Event::Finished(_)));
        if let Some(link) = run.sprint.as_ref().filter(|_| is_handed_in || passes(Gate::Plan) || finishes) {
            let (mut scope, settings) = (verbs::scope_named(workspace, &link.scope)?, workspace.config()?.sprint);
            verbs::latest_handoff(workspace, &scope)?;
            let sprint = scope.sprint_mut(link.number)?.clone();
            if !finishes {
                scope.check_dispositions(&sprint)?;
                let planned = run.latest_contract().filter(|_| !sprint.is_under_way());
                sprint.check_size(planned.map_or(0, |contract| contract.plan.steps.len()), &settings)?;
            } else if settings.require_retro && !sprint.has_retro() {
                return Err(ProjectError::NoRetro(link.number).into());
            }
        }
        Ok(())
    }

    /// The next change to the scope makes up for whatever is missed here.
    fn after_storing(&self, workspace: &Workspace, before: &Run, events: &[Event], run: &Run) -> Result<()> {
        let is_routine = |event: &Event| {
            matches!(event, Event::StepMoved { .. } | Event::Checked(_) | Event::EvidenceRecorded { .. })
        };
        let is_put_off =
            || events.iter().all(is_routine) && workspace.config().is_ok_and(|it| !it.sprint.checkpoint_per_phase);
        if let Some(link) = run.sprint.as_ref().filter(|_| !events.is_empty() && !is_put_off()) {
            verbs::edit_scope(workspace, Some(&link.scope), &mut |scope| {
                let steps = before.shown_contract().into_iter().flat_map(|contract| &contract.plan.steps);
                let reopened =
                    steps.filter(|step| progress_of(before, step).is_some() && progress_of(run, step).is_none());
                let reopened: std::collections::BTreeSet<String> = reopened.map(|step| task_id(&step.id)).collect();
                let pending = |task: &SprintTask| {
                    reopened.contains(&task.id).then_some(TaskProgress {
                        mark: TaskMark::Pending,
                        reason: None,
                        evidence: None,
                    })
                };
                scope.sprint_mut(link.number)?.set_progress(pending)?;
                Ok(String::new())
            })?;
        }
        Ok(())
    }

    fn next(&self, workspace: &Workspace, observed: &Observed, own: Next) -> Next {
        let run = &observed.run;
        let Some(link) = &run.sprint else { return own };
        match verbs::scope_named(workspace, &link.scope).and_then(|scope| Ok((scope, workspace.config()?.sprint))) {
            Ok((mut scope, _)) if run.is_over() => match verbs::follow_run(workspace, &mut scope) {
                Ok(()) => scope.next_without_run(),
                Err(_) => own,
            },
            Ok((scope, settings)) => match scope.sprint(link.number) {
                Some(sprint) => scope.next_with_run(sprint, run, own, &settings),
                None => Next::without_instruction(
                    Action::Start,
                    format!("{} is missing", link.file),
                    &format!("sprint start --scope {}", text::shell_word(&link.scope)),
                ),
            },
            Err(_) if run.is_over() => own,
            Err(error) => Next::without_command(Action::Repair, error.message, error.help).for_person(),
        }
    }
}
