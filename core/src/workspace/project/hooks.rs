//! Where a run meets the project's files: before its events are stored, after, and when it is asked what is next.

use super::{PruneRequest, clean_all};
use crate::error::Result;
use crate::plan::{Reading, RuleSettings};
use crate::project::scope::{Sprint, SprintTask, TaskMark, TaskProgress, progress_of, sprint_number, task_id};
use crate::project::{ProjectError, memory};
use crate::run::{Action, Command, Decision, Event, Gate, Next, Run};
use crate::workspace::Workspace;
use crate::workspace::runs::Observed;
use crate::workspace::verify::{LoadedPlan, loaded};
use crate::{paths, text};

impl Workspace<'_> {
    pub(super) fn load_sprint_plan(&self, sprint: &Sprint, options: &RuleSettings) -> Result<LoadedPlan> {
        let name = &sprint.document.name;
        Ok(loaded(&Reading::of_plan(&sprint.plan().without_secrets()?), name, options, vec![self.path(name)]))
    }

    /// The plan at a host path, if that is a sprint's file.
    pub(in crate::workspace) fn read_sprint_plan(
        &self,
        path: &str,
        options: &RuleSettings,
    ) -> Result<Option<LoadedPlan>> {
        let is_in_phases = paths::parent(path).map(paths::file_name) == Some("phases");
        let Some(number) = sprint_number(paths::file_name(path)).filter(|_| is_in_phases) else { return Ok(None) };
        let Some(document) = self.document(&self.relative(path))? else { return Ok(None) };
        Ok(Some(self.load_sprint_plan(&Sprint::read(number, document)?, options)?))
    }

    /// A sprint's plan is its file, so what a command adds to the plan is written there, and then read from there.
    /// Config's checks are a sprint's quality gates, whatever its tasks check.
    pub(in crate::workspace) fn adapt_to_sprint(&self, id: &str, mut command: Command) -> Result<Command> {
        if !matches!(command, Command::Plan(_) | Command::AddStep(_) | Command::AddCriterion(_)) {
            return Ok(command);
        }
        let Some(run) = self.recorded_run(id).filter(|run| run.ending.is_none()) else { return Ok(command) };
        let Some(link) = &run.project.sprint else { return Ok(command) };
        let is_plan = run.latest_contract().is_some_and(|contract| contract.own_files().contains(&link.file));
        if let Command::Plan(submission) = &mut command {
            submission.guardrails.required_commands.extend(run.opening.settings.checks.iter().cloned());
            return Ok(command);
        }
        if !is_plan {
            return Ok(command);
        }
        self.edit_scope(Some(&link.scope), &mut |scope| {
            match &command {
                Command::AddStep(step) => {
                    drop(self.add_to_sprint(scope, "", run.approved.as_ref().map(|_| ""), step.as_ref().into())?)
                }
                Command::AddCriterion(criterion) => scope.sprint_mut(link.number)?.add_criterion(criterion.into())?,
                _ => {}
            }
            Ok(String::new())
        })?;
        Ok(Command::CatchUp)
    }

    /// Refuses what a sprint is not ready for, and files the backlog. Filing comes before the events are stored: to
    /// file twice is harmless, and to lose an item is not.
    pub(in crate::workspace) fn before_storing(&self, decision: &Decision) -> Result<()> {
        let Decision { run, events, .. } = decision;
        let passes =
            |wanted: Gate| events.iter().any(|event| matches!(event, Event::Approved { gate, .. } if *gate == wanted));
        let is_handed_in =
            run.approved.is_none() && events.iter().any(|event| matches!(event, Event::PlanVerified { .. }));
        let finishes = events.iter().any(|event| matches!(event, Event::Finished(_)));
        if let Some(link) = run.project.sprint.as_ref().filter(|_| is_handed_in || passes(Gate::Plan) || finishes) {
            let (mut scope, settings) = (self.scope_named(&link.scope)?, self.config()?.sprint);
            self.latest_handoff(&scope)?;
            let sprint = scope.sprint_mut(link.number)?.clone();
            if !finishes {
                scope.check_dispositions(&sprint)?;
                let planned = run.latest_contract().filter(|_| !sprint.is_under_way());
                sprint.check_size(planned.map_or(0, |contract| contract.plan.steps.len()), &settings)?;
            } else if settings.require_retro && !sprint.has_retro() {
                return Err(ProjectError::NoRetro(link.number).into());
            }
        }
        let mut later = if finishes { run.left_undone() } else { Vec::new() };
        if passes(Gate::Plan) || passes(Gate::Amendment) {
            later.extend(self.put_off_by_plan(run));
        }
        if !later.is_empty() && self.config()?.backlog.enabled {
            self.file_in_backlog(Some(run.id()), &later)?;
        }
        Ok(())
    }

    /// The events count by now, so nothing here may fail the command. The next change to the scope, or the next
    /// pruning, makes up for whatever is missed.
    pub(in crate::workspace) fn after_storing(&self, before: &Run, events: &[Event], run: &Run) {
        let is_routine = |event: &Event| {
            matches!(event, Event::StepMoved { .. } | Event::Checked(_) | Event::EvidenceRecorded { .. })
        };
        let is_put_off =
            || events.iter().all(is_routine) && self.config().is_ok_and(|it| !it.sprint.checkpoint_per_phase);
        if let Some(link) = run.project.sprint.as_ref().filter(|_| !events.is_empty() && !is_put_off()) {
            let _ = self.edit_scope(Some(&link.scope), &mut |scope| {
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
            });
        }
        if events.iter().any(|event| matches!(event, Event::Abandoned { .. })) {
            let _ = self.reject_what_was_put_off(run);
        }
        if run.is_over() {
            let _ = self.prune(PruneRequest::default());
        }
    }

    /// `own` is what the run alone would do next.
    pub(in crate::workspace) fn next_in_project(&self, observed: &Observed, own: Next) -> Next {
        let run = &observed.run;
        let Some(link) = &run.project.sprint else { return own };
        match self.scope_named(&link.scope).and_then(|scope| Ok((scope, self.config()?.sprint))) {
            Ok((mut scope, _)) if run.is_over() => match self.follow_run(&mut scope) {
                Ok(()) => scope.next_without_run(),
                Err(_) => own,
            },
            Ok((scope, settings)) => match scope.sprint(link.number) {
                Some(sprint) => scope.next_with_run(sprint, run, own, &settings),
                None => Next::new(
                    Action::Start,
                    format!("{} is missing", link.file),
                    "",
                    &format!("sprint start --scope {}", text::shell_word(&link.scope)),
                ),
            },
            Err(_) if run.is_over() => own,
            Err(error) => Next::new(Action::Repair, error.message, error.help, "").for_person(),
        }
    }

    /// Reads the file even with nothing to add yet, so that a conflict in it refuses the review whole.
    pub(in crate::workspace) fn learn_from_review<T>(
        &self,
        lessons: &[String],
        record: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let lessons = clean_all(lessons);
        if lessons.is_empty() || !self.config()?.review.write_memory {
            return record();
        }
        self.memory_file()?;
        let recorded = record()?;
        let _lock = self.lock_project()?;
        let mut file = self.memory_file()?;
        memory::add_lessons(&mut file, &lessons);
        self.save(&file).map(|()| recorded)
    }
}
