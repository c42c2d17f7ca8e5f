//! One `Plan` type for every format, with its readers and rules.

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

pub use formats::looks_like_goal;
pub use graph::Clash;
pub use ledger::record_verdict;
pub use read::{PlanError, PlanFile, PlanFiles, PlanFolder, check_from_words, read};
pub use reading::{GoalBudget, GoalStatus, Reading};
pub use report::*;
pub use repository::Repository;
pub use rules::{RULES, Rule, RuleSettings, rule, verify_plan};
pub use scope::Mentions;
pub use types::*;
