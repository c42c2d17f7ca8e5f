//! Removing the oldest finished runs, without losing what they left open.

use std::collections::BTreeSet;

use planrail_base::error::Result;
use planrail_base::ids::RunId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::verbs;
use crate::run::Run;
use crate::sprints;
use crate::workspace::Workspace;

/// Where a run goes on its way out, so that no crash leaves half of one among the runs.
const BIN: &str = "local/pruned";

/// Pruning to `state.keep_runs`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PruneRequest {
    /// Only say what would go.
    pub dry_run: bool,
}

/// What pruning did.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct PruneReport {
    pub removed: Vec<RunId>,
    /// How many open items moved to the orphan file.
    pub rescued: usize,
    /// Runs past the limit that stay, each with the reason.
    pub kept: Vec<String>,
}

pub fn prune(workspace: &Workspace, request: PruneRequest) -> Result<PruneReport> {
    let workspace = &Workspace { run: workspace.run.clone(), ..workspace.at_home() };
    let config = workspace.config()?;
    let keep = usize::try_from(config.state.keep_runs).unwrap_or(usize::MAX);
    let (ids, bin) = (workspace.run_ids()?, workspace.state_path(BIN));
    let mut report = PruneReport::default();
    if ids.len() <= keep && !workspace.host.exists(&bin)? {
        return Ok(report);
    }
    let lock = if request.dry_run { None } else { Some(workspace.lock_project()?) };
    let runs: Vec<Run> = ids.iter().filter_map(|id| workspace.recorded_run(id)).collect();
    let mut over: Vec<&Run> = runs.iter().filter(|run| run.is_over()).collect();
    over.sort_by_key(|run| (run.imported.is_none(), &run.updated, run.id()));
    over.truncate(over.len().saturating_sub(keep));
    let needed = needed_runs(workspace, &runs, &over)?;

    let mut orphans = verbs::backlog_file(workspace, &config.backlog, None)?;
    for run in over {
        let backlog = verbs::backlog_file(workspace, &config.backlog, Some(run.id()));
        let is_unclear = !backlog.as_ref().is_ok_and(|file| file.problems.is_empty());
        let hold =
            needed.get(run.id()).copied().or(is_unclear.then_some("its backlog needs mending; see `planrail backlog`"));
        if let Some(reason) = hold {
            report.kept.push(format!("{}: {reason}", run.id()));
            continue;
        }
        let open = backlog.iter().flat_map(|file| file.open());
        report.rescued += orphans.take_over(run.id(), open);
        report.removed.push(run.id().clone());
    }
    if !request.dry_run {
        workspace.save(&orphans.document)?;
        workspace.host.remove_tree(&bin)?;
        for id in &report.removed {
            workspace.host.make_folder(&bin)?;
            workspace.host.rename(&workspace.run_folder(id), &bin.child(id))?;
            workspace.drop_spare(id)?;
        }
        workspace.host.remove_tree(&bin)?;
        drop(lock);
        workspace.lock_pointer()?.forget(&report.removed)?;
    }
    Ok(report)
}

/// Each run that something rests on, with the reason.
fn needed_runs<'r>(
    workspace: &Workspace,
    runs: &'r [Run],
    surplus: &[&Run],
) -> Result<std::collections::BTreeMap<&'r RunId, &'static str>> {
    let (scopes, current) = (sprints::scope_names(workspace)?, workspace.current_recorded_run()?);
    let surplus: BTreeSet<&RunId> = surplus.iter().map(|run| run.id()).collect();
    let mut needed = std::collections::BTreeMap::new();
    for run in runs {
        if run.sprint.as_ref().is_some_and(|link| scopes.contains(&link.scope)) {
            needed.insert(run.id(), "a scope rests on it");
        } else if current.as_ref().is_some_and(|current| current.id() == run.id()) {
            needed.insert(run.id(), "it is the current run");
        }
    }
    let by_id: std::collections::BTreeMap<&RunId, &Run> = runs.iter().map(|run| (run.id(), run)).collect();
    let mut staying: Vec<&Run> =
        runs.iter().filter(|run| !surplus.contains(run.id()) || needed.contains_key(run.id())).collect();
    while let Some(run) = staying.pop() {
        for earlier in run.rests_on() {
            if !needed.contains_key(earlier) {
                needed.insert(earlier, "a later run rests on it");
                staying.extend(by_id.get(earlier));
            }
        }
    }
    Ok(needed)
}
