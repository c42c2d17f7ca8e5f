//! One `Plan` type for every format, with its readers and rules.

#![forbid(unsafe_code)]

mod clashes;
mod commands;
pub mod formats;
mod graph;
mod ledger;
mod read;
mod reading;
mod report;
mod repository;
mod rules;
mod scope;
mod secrets;
mod source;
mod types;

pub use clashes::Clash;
pub use commands::{Joiner, PACKAGE_MANAGERS, Part, ShellLine, WRAPPERS, unquoted};
pub use graph::StepGraph;
pub use ledger::{GoalProgress, record_progress, record_verdict};
pub use read::{PlanError, PlanFile, PlanFiles, PlanFolder, check_from_words, read};
pub use reading::{GoalBudget, GoalStatus, ParsedPlan};
pub use report::{PlanAspect, PlanReport, PlanVerdict};
pub use repository::Repository;
pub use rules::{RULES, Rule, RuleSettings, rule, verify_plan};
pub use scope::Mentions;
pub use types::{
    Check, CheckRole, Criterion, Expectation, LeftOut, LeftOutReason, NonGoal, Plan, PlanFormat, Step, StepKind,
};
