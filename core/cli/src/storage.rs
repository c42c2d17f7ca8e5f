//! Setting up `.planrail/`, and looking after what is in it.

use planrail_base::error::Result;
use planrail_engine::init::{self, InitReport};
use planrail_engine::store::{self, RepairReport, RepairRequest, ReplayReport, ReplayRequest};
use planrail_engine::workspace::EmptyRequest;

use crate::Outcome;
use crate::console::Console;

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Write a first config file, with the checks that the project suggests
    Init,
    /// Verify the run's whole log, and rebuild its views
    Replay {
        /// Only compare, and write nothing
        #[arg(long)]
        check: bool,
    },
    /// Save the intact part of a damaged log, and keep the damaged copy
    Repair {
        /// Say what would be saved, and write nothing
        #[arg(long)]
        dry_run: bool,
    },
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    Ok(match verb {
        Verb::Init => console.answer(&init::init(&workspace, EmptyRequest {})?, InitReport::text),
        Verb::Replay { check } => {
            let report = store::replay(&workspace, ReplayRequest { check })?;
            console.answer(&report, ReplayReport::text);
            Outcome::yes_if(report.ok)
        }
        Verb::Repair { dry_run } => {
            console.answer(&store::repair(&workspace, RepairRequest { dry_run })?, RepairReport::text)
        }
    })
}
