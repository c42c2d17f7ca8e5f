//! Runs on disk: their logs, and the views kept beside them.

use std::collections::BTreeSet;

use planrail_base::actor::Stamp;
use planrail_base::error::{Error, Result};
use planrail_base::host::FileKind;
use planrail_base::ids::RunId;
use planrail_base::paths::{HostPath, STATE_FOLDER};
use planrail_base::{json, text};
use planrail_guard::GuardrailsSource;

use super::current::Pause;
use super::open::Workspace;
use super::requests::RunError;
use super::spares::runs_of;
use crate::run::{Event, Facts, PolicyView, Run, RunStatus};
use crate::store::{Log, Projection};

impl Projection for Run {
    type Event = Event;
    type Summary = PolicyView;

    fn evolve(state: Option<Self>, event: &Event, stamp: &Stamp) -> Option<Self> {
        Self::evolve(state, event, stamp)
    }

    fn summary(&self) -> PolicyView {
        PolicyView::of(self)
    }

    fn views(&self) -> Vec<(String, String)> {
        let report = RunStatus { run: self, facts: &Facts::last_known(self) }.report();
        let guardrails = self.guardrails_view().map(|view| ("guardrails.json".into(), json::pretty(&view)));
        let certificate =
            report.certificate.as_ref().map(|it| ("certificate.md".into(), page("Certificate", &it.text())));
        [("run.md".into(), page(self.id(), &report.text()))]
            .into_iter()
            .chain(guardrails)
            .chain(certificate)
            .chain(self.groundwork_views())
            .collect()
    }
}

/// Indented, so that Markdown shows every line as it is.
fn page(title: &str, body: &str) -> String {
    let body: String = text::printable(body).lines().map(|line| format!("    {line}\n")).collect();
    format!("# {title}\n\nA view of the run's log. Editing it changes nothing.\n\n{body}")
}

impl Run {
    /// The guardrails as kkt's file.
    pub fn guardrails_view(&self) -> Option<serde_json::Value> {
        let contract = self.shown_contract()?;
        let criteria: Vec<_> = contract.plan.criteria.iter().map(|criterion| criterion.text.clone()).collect();
        Some(contract.guardrails.to_kkt(GuardrailsSource {
            tier: &json::wire_name(&self.opening.tier),
            workspace: &format!("{STATE_FOLDER}/runs/{}", self.id()),
            request: &self.opening.request,
            criteria: &criteria,
        }))
    }
}

/// The selected run, as far as it can be read: the whole of it, or its [`PolicyView`].
pub struct Current<R = Run> {
    pub id: RunId,
    /// None only if it is damaged beyond its first event.
    pub run: Option<R>,
    /// Never set for a run that is over.
    pub pause: Option<Pause>,
    /// Why nothing can be written to it.
    pub damage: Option<Error>,
}

impl Current {
    pub fn is_active(&self) -> bool {
        self.pause.is_none() && self.run.as_ref().is_none_or(|run| !run.is_over())
    }
}

impl Current<PolicyView> {
    pub fn is_active(&self) -> bool {
        self.pause.is_none() && self.run.as_ref().is_none_or(|run| !run.is_over)
    }
}

impl<'h> Workspace<'h> {
    /// In whichever worktree holds the run, or else its spare copy. A new run goes in this worktree.
    pub fn run_folder(&self, id: &RunId) -> HostPath {
        let own = runs_of(&self.root).child(id);
        if self.host.exists(&own) != Ok(false) {
            return own;
        }
        let spare = || Some(self.spares_folder()?.child(id)).filter(|spare| self.host.exists(spare) == Ok(true));
        self.folder_elsewhere(id).or_else(spare).unwrap_or(own)
    }

    pub fn log(&self, id: &RunId) -> Log<'h, Run> {
        Log::new(self.host, self.run_folder(id))
    }

    /// This worktree's runs and those of worktrees that are gone, in the order of their dates.
    pub fn run_ids(&self) -> Result<Vec<RunId>> {
        let ids_in = |folder: &HostPath| -> Result<Vec<RunId>> {
            let runs = self.host.entries(folder)?.into_iter();
            Ok(runs
                .filter(|it| it.kind == FileKind::Folder && !it.name.starts_with('.'))
                .map(|it| it.name.into())
                .collect())
        };
        let spares = self.spares_folder().and_then(|folder| ids_in(&folder).ok()).unwrap_or_default();
        let mut ids: BTreeSet<RunId> = spares.into_iter().filter(|id| self.folder_elsewhere(id).is_none()).collect();
        ids.extend(ids_in(&runs_of(&self.root))?);
        ids.extend(self.home.as_ref().map(|home| home.run.clone()));
        Ok(ids.into_iter().collect())
    }

    /// None if nothing was ever recorded under that id, or its folder has been removed.
    pub fn load(&self, id: &RunId) -> Result<Option<Current>> {
        let log = self.log(id);
        Ok(log.load()?.map(|loaded| Current {
            id: id.clone(),
            run: loaded.state,
            pause: None,
            damage: loaded.damage.map(|damage| log.damaged(damage).into()),
        }))
    }

    /// Takes no lock and writes nothing.
    pub fn current(&self) -> Result<Option<Current>> {
        let Some(selection) = self.selection()? else { return Ok(None) };
        Ok(self.load(&selection.id)?.map(|current| {
            let is_over = current.run.as_ref().is_some_and(Run::is_over);
            let run = current.run.map(|run| self.with_drift_here(run));
            Current { pause: selection.pause.filter(|_| !is_over), run, ..current }
        }))
    }

    /// As [`Self::load`], but from the run's sealed view while that is up to date.
    pub(crate) fn load_view(&self, id: &RunId) -> Result<Option<Current<PolicyView>>> {
        if let Some(view) = self.log(id).summary() {
            return Ok(Some(Current { id: id.clone(), run: Some(view), pause: None, damage: None }));
        }
        let view_of = |Current { id, run, pause, damage }: Current| {
            let run = run.as_ref().map(PolicyView::of);
            Current { id, run, pause, damage }
        };
        Ok(self.load(id)?.map(view_of))
    }

    /// As [`Self::current`], for the guard.
    pub(crate) fn current_view(&self) -> Result<Option<Current<PolicyView>>> {
        let Some(selection) = self.selection()? else { return Ok(None) };
        let Some(mut current) = self.load_view(&selection.id)? else { return Ok(None) };
        current.pause = selection.pause.filter(|_| current.run.as_ref().is_none_or(|run| !run.is_over));
        if let (Some(run), Some(drift)) = (&mut current.run, self.drift_here(&selection.id)) {
            run.agents_drift = drift.by_agent;
        }
        Ok(Some(current))
    }

    /// The current run as it was recorded, or why there is none to work on.
    pub fn active_run(&self) -> Result<Run> {
        let Current { id, run, pause, damage } = self.current()?.ok_or(RunError::NoRun)?;
        match (damage, pause) {
            (Some(damage), _) => Err(damage),
            (None, Some(pause)) => Err(RunError::Paused { id, pause }.into()),
            (None, None) => Ok(run.ok_or(RunError::NoRun)?),
        }
    }
}

impl Workspace<'_> {
    /// None if it is missing or cannot be read.
    pub fn recorded_run(&self, id: &str) -> Option<Run> {
        self.load(&self.known_run(id).ok()?).ok()??.run
    }

    pub(crate) fn current_recorded_run(&self) -> Result<Option<Run>> {
        Ok(self.current()?.filter(|current| current.pause.is_none()).and_then(|current| current.run))
    }
}
