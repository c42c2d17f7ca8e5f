//! The rules that a run is started under. They are copied from config, so that replay needs nothing but the log.

use planrail_base::config::{Config, RepairSettings, ReviewSeverity};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How deep a run's record must be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    /// A track and a plan.
    #[default]
    Plan,
    /// The intent, discovery and model layers.
    Model,
    /// The layers, then their execution.
    Run,
    /// As `run`, for work that goes on over many turns.
    Loop,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub plan_gate: bool,
    pub review_gate: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_review: bool,
    pub each_file: bool,
    pub auto_fix: bool,
    pub fix_severity: ReviewSeverity,
    /// The project's own checks, which run beside the plan's.
    pub checks: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub harness: Vec<String>,
    pub blocked_paths: Vec<String>,
    pub pinned_label: Option<String>,
    pub max_workers: Option<u32>,
    pub repair: RepairSettings,
}

impl From<&Config> for Settings {
    fn from(config: &Config) -> Self {
        Self {
            plan_gate: config.approvals.plan,
            review_gate: config.approvals.review,
            needs_review: config.review.required,
            each_file: config.approvals.each_file,
            auto_fix: config.auto_fix.enabled,
            fix_severity: config.auto_fix.min_severity,
            checks: config.checks.clone(),
            harness: config.harness.clone(),
            blocked_paths: config.guard.blocked.clone(),
            pinned_label: Some(config.track.default.trim().to_owned()).filter(|label| !label.is_empty()),
            max_workers: config.max_workers,
            repair: config.repair.clone(),
        }
    }
}

/// What a run may spend. Only a person raises a limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Limits {
    /// Plan revisions, unsound ones included. Null for no limit.
    pub iterations: Option<u32>,
    /// Null for no limit.
    pub tokens: Option<u64>,
    /// Rounds of fixing a review's findings before the person is asked.
    pub fix_rounds: u32,
}

impl From<&Config> for Limits {
    fn from(config: &Config) -> Self {
        let fix_rounds = config.auto_fix.max_iterations;
        Self { iterations: config.budget.iterations, tokens: config.budget.tokens, fix_rounds }
    }
}

/// What a run has spent. Counters never go down.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Spent {
    pub iterations: u32,
    /// Null until usage is first reported.
    pub tokens: Option<u64>,
    pub fix_rounds: u32,
}

/// The budgets that end a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Resource {
    Iterations,
    Tokens,
}

impl Limits {
    pub fn is_spent(&self, resource: Resource, spent: &Spent) -> bool {
        match resource {
            Resource::Iterations => self.iterations.is_some_and(|limit| spent.iterations >= limit),
            Resource::Tokens => self.tokens.is_some_and(|limit| spent.tokens.unwrap_or(0) >= limit),
        }
    }
}
