//! What outlives a run: rules, memory, the backlog, scopes and debt.

pub mod backlog;
pub mod document;
mod error;
pub mod memory;
pub mod rules;
pub mod scope;

pub use document::Document;
pub use error::{ProjectError, required};
