//! Beginning a run, and choosing among runs.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{EmptyRequest, Observed, Reply, RunError, TrackRequest, storable};
use crate::config::Mode;
use crate::error::Result;
use crate::host::{HostError, HostErrorKind};
use crate::redact;
use crate::run::{
    Command, Event, Facts, Opening, PersonOnly, Refusal, ReviewTarget, Run, Stamp, Standing, Tier, decide, words,
};
use crate::workspace::Workspace;
use crate::workspace::log::Scrutiny;

/// Begins a run. With `deliverable`, `done` and `wrong`, it records the track too.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartRequest {
    /// The person's request, word for word.
    pub request: String,
    #[serde(default)]
    pub tier: Tier,
    /// Config's `mode`, if left out.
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

impl Workspace<'_> {
    pub fn start(&self, request: StartRequest) -> Result<Reply> {
        let run = self.draft_run(&request)?;
        let mut events = self.opening_events(&request, &run)?;
        let StartRequest { deliverable, done, wrong, labels, quotes, another, .. } = request;
        let (labels, quotes) = (Some(labels).filter(|it| !it.is_empty()), Some(quotes).filter(|it| !it.is_empty()));
        let track = TrackRequest { deliverable, done, wrong, labels, quotes, question: None };
        if track != TrackRequest::default() {
            events.extend(decide(&run, Command::RecordTrack(track.over(None)), &Facts::default(), &self.actor)?.events);
        }
        let run = self.begin(run.opening, events, another)?;
        self.forget_waiting_shape();
        let observed = self.observe(&run).unwrap_or_else(|_| Observed::new(&run, Facts::default()));
        let Opening { id, tier, mode, .. } = &run.opening;
        let report = observed.standing().report();
        let track = report.track_text() + &report.deep.text();
        Ok(self.reply(
            &observed,
            format!("Started run {id} (tier {}, mode {}).\n{track}", words::name(tier), words::name(mode)),
        ))
    }

    /// A run that is not stored yet, to decide its first events on. Its id is the one that it would like.
    pub fn draft_run(&self, request: &StartRequest) -> Result<Run> {
        let (config, now) = (self.config()?, self.host.now()?);
        let (text, mode) = (storable(&request.request, "the request")?, request.mode.unwrap_or(config.mode));
        redact::refuse_tokens("a check in config", &config.checks)?;
        let opening = Opening {
            id: format!("{}-{}", now.date(), slug(&text)),
            request: text,
            tier: request.tier,
            mode,
            is_sprint: false,
            target: self.review_target(request, mode)?,
            settings: (&config).into(),
            limits: (&config).into(),
        };
        Ok(Run::open(opening, &Stamp { number: 0, time: now.rfc3339(), actor: self.actor.clone() }))
    }

    /// Stores a new run and makes it the current one.
    pub fn begin(&self, opening: Opening, events: Vec<Event>, another: bool) -> Result<Run> {
        let refuse_if_busy = || match Self::current(&Self { run: None, ..self.clone() })? {
            Some(current) if current.is_active() && !another => Err(RunError::AlreadyActive(current.id).into()),
            Some(current) if current.is_active() => self.require_person(PersonOnly::Pause),
            _ => Ok(()),
        };
        // Once before the lock, which would itself be a change on disk.
        refuse_if_busy()?;
        let pointer = self.lock_pointer()?;
        refuse_if_busy()?;
        let run = self.create_run(opening, events)?;
        pointer.select(run.id())?;
        Ok(run)
    }

    /// Stores a new run under the first id that is free. The caller holds the pointer's lock.
    pub fn create_run(&self, mut opening: Opening, events: Vec<Event>) -> Result<Run> {
        let wanted = opening.id.clone();
        for number in 2.. {
            if self.load(&opening.id)?.is_none() {
                break;
            }
            opening.id = format!("{wanted}-{number}");
        }
        let log = self.log(&opening.id);
        let events: Vec<_> = [Event::Started(Box::new(opening))].into_iter().chain(events).collect();
        log.update(Scrutiny::Snapshot, &self.actor, &mut |_| Ok(events.clone()))
    }

    fn review_target(&self, request: &StartRequest, mode: Mode) -> Result<Option<ReviewTarget>> {
        const HELP: &str = "run `planrail start REQUEST --mode review-only` with `--path PATH` or `--diff REVISION`";
        let target = match (mode == Mode::ReviewOnly, &request.path, &request.diff) {
            (false, None, None) => return Ok(None),
            (false, ..) => {
                return Err(RunError::bad("only a review-only run has a path or a diff to review", HELP).into());
            }
            (true, Some(_), Some(_)) => {
                return Err(RunError::bad("a review is of a path or of a diff, not both", HELP).into());
            }
            (true, Some(path), None) if !self.host.exists(&self.resolve(path))? => {
                return Err(HostError::new(HostErrorKind::NotFound, path, "").into());
            }
            (true, Some(path), None) => ReviewTarget::Path(self.relative(&self.resolve(path))),
            (true, None, revision) => {
                let revision = revision.as_deref().unwrap_or("HEAD");
                self.git_diff(revision)?;
                ReviewTarget::Diff(revision.into())
            }
        };
        Ok(Some(target))
    }

    pub fn require_person(&self, act: PersonOnly) -> Result<()> {
        if self.actor.is_person() { Ok(()) } else { Err(Refusal::NeedsPerson(act).into()) }
    }

    pub fn switch(&self, request: SwitchRequest) -> Result<Reply> {
        self.require_person(PersonOnly::Switch)?;
        let named = Self { run: Some(request.id), ..self.clone() };
        let observed = named.observed()?;
        self.lock_pointer()?.select(observed.run.id())?;
        Ok(self.reply(&observed, format!("Run {} is now the current run.", observed.run.id())))
    }

    /// Works on a damaged run too, so that damage never locks a person out.
    pub fn pause(&self, _: EmptyRequest) -> Result<super::Status> {
        self.require_person(PersonOnly::Pause)?;
        let current = self.current()?.ok_or(RunError::NoRun)?;
        if let Some(run) = current.run.as_ref().filter(|run| run.is_over()) {
            Standing { run, facts: &Facts::default() }.building()?;
        }
        self.lock_pointer()?.pause(&current.id)?;
        self.status(EmptyRequest {})
    }
}
