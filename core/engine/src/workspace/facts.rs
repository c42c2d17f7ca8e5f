//! What a look at the tree, and the plan's file, mean for a run.

use std::collections::BTreeSet;

use planrail_base::diagnostic::Severity;
use planrail_base::error::Result;
use planrail_base::host::optional;
use planrail_base::limits::MAX_BYTES;
use planrail_base::paths::{Glob, Globs, ProjectPath, RepoPath};
use planrail_base::{json, text};
use planrail_changes::{CONFIG_PATH, Change};
use planrail_guard::PathAccess;
use planrail_plan::{Plan, PlanVerdict};
use planrail_verify::{LoadOptions, LoadedPlan};

use super::look::Look;
use super::open::Workspace;
use crate::guarding;
use crate::kept;
use crate::proof::{Ring, WorkFile};
use crate::run::{self, Contract, Drift, Facts, PlanFile, Run, Source, untick};
use crate::run::{Ending, RunStatus};

/// What makes a plan unfit to run.
pub(crate) fn errors_of(loaded: &LoadedPlan) -> Vec<String> {
    let errors = loaded.report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let errors: Vec<_> = errors.map(|finding| finding.message.clone()).collect();
    if errors.is_empty() && loaded.report.verdict != PlanVerdict::Sound {
        vec!["it is not sound".into()]
    } else {
        errors
    }
}

impl Workspace<'_> {
    pub fn facts(&self, run: &Run) -> Result<Facts> {
        let look = self.look(run)?;
        let mut facts = self.unmeasured_facts(run, &look)?;
        self.measure(run, &look, &mut facts)?;
        Ok(facts)
    }

    /// Enough for every decision but the last gate's.
    pub(crate) fn unmeasured_facts(&self, run: &Run, look: &Look) -> Result<Facts> {
        if run.is_over() {
            return Ok(Facts { tree_is_certified: self.tree_is_certified(run), ..Facts::last_known(run) });
        }
        let mut facts = match self.home {
            Some(_) => self.facts_about(&self.with_drift_here(run.clone()), look.changes.clone()),
            None => self.facts_about(run, look.changes.clone()),
        };
        if run.baseline.is_none() {
            facts.changed_since_start = self.changed_since_start(run);
        }
        facts.tree = look.snapshot.as_ref().map(|snapshot| snapshot.fingerprint.clone());
        facts.is_unguarded = guarding::is_unguarded(self);
        if let Some(source) = run.latest_contract().and_then(|contract| contract.source.as_ref()) {
            self.look_at_plan_file(run, source, &mut facts)?;
        }
        Ok(facts)
    }

    /// None if the run has no certificate for a tree, or the tree cannot be looked at.
    fn tree_is_certified(&self, run: &Run) -> Option<bool> {
        let Some(Ending::Done(certificate)) = &run.ending else { return None };
        let certified = certificate.tree.as_ref()?;
        Some(*certified == self.tree(run).snapshot().ok()?.fingerprint)
    }

    /// Adds what only the last gate needs, and costs more to find out. It does nothing until the checks pass.
    pub(crate) fn measure(&self, run: &Run, Look { changes, .. }: &Look, facts: &mut Facts) -> Result<()> {
        let status = RunStatus { run, facts };
        let Some(contract) = run.building_under().filter(|it| status.are_final_checks_met(it)) else { return Ok(()) };
        let sizes = self.tree(run).sizes(changes)?;
        facts.changed.iter_mut().for_each(|file| file.lines = sizes.get(&file.path).copied());
        let changed: BTreeSet<&str> = changes.iter().map(|change| change.path.as_str()).collect();
        let planned: BTreeSet<&String> = contract.guardrails.allowed_paths.iter().collect();
        let removes = |title: &str| {
            ["delete", "remove", "move", "rename"].iter().any(|it| title.to_ascii_lowercase().contains(it))
        };
        for step in contract.plan.steps.iter().filter(|step| !removes(&step.title)) {
            let named = step.files.iter().filter(|file| planned.contains(file) && Glob::new(file).is_literal());
            for path in named.map(RepoPath::from).filter(|path| !changed.contains(path.as_str())) {
                if !self.host.exists(&self.path(&path))? {
                    facts.missing.push((step.id.clone(), path));
                }
            }
        }
        facts.due_debt = crate::sprints::due_debt(self, run);
        facts.is_measured = true;
        Ok(())
    }

    /// The facts about those changes that the plan does not name: the drift, and those in the near ring.
    pub fn facts_about(&self, run: &Run, changes: Vec<Change>) -> Facts {
        let mut facts = Facts { is_workers_tree: self.is_workers_tree(run), ..Facts::default() };
        let Some(bounds) = run.approved.as_ref().map(Contract::bounds) else { return facts };
        let bounds = bounds.with_accepted(run.let_through());
        let proposed_files = run.proposed.iter().flat_map(|proposed| proposed.own_files());
        let let_through =
            Globs::new(run.let_through().map(String::as_str).chain(proposed_files.map(ProjectPath::as_str)));
        let task = self.task.as_ref().filter(|_| facts.is_workers_tree);
        let owned = task.and_then(|task| run.worker_files(task).ok()).map(Globs::new);
        let find_copy = kept::copy_finder(self);
        for Change { path, kind, undo, content, uncommitted_before, is_ignored, .. } in changes {
            let is_accepted =
                run.accepted.get(path.as_str()).is_some_and(|accepted| accepted.as_ref() == Some(&content));
            let is_config = path.as_str() == CONFIG_PATH;
            let access = bounds.access(&path);
            let is_anothers = owned.as_ref().is_some_and(|owned| !owned.matches(&path))
                && access == PathAccess::Allowed
                && !let_through.matches(&path);
            let (ring, blocked_by) = match access {
                _ if is_config && is_accepted => (Ring::Accepted, None),
                _ if is_config => (Ring::Blocked, Some(CONFIG_PATH.into())),
                _ if is_anothers => (Ring::Outside, None),
                PathAccess::Allowed => (Ring::Planned, None),
                PathAccess::Near => (Ring::Near, None),
                _ if is_accepted => (Ring::Accepted, None),
                PathAccess::Unlisted if let_through.matches(&path) => (Ring::Accepted, None),
                PathAccess::Unlisted => (Ring::Outside, None),
                PathAccess::Blocked(pattern) => (Ring::Blocked, Some(pattern.as_str().to_owned())),
            };
            facts.changed.push(WorkFile { path: path.clone(), kind, ring, lines: None, is_ignored });
            facts.near_changes.extend((ring == Ring::Near).then(|| path.clone()));
            if ring > Ring::Outside {
                continue;
            }
            // No agent may write the config, not even to undo a change.
            let by_agent = !is_config && run.agents_drift.get(&path) == Some(&content);
            let undo = if by_agent {
                let copy = uncommitted_before.and_then(|before| find_copy(&path, &before));
                copy.map_or(undo, |copy| copy.restore_command())
            } else {
                "leave that to the person, since the change may be theirs".into()
            };
            facts.drift.push(Drift { path, blocked_by, is_anothers, by_agent, undo, content });
        }
        facts
    }

    fn look_at_plan_file(&self, run: &Run, source: &Source, facts: &mut Facts) -> Result<()> {
        facts.ticked.clone_from(&source.ticked);
        // Another worktree may hold an older copy of the plan.
        if self.home.is_some() {
            return Ok(());
        }
        // Deleting or archiving the plan's files is not an amendment.
        if self.digest_of_files(&source.files)?.is_none_or(|digest| digest == source.bytes_digest) {
            return Ok(());
        }
        let loaded = match run::read_plan(self, run, &self.locate(&source.path), &[]) {
            Ok(loaded) => loaded,
            Err(error) => {
                facts.plan_file = PlanFile::Broken(error.message);
                return Ok(());
            }
        };
        let (plan, now) = self.source_of(&source.path, &loaded)?;
        facts.ticked.clone_from(&now.ticked);
        if now.plan_digest != source.plan_digest {
            let errors = errors_of(&loaded);
            facts.plan_file = if errors.is_empty() {
                PlanFile::Changed(Box::new((plan, now)))
            } else {
                PlanFile::Broken(text::list(errors))
            };
        }
        Ok(())
    }

    pub fn load_options(&self, run: &Run, also_blocked: &[String]) -> Result<LoadOptions> {
        let added = run.latest_contract().map_or(&run.shelved, |contract| &contract.additions.guardrails);
        let blocked = run.opening.settings.blocked_paths.iter().chain(&added.blocked_paths).chain(also_blocked);
        Ok(LoadOptions { blocked: blocked.cloned().collect(), ..LoadOptions::from(&self.config()?) })
    }

    /// The plan without its ticks, and what is needed to notice a change to its files.
    pub fn source_of(&self, path: &ProjectPath, loaded: &LoadedPlan) -> Result<(Plan, Source)> {
        let mut plan = loaded.plan.clone();
        let ticked = untick(&mut plan);
        let files: Vec<_> = loaded.files.iter().map(|file| self.relative(file)).collect();
        let bytes_digest = self.digest_of_files(&files)?.unwrap_or_default();
        // The scope depends on which files exist, and the work itself changes that.
        let plan_digest = text::sha256(json::encode(&Plan { scope: Vec::new(), ..plan.clone() }).to_string());
        Ok((plan, Source { path: path.clone(), files, bytes_digest, plan_digest, ticked }))
    }

    /// None if none of them exists.
    fn digest_of_files(&self, files: &[ProjectPath]) -> Result<Option<String>> {
        let mut digests = Vec::new();
        for file in files {
            digests.extend(optional(self.host.read(&self.locate(file), 0, MAX_BYTES + 1))?.map(text::sha256));
        }
        Ok((!digests.is_empty()).then(|| text::sha256(digests.concat())))
    }
}
