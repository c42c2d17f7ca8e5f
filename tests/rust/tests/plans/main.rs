//! Globs, and what must hold of every plan.

mod checks;
mod globs;
mod properties;
