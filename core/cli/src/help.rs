//! The help pages: `--help` lists the verbs that people need, and `help --all` every verb.

use clap::{Arg, ArgAction, Command};
use planrail_engine::run::render;

use crate::arguments::{definition, global_options};
use crate::help_groups::AREAS;

/// The verbs of `--help`, under their headings. Most of the others are for agents, which `planrail next` directs.
const FRONT_PAGE: [(&str, &[&str]); 3] = [
    ("Setting up", &["install", "doctor", "uninstall"]),
    ("An ordinary run", &["start", "plan", "approve", "reject", "validate", "review", "done", "abort"]),
    ("Looking at plans and runs", &["next", "status", "show", "view", "verify", "audit"]),
];

pub(super) fn front_page(command: Command) -> Command {
    let section = |(heading, names): &(&str, &[&str])| {
        section(heading, names.iter().filter_map(|name| command.find_subcommand(name)))
    };
    let sections: Vec<String> = FRONT_PAGE.iter().map(section).collect();
    with_listing(command, &format!("{}\n`planrail help --all` lists every verb.", sections.join("\n")))
}

/// The command line, with every verb on its help page.
pub(super) fn full_page() -> Command {
    let command = definition();
    let groups = AREAS.chunk_by(|one, next| one.heading == next.heading).filter_map(|areas| {
        let is_listed = |verb: &&Command| !verb.is_hide_set() && areas.iter().any(|it| (it.has_verb)(verb.get_name()));
        Some(section(areas.first()?.heading, command.get_subcommands().filter(is_listed)))
    });
    let sections: Vec<String> = groups.collect();
    with_listing(command, &sections.join("\n"))
}

pub(super) fn all_option() -> Arg {
    Arg::new("all").long("all").action(ArgAction::SetTrue).help("List every verb")
}

/// clap's own `help` verb takes no options, so `help --all` has a parser of its own.
pub(super) fn asks_for_all(arguments: &[String]) -> bool {
    let help = Command::new("help").arg(all_option().required(true));
    let parser = global_options().disable_help_subcommand(true).subcommand_required(true).subcommand(help);
    parser.try_get_matches_from(arguments).is_ok()
}

/// Every verb's help as sections of Markdown, for the manual.
pub fn reference() -> String {
    let mut root = full_page();
    root.build();
    reference_sections(&mut root, "planrail")
}

fn reference_sections(command: &mut Command, path: &str) -> String {
    let help = command.render_long_help().to_string();
    let lines: String = help.trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect();
    let verbs = command.get_subcommands_mut().filter(|verb| verb.get_name() != "help" && !verb.is_hide_set());
    let below: String = verbs.map(|verb| reference_sections(verb, &format!("{path} {}", verb.get_name()))).collect();
    format!("\n## {path}\n\n```text\n{lines}```\n{below}")
}

fn section<'a>(heading: &str, verbs: impl Iterator<Item = &'a Command>) -> String {
    let about = |verb: &Command| verb.get_about().map(ToString::to_string).unwrap_or_default();
    render::section(heading, verbs.map(|verb| format!("{:12} {}", verb.get_name(), about(verb))))
}

fn with_listing(command: Command, listing: &str) -> Command {
    command.before_help(listing.trim_end().to_owned()).help_template(
        "{about}\n\n{usage-heading} {usage}\n\n{before-help}Options:\n{options}\n\n\
         Exit 0 is yes, 1 is no, and 2 is a bad call or unreadable input. `planrail VERB --help` says more.",
    )
}
