//! Judging a tool call: what it would write, and whether the guardrails allow that.

mod guardrails;
mod verdict;

pub use guardrails::*;
pub use verdict::*;
