//! Settings: what `.planrail/config.yml` can say, and what holds when it does not.

mod commands;
mod read;
mod usable;
pub mod yaml;

pub use commands::DeclaredCommand;
pub use usable::UsableConfig;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::STATE_FOLDER;

/// The file's name in `.planrail/`.
pub const CONFIG_FILE: &str = "config.yml";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    pub mode: Mode,
    /// Block writes while no run is active.
    pub require_plan: bool,
    /// The project's own checks. They must pass in every run, beside the plan's.
    pub checks: Vec<String>,
    pub check_timeout_seconds: u64,
    /// Globs of further files that decide a check's verdict without being the work.
    pub harness: Vec<String>,
    /// How many delegated tasks may run at once, if there is a limit.
    pub max_workers: Option<u32>,
    pub approvals: ApprovalSettings,
    pub auto_fix: AutoFixSettings,
    pub track: TrackSettings,
    pub budget: BudgetSettings,
    pub review: ReviewSettings,
    pub backlog: BacklogSettings,
    pub state: StateSettings,
    pub git: GitSettings,
    pub verify: VerifySettings,
    pub guard: GuardSettings,
    pub rules: RuleSettings,
    pub sprint: SprintSettings,
    pub repair: RepairSettings,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            mode: Mode::Approve,
            require_plan: false,
            checks: Vec::new(),
            check_timeout_seconds: 600,
            harness: Vec::new(),
            max_workers: None,
            approvals: ApprovalSettings { plan: true, review: true, each_file: false },
            auto_fix: AutoFixSettings { enabled: true, min_severity: ReviewSeverity::High, max_iterations: 3 },
            track: TrackSettings { default: String::new() },
            budget: BudgetSettings { iterations: None, tokens: None },
            review: ReviewSettings { required: false, write_memory: true, memory_max_lines: 100 },
            backlog: BacklogSettings { enabled: true, file: "06-backlog.md".into(), orphan_file: "backlog.md".into() },
            state: StateSettings { dir: STATE_FOLDER.into(), keep_runs: 20, records: true },
            git: GitSettings { auto_commit: false, branch_before_implement: true },
            verify: VerifySettings { severity: BTreeMap::new() },
            guard: GuardSettings::default(),
            rules: RuleSettings { path: format!("{STATE_FOLDER}/rules.md"), auto_load: true, require_approval: true },
            sprint: SprintSettings {
                max_tasks_per_sprint: 10,
                checkpoint_per_phase: true,
                require_retro: true,
                debt_aged_threshold_sprints: 3,
            },
            repair: RepairSettings { flash_cycles: 2, deep_cycles: 1 },
        }
    }
}

/// Where a run stops.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// After the plan.
    PlanOnly,
    /// At each gate that is switched on.
    #[default]
    Approve,
    /// Only where the contract widens or an action is destructive.
    Auto,
    /// There is no plan and no build, only a review.
    ReviewOnly,
}

/// How much a review finding matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReviewSeverity {
    Low,
    Medium,
    High,
    Critical,
}

/// How a project rates one of `verify`'s findings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RuleLevel {
    Error,
    Warning,
    Note,
    Off,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ApprovalSettings {
    pub plan: bool,
    pub review: bool,
    pub each_file: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AutoFixSettings {
    pub enabled: bool,
    pub min_severity: ReviewSeverity,
    pub max_iterations: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrackSettings {
    /// The label of every run's track. Empty, and each run infers its own.
    pub default: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BudgetSettings {
    pub iterations: Option<u32>,
    pub tokens: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReviewSettings {
    /// Whether the finished work needs a review before its last gate.
    pub required: bool,
    pub write_memory: bool,
    pub memory_max_lines: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BacklogSettings {
    pub enabled: bool,
    /// A file name in each run's folder.
    pub file: String,
    /// A file name in `.planrail/`.
    pub orphan_file: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateSettings {
    /// Always `.planrail`, where the settings themselves are found.
    pub dir: String,
    pub keep_runs: u32,
    /// Whether `done` writes the run's record, for `audit`.
    pub records: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GitSettings {
    /// Always false: planrail never commits.
    pub auto_commit: bool,
    pub branch_before_implement: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct VerifySettings {
    /// By the finding's code.
    pub severity: BTreeMap<String, RuleLevel>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GuardSettings {
    /// Blocked in every run, beside the default blocks.
    pub blocked: Vec<String>,
    /// By the words that the command starts with.
    pub commands: BTreeMap<String, DeclaredCommand>,
    /// Ask before a deploy, a database reset and the like.
    pub ask_irreversible: bool,
}

impl Default for GuardSettings {
    fn default() -> Self {
        Self { blocked: Vec::new(), commands: BTreeMap::new(), ask_irreversible: true }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleSettings {
    /// A repository path.
    pub path: String,
    pub auto_load: bool,
    pub require_approval: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SprintSettings {
    pub max_tasks_per_sprint: u32,
    pub checkpoint_per_phase: bool,
    pub require_retro: bool,
    pub debt_aged_threshold_sprints: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RepairSettings {
    pub flash_cycles: u32,
    pub deep_cycles: u32,
}
