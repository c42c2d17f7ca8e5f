//! What the guard needs of a run. It is kept beside the log, so that judging a call need not restore the whole run.

use std::collections::BTreeMap;

use planrail_base::config::Mode;
use planrail_base::ids::{Content, RunId, StepId};
use planrail_base::paths::{HostPath, ProjectPath, RepoPath};
use planrail_guard::{BlockSource, Bounds, Guardrails};
use serde::{Deserialize, Serialize};

use super::{Contract, Run, StepStatus};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PolicyView {
    pub id: RunId,
    /// The time of the run's last event.
    pub updated: String,
    pub is_over: bool,
    /// Whether files may be written now.
    pub is_building: bool,
    /// Whether a person is asked before the first write to each file.
    pub each_file: bool,
    /// None until there is a plan.
    pub paths: Option<ContractPaths>,
    pub plan_files: Vec<ProjectPath>,
    /// What a person has opened for the rest of the run.
    pub accepted_paths: Vec<String>,
    /// The drift that the agent itself made.
    pub agents_drift: BTreeMap<RepoPath, Content>,
    /// The learned rules that a person let the run depart from.
    pub lifted_rules: Vec<String>,
    /// The patterns that each task under way owns.
    pub owned_files: BTreeMap<StepId, Vec<String>>,
    /// The tasks that were ever delegated, each with the worktree in which its worker is at it now.
    pub delegated: BTreeMap<StepId, Option<HostPath>>,
}

/// Where a contract lets the work write, and where each block comes from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ContractPaths {
    guardrails: Guardrails,
    near: Vec<String>,
    non_goals: Vec<String>,
    added_blocks: Vec<String>,
    configured_blocks: Vec<String>,
}

impl PolicyView {
    pub fn of(run: &Run) -> Self {
        let contracts = run.approved.iter().chain(&run.proposed);
        let sprint_file = run.sprint.as_ref().map(|sprint| &sprint.file);
        let under_way = run.steps.iter().filter(|(_, progress)| progress.status == StepStatus::Active);
        let worktree_of = |task: &StepId| run.delegation.report_on(task).map(|report| report.worktree.clone());
        Self {
            id: run.id().clone(),
            updated: run.updated.clone(),
            is_over: run.is_over(),
            is_building: run.building_under().is_some(),
            each_file: run.opening.settings.each_file && run.opening.mode != Mode::Auto,
            paths: run.shown_contract().map(|contract| ContractPaths::of(run, contract)),
            plan_files: contracts.flat_map(Contract::own_files).chain(sprint_file).cloned().collect(),
            accepted_paths: run.let_through().cloned().collect(),
            agents_drift: run.agents_drift.clone(),
            lifted_rules: run.deviations.iter().map(|deviation| deviation.rule.clone()).collect(),
            owned_files: under_way.filter_map(|(task, _)| Some((task.clone(), run.worker_files(task).ok()?))).collect(),
            delegated: run.delegation.tasks.keys().map(|task| (task.clone(), worktree_of(task))).collect(),
        }
    }

    /// The task that is being worked on in a worktree.
    pub fn task_in(&self, worktree: &HostPath) -> Option<&StepId> {
        self.delegated.iter().find(|(_, at)| at.as_ref() == Some(worktree)).map(|(task, _)| task)
    }
}

impl ContractPaths {
    fn of(run: &Run, contract: &Contract) -> Self {
        Self {
            guardrails: Guardrails {
                required_commands: Vec::new(),
                constraints: Vec::new(),
                ..contract.guardrails.clone()
            },
            near: contract.near.iter().flat_map(|near| &near.patterns).cloned().collect(),
            non_goals: contract.non_goal_paths().cloned().collect(),
            added_blocks: contract.additions.guardrails.blocked_paths.clone(),
            configured_blocks: run.opening.settings.blocked_paths.clone(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(&self.guardrails).with_near(self.near.iter()).with_non_goals(self.non_goals.iter())
    }

    /// Of two sources of one pattern, the one that is harder to change counts.
    pub fn block_sources(&self) -> BTreeMap<String, BlockSource> {
        let easiest_first = [
            (&self.added_blocks, BlockSource::Added),
            (&self.non_goals, BlockSource::NonGoal),
            (&self.configured_blocks, BlockSource::Config),
        ];
        let sourced = easiest_first.map(|(patterns, source)| patterns.iter().map(move |it| (it.clone(), source)));
        sourced.into_iter().flatten().collect()
    }
}
