//! Judging a tool call: what it would write, and whether the guardrails allow that.
//!
//! A call is played out in a [`scene`], which changes nothing and records [`Effect`]s. The judge then holds each effect
//! against a [`Policy`].

mod archive;
mod effect;
mod files;
mod guardrails;
mod ignore;
mod judge;
mod kkt;
mod lint;
mod patch;
mod policy;
mod scene;
mod shell;
mod tools;
mod verdict;
mod view;
mod wildcard;

pub use effect::*;
pub use guardrails::*;
pub use judge::*;
pub use kkt::*;
pub use lint::*;
pub use policy::*;
pub use tools::is_malformed;
pub use verdict::*;
pub use view::*;

/// Whether a list of names with spaces between them holds this one. Such lists keep the tables short and the module small.
fn is_listed(names: &str, name: &str) -> bool {
    names.contains(name) && names.split_ascii_whitespace().any(|listed| listed == name)
}
