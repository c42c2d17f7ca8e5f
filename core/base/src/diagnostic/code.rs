//! The names of verify's and audit's rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::json;

/// The rule behind a finding. Verify's are described in the plan crate's `rules` folder, and audit's in `audit_rules.rs`.
/// Settings and programs use its kebab-case name, so a variant is never renamed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuleCode {
    NoSteps,
    MissingTaskList,
    UncoveredCriterion,
    UnknownCriterion,
    DuplicateId,
    StepServesNothing,
    MissingCheck,
    MissingFiles,
    WritesNonGoal,
    WritesBlockedPath,
    PartialOverlap,
    OutsideRepository,
    UnknownDependency,
    DependencyCycle,
    ParallelConflict,
    MissingOrderNote,
    InactiveGoal,
    NoCriteria,
    IterationsExhausted,
    TokensExhausted,
    TokensUnmeasured,
    LedgerMismatch,
    TooFewIterations,
    MissingProbe,
    OversizedTask,
    InvalidCheck,
    MalformedTable,
    UnclosedFence,
    NeedsClarification,
    MissingScenario,
    ConflictingDeltas,
    NotCreated,
    NoSuchFile,

    // Audit's
    BlockedPath,
    OutsideContract,
    CheckFailed,
    TestsChangedToPass,
    TestsNotCompared,
    OutsidePlan,
    TreeMovedOn,
    SettingsChanged,
}

impl RuleCode {
    pub fn named(name: &str) -> Option<Self> {
        json::read(&name.into()).ok()
    }
}

impl fmt::Display for RuleCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
