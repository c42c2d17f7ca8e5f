//! The guard, on files that are held in memory.

#![allow(
    clippy::indexing_slicing,
    clippy::panic,
    clippy::string_slice,
    clippy::unwrap_used,
    reason = "a test fails by panicking"
)]

mod blocks;
mod calls;
mod everyday;
mod failures;
mod generate;
mod irreversible;
mod labelled;
mod outside;
mod platforms;
mod policies;
mod repository;
mod secrets;
mod strain;
mod tasks;

use calls::{approved, assert_labels, bash, call, label, write};
