//! Copies of files that git does not hold, made before an agent's call can destroy them.

mod around_script;
mod authors;
mod before_call;
mod shelf;
mod store;

pub(crate) use around_script::{ShelfAttachment, keep_what_a_script_took, shelve_before_script};
pub(crate) use authors::{Author, note_author};
pub(crate) use before_call::{keep_what_a_call_would_lose, regenerate};
pub use store::kept_text;
pub(crate) use store::{copy_finder, keep_versions};
