//! Stop conditions: reasons not to go on, each with the smallest thing that would lift it.

use planrail_base::ids::{CriterionId, StepId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Why the work cannot go on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StopKind {
    NoFeasiblePlan,
    DestructiveAction,
    Credentials,
    ExternalAccess,
    PaidService,
    ScopeExpansion,
    /// A worker cannot go on until its task is made clear.
    ContractQuestion,
    /// A task has used its repair cycles. Only a person clears this.
    RepairCycles,
    #[default]
    Other,
}

impl StopKind {
    pub fn smallest_unblock(self) -> &'static str {
        match self {
            Self::NoFeasiblePlan => "a person relaxes one hard constraint, or ends the run",
            Self::DestructiveAction => "a person approves that one action, or does it",
            Self::Credentials => "a person puts the credential in the environment, never in the run",
            Self::ExternalAccess => "a person grants that access, or supplies what it would fetch",
            Self::PaidService => "a person agrees to the cost",
            Self::ScopeExpansion => "a person approves an amendment, or leaves the extra work for later",
            Self::ContractQuestion => "the coordinator answers it, with `--note ANSWER` or by amending the task",
            Self::RepairCycles => "a person agrees that the coordinator takes the task over, or has it changed",
            Self::Other => "a person settles it",
        }
    }
}

/// An open stop condition. It holds up `done`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Stop {
    pub number: u32,
    pub kind: StopKind,
    pub reason: String,
    /// The smallest thing that would lift it.
    pub unblock: String,
    /// The one step that it stops. Other steps may go on.
    pub step: Option<StepId>,
    /// The criterion that cannot be met.
    pub criterion: Option<CriterionId>,
}
