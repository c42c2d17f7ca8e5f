//! Starting a sprint as a run, and changing its tasks.

use planrail_base::config::Mode;
use planrail_base::diagnostic::Severity;
use planrail_base::error::{self, Result};
use planrail_base::{paths, redact};
use planrail_plan::Check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::scopes::{self, ScopeChange};
use crate::document::{Document, ProjectError, slug};
use crate::run::{self, Action, Command, Draft, Ending, Event, Facts, Gate, Next, Opening, Refusal, Run, StartRequest};
use crate::sprints::events::{CARRIED_OVER, SprintEvent, SprintLink};
use crate::sprints::plan_file;
use crate::sprints::scope::{Scope, Sprint, SprintTask, carry_on, check_words, sprint_markdown};
use crate::workspace::{Observed, RunError, Workspace, clean, clean_all, clean_optional, required};

/// Starts the next sprint of the roadmap, or picks up the open one. The track follows from the roadmap, unless given.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StartSprintRequest {
    pub scope: Option<String>,
    pub deliverable: Option<String>,
    pub done: Option<String>,
    pub wrong: Option<String>,
    /// Start although another run is active. Only a person may.
    pub another: bool,
}

/// A task for the open sprint. Once its plan is approved, the task is emergent work and an amendment.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddSprintTaskRequest {
    pub scope: Option<String>,
    pub title: String,
    /// The phase's name or number. A new name makes a new phase. The last phase, if left out.
    pub phase: Option<String>,
    /// The paths and globs that it writes.
    #[serde(default)]
    pub files: Vec<String>,
    /// Commands that must exit 0, or checks as a goal file words them.
    #[serde(default)]
    pub checks: Vec<String>,
    /// A check in words, which needs evidence.
    pub verify: Option<String>,
    /// The tasks that must finish first.
    #[serde(default)]
    pub after: Vec<String>,
    /// Why emergent work is needed.
    pub reason: Option<String>,
}

/// Tasks that the next sprint takes up.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CarryTasksRequest {
    pub scope: Option<String>,
    pub tasks: Vec<String>,
    pub reason: String,
}

fn not_ready(why: String, command: &str) -> error::Error {
    ProjectError::SprintNotReady { why, help: format!("run `{command}`") }.into()
}

fn is_for(run: &Run, scope: &Scope, number: u32) -> bool {
    run.sprint.as_ref().is_some_and(|link| link.scope == scope.name && link.number == number)
}

/// The sprint that the current run is working on.
pub(crate) fn current_sprint(workspace: &Workspace) -> Option<SprintLink> {
    workspace.current_recorded_run().ok()?.filter(|run| !run.is_over())?.sprint
}

/// The open sprint's run in this checkout, unless that was abandoned.
fn sprint_run(workspace: &Workspace, scope: &Scope) -> Option<Run> {
    let sprint = scope.open_sprint()?;
    let is_live = |run: &Run| is_for(run, scope, sprint.number) && !matches!(run.ending, Some(Ending::Abandoned(_)));
    let current = workspace.current_recorded_run().ok().flatten().filter(is_live);
    current.or_else(|| workspace.recorded_run(&sprint.run()?).filter(is_live))
}

/// Catches the open sprint's file up with its run, in memory. That also mends a crash between the two writes.
pub(crate) fn follow_run(workspace: &Workspace, scope: &mut Scope) -> Result<()> {
    if let Some(run) = sprint_run(workspace, scope) {
        scope.open_sprint_mut()?.follow(&run)?;
    }
    Ok(())
}

/// Saves the scope's files first: the sprint's is the run's plan.
pub(super) fn next_in_scope(workspace: &Workspace, scope: &Scope) -> Result<Next> {
    let Some((sprint, run)) = scope.open_sprint().zip(sprint_run(workspace, scope)) else {
        return Ok(scope.next_without_run());
    };
    if workspace.current_recorded_run()?.is_none_or(|current| current.id() != run.id()) {
        let reason = format!("the run of sprint {} is not the current one", sprint.number);
        return Ok(Next::without_instruction(Action::Switch, reason, &format!("switch {}", run.id())).for_person());
    }
    let observed = workspace.observe(&run).unwrap_or_else(|_| Observed::new(&run, Facts::last_known(&run)));
    Ok(run::next_for(workspace, &observed))
}

/// The retro looks back on a build that has passed its gate.
pub(super) fn check_built(workspace: &Workspace, scope: &Scope) -> Result<()> {
    match sprint_run(workspace, scope) {
        Some(run) if run.approvals.contains_key(&Gate::Build) => Ok(()),
        Some(_) => Err(not_ready("the retro comes after a person has approved the build".into(), "planrail next")),
        None => Err(not_ready("the sprint has no run in this checkout".into(), &scope.command("sprint start"))),
    }
}

pub fn start_sprint(workspace: &Workspace, request: StartSprintRequest) -> Result<ScopeChange> {
    let name = scopes::choose_scope(workspace, request.scope.as_deref())?;
    let mut scope = scopes::scope_named(workspace, &name)?;
    follow_run(workspace, &mut scope)?;
    if let Some(run) = sprint_run(workspace, &scope) {
        return scopes::edit_scope(workspace, Some(&name), &mut |scope| {
            let sprint = scope.open_sprint_mut()?;
            sprint.set_run(run.id())?;
            Ok(format!("Sprint {} is already under way, as run {}.", sprint.number, run.id()))
        });
    }
    let is_new = scope.open_sprint().is_none();
    if is_new {
        let sprint = generate_sprint(workspace, &scope)?;
        scope.sprints.push(sprint);
    }
    let StartSprintRequest { deliverable, done, wrong, another, .. } = request;
    let given = [("Deliverable", deliverable), ("Done means", done), ("Wrong means", wrong)];
    let given: Vec<_> =
        given.into_iter().filter_map(|(label, text)| Some((label, clean_optional(text.as_deref())?))).collect();
    scope.open_sprint_mut()?.set_facts(&given)?;
    let sprint = scope.open_sprint_mut()?.clone();
    let (opening, events) = draft_sprint_run(workspace, &scope, &sprint)?;
    let run = stranded_run(workspace, &scope, sprint.number)?
        .map_or_else(|| run::begin(workspace, opening, events, another), Ok)?;
    scopes::edit_scope(workspace, Some(&name), &mut |scope| {
        if scope.sprint(sprint.number).is_none() {
            scope.sprints.push(sprint.clone());
        }
        let own = scope.sprint_mut(sprint.number)?;
        own.set_facts(&given)?;
        own.set_run(run.id())?;
        let verb = if is_new { "Started" } else { "Picked up" };
        let track = run.track.as_ref().map(|track| track.sentence()).unwrap_or_default();
        Ok(format!(
            "{verb} sprint {} as run {}. Its file is {}.\nTrack: {track}",
            sprint.number,
            run.id(),
            sprint.document.name
        ))
    })
}

/// A run of this sprint that the sprint's file does not name, which a crash or a `git checkout` can cause. It becomes
/// current, unless another is active.
fn stranded_run(workspace: &Workspace, scope: &Scope, number: u32) -> Result<Option<Run>> {
    let mut runs = workspace.run_ids()?.into_iter().filter_map(|id| workspace.recorded_run(&id));
    let Some(run) = runs.rfind(|run| !run.is_over() && is_for(run, scope, number)) else { return Ok(None) };
    let pointer = workspace.lock_pointer()?;
    if workspace.current()?.is_none_or(|current| current.pause.is_none() && !current.is_active()) {
        pointer.select(run.id())?;
    }
    Ok(Some(run))
}

fn generate_sprint(workspace: &Workspace, scope: &Scope) -> Result<Sprint> {
    let has_analysis = !scope.findings.is_empty() || !scope.sprints.is_empty();
    let Some(planned) = scope.next_planned().filter(|_| has_analysis) else {
        let next = scope.next_without_run();
        return Err(not_ready(next.reason, &next.command.unwrap_or_else(|| scope.command("scope roadmap TITLE"))));
    };
    let previous = scope.sprints.last();
    if let Some(previous) =
        previous.filter(|it| !it.has_retro() && workspace.config().is_ok_and(|config| config.sprint.require_retro))
    {
        let why = format!("sprint {} was closed without a retro", previous.number);
        return Err(ProjectError::SprintNotReady {
            why,
            help: format!("write one in {}, then run `{}`", previous.document.name, scope.command("sprint start")),
        }
        .into());
    }
    let name = format!("{}/phases/SPRINT-{}-{}.md", scope.folder, planned.number, slug(&planned.title));
    let text = sprint_markdown(&scope.name, planned, previous, &scope.debt_at(planned.number), &workspace.today()?);
    Ok(Sprint::read(planned.number, Document::new(&name, &text))?)
}

/// A sprint that is under way goes on from its marks, and waits at the plan's gate.
pub fn draft_sprint_run(workspace: &Workspace, scope: &Scope, sprint: &Sprint) -> Result<(Opening, Vec<Event>)> {
    let request = StartRequest { request: scope.request(sprint), mode: Some(Mode::Approve), ..StartRequest::default() };
    let mut opening = run::draft_run(workspace, &request)?.opening;
    (opening.id, opening.is_sprint) =
        (format!("{}-{}-sprint-{}", workspace.today()?, slug(&scope.name), sprint.number).into(), true);
    let mut track = scope.track(sprint);
    track.labels.extend(opening.settings.pinned_label.clone());
    track.check(&opening.request)?;
    let link = SprintLink { scope: scope.name.clone(), number: sprint.number, file: sprint.document.name.clone() };
    let mut events = vec![SprintEvent::SprintBegun(link).into(), Event::TrackRecorded(track.clone())];
    if sprint.is_under_way() {
        let note = Some("the sprint was already under way".into());
        events.push(Event::Approved { gate: Gate::Analysis, automatic: true, contract: None, tree: None, note });
        let loaded = plan_file::load_sprint_plan(workspace, sprint, &Default::default())?;
        let (plan, source) = workspace.source_of(&sprint.document.name, &loaded)?;
        let mut draft = Draft { plan, source: Some(source), ..Draft::default() };
        draft.additions.guardrails.required_commands.clone_from(&opening.settings.checks);
        if loaded.report.verdict == planrail_plan::PlanVerdict::Sound {
            events.extend(carry_on(track, draft, &sprint.marks(), &opening.settings));
        }
    }
    Ok((opening, events))
}

pub fn add_sprint_task(workspace: &Workspace, request: AddSprintTaskRequest) -> Result<ScopeChange> {
    redact::refuse_tokens("a check", &request.checks)?;
    let worded = |check: &String| match check.trim() {
        check if check.starts_with('`') || check.is_empty() => check.to_owned(),
        command => check_words(&Check::command(command)),
    };
    if let Some(check) = request.checks.iter().find(|check| check.trim().contains(['\n', '\r'])) {
        let help = "a sprint's file holds a check on one line; join the commands with `&&`, or put them in a script";
        return Err(ProjectError::Unusable { value: check.clone(), what: "a check", help }.into());
    }
    let task = SprintTask {
        title: required(&request.title, "the task", "say what is to be done")?,
        files: clean_all(&request.files).iter().map(|file| workspace.strip_root(file)).collect(),
        after: clean_all(&request.after),
        verification: request.checks.iter().map(worded).chain(clean_optional(request.verify.as_deref())).collect(),
        ..SprintTask::default()
    };
    let phase = request.phase.as_deref().map(clean).unwrap_or_default();
    let mut run = None;
    let change = scopes::edit_scope(workspace, request.scope.as_deref(), &mut |scope| {
        run = sprint_run(workspace, scope).filter(|run| run.latest_contract().is_some());
        let is_emergent = run.as_ref().is_some_and(|run| run.approved.is_some());
        let reason = request.reason.as_deref().unwrap_or_default();
        let reason = is_emergent
            .then(|| required(reason, "the reason for emergent work", "say why with `--reason TEXT`"))
            .transpose()?;
        let ids = add_to_sprint(workspace, scope, &phase, reason.as_deref(), task.clone())?;
        Ok(format!("Added {}.", ids.join(", ")))
    })?;
    let Some(run) = run else { return Ok(change) };
    // Where the sprint's file is the plan, catching up proposes it. A plan kept elsewhere gets the task added.
    let sprint = scopes::scope_named(workspace, &change.scope)?.open_sprint_mut()?.clone();
    let is_plan = run.latest_contract().is_some_and(|contract| contract.own_files().contains(&sprint.document.name));
    let added = sprint.plan().steps.into_iter().rfind(|step| step.title == task.title).filter(|_| !is_plan);
    workspace.execute_on(run.id(), added.map_or(Command::CatchUp, |step| Command::AddStep(Box::new(step))))?;
    scopes::edit_scope(workspace, Some(&change.scope), &mut |_| Ok(change.message.clone()))
}

/// Refuses a task that would make the plan unsound, or too long.
pub(crate) fn add_to_sprint(
    workspace: &Workspace,
    scope: &mut Scope,
    phase: &str,
    emergent: Option<&str>,
    task: SprintTask,
) -> Result<Vec<String>> {
    let config = workspace.config()?;
    let sprint = scope.open_sprint_mut()?;
    if let Some(file) =
        task.files.iter().find(|file| paths::is_absolute(file) || paths::below("..", &paths::normalise(file)).is_some())
    {
        return Err(ProjectError::Unusable {
            value: file.clone(),
            what: "a task's file",
            help: "give it from the repository's root",
        }
        .into());
    }
    let errors = |sprint: &Sprint| -> Vec<String> {
        let findings = match plan_file::load_sprint_plan(workspace, sprint, &(&config).into()) {
            Ok(loaded) => loaded.report.findings.into_iter(),
            Err(error) => return vec![format!("{error}; {}", error.help)],
        };
        findings.filter(|it| it.severity == Severity::Error).map(|it| it.message).collect()
    };
    let earlier = errors(sprint);
    let ids = sprint.add_tasks(phase, emergent, vec![task])?;
    let caused: Vec<String> = errors(sprint).into_iter().filter(|error| !earlier.contains(error)).collect();
    if !caused.is_empty() {
        return Err(Refusal::Unsound(caused).into());
    }
    if emergent.is_none() {
        sprint.check_size(sprint.tasks().filter(|task| !task.is_emergent()).count(), &config.sprint)?;
    }
    Ok(ids)
}

pub fn carry_tasks(workspace: &Workspace, request: CarryTasksRequest) -> Result<ScopeChange> {
    let reason = required(&request.reason, "the reason", "say why with `--reason TEXT`")?;
    let mut scope = scopes::scope_named(workspace, &scopes::choose_scope(workspace, request.scope.as_deref())?)?;
    let sprint = scope.open_sprint_mut()?;
    let steps = request.tasks.iter().map(|id| Ok(sprint.task(id)?.id.as_str().into())).collect::<Result<Vec<_>>>()?;
    if steps.is_empty() {
        return Err(RunError::Empty("the list of tasks").into());
    }
    let no_run = || not_ready("the sprint has no run in this checkout".into(), &scope.command("sprint start"));
    let (run, message) =
        (sprint_run(workspace, &scope).ok_or_else(no_run)?, format!("Carried over {}.", steps.join(", ")));
    workspace.execute_on(run.id(), Command::SkipSteps { steps, reason: format!("{CARRIED_OVER}: {reason}") })?;
    scopes::edit_scope(workspace, Some(&scope.name), &mut |_| Ok(message.clone()))
}
