//! Putting a coding agent on the rails.

use super::{Console, Outcome};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Verb {}

pub(super) fn run(verb: Verb, _console: &Console) -> Result<Outcome> {
    match verb {}
}
