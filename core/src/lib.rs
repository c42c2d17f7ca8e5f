//! The planrail engine, as the bindings call it. It performs no I/O: a [`host::Host`] supplies files, git and the clock.
//!
//! Bindings enter through [`operations::call`] and [`cli::run`]. The work is done in the crates beside this one, which
//! docs/architecture.md lists.

#![forbid(unsafe_code)]

pub mod operations;

pub use planrail_base::{VERSION, error, host, json, paths, redact, text, time, tool_call};
pub use {planrail_cli as cli, planrail_engine::workspace, planrail_guard as guard, planrail_plan as plan};
pub use {planrail_engine::proof::RunRecord, planrail_verify::rule_pages};
