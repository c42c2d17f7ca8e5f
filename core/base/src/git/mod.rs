//! Git's own files, read directly: starting git would cost a hook more than all its other work.

mod folder;
mod ignore;

pub use folder::{GitFiles, GitFolder};
pub use ignore::IgnoreFile;
