//! The verbs by area, in the order that `help --all` lists them.

use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
use planrail_base::error::Result;

use crate::arguments::BadCall;
use crate::console::Console;
use crate::runs::{building, short_path, steering};
use crate::{Outcome, agents, call, completions, delegation, guard, html, layers, plans, project, shaping, storage};

pub(super) struct Area {
    pub heading: &'static str,
    pub has_verb: fn(&str) -> bool,
    pub add_verbs: fn(Command) -> Command,
    pub run: fn(&ArgMatches, &Console) -> Result<Outcome>,
}

macro_rules! area {
    ($heading:literal, $module:ident) => {
        Area {
            heading: $heading,
            has_verb: $module::Verb::has_subcommand,
            add_verbs: $module::Verb::augment_subcommands,
            run: |matches, console| {
                $module::run($module::Verb::from_arg_matches(matches).map_err(BadCall::from)?, console)
            },
        }
    };
}

pub(super) static AREAS: [Area; 14] = [
    area!("An ordinary run", short_path),
    area!("Plans, with no run", plans),
    area!("Along the way", building),
    area!("Steering a run", steering),
    area!("The guard", guard),
    area!("Coding agents", agents),
    area!("Thinking it through", shaping),
    area!("Thinking it through", layers),
    area!("Delegating", delegation),
    area!("Across runs", project),
    area!("In a browser", html),
    area!("Upkeep", storage),
    area!("Upkeep", call),
    area!("Upkeep", completions),
];
