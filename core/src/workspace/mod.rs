//! A project on a host: load, gather facts, decide, append, write views.

mod open;

pub use open::*;
