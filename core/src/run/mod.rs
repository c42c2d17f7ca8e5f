//! The state machine of one run.

mod actor;

pub use actor::*;
