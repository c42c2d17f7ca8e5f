//! What delegation keeps in a run.

use std::collections::BTreeMap;

use planrail_base::ids::{Fingerprint, StepId};
use planrail_base::paths::{HostPath, RepoPath};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::run::Run;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DelegationState {
    /// Only tasks that have been delegated, reopened or descend from one that was.
    pub tasks: BTreeMap<StepId, TaskHistory>,
}

impl DelegationState {
    pub fn worker_on(&self, task: &str) -> Option<&String> {
        self.tasks.get(task)?.worker.as_ref()
    }

    /// The tasks that a worker holds.
    pub fn claimed(&self) -> impl Iterator<Item = &StepId> {
        self.tasks.iter().filter(|(_, task)| task.worker.is_some()).map(|(id, _)| id)
    }

    pub(crate) fn report_on(&self, task: &str) -> Option<&WorktreeReport> {
        self.tasks.get(task).filter(|task| task.worker.is_some())?.report.as_ref()
    }

    pub(crate) fn task(&mut self, id: &StepId) -> &mut TaskHistory {
        self.tasks.entry(id.clone()).or_default()
    }
}

/// What has happened to a task, beyond its status.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TaskHistory {
    /// Who holds it now.
    pub worker: Option<String>,
    /// When it was last delegated.
    pub delegated: Option<String>,
    pub repair_cycles: u32,
    /// Why it was delegated with no probe, where the plan does not say.
    pub no_probe: Option<String>,
    /// Why a defect in it could be given no probe. That is accepted once.
    pub unprobed_defect: Option<String>,
    /// Each defect, piece of feedback and answer that its next worker should know of.
    pub notes: Vec<String>,
    /// The fingerprint of the tree on which it was found wanting.
    pub reopened_on: Option<Fingerprint>,
    /// The tasks that it replaced in an amendment.
    pub ancestors: Vec<StepId>,
    /// Set if its latest worker has a worktree of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<WorktreeReport>,
}

/// How a task stood in its worker's worktree, when that was last looked at.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct WorktreeReport {
    pub worktree: HostPath,
    pub branch: Option<String>,
    /// Whether the task's checks passed there.
    pub has_passed: bool,
    /// The changed files that the task does not own.
    pub strays: Vec<RepoPath>,
}

/// Who should take a task next. Choosing and launching the worker is the caller's job.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Escalation {
    /// Any worker.
    Routine,
    /// A more capable worker.
    Stronger,
    /// The coordinator itself, once the person agrees.
    Takeover,
}

impl Run {
    pub fn escalation(&self, task: &TaskHistory) -> Escalation {
        let repair = &self.opening.settings.repair;
        match task.repair_cycles.saturating_sub(repair.flash_cycles) {
            0 => Escalation::Routine,
            beyond if beyond <= repair.deep_cycles => Escalation::Stronger,
            _ => Escalation::Takeover,
        }
    }
}
