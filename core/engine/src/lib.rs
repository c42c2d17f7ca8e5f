//! Runs, and the features around them. Each folder is one feature; `workspace` opens a project and executes commands.

#![forbid(unsafe_code)]

pub mod archive;
pub mod backlog;
pub mod delegation;
pub mod document;
pub mod guarding;
pub mod init;
pub mod kept;
pub mod layers;
pub mod lessons;
pub mod proof;
pub mod run;
pub mod shaping;
pub mod sprints;
pub mod store;
pub mod workspace;
