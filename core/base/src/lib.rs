//! What every other crate builds on: errors, paths, text, JSON, config and the `Host`.

#![forbid(unsafe_code)]

pub mod actor;
pub mod config;
pub mod diagnostic;
pub mod encoding;
pub mod error;
pub mod file_names;
pub mod git;
pub mod host;
pub mod ids;
pub mod json;
pub mod limits;
pub mod page;
pub mod paths;
pub mod person_only;
pub mod project_folder;
pub mod recipes;
pub mod redact;
pub mod text;
pub mod time;
pub mod tool_call;

/// The version of the engine and of every package built from it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
