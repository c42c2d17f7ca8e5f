//! What deep planning adds to a run: its shape, its layers, its lineage and its delegated tasks.
//! A run that uses none of them is held to nothing here.

mod brief;
mod diagnosis;
mod event;
mod gaps;
mod graph;
mod ownership;
mod refusal;
mod report;
mod state;
mod waves;

pub use diagnosis::*;
pub use event::*;
pub use graph::*;
pub use refusal::DeepRefusal;
pub use report::*;
pub use state::*;
pub use waves::*;
