//! The command reference: every verb's `--help`.

use clap::Command;

use crate::NOTICE;

pub fn page() -> String {
    let mut root = planrail_core::cli::definition();
    root.build();
    format!("<!-- {NOTICE} -->\n\n# Commands\n{}", sections(&mut root, "planrail"))
}

fn sections(command: &mut Command, path: &str) -> String {
    let help = command.render_long_help().to_string();
    let lines: String = help.trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect();
    let verbs = command.get_subcommands_mut().filter(|verb| verb.get_name() != "help" && !verb.is_hide_set());
    let below: String = verbs.map(|verb| sections(verb, &format!("{path} {}", verb.get_name()))).collect();
    format!("\n## {path}\n\n```text\n{lines}```\n{below}")
}
