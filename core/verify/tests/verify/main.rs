//! What is read from a plan, and what is found in it.

#![allow(
    clippy::indexing_slicing,
    clippy::panic,
    clippy::string_slice,
    clippy::unwrap_used,
    reason = "a test fails by panicking"
)]

mod cases;
mod checks;
mod commands;
mod properties;
mod scope;
mod snapshots;
mod summary;
mod variants;
