//! A run in its repository's other worktrees. It is kept in the one where it began, its *home*.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::git::GitFolder;
use planrail_base::ids::{Content, RunId};
use planrail_base::paths::{HostPath, RepoPath};
use planrail_base::{json, text};
use planrail_changes::Tree;
use serde::{Deserialize, Serialize};

use super::local;
use super::open::Workspace;
use crate::run::{Command, PolicyView, Run};

/// Another worktree, whose run this one works for.
#[derive(Debug, Clone)]
pub struct Home {
    pub root: HostPath,
    pub run: RunId,
}

/// The drift that was reported in a worktree other than the run's home. The run's log holds that of the home.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct DriftNote {
    paths: BTreeMap<RepoPath, Content>,
    pub by_agent: BTreeMap<RepoPath, Content>,
}

impl<'h> Workspace<'h> {
    /// Joins the run that holds the caller's task, or that this worktree was made for. Starts no git process.
    pub(crate) fn find_home(mut self) -> Result<Self> {
        let has_own_work = match self.task {
            Some(_) => self.current_view().is_ok_and(|current| current.is_some_and(|it| it.is_active())),
            None => !self.is_linked_worktree()? || self.has_own_runs()?,
        };
        if has_own_work {
            return Ok(self);
        }
        let others = self.other_worktrees()?;
        // A fault in another worktree's records is for that one to report.
        let by_task = others.iter().find_map(|root| Some((root, self.run_with_task(root)?)));
        let by_origin = || {
            let mut homes = others.iter().filter(|_| self.has_own_runs() == Ok(false));
            homes.find_map(|root| Some((root, self.run_it_was_made_for(root).ok()??)))
        };
        if let Some((root, run)) = by_task.or_else(by_origin) {
            self.task = self.task.take().or_else(|| run.task_in(&self.root).cloned());
            self.home = Some(Home { root: root.clone(), run: run.id });
        }
        Ok(self)
    }

    fn run_with_task(&self, home: &HostPath) -> Option<PolicyView> {
        let task = self.task.as_ref()?;
        let run = self.in_worktree(home).current_view().ok()??.run?;
        (!run.is_over && run.delegated.contains_key(task)).then_some(run)
    }

    fn run_it_was_made_for(&self, home: &HostPath) -> Result<Option<PolicyView>> {
        let home = self.in_worktree(home);
        let made = self.plain_tree().made_at()?.map(|made| made.rfc3339());
        for id in home.runs_that_follow_into(&self.root)? {
            let run = home.load_view(&id)?.and_then(|current| current.run);
            // RFC 3339 times in UTC can be compared as text.
            if let Some(run) = run.filter(|run| !run.is_over || made.as_ref().is_some_and(|it| *it < run.updated)) {
                return Ok(Some(run));
            }
        }
        Ok(None)
    }

    /// The other worktrees whose files are held to this run's plan.
    pub(crate) fn worktrees_sharing(&self, run: &PolicyView) -> Result<Vec<HostPath>> {
        let (home, mut sharing) = (self.at_home(), Vec::new());
        for root in self.other_worktrees()? {
            let follows = || home.runs_that_follow_into(&root).is_ok_and(|runs| runs.contains(&run.id));
            let is_free = || self.in_worktree(&root).has_own_runs() == Ok(false);
            if root == home.root || run.task_in(&root).is_some() || (is_free() && follows()) {
                sharing.push(root);
            }
        }
        Ok(sharing)
    }

    /// Whether this worktree holds only a delegated part of the run's work.
    pub fn is_workers_tree(&self, run: &Run) -> bool {
        self.home.is_some() && (self.task.is_some() || run.delegation.claimed().next().is_some())
    }

    /// The folder whose `.planrail/` is in use.
    pub fn home_root(&self) -> &HostPath {
        self.home.as_ref().map_or(&self.root, |home| &home.root)
    }

    pub(crate) fn at_home(&self) -> Self {
        self.in_worktree(self.home_root())
    }

    /// That worktree with its own runs alone.
    pub(crate) fn in_worktree(&self, root: &HostPath) -> Self {
        Self { root: root.clone(), home: None, run: None, ..self.clone() }
    }

    pub(crate) fn plain_tree(&self) -> Tree<'h> {
        Tree::new(self.host, &self.root, Vec::new())
    }

    pub(super) fn is_linked_worktree(&self) -> Result<bool> {
        let Some(git) = GitFolder::find(self.host, &self.root)? else { return Ok(false) };
        Ok(git.is_elsewhere && git.is_linked_worktree(self.host)?)
    }

    pub(super) fn other_worktrees(&self) -> Result<Vec<HostPath>> {
        let Some(git) = GitFolder::find(self.host, &self.root)? else { return Ok(Vec::new()) };
        Ok(git.worktrees(self.host)?.into_iter().filter(|root| *root != self.root).collect())
    }

    /// The run, with the drift that was reported in this worktree.
    pub(super) fn with_drift_here(&self, mut run: Run) -> Run {
        if let Some(DriftNote { paths, by_agent }) = self.drift_here(run.id()) {
            (run.reported_drift, run.agents_drift) = (paths, by_agent);
        }
        run
    }

    /// None in the run's home.
    pub(super) fn drift_here(&self, run: &RunId) -> Option<DriftNote> {
        let note = || local::read(self, &self.drift_note(run)).and_then(|note| serde_json::from_str(&note).ok());
        self.home.is_some().then(|| note().unwrap_or_default())
    }

    pub(crate) fn report_drift(
        &self,
        run: &Run,
        paths: BTreeMap<RepoPath, Content>,
        by_agent: BTreeMap<RepoPath, Content>,
    ) -> Result<()> {
        match self.home {
            Some(_) => local::write(self, &self.drift_note(run.id()), &json::pretty(&DriftNote { paths, by_agent })),
            None => self.execute(Command::ReportDrift { paths, by_agent }).map(drop),
        }
    }

    fn drift_note(&self, run: &RunId) -> String {
        format!("drift/{}", text::sha256(format!("{run} {}", self.root)))
    }
}
