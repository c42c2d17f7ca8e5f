//! The verbs by which a person steers a run.

use super::print_reply;
use crate::cli::input::{Text, choice};
use crate::cli::{Console, Outcome};
use crate::config::Mode;
use crate::error::Result;
use crate::workspace::deep::FromModelRequest;
use crate::workspace::runs::{AbortRequest, AcceptRequest, EmptyRequest, LimitRequest, RejectRequest, SwitchRequest};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Verb {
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
pub(in crate::cli) enum Source {
    /// Begin a run that executes a finished model
    FromModel {
        /// The run that holds the model; the latest of the model tier by default
        id: Option<String>,
        /// Begin in the loop tier
        #[arg(long = "loop")]
        as_loop: bool,
        /// Where the run stops: plan-only, approve or auto
        #[arg(long, value_parser = choice::<Mode>)]
        mode: Option<Mode>,
    },
}

pub(in crate::cli) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let reply = match verb {
        Verb::Reject { reason, kill, .. } => {
            workspace.reject(RejectRequest { reason: reason.read(console)?.unwrap_or_default(), kill })?
        }
        Verb::Accept { paths } => workspace.accept(AcceptRequest { paths })?,
        Verb::Run { source: Some(Source::FromModel { id, as_loop, mode }) } => {
            workspace.run_from_model(FromModelRequest { id, as_loop, mode })?
        }
        Verb::Run { source: None } => workspace.release(EmptyRequest {})?,
        Verb::Limit { iterations, tokens, fix_rounds } => {
            workspace.limit(LimitRequest { iterations, tokens, fix_rounds })?
        }
        Verb::Pause => return Ok(console.answer(&workspace.pause(EmptyRequest {})?, |status| status.next.line())),
        Verb::Switch { id } => workspace.switch(SwitchRequest { id })?,
        Verb::Abort(reason) => workspace.abort(AbortRequest { reason: reason.read(console)? })?,
    };
    Ok(print_reply(console, &reply))
}
