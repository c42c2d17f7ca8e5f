//! Documents and a specification, archived with a run.

mod commands;
mod events;
mod state;
mod verbs;

pub use commands::ArchiveCommand;
pub use events::ArchiveEvent;
pub use state::{Archive, SavedDocument, Specification};
pub use verbs::{SaveRequest, archive, documents_text};
pub(crate) use verbs::{given_text, read_plain_file};
