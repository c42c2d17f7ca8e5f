//! Globs, and what must hold of every plan.

mod checks;
mod commands;
mod globs;
mod properties;
mod scope;
