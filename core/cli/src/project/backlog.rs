//! `backlog` and `prune`.

use planrail_base::error::Result;
use planrail_base::text::count;
use planrail_engine::backlog::{
    self, AddBacklogRequest, BacklogItem, BacklogReport, BacklogRequest, BacklogStatus, MarkBacklogRequest,
    PruneRequest,
};
use planrail_engine::run::render::section;

use super::warn;
use crate::Outcome;
use crate::console::Console;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Arguments {
    /// Done and rejected items too
    #[arg(long)]
    all: bool,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Leave something for later
    Add { text: String },
    /// Mark an item done
    Done(Marking),
    /// Turn an item down, with a reason
    Reject(Marking),
    /// Open an item again
    Reopen(Marking),
}

#[derive(clap::Args)]
struct Marking {
    /// As `planrail backlog` shows it
    id: String,
    /// Why
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

pub(super) fn run(Arguments { all, action }: Arguments, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let mark =
        |Marking { id, reason }, status| backlog::mark_backlog(&workspace, MarkBacklogRequest { id, status, reason });
    let item = match action {
        None => {
            let report = backlog::backlog(&workspace, BacklogRequest { all })?;
            warn(console, &report.problems);
            return Ok(console.answer(&report, report_text));
        }
        Some(Action::Add { text }) => backlog::add_to_backlog(&workspace, AddBacklogRequest { text }),
        Some(Action::Done(marking)) => mark(marking, BacklogStatus::Done),
        Some(Action::Reject(marking)) => mark(marking, BacklogStatus::Rejected),
        Some(Action::Reopen(marking)) => mark(marking, BacklogStatus::Open),
    };
    Ok(console.answer(&item?, item_text))
}

fn item_text(item: &BacklogItem) -> String {
    let reason = item.reason.as_ref().map(|reason| format!(" | {reason}")).unwrap_or_default();
    format!("{}: {}{reason}  [{}]", item.status.word(), item.text, item.id)
}

fn report_text(report: &BacklogReport) -> String {
    let groups = report.items.chunk_by(|left, right| left.run == right.run).map(|items| {
        section(items.first().and_then(|item| item.run.as_deref()).unwrap_or("Orphaned"), items.iter().map(item_text))
    });
    format!("{}Backlog: {} open", groups.collect::<String>(), report.open)
}

pub(super) fn prune(dry_run: bool, console: &Console) -> Result<Outcome> {
    Ok(console.answer(&backlog::prune(&console.workspace()?, PruneRequest { dry_run })?, |report| {
        let (removed, rescued) = if dry_run { ("Would remove", "would move") } else { ("Removed", "moved") };
        format!(
            "{}{}{removed} {}, and {rescued} {} to the orphan file.",
            section(removed, report.removed.iter().map(ToString::to_string)),
            section("Kept", report.kept.iter().cloned()),
            count(report.removed.len(), "run", "runs"),
            count(report.rescued, "open item", "open items"),
        )
    }))
}
