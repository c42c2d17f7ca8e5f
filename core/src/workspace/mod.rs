//! A project on a host: load, gather facts, decide, append, write views.

pub mod checkpoint;
pub mod judge;
pub mod log;
mod open;
pub mod runs;
mod settings;
pub mod tree;
pub mod verify;

pub use open::*;
