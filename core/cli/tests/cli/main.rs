//! Transcripts of the command line, run in this process on files in memory.

#![allow(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used, reason = "a test fails by panicking")]

mod refusals;
mod session;
mod short_path;
