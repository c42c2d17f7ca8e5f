//! The verbs by which a person steers a run.

use planrail_base::config::Mode;
use planrail_base::error::Result;
use planrail_engine::run::{self, AbortRequest, AcceptRequest, LimitRequest, RejectRequest, SwitchRequest};
use planrail_engine::shaping::{self, FromModelRequest};
use planrail_engine::workspace::EmptyRequest;

use super::print_reply;
use crate::Outcome;
use crate::choice::choice;
use crate::console::Console;
use crate::input::Text;

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Send back whatever the run waits on, with a reason
    Reject {
        #[command(flatten)]
        reason: Text,
        /// Have it revised (the default)
        #[arg(long, conflicts_with = "kill")]
        revise: bool,
        /// Abandon the run instead
        #[arg(long)]
        kill: bool,
    },
    /// Let changes outside the guardrails stand
    Accept {
        /// Files or folders; all of the drift by default
        #[arg(value_name = "PATH")]
        paths: Vec<String>,
    },
    /// Take a plan-only run on to building, or execute a model
    Run {
        #[command(subcommand)]
        source: Option<Source>,
    },
    /// Change the run's limits
    Limit {
        /// Plan revisions
        #[arg(long, value_name = "N")]
        iterations: Option<u32>,
        /// Tokens
        #[arg(long, value_name = "N")]
        tokens: Option<u64>,
        /// Rounds of fixing a review's findings
        #[arg(long, value_name = "N")]
        fix_rounds: Option<u32>,
    },
    /// Set the current run aside, so that nothing is guarded
    Pause,
    /// Make a run the current one, or resume a paused one
    Switch { id: String },
    /// Abandon the run; no file of the project is touched
    Abort(Text),
}

#[derive(clap::Subcommand)]
pub(crate) enum Source {
    /// Begin a run that executes a finished model
    FromModel {
        /// The run that holds the model; the latest of the model tier by default
        id: Option<String>,
        /// Begin in the loop tier
        #[arg(long = "loop")]
        as_loop: bool,
        /// Where the run stops: plan-only, approve or auto
        #[arg(long, value_parser = choice::<Mode>())]
        mode: Option<Mode>,
    },
}

pub(crate) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let reply = match verb {
        Verb::Reject { reason, kill, .. } => {
            run::reject(&workspace, RejectRequest { reason: reason.read(console)?.unwrap_or_default(), kill })?
        }
        Verb::Accept { paths } => run::accept(&workspace, AcceptRequest { paths })?,
        Verb::Run { source: Some(Source::FromModel { id, as_loop, mode }) } => {
            shaping::run_from_model(&workspace, FromModelRequest { id, as_loop, mode })?
        }
        Verb::Run { source: None } => run::begin_building(&workspace, EmptyRequest {})?,
        Verb::Limit { iterations, tokens, fix_rounds } => {
            run::limit(&workspace, LimitRequest { iterations, tokens, fix_rounds })?
        }
        Verb::Pause => {
            return Ok(console.answer(&run::pause(&workspace, EmptyRequest {})?, |status| status.next.line()));
        }
        Verb::Switch { id } => run::switch(&workspace, SwitchRequest { id })?,
        Verb::Abort(reason) => run::abort(&workspace, AbortRequest { reason: reason.read(console)? })?,
    };
    Ok(print_reply(console, &reply))
}
