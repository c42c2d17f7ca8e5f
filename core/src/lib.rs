//! The planrail engine. It performs no I/O: a [`host::Host`] supplies files, git and the clock.
//!
//! Bindings enter through [`operations::call`] and [`cli::run`]. A module imports only those declared above it.

#![forbid(unsafe_code)]

pub mod limits;

pub mod error;

pub mod json;
pub mod redact;
pub mod text;
pub mod time;

pub mod diagnostic;
pub mod paths;

pub mod config;

pub mod plan;

pub mod frame;
pub mod model;

pub mod guard;

pub mod run;

pub mod project;

pub mod host;

pub mod workspace;

pub mod agents;

pub mod operations;

pub mod cli;

/// The version of the engine and of every package built from it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
