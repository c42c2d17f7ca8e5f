//! The rules, one to a file. A rule's file also holds its page, for `planrail explain` and the manual.

mod absent;
mod conflicting_deltas;
mod dependency_cycle;
mod duplicate_id;
mod engine;
mod inactive_goal;
mod invalid_check;
mod iterations_exhausted;
mod ledger_mismatch;
mod malformed_table;
mod missing_check;
mod missing_files;
mod missing_order_note;
mod missing_probe;
mod missing_scenario;
mod missing_task_list;
mod needs_clarification;
mod no_criteria;
mod no_steps;
mod no_such_file;
mod not_created;
mod outside_repository;
mod oversized_task;
mod page;
mod parallel_conflict;
mod partial_overlap;
mod scope;
mod silence;
mod step_serves_nothing;
mod tokens_exhausted;
mod tokens_unmeasured;
mod too_few_iterations;
mod unclosed_fence;
mod uncovered_criterion;
mod unknown_criterion;
mod unknown_dependency;
mod writes_blocked_path;
mod writes_non_goal;

use planrail_base::diagnostic::RuleCode;

pub use engine::{Rule, RuleSettings, verify_plan};
pub(crate) use engine::{is_refusal, run_all};
pub(crate) use scope::leaves_repository;

/// In the manual's order.
pub const RULES: &[Rule] = &[
    no_steps::RULE,
    missing_task_list::RULE,
    uncovered_criterion::RULE,
    unknown_criterion::RULE,
    duplicate_id::RULE,
    step_serves_nothing::RULE,
    missing_check::RULE,
    missing_files::RULE,
    writes_non_goal::RULE,
    writes_blocked_path::RULE,
    partial_overlap::RULE,
    outside_repository::RULE,
    unknown_dependency::RULE,
    dependency_cycle::RULE,
    parallel_conflict::RULE,
    missing_order_note::RULE,
    inactive_goal::RULE,
    no_criteria::RULE,
    iterations_exhausted::RULE,
    tokens_exhausted::RULE,
    tokens_unmeasured::RULE,
    ledger_mismatch::RULE,
    too_few_iterations::RULE,
    missing_probe::RULE,
    oversized_task::RULE,
    invalid_check::RULE,
    malformed_table::RULE,
    unclosed_fence::RULE,
    needs_clarification::RULE,
    missing_scenario::RULE,
    conflicting_deltas::RULE,
    not_created::RULE,
    no_such_file::RULE,
];

/// The rule with a name that someone wrote.
pub fn rule(name: &str) -> Option<&'static Rule> {
    let code = RuleCode::named(name)?;
    RULES.iter().find(|rule| rule.code == code)
}
