//! Handing tasks to workers.

use planrail_base::error::Result;
use planrail_base::ids::StepId;
use planrail_engine::delegation::{
    self, AskRequest, DelegateRequest, Diagnosis, InvalidateRequest, ReleaseRequest, TaskGraph,
};
use planrail_engine::workspace::EmptyRequest;

use crate::Outcome;
use crate::console::Console;
use crate::input::Text;
use crate::runs::print_reply;

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Show the ready tasks, the parallel waves and who owns what
    Graph,
    /// Claim a task for a worker, and print its brief
    Delegate {
        /// The first that is ready, by default
        #[arg(value_name = "TASK")]
        id: Option<StepId>,
        /// A name for the worker
        #[arg(long, value_name = "NAME")]
        worker: Option<String>,
        /// Why no command can detect this task's outcome
        #[arg(long, value_name = "REASON")]
        no_probe: Option<String>,
        /// Take the task back from a worker that is gone
        #[arg(long, requires = "id", conflicts_with_all = ["worker", "no_probe"])]
        release: bool,
    },
    /// Pause a worker's task with a question about its contract
    Ask(Text),
    /// Reopen a task, and what was built on it
    Invalidate(Invalidate),
    /// List the run's exceptions and stalls
    Diagnose,
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    Ok(match verb {
        Verb::Graph => console.answer(&delegation::graph(&workspace, EmptyRequest {})?, TaskGraph::text),
        Verb::Delegate { id: Some(task), release: true, .. } => {
            print_reply(console, &delegation::release_task(&workspace, ReleaseRequest { task })?)
        }
        Verb::Delegate { id, worker, no_probe, .. } => console
            .answer(&delegation::delegate(&workspace, DelegateRequest { task: id, worker, no_probe })?, |it| {
                it.brief.clone()
            }),
        Verb::Ask(text) => {
            let question = text.read(console)?.unwrap_or_default();
            print_reply(console, &delegation::ask(&workspace, AskRequest { question, task: None })?)
        }
        Verb::Invalidate(Invalidate { id, defect, reason, probe, no_probe, feedback }) => {
            let reason = reason.or(defect.read(console)?);
            print_reply(
                console,
                &delegation::invalidate(&workspace, InvalidateRequest { task: id, reason, probe, no_probe, feedback })?,
            )
        }
        Verb::Diagnose => console.answer(&delegation::diagnose(&workspace, EmptyRequest {})?, Diagnosis::text),
    })
}

#[derive(clap::Args)]
pub(super) struct Invalidate {
    #[arg(value_name = "TASK")]
    id: StepId,
    #[command(flatten)]
    defect: Text,
    /// The same as TEXT: what is wrong
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["words", "file"])]
    reason: Option<String>,
    /// A command that fails because of the defect
    #[arg(long, value_name = "COMMAND")]
    probe: Option<String>,
    /// Why no command can detect it; accepted once for each task
    #[arg(long, value_name = "REASON", conflicts_with = "probe")]
    no_probe: Option<String>,
    /// Reopen it for feedback, at no repair cost
    #[arg(long)]
    feedback: bool,
}
