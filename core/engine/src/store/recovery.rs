//! Checking a run's files against its log, and mending them.

use planrail_base::error::{Error, ErrorCode, Problem, Result};
use planrail_base::ids::RunId;
use planrail_base::paths::ProjectPath;
use planrail_base::person_only::PersonOnly;
use planrail_base::{json, text};
use planrail_guard::Bounds;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::repair::Salvage;
use super::{Projection, SNAPSHOT, SUMMARY, Verified, VerifyDepth};
use crate::run::{Event, Run};
use crate::workspace::{RunError, Workspace};

/// Replays a run's log.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReplayRequest {
    /// Only compare, and write nothing.
    pub check: bool,
}

/// How a run's files compare with its log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ReplayReport {
    pub run: RunId,
    /// Whether the run can be trusted as it stands.
    pub ok: bool,
    /// How many events were recorded.
    pub events: u64,
    /// What is wrong, if it is not ok.
    pub problem: Option<String>,
    /// The way out of that problem.
    pub help: Option<String>,
    /// The views that differed from the log. They decide nothing.
    pub stale: Vec<String>,
    /// Whether the snapshot and the views were written again.
    pub rebuilt: bool,
}

/// Repairs the named run, or every run.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RepairRequest {
    /// Say what would be saved, and write nothing.
    pub dry_run: bool,
}

/// What a repair did, or would do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RepairReport {
    pub dry_run: bool,
    /// The runs that were damaged.
    pub runs: Vec<RepairedRun>,
    /// Whether the file that names the current run was unreadable. The latest unfinished run then becomes current.
    pub current_was_lost: bool,
    /// Whether the current run's baseline was lost. The tree as it is now becomes the baseline.
    pub baseline_was_lost: bool,
}

/// One damaged log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RepairedRun {
    pub run: RunId,
    pub damage: String,
    /// How many events are saved. With none, the run is gone.
    pub kept: u64,
    /// How many came after those.
    pub lost: u64,
    /// The folder that holds the damaged files.
    pub copy: Option<ProjectPath>,
}

pub fn replay(workspace: &Workspace, request: ReplayRequest) -> Result<ReplayReport> {
    let run = workspace.selection()?.ok_or(RunError::NoRun)?.id;
    let log = workspace.log(&run);
    let (trusted_summary, trusted) = (log.summary(), log.load()?);
    let Verified { loaded, stale } = log.verify()?.ok_or(RunError::NoRun)?;
    let mut stale: Vec<String> = stale.into_iter().map(String::from).collect();
    for (name, text) in loaded.state.iter().flat_map(Run::views) {
        if !workspace.host.read_bytes(&workspace.run_folder(&run).child(&name)).is_ok_and(|it| it == text.as_bytes()) {
            stale.push(name);
        }
    }
    // Another writer may have appended between the two readings.
    let trusted = trusted.filter(|trusted| trusted.number == loaded.number);
    let misleading = trusted.and_then(|trusted| {
        if trusted.state != loaded.state {
            return Some(SNAPSHOT);
        }
        let is_wrong = log.summary() == trusted_summary && stale.iter().any(|name| name == SUMMARY);
        (trusted_summary.is_some() && is_wrong).then_some(SUMMARY)
    });
    let lost_baseline = loaded.state.as_ref().and_then(|run| self::lost_baseline(workspace, run));
    let fault = match (loaded.damage.map(|damage| log.damaged(damage)), lost_baseline) {
        (Some(damage), _) => Some((damage.to_string(), damage.help())),
        (None, Some(error)) => Some((error.message, error.help)),
        (None, None) => misleading
            .filter(|_| request.check)
            .map(|name| (format!("{name} says something other than the log does"), "run `planrail replay`".into())),
    };
    let rebuilt = fault.is_none() && !request.check;
    if rebuilt {
        log.rebuild()?;
    }
    let (problem, help) = fault.unzip();
    Ok(ReplayReport { run, ok: problem.is_none(), events: loaded.number, problem, help, stale, rebuilt })
}

/// Only a person may: a dropped event could be a rejection, and a new baseline forgives all drift.
pub fn repair(workspace: &Workspace, RepairRequest { dry_run }: RepairRequest) -> Result<RepairReport> {
    let ids = match &workspace.run {
        Some(id) => vec![workspace.known_run(id)?],
        None => workspace.run_ids()?,
    };
    let selection = workspace.selection();
    let current_was_lost = selection.as_ref().is_err_and(|error| error.code == ErrorCode::StateDamaged);
    let current = if current_was_lost { None } else { selection?.map(|selection| selection.id) };

    let mut runs = Vec::new();
    for run in ids {
        let (log, is_current) = (workspace.log(&run), current.as_ref() == Some(&run));
        let forecast = match log.repair(true) {
            // A run from a newer version must not stand in the way of mending this one.
            Err(_) if !is_current => continue,
            forecast => forecast?,
        };
        let is_damaged = forecast.damage.is_some();
        if is_damaged && !dry_run {
            workspace.actor.require_person(PersonOnly::Repair)?;
        }
        let salvage = if dry_run || !(is_damaged || is_current) { forecast } else { log.repair(false)? };
        if let Salvage { damage: Some(damage), kept, lost, copy } = salvage {
            let copy = copy.map(|copy| workspace.relative(&copy));
            runs.push(RepairedRun { run, damage: damage.to_string(), kept, lost, copy });
        }
    }
    if current_was_lost && !dry_run {
        workspace.actor.require_person(PersonOnly::Repair)?;
        select_latest_run(workspace)?;
    }
    let run = current.map(|id| workspace.load(&id)).transpose()?.flatten().and_then(|current| current.run);
    let without_baseline = run.filter(|run| lost_baseline(workspace, run).is_some());
    if let Some(run) = without_baseline.as_ref().filter(|_| !dry_run) {
        workspace.actor.require_person(PersonOnly::Repair)?;
        replace_baseline(workspace, run)?;
    }
    Ok(RepairReport { dry_run, runs, current_was_lost, baseline_was_lost: without_baseline.is_some() })
}

/// Why an unfinished run's baseline cannot be read.
pub(crate) fn lost_baseline(workspace: &Workspace, run: &Run) -> Option<Error> {
    workspace.log(run.id()).blob(run.baseline.as_ref().filter(|_| !run.is_over())?).err()
}

fn replace_baseline(workspace: &Workspace, run: &Run) -> Result<()> {
    let guardrails = run.approved.as_ref().map(|contract| contract.guardrails.clone()).unwrap_or_default();
    let (log, baseline) = (workspace.log(run.id()), workspace.tree(run).baseline(&Bounds::new(&guardrails))?);
    let blob = log.put_blob(json::encode(&baseline).to_string().as_bytes())?;
    let event = Event::BaselineTaken { blob };
    log.update(VerifyDepth::WholeChain, &workspace.actor, &mut |_| Ok(vec![event.clone()])).map(drop)
}

fn select_latest_run(workspace: &Workspace) -> Result<()> {
    let runs = workspace.run_ids()?.into_iter().filter_map(|id| workspace.load(&id).ok()??.run);
    let pointer = workspace.lock_pointer()?;
    match runs.filter(|run| !run.is_over()).max_by_key(|run| run.updated.clone()) {
        Some(run) => pointer.select(run.id()),
        None => pointer.forget(&[]),
    }
}

fn events(number: u64) -> String {
    text::count(usize::try_from(number).unwrap_or(usize::MAX), "event", "events")
}

impl ReplayReport {
    pub fn text(&self) -> String {
        if let Some((problem, help)) = self.problem.as_ref().zip(self.help.as_ref()) {
            return format!("{problem}\nhelp: {help}");
        }
        let views = match (self.stale.is_empty(), self.rebuilt) {
            (true, _) => "Its snapshot and views match it.".into(),
            (false, true) => format!("Rebuilt {}.", text::list(&self.stale)),
            (false, false) => format!("`planrail replay` would rebuild {}.", text::list(&self.stale)),
        };
        format!("The log of run {} is intact, with {}. {views}", self.run, events(self.events))
    }
}

impl RepairReport {
    pub fn text(&self) -> String {
        let (saves, drops) = if self.dry_run { ("would save", "drop") } else { ("saved", "dropped") };
        let mut lines = Vec::new();
        for RepairedRun { run, damage, kept, lost, copy } in &self.runs {
            lines.push(format!("Run {run}: {damage}."));
            lines.push(format!("  The repair {saves} {} and {drops} the {lost} after that.", events(*kept)));
            lines.extend(
                (*kept == 0).then(|| "  With no event left the run is gone, and must be started again.".into()),
            );
            lines.extend(copy.iter().map(|copy| format!("  The damaged files are kept in {copy}.")));
        }
        if self.current_was_lost {
            lines.push(
                "The note of which run is current was unreadable; the latest unfinished run takes its place.".into(),
            );
        }
        if self.baseline_was_lost {
            lines.push(
                "The baseline was lost; the tree as it is now takes its place, so check `git diff` yourself.".into(),
            );
        }
        lines.push(match (lines.is_empty(), self.dry_run) {
            (true, _) => "Nothing is damaged.".into(),
            (false, true) => "Nothing was changed. `planrail repair` does it.".into(),
            (false, false) => "Your files were not touched. `planrail next` says where to go on.".into(),
        });
        lines.join("\n")
    }
}
