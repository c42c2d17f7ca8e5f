//! Coding agents: answering their hooks, and installing those hooks with the skills that go with them.

mod adapters;
mod doctor;
mod hook;
mod install;
mod local;
mod names;
mod texts;

pub use adapters::HookAnswer;
pub use doctor::*;
pub use hook::*;
pub use install::*;
pub use names::*;
pub use texts::*;
