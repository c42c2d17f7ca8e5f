//! Where things stand. Nothing here writes.

use planrail_base::error::{Error, ErrorCode, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::project_summary;
use crate::guarding;
use crate::run::facts::Facts;
use crate::run::next::{Action, Next};
use crate::run::render;
use crate::run::report::RunSummary;
use crate::run::state::Run;
use crate::run::status::Stage;
use crate::workspace::{ATTACHMENTS, Current, EmptyRequest, Observed, RunError, Workspace};
use crate::{shaping, sprints, store};

/// The current run, and every run by group.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Status {
    /// The current run. A finished run stays current until another begins.
    pub run: Option<RunSummary>,
    /// Why the current run is paused.
    pub paused: Option<String>,
    pub next: Next,
    pub waiting_on_you: Vec<RunSummary>,
    pub in_flight: Vec<RunSummary>,
    pub done: Vec<RunSummary>,
    pub abandoned: Vec<RunSummary>,
    /// Each scope's progress and debt, in a line.
    pub scopes: Vec<String>,
    /// How many backlog items are open. Null if a backlog file cannot be read.
    pub backlog_open: Option<usize>,
    /// What is damaged or unreadable, each with its way out.
    pub problems: Vec<String>,
}

impl Status {
    pub fn text(&self) -> String {
        let is_current = |run: &RunSummary| self.run.as_ref().is_some_and(|current| current.id == run.id);
        let line = |run: &RunSummary| format!("{} {}", if is_current(run) { '*' } else { ' ' }, run.line());
        let groups = [
            ("Waiting on you", &self.waiting_on_you),
            ("In flight", &self.in_flight),
            ("Done", &self.done),
            ("Abandoned", &self.abandoned),
        ];
        let groups: String =
            groups.iter().map(|(heading, runs)| render::section(heading, runs.iter().map(line))).collect();
        let backlog = self.backlog_open.map_or("unreadable".into(), |open| format!("{open} open"));
        let lists = [("Scopes", &self.scopes), ("Problems", &self.problems)];
        let lists: String =
            lists.iter().map(|(heading, lines)| render::section(heading, lines.iter().cloned())).collect();
        format!("{groups}{lists}{}Backlog: {backlog}\n", self.next.line())
    }
}

/// A paused or damaged run is shown as its log left it: the tree here says nothing about it.
fn look_at(workspace: &Workspace, current: &mut Current) -> Result<Option<Observed>> {
    let Some(run) = &current.run else { return Ok(None) };
    current.damage = current.damage.take().or_else(|| store::lost_baseline(workspace, run));
    let is_live = current.pause.is_none() && current.damage.is_none();
    Ok(Some(Observed::new(run, if is_live { workspace.facts(run)? } else { Facts::last_known(run) })))
}

/// The current run for reading, even if it is paused or damaged.
pub fn observed(workspace: &Workspace) -> Result<Observed> {
    let mut current = workspace.current()?.ok_or(RunError::NoRun)?;
    look_at(workspace, &mut current)?.ok_or_else(|| current.damage.unwrap_or_else(|| RunError::NoRun.into()))
}

/// The one place where a run's next action is worked out.
pub fn next_for(workspace: &Workspace, observed: &Observed) -> Next {
    let waiting = observed.run.is_over().then(|| shaping::next_for_waiting_shape(workspace)).flatten();
    let mut next = waiting.unwrap_or_else(|| {
        let own = observed.status().next_with_workers(observed.status().next(), workspace.task.as_ref());
        ATTACHMENTS.iter().fold(own, |next, feature| feature.next(workspace, observed, next))
    });
    if next.action == Action::Build && observed.run.steps.is_empty() && should_branch_first(workspace, &observed.run) {
        next.instruction
            .insert_str(0, "This is the default branch: first run `git switch -c NAME`; the run goes along. ");
    }
    // A sprint's plan is its own file, never JSON.
    if observed.run.opening.is_sprint && next.action == Action::Plan { next } else { next.with_schema() }
}

fn should_branch_first(workspace: &Workspace, run: &Run) -> bool {
    workspace.tree(run).is_on_default_branch() == Ok(true)
        && workspace.usable_config().is_ok_and(|usable| usable.config.git.branch_before_implement)
}

/// The current run, if it can be read, and what to do now.
pub fn outlook(workspace: &Workspace) -> Result<(Option<Current>, Option<Observed>, Next)> {
    let way_out =
        |action, error: &Error, command: &str| Next::new(action, &error.message, &error.help, command).for_person();
    let mut current = match workspace.current() {
        Ok(Some(current)) => current,
        Ok(None) => {
            let waiting = shaping::next_for_waiting_shape(workspace).or_else(|| sprints::next_in_any_scope(workspace));
            return Ok((None, None, waiting.unwrap_or_else(Next::without_run)));
        }
        Err(error) if error.code == ErrorCode::StateDamaged => {
            return Ok((None, None, way_out(Action::Repair, &error, "repair")));
        }
        Err(error) => return Err(error),
    };
    let observed = look_at(workspace, &mut current)?;
    let next = match (&current.pause, &current.damage, &observed) {
        (Some(pause), ..) => {
            let paused = RunError::Paused { id: current.id.clone(), pause: pause.clone() };
            way_out(Action::Switch, &paused.into(), &format!("switch {}", current.id))
        }
        (None, Some(damage), _) => way_out(Action::Repair, damage, "repair"),
        (None, None, observed) => observed.as_ref().map_or_else(Next::without_run, |it| next_for(workspace, it)),
    };
    Ok((Some(current), observed, next))
}

pub fn next(workspace: &Workspace, _: EmptyRequest) -> Result<Next> {
    let (current, _, mut next) = outlook(workspace)?;
    if current.is_some_and(|current| current.is_active()) && guarding::is_unguarded(workspace) {
        next.instruction.insert_str(0, guarding::UNGUARDED);
    }
    Ok(next)
}

pub fn status(workspace: &Workspace, _: EmptyRequest) -> Result<Status> {
    let (current, observed, next) = outlook(workspace)?;
    let project = project_summary::project_status(workspace)?;
    let mut status = Status {
        run: observed.map(|observed| observed.status().summary()),
        paused: current.and_then(|current| current.pause).map(|pause| pause.to_string()),
        next,
        waiting_on_you: Vec::new(),
        in_flight: Vec::new(),
        done: Vec::new(),
        abandoned: Vec::new(),
        scopes: project.scopes,
        backlog_open: project.backlog_open,
        problems: project.problems,
    };
    for id in workspace.run_ids()? {
        let (run, problem) = match workspace.load(&id) {
            Ok(stored) => stored.map(|stored| (stored.run, stored.damage)).unwrap_or_default(),
            Err(error) => (None, Some(error)),
        };
        status.problems.extend(problem.map(|problem| format!("{}; {}", problem.message, problem.help)));
        let as_logged = || run.map(|run| Observed { facts: Facts::last_known(&run), run }.status().summary());
        let Some(summary) = status.run.clone().filter(|current| current.id == id).or_else(as_logged) else {
            continue;
        };
        match (summary.stage, summary.awaiting) {
            (Stage::Done, _) => status.done.push(summary),
            (Stage::Abandoned, _) => status.abandoned.push(summary),
            (_, Some(_)) => status.waiting_on_you.push(summary),
            (_, None) => status.in_flight.push(summary),
        }
    }
    Ok(status)
}
