//! A project on a host: opening it, loading its runs, and executing commands.

mod attachments;
mod before_approval;
mod current;
mod documents;
mod execute;
mod facts;
pub mod local;
mod look;
mod open;
mod requests;
mod runs;
mod secrets;
mod settings;
mod spares;
mod worktrees;

pub use attachments::{ATTACHMENTS, Attachment};
pub use current::Pause;
pub use documents::in_state;
pub(crate) use documents::{clean, clean_all, clean_optional, exact_words, required};
pub use execute::{Executed, Observed, Reply};
pub(crate) use facts::errors_of;
pub(crate) use look::{Look, TreeRules};
pub use open::{Workspace, WorkspaceOptions};
pub use requests::{EmptyRequest, RunError, storable, storable_if_given};
pub use runs::Current;
pub(crate) use secrets::without_secrets;
pub use worktrees::Home;
