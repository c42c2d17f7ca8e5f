//! What a plan says, whichever format it was written in. Where it says so is kept apart, so that a plan is
//! equal to itself after lines have moved. Runs store these types: a new field needs a default.

use planrail_base::ids::{CriterionId, StepId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The formats that planrail reads.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PlanFormat {
    Goal,
    #[default]
    Json,
    Kiro,
    Speckit,
    Openspec,
    Gsd,
    Superpowers,
    Cursor,
    Bmad,
    Backlog,
    Conductor,
    Execplan,
    Taskmaster,
    Freeform,
}

/// A plan, as read from any format.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Plan {
    pub format: PlanFormat,
    pub title: String,
    pub non_goals: Vec<NonGoal>,
    pub criteria: Vec<Criterion>,
    pub steps: Vec<Step>,
    /// Checks on the whole result, which belong to no one step or criterion.
    pub integration_checks: Vec<Check>,
    /// Why a plan of one large step cannot be divided.
    pub single_chunk: Option<String>,
    /// Whether the steps' files can be trusted as all that the work writes.
    pub files_complete: bool,
    /// The paths that the plan says it writes outside any one step, as it words them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// For a format that does not promise exact files: all that it names, resolved against the repository.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scope: Vec<String>,
    /// Patterns for the records that the plan's own workflow keeps while the work goes on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<String>,
    /// Commands that the plan spells out and planrail will not run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
}

impl PlanFormat {
    /// Whether its steps promise to name every file that they write.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Goal | Self::Json)
    }
}

/// A command in a plan that is not taken as a check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LeftOut {
    /// The command as the plan words it.
    pub text: String,
    pub reason: LeftOutReason,
}

/// Why a command in a plan is not run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LeftOutReason {
    /// A server or a watcher.
    NeverExits,
    Placeholder,
    Destructive,
}

impl LeftOutReason {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::NeverExits => "it never exits",
            Self::Placeholder => "it has a placeholder",
            Self::Destructive => "it is destructive",
        }
    }
}

/// Something that the work must leave alone.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct NonGoal {
    pub text: String,
    pub paths: Vec<String>,
}

/// A condition that the finished work must meet.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Criterion {
    pub id: CriterionId,
    pub text: String,
    pub check: Option<Check>,
}

/// One piece of work. Task and step are one thing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Step {
    /// Unique within a sound plan. A step written without an id is given one.
    pub id: StepId,
    pub title: String,
    /// What the step is for, beyond its title.
    pub goal: Option<String>,
    /// Whether its box is ticked. A tick is only a claim.
    pub done: bool,
    /// Whether its box holds any mark, as when it is queued, under way or done.
    #[serde(skip)]
    pub is_marked: bool,
    /// An optional step does not hold up `done`.
    pub optional: bool,
    /// Whether the plan says that it runs beside its neighbours.
    pub parallel: bool,
    pub parent: Option<StepId>,
    pub phase: Option<String>,
    pub kind: StepKind,
    /// The paths and globs that it writes.
    pub files: Vec<String>,
    /// The ids of the criteria that it serves.
    pub serves: Vec<CriterionId>,
    /// The ids of the steps that must finish first.
    pub after: Vec<StepId>,
    pub checks: Vec<Check>,
    /// Why no command can detect this step's outcome.
    pub no_probe: Option<String>,
    /// Skills to inline in a worker's brief.
    pub skills: Vec<String>,
    /// Files to inline in a worker's brief.
    pub references: Vec<String>,
    /// Whether it reproduces a vendor's code or set-up, and so needs the vendor's documentation as a reference.
    pub vendor: bool,
}

/// What a step produces.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    #[default]
    Code,
    Research,
    Plan,
}

/// How to tell that something holds. Without a command, it needs recorded evidence.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Check {
    /// The check as the plan words it.
    pub text: String,
    /// A command line for the POSIX shell, run at the root.
    pub command: Option<String>,
    pub expect: Expectation,
    pub role: Option<CheckRole>,
}

/// What a check's command must do.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Expectation {
    Exits(i32),
    /// The output holds this text, and the command did not fail.
    Prints(String),
}

impl Default for Expectation {
    fn default() -> Self {
        Self::Exits(0)
    }
}

/// What a step's check is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckRole {
    /// Detects the defect, so it must be seen failing before its passing counts.
    Probe,
    /// Protects what already works.
    Guard,
}

impl Check {
    /// A command that must exit 0.
    pub fn command(command: &str) -> Self {
        Self { text: format!("`{command}`"), command: Some(command.into()), ..Self::default() }
    }
}
