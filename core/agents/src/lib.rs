//! The coding agents that planrail knows: their hook protocols, and where they keep their settings.

#![forbid(unsafe_code)]

mod adapters;
pub mod files;
mod names;

pub use adapters::{Acceptance, Adapter, HookAnswer, HookReply, Opening, ProposedPlan, text};
pub use names::{Agent, HookEvent};
