//! Setting up `.planrail/`, and looking after what is in it.

use super::{Console, Outcome};
use crate::error::Result;
use crate::workspace::init::InitReport;
use crate::workspace::recovery::{RepairReport, RepairRequest, ReplayReport, ReplayRequest};
use crate::workspace::runs::EmptyRequest;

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
        Verb::Init => console.answer(&workspace.init(EmptyRequest {})?, InitReport::text),
        Verb::Replay { check } => {
            let report = workspace.replay(ReplayRequest { check })?;
            console.answer(&report, ReplayReport::text);
            Outcome::yes_if(report.ok)
        }
        Verb::Repair { dry_run } => console.answer(&workspace.repair(RepairRequest { dry_run })?, RepairReport::text),
    })
}
