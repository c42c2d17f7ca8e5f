//! The front page of `--help`: the verbs in groups, the short path first.

use clap::{Command, Subcommand};

use super::runs::{building, short_path, steering};
use super::{agents, deep, guard, plans, project, views};

type Group = (&'static str, fn(Command) -> Command);

const GROUPS: [Group; 9] = [
    ("An ordinary run", short_path::Verb::augment_subcommands),
    ("Plans, with no run", plans::Verb::augment_subcommands),
    ("Along the way", building::Verb::augment_subcommands),
    ("Steering a run", steering::Verb::augment_subcommands),
    ("The guard", guard::Verb::augment_subcommands),
    ("Coding agents", agents::Verb::augment_subcommands),
    ("Deep planning", deep::Verb::augment_subcommands),
    ("Across runs", project::Verb::augment_subcommands),
    ("In a browser", views::Verb::augment_subcommands),
];

/// A verb that is in no group is listed last.
pub(super) fn grouped(command: Command) -> Command {
    let groups = GROUPS.map(|(heading, verbs)| (heading, verbs(Command::new(heading))));
    let heading_of = |verb: &Command| {
        groups.iter().find(|(_, group)| group.find_subcommand(verb.get_name()).is_some()).map(|it| it.0)
    };
    let mut listing = String::new();
    for heading in GROUPS.iter().map(|group| Some(group.0)).chain([None]) {
        let verbs = command.get_subcommands().filter(|verb| !verb.is_hide_set() && heading_of(verb) == heading);
        let about = |verb: &Command| verb.get_about().map(ToString::to_string).unwrap_or_default();
        let lines = verbs.map(|verb| format!("{:12} {}", verb.get_name(), about(verb)));
        let section = crate::run::words::section(heading.unwrap_or("Upkeep"), lines);
        listing.extend((!section.is_empty()).then(|| section + "\n"));
    }
    command.before_help(listing.trim_end().to_owned()).help_template(
        "{about}\n\n{usage-heading} {usage}\n\n{before-help}Options:\n{options}\n\n\
         Exit 0 is yes, 1 is no, and 2 is a bad call or unreadable input. `planrail VERB --help` says more.",
    )
}
