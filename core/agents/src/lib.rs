//! The coding agents that planrail knows: their hook protocols, and where they keep their settings.

#![forbid(unsafe_code)]

mod adapters;
pub mod files;
mod names;
mod profile;

pub use adapters::{Acceptance, Adapter, Agent, HookAnswer, HookReply, OffSwitch, Opening, ProposedPlan, text};
pub use names::HookEvent;
pub use profile::Profile;
