//! What shaping keeps in a run.

use planrail_base::ids::{RunId, StepId};
use planrail_plan::Criterion;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shape::{Requirement, Shape};
use crate::run::Run;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ShapingState {
    /// Of the latest feedback, or else of the request.
    pub shape: Option<Shape>,
    pub feedback: Option<Feedback>,
    pub requirements: Vec<Requirement>,
    pub lineage: Lineage,
}

impl ShapingState {
    pub(crate) fn require(&mut self, requirement: Requirement) {
        self.requirements.retain(|earlier| earlier.question != requirement.question);
        self.requirements.push(requirement);
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feedback {
    pub text: String,
    /// The finished tasks that its shape names, until they are reopened.
    pub owed: Vec<StepId>,
    pub reopened: Vec<StepId>,
}

/// How a run stands to earlier ones.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Lineage {
    /// The run that this one continues.
    pub continues: Option<RunId>,
    /// The criteria that came with it.
    pub criteria: Vec<Criterion>,
    /// Why its likeness to an earlier run is chance.
    pub unrelated: Option<String>,
}

impl Run {
    /// The earlier runs that this one builds on.
    pub fn rests_on(&self) -> impl Iterator<Item = &RunId> {
        self.shaping.lineage.continues.iter()
    }
}
