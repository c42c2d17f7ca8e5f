//! The three layers that can precede a plan: intent, discovery and the decision model.

mod assimilation;
mod commands;
mod coupling;
mod discovery;
mod error;
mod events;
mod intent;
mod mentions;
mod model;
mod next;
mod refusal;
mod sources;
mod state;
mod verbs;

pub use assimilation::Assimilation;
pub use commands::LayerCommand;
pub use discovery::{Discovery, DiscoveryMethod};
pub use events::LayerEvent;
pub use intent::{Intent, IntentMethod};
pub use model::DecisionModel;
pub use refusal::LayerRefusal;
pub use state::{Layer, LayerRecord, Layers};
pub use verbs::{AssimilateRequest, LayerReply, assimilate, discovery, intent, model};
