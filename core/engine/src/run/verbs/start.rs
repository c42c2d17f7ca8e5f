//! Beginning a run, and choosing among runs.

use planrail_base::actor::Stamp;
use planrail_base::config::Mode;
use planrail_base::diagnostic::Finding;
use planrail_base::error::{Error, Result};
use planrail_base::host::HostError;
use planrail_base::person_only::PersonOnly;
use planrail_base::{json, redact};
use planrail_guard::HostView;
use planrail_verify::load_plan_text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::status::{self, Status};
use super::track::TrackRequest;
use super::{briefs, follow_up};
use crate::guarding;
use crate::run::command::{Command, Submission};
use crate::run::decide::decide;
use crate::run::event::Event;
use crate::run::facts::Facts;
use crate::run::refusal::Refusal;
use crate::run::settings::Tier;
use crate::run::state::{Opening, ReviewTarget, Run};
use crate::run::status::RunStatus;
use crate::shaping;
use crate::store::VerifyDepth;
use crate::workspace::{EmptyRequest, Observed, Reply, RunError, Workspace, errors_of, storable};

/// Begins a run. With `deliverable`, `done` and `wrong`, it records the track too.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartRequest {
    /// The person's request, word for word.
    pub request: String,
    #[serde(default)]
    pub tier: Tier,
    /// Config's `mode`, if left out. Only a person may choose `auto` where config does not.
    pub mode: Option<Mode>,
    pub deliverable: Option<String>,
    pub done: Option<String>,
    pub wrong: Option<String>,
    #[serde(default)]
    pub labels: Vec<String>,
    /// The words of the request that the track was read from.
    #[serde(default)]
    pub quotes: Vec<String>,
    /// For review-only: the file or folder to review.
    pub path: Option<String>,
    /// For review-only: the revision or range to compare with. `HEAD`, if neither this nor `path` is given.
    pub diff: Option<String>,
    /// Begin it although another run is active. Only a person may.
    #[serde(default)]
    pub another: bool,
    /// An earlier run, whose criteria and requirement decisions this one inherits.
    pub continues: Option<String>,
    /// Why the request's likeness to an earlier run is chance.
    pub unrelated: Option<String>,
    /// A small change to the run that has just finished. It keeps that run's track and plan, and their approval.
    #[serde(default)]
    pub follow_up: bool,
}

impl StartRequest {
    fn track(&self) -> TrackRequest {
        let Self { deliverable, done, wrong, labels, quotes, .. } = self.clone();
        let (labels, quotes) = (Some(labels).filter(|it| !it.is_empty()), Some(quotes).filter(|it| !it.is_empty()));
        TrackRequest { deliverable, done, wrong, labels, quotes, question: None }
    }

    pub(super) fn has_track(&self) -> bool {
        self.track() != TrackRequest::default()
    }
}

/// Names a run.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SwitchRequest {
    pub id: String,
}

const SLUG_WORDS: usize = 6;
const SLUG_CHARACTERS: usize = 40;

fn slug(request: &str) -> String {
    let words = request.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(SLUG_WORDS);
    let slug: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(SLUG_CHARACTERS).collect();
    if slug.is_empty() { "run".into() } else { slug.trim_end_matches('-').into() }
}

pub fn start(workspace: &Workspace, request: StartRequest) -> Result<Reply> {
    let mut reply =
        if request.follow_up { follow_up::start(workspace, request)? } else { start_afresh(workspace, &request)? };
    if workspace.folder != workspace.root {
        reply.message += &format!("Drafts and a plan's paths start at the project's root, {}.\n", workspace.root);
    }
    if guarding::is_unguarded(workspace) {
        reply.message += guarding::UNGUARDED;
    }
    Ok(reply)
}

fn start_afresh(workspace: &Workspace, request: &StartRequest) -> Result<Reply> {
    let workspace =
        &Workspace { home: workspace.home.clone().filter(|_| workspace.task.is_some()), ..workspace.clone() };
    let run = draft_run(workspace, request)?;
    let mut events = shaping::opening_events(workspace, request, &run)?;
    if request.has_track() {
        let command = Command::RecordTrack(request.track().over(None));
        events.extend(decide(&run, command, &Facts::default(), &workspace.actor)?.events);
    }
    let run = begin(workspace, run.opening, events, request.another)?;
    shaping::forget_waiting_shape(workspace);
    let observed = workspace.observe(&run).unwrap_or_else(|_| Observed::new(&run, Facts::default()));
    let Opening { id, tier, mode, .. } = &run.opening;
    let report = observed.status().report();
    let track = report.track_text() + &report.groundwork.text();
    Ok(workspace.reply(
        &observed,
        format!("Started run {id} (tier {}, mode {}).\n{track}", json::wire_name(tier), json::wire_name(mode)),
    ))
}

/// The run that this request and this plan's text would make, with the plan's findings. Nothing is stored.
pub fn preview(workspace: &Workspace, request: &StartRequest, plan: &str) -> Result<(Observed, Vec<Finding>)> {
    let mut run = draft_run(workspace, request)?;
    let loaded = load_plan_text("plan.md", plan, &workspace.load_options(&run, &[])?)?;
    let loaded = loaded.with_scope(workspace.host, &workspace.root)?;
    let errors = errors_of(&loaded);
    if !errors.is_empty() {
        return Err(Error::from(Refusal::Unsound(errors)).with_findings(loaded.report.findings));
    }
    let submission = Submission { plan: loaded.plan, ..Submission::default() };
    for command in [Command::RecordTrack(request.track().over(None)), Command::Plan(Box::new(submission))] {
        run = decide(&run, command, &Facts::default(), &workspace.actor)?.run;
    }
    Ok((Observed { run, facts: Facts::default() }, loaded.report.findings))
}

/// A run that is not stored yet, to decide its first events on. Its id is the one that it would like.
pub fn draft_run(workspace: &Workspace, request: &StartRequest) -> Result<Run> {
    let (mut config, now) = (workspace.config()?, workspace.host.now()?);
    planrail_guard::deepen(&mut config.guard.blocked, &workspace.root, &HostView::new(workspace.host));
    let (text, mode) = (storable(&request.request, "the request")?, request.mode.unwrap_or(config.mode));
    if mode == Mode::Auto && config.mode != Mode::Auto {
        workspace.actor.require_person(PersonOnly::ChooseAuto)?;
    }
    redact::refuse_tokens("a check in config", &config.checks)?;
    let opening = Opening {
        id: format!("{}-{}", now.date(), slug(&text)).into(),
        request: text,
        tier: request.tier,
        mode,
        is_sprint: false,
        target: review_target(workspace, request, mode)?,
        settings: (&config).into(),
        limits: (&config).into(),
    };
    Ok(Run::open(opening, &Stamp { number: 0, time: now.rfc3339(), actor: workspace.actor.clone() }))
}

/// Stores a new run and makes it the current one.
pub fn begin(workspace: &Workspace, opening: Opening, events: Vec<Event>, another: bool) -> Result<Run> {
    // A worktree that was made during another's run may be for work of its own, unless it is a worker's.
    let home = workspace.home.clone().filter(|_| workspace.task.is_some());
    let refuse_if_busy = || -> Result<()> {
        match Workspace::current(&Workspace { run: None, home: home.clone(), ..workspace.clone() })? {
            Some(current) if current.is_active() && !another => Err(RunError::AlreadyActive(current.id).into()),
            Some(current) if current.is_active() => Ok(workspace.actor.require_person(PersonOnly::Pause)?),
            _ => Ok(()),
        }
    };
    // Checked before taking the lock too, so that a refused start writes nothing.
    refuse_if_busy()?;
    let pointer = workspace.lock_pointer()?;
    refuse_if_busy()?;
    let run = create_run(workspace, opening, events)?;
    pointer.select(run.id())?;
    workspace.note_tree_at_start(&run);
    workspace.keep_spare(run.id());
    Ok(run)
}

/// Stores a new run under the first id that is free. The caller holds the pointer's lock.
pub fn create_run(workspace: &Workspace, mut opening: Opening, events: Vec<Event>) -> Result<Run> {
    let wanted = opening.id.clone();
    for number in 2.. {
        if workspace.load(&opening.id)?.is_none() {
            break;
        }
        opening.id = format!("{wanted}-{number}").into();
    }
    let log = workspace.log(&opening.id);
    let events: Vec<_> = [Event::Started(Box::new(opening))].into_iter().chain(events).collect();
    log.update(VerifyDepth::Snapshot, &workspace.actor, &mut |_| Ok(events.clone()))
}

fn review_target(workspace: &Workspace, request: &StartRequest, mode: Mode) -> Result<Option<ReviewTarget>> {
    const HELP: &str = "run `planrail start REQUEST --mode review-only` with `--path PATH` or `--diff REVISION`";
    let target = match (mode == Mode::ReviewOnly, &request.path, &request.diff) {
        (false, None, None) => return Ok(None),
        (false, ..) => {
            return Err(RunError::bad("only a review-only run has a path or a diff to review", HELP).into());
        }
        (true, Some(_), Some(_)) => {
            return Err(RunError::bad("a review is of a path or of a diff, not both", HELP).into());
        }
        (true, Some(path), None) if !workspace.host.exists(&workspace.resolve(path))? => {
            return Err(HostError::not_found(path).into());
        }
        (true, Some(path), None) => ReviewTarget::Path(workspace.relative(&workspace.resolve(path))),
        (true, None, revision) => {
            let revision = revision.as_deref().unwrap_or("HEAD");
            briefs::git_diff(workspace, revision)?;
            ReviewTarget::Diff(revision.into())
        }
    };
    Ok(Some(target))
}

pub fn switch(workspace: &Workspace, request: SwitchRequest) -> Result<Reply> {
    workspace.actor.require_person(PersonOnly::Switch)?;
    let named = Workspace { run: Some(request.id), ..workspace.clone() };
    let observed = status::observed(&named)?;
    workspace.lock_pointer()?.select(observed.run.id())?;
    Ok(workspace.reply(&observed, format!("Run {} is now the current run.", observed.run.id())))
}

/// Works on a damaged run too, so that damage never locks a person out.
pub fn pause(workspace: &Workspace, _: EmptyRequest) -> Result<Status> {
    workspace.actor.require_person(PersonOnly::Pause)?;
    let current = workspace.current()?.ok_or(RunError::NoRun)?;
    if let Some(run) = current.run.as_ref().filter(|run| run.is_over()) {
        RunStatus { run, facts: &Facts::default() }.building()?;
    }
    workspace.lock_pointer()?.pause(&current.id)?;
    status::status(workspace, EmptyRequest {})
}
