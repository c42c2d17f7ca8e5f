//! A project on a host: load, gather facts, decide, append, write views.

pub mod calls;
pub mod checkpoint;
pub mod deep;
pub mod guardrails;
pub mod import;
pub mod init;
pub mod judge;
pub mod kept;
pub mod log;
mod open;
pub mod project;
pub mod recovery;
pub mod runs;
mod settings;
pub mod tree;
pub mod verify;
pub mod views;

pub use open::*;
