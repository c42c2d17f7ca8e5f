//! Settings, the log, the lock, redaction and the tree.

mod branches;
mod config;
mod differential;
mod faulty;
mod lock;
mod log;
mod redact;
mod tree;
