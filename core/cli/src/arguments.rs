//! Parsing the command line and handing each verb to its area.

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches, Parser};
use planrail_base::error::{ErrorCode, Problem, Result};
use planrail_base::ids::StepId;
use planrail_base::text;
use planrail_engine::workspace::WorkspaceOptions;

use crate::console::Console;
use crate::help_groups::{AREAS, Area};
use crate::{Outcome, agents, help};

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
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct BadCall {
    pub message: String,
    pub help: String,
}

impl Problem for BadCall {
    fn code(&self) -> ErrorCode {
        ErrorCode::BadCall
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
        Self { message: text::one_line(message.trim_start_matches("error: ")), help }
    }
}

/// The whole command line, as `--help` shows it.
pub(super) fn definition() -> Command {
    help::front_page(with_verbs(&|_| true))
}

pub(super) fn global_options() -> Command {
    Arguments::command()
}

fn with_verbs(is_wanted: &dyn Fn(&Area) -> bool) -> Command {
    let areas = AREAS.iter().filter(|area| is_wanted(area));
    with_run_option(areas.fold(global_options(), |command, area| (area.add_verbs)(command)))
}

/// Building every verb's parser takes longer than most commands do, so only those that may be meant are tried first.
fn parse(arguments: &[String]) -> clap::error::Result<ArgMatches> {
    let is_named = |area: &Area| arguments.iter().any(|word| (area.has_verb)(word));
    with_verbs(&is_named).try_get_matches_from(arguments).or_else(|_| definition().try_get_matches_from(arguments))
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
    let matches = match parse(arguments) {
        Ok(matches) => matches,
        Err(error) if matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) => {
            console.print(&error.to_string());
            return Ok(Outcome::YES);
        }
        Err(_) if help::asks_for_all(arguments) => {
            console.print(&help::full_page().render_long_help().to_string());
            return Ok(Outcome::YES);
        }
        Err(error) => return Err(BadCall::from(error).into()),
    };
    let Arguments { json, folder, delegated } = Arguments::from_arg_matches(&matches).map_err(BadCall::from)?;
    console.json = json;
    let run = named_run(&matches);
    console.options =
        WorkspaceOptions { root: folder, run, task: delegated.map(StepId::from), ..WorkspaceOptions::default() };
    match matches.subcommand_name().and_then(|verb| AREAS.iter().find(|area| (area.has_verb)(verb))) {
        Some(area) => (area.run)(&matches, console),
        None => agents::bare(console),
    }
}
