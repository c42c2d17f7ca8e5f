//! A project on a host: load, gather facts, decide, append, write views.

pub mod judge;
pub mod log;
mod open;
mod settings;
pub mod tree;

pub use open::*;
