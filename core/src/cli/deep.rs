//! Shaping a request, modelling a choice and delegating work.

use super::{Console, Outcome};
use crate::error::Result;
use crate::model::{Choice, ModelMethod, compare};

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Compute a choice among candidates, with no run
    Compare {
        /// The comparison as JSON, or - for standard input
        file: String,
        #[arg(long, value_enum, default_value_t)]
        method: ModelMethod,
    },
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    match verb {
        Verb::Compare { file, method } => {
            Ok(console.answer(&compare(method, &console.read_json(&file)?)?, Choice::to_markdown))
        }
    }
}
