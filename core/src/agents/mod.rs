//! Coding agents: answering their hooks, and installing those hooks with the skills that go with them.

mod adapters;
mod doctor;
mod install;
mod local;
mod names;
mod texts;

pub use doctor::*;
pub use install::*;
pub use names::*;
pub use texts::*;
