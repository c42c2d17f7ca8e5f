//! The three layers of a deep plan: intent, discovery and the decision model.

mod choice;
mod graph;

pub use choice::*;
