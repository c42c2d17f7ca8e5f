//! Judging a tool call: what it would write, and whether the guardrails allow that.
//!
//! A call is played out in a [`simulation`], which changes nothing and records [`Effect`]s. The judge then holds each effect
//! against a [`Policy`].

#![forbid(unsafe_code)]

mod archive;
mod effect;
mod files;
mod guardrails;
mod ignore;
mod judge;
mod kkt;
mod lint;
mod objection;
mod on_host;
mod patch;
mod places;
mod policy;
mod shell;
mod simulation;
mod tools;
mod verdict;
mod view;

pub use effect::{CallEffects, Effect, EffectKind, Loss};
pub use guardrails::{Bounds, Guardrails, PathAccess};
pub use judge::{Ask, Judgement, effects, judge};
pub use kkt::{GuardrailsError, GuardrailsFile, GuardrailsSource};
pub use lint::{GuardrailsReport, LintCode, check_depths, check_patterns, deepen, lint};
pub use on_host::{Guard, HostView, judge_call};
pub use places::is_by_product;
pub use policy::{BlockSource, Policy, Situation};
pub use tools::is_malformed;
pub use verdict::{Checkpoint, Ruling, Verdict};
pub use view::{Entry, EntryKind, View};

/// Whether a list of names with spaces between them holds this one. Such lists keep the tables short and the module small.
fn is_listed(names: &str, name: &str) -> bool {
    names.contains(name) && names.split_ascii_whitespace().any(|listed| listed == name)
}
