//! Parsing the command line and handing each verb to its area.

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::runs::{building, short_path, steering};
use super::{Console, Outcome, agents, completions, deep, guard, help, plans, project, storage, views};
use crate::error::{Problem, Result};
use crate::workspace::WorkspaceOptions;

/// Hold a coding agent to an approved plan
#[derive(Parser)]
#[command(name = "planrail", version, no_binary_name = true, bin_name = "planrail")]
struct Arguments {
    /// Print the answer, or the error, as JSON
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    /// Work as if started in this folder
    #[arg(short = 'C', global = true, value_name = "DIR", help_heading = "Global options")]
    folder: Option<String>,
    /// Work as the worker on this delegated task
    #[arg(long = "task", global = true, value_name = "ID", help_heading = "Global options")]
    delegated: Option<String>,
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(Subcommand)]
enum Verb {
    #[command(flatten)]
    ShortPath(short_path::Verb),
    #[command(flatten)]
    Plans(plans::Verb),
    #[command(flatten)]
    Building(building::Verb),
    #[command(flatten)]
    Steering(steering::Verb),
    #[command(flatten)]
    Guard(guard::Verb),
    #[command(flatten)]
    Agents(agents::Verb),
    #[command(flatten)]
    Deep(deep::Verb),
    #[command(flatten)]
    Project(project::Verb),
    #[command(flatten)]
    Views(views::Verb),
    #[command(flatten)]
    Storage(storage::Verb),
    #[command(flatten)]
    Completions(completions::Verb),
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct BadCall {
    pub message: String,
    pub help: String,
}

impl Problem for BadCall {
    fn code(&self) -> &'static str {
        "bad-call"
    }

    fn help(&self) -> String {
        self.help.clone()
    }
}

impl From<clap::Error> for BadCall {
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let (message, help) = text.split_once("\n\n").unwrap_or((&text, "run `planrail --help`"));
        let help = help.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        Self { message: crate::text::one_line(message.trim_start_matches("error: ")), help }
    }
}

/// The whole command line, as `--help` shows it.
pub fn definition() -> Command {
    help::grouped(with_run_option(Arguments::command()))
}

const RUN: &str = "run_id";

/// `--run ID` cannot be one of clap's global options, because `validate` has a `--run` of its own.
fn with_run_option(command: Command) -> Command {
    let command = command.mut_subcommands(with_run_option);
    if command.get_arguments().any(|argument| argument.get_long() == Some("run")) {
        return command;
    }
    let help = "Work on this run instead of the current one";
    command.arg(Arg::new(RUN).long("run").value_name("ID").help(help).help_heading("Global options"))
}

fn named_run(matches: &ArgMatches) -> Option<String> {
    let levels = std::iter::successors(Some(matches), |matches| matches.subcommand().map(|(_, inner)| inner));
    levels.filter_map(|matches| matches.try_get_one::<String>(RUN).ok()?).last().cloned()
}

pub(super) fn dispatch(arguments: &[String], console: &mut Console) -> Result<Outcome> {
    console.json = arguments.iter().take_while(|argument| *argument != "--").any(|argument| argument == "--json");
    let wants_front_page = matches!(arguments, [only] if ["--help", "-h", "help"].contains(&only.as_str()));
    let command = if wants_front_page { definition() } else { with_run_option(Arguments::command()) };
    let parsed = command.try_get_matches_from(arguments);
    let run = parsed.as_ref().ok().and_then(named_run);
    let Arguments { json, folder, delegated, verb } =
        match parsed.and_then(|matches| Arguments::from_arg_matches(&matches)) {
            Ok(arguments) => arguments,
            Err(error) if matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) => {
                console.print(&error.to_string());
                return Ok(Outcome::YES);
            }
            Err(error) => return Err(BadCall::from(error).into()),
        };
    console.json = json;
    console.options = WorkspaceOptions { root: folder, run, task: delegated, ..WorkspaceOptions::default() };
    let Some(verb) = verb else { return agents::bare(console) };
    match verb {
        Verb::ShortPath(verb) => short_path::run(verb, console),
        Verb::Building(verb) => building::run(verb, console),
        Verb::Steering(verb) => steering::run(verb, console),
        Verb::Plans(verb) => plans::run(verb, console),
        Verb::Guard(verb) => guard::run(verb, console),
        Verb::Agents(verb) => agents::run(verb, console),
        Verb::Deep(verb) => deep::run(verb, console),
        Verb::Project(verb) => project::run(verb, console),
        Verb::Views(verb) => views::run(verb, console),
        Verb::Storage(verb) => storage::run(verb, console),
        Verb::Completions(verb) => Ok(completions::run(verb, console)),
    }
}
