//! The front page of `--help`: the verbs in groups, the short path first.

use clap::Command;
use planrail_engine::run::render;

use crate::help_groups::AREAS;

pub(super) fn grouped(command: Command) -> Command {
    let mut listing = String::new();
    for areas in AREAS.chunk_by(|one, next| one.heading == next.heading) {
        let is_listed = |verb: &&Command| !verb.is_hide_set() && areas.iter().any(|it| (it.has_verb)(verb.get_name()));
        let about = |verb: &Command| verb.get_about().map(ToString::to_string).unwrap_or_default();
        let verbs = command.get_subcommands().filter(is_listed);
        let lines = verbs.map(|verb| format!("{:12} {}", verb.get_name(), about(verb)));
        listing += &render::section(areas.first().map_or("", |area| area.heading), lines);
        listing.push('\n');
    }
    command.before_help(listing.trim_end().to_owned()).help_template(
        "{about}\n\n{usage-heading} {usage}\n\n{before-help}Options:\n{options}\n\n\
         Exit 0 is yes, 1 is no, and 2 is a bad call or unreadable input. `planrail VERB --help` says more.",
    )
}
