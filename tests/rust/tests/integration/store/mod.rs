//! The project's folder, the log, the lock and the tree.

mod branches;
mod differential;
mod hash_cache;
mod histories;
mod lock;
mod log;
mod project_folder;
mod tree;
