//! The deep part of a run's state.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::frame::{Requirement, Shape};
use crate::model::Layers;
use crate::plan::Criterion;
use crate::run::{Contract, Run};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Deep {
    /// Of the latest feedback, or else of the request.
    pub shape: Option<Shape>,
    pub feedback: Option<Feedback>,
    pub requirements: Vec<Requirement>,
    pub lineage: Lineage,
    pub layers: Layers,
    /// The contract whose approval went with a reopened layer, until another is approved.
    pub withdrawn: Option<Contract>,
    /// Only tasks that have been delegated, reopened or descend from one that was.
    pub tasks: BTreeMap<String, TaskHistory>,
    pub documents: Vec<SavedDocument>,
    pub specification: Option<Specification>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feedback {
    pub text: String,
    /// The finished tasks that its shape names, until they are reopened.
    pub owed: Vec<String>,
    pub reopened: Vec<String>,
}

/// How a run stands to earlier ones.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Lineage {
    /// The run that this one continues.
    pub continues: Option<String>,
    /// The criteria that came with it.
    pub criteria: Vec<Criterion>,
    /// Why its likeness to an earlier run is chance.
    pub unrelated: Option<String>,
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
    pub reopened_on: Option<String>,
    /// The tasks that it replaced in an amendment.
    pub ancestors: Vec<String>,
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
            deep if deep <= repair.deep_cycles => Escalation::Stronger,
            _ => Escalation::Takeover,
        }
    }
}

/// A document archived with the run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SavedDocument {
    pub name: String,
    /// The SHA-256 of its text, under which the run keeps it.
    pub blob: String,
    pub bytes: usize,
}

/// The specification of larger work.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Specification {
    pub problem: String,
    pub solution: String,
    pub acceptance_criteria: Vec<String>,
    pub user_stories: Vec<String>,
    pub interfaces: Vec<String>,
    pub implementation_decisions: Vec<String>,
    pub testing: Vec<String>,
    pub exclusions: Vec<String>,
}

impl Deep {
    pub fn worker_on(&self, task: &str) -> Option<&String> {
        self.tasks.get(task)?.worker.as_ref()
    }
}
