//! The project's own files: edits that keep every other byte, and crashes that lose nothing.

mod crashes;
mod files;
