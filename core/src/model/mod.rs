//! The three layers of a deep plan: intent, discovery and the decision model.

mod assimilation;
mod choice;
mod contract;
mod coupling;
mod discovery;
mod error;
mod graph;
mod intent;
mod layers;
mod mentions;
mod sources;

pub use assimilation::*;
pub use choice::*;
pub use contract::*;
pub use coupling::Coupling;
pub use discovery::*;
pub use error::LayerError;
pub use intent::*;
pub use layers::*;
pub(crate) use mentions::has_file_extension;
pub use sources::Sources;
