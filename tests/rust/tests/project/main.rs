//! The project's own files: edits that keep every other byte, and crashes that lose nothing.

mod crashes;
#[allow(dead_code, reason = "shared with the store's tests, which use the rest")]
#[path = "../store/faulty.rs"]
mod faulty;
mod files;
