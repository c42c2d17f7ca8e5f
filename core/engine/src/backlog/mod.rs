//! What runs deliberately did not do, and pruning old runs without losing it.

mod attachment;
mod file;
mod prune;
mod put_off;
mod verbs;

pub use attachment::BacklogAttachment;
pub use file::{BacklogFile, BacklogStatus};
pub use prune::{PruneRequest, prune};
pub use put_off::PutOff;
pub use verbs::{
    AddBacklogRequest, BacklogItem, BacklogReport, BacklogRequest, MarkBacklogRequest, add_to_backlog, backlog,
    backlog_file, mark_backlog,
};
