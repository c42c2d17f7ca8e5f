//! Tools that set up versions, secrets or output filters, and then run a command in the same folder.

use super::{Handlers, owned, wrappers};
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell};

pub(super) const HANDLERS: Handlers = &[
    (
        "dotenv dotenvx env-cmd corepack xvfb-run c8 nyc asdf pyenv rbenv nodenv fnm volta direnv conda mamba \
         micromamba op doppler infisical",
        launch,
    ),
    ("rtk", rtk),
    ("rimraf", remove),
];

struct Launcher {
    names: &'static str,
    /// The verb that runs a command. Empty if it needs none.
    verb: &'static str,
    valued: &'static str,
    /// How many operands come between the verb and the command.
    skipped: usize,
}

const fn launcher(names: &'static str, verb: &'static str, valued: &'static str) -> Launcher {
    Launcher { names, verb, valued, skipped: 0 }
}

const LAUNCHERS: &[Launcher] = &[
    launcher("dotenv dotenvx", "run", "-f --file --env-file -e --env"),
    launcher("dotenv env-cmd", "", "-e -f --file -v"),
    launcher("corepack", "", ""),
    launcher("xvfb-run", "", "-s --server-args -n -e -f"),
    launcher("c8 nyc", "", "-r --reporter -x --exclude -n --include"),
    launcher("asdf pyenv rbenv nodenv fnm", "exec", "--using"),
    launcher("volta", "run", "--node --npm --pnpm --yarn --env"),
    Launcher { skipped: 1, ..launcher("direnv", "exec", "") },
    launcher("conda mamba micromamba", "run", "-n --name -p --prefix"),
    launcher("op doppler infisical", "run", "--env-file -p --project -c --config --env --path"),
];

fn launch(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let command_of = |launcher: &Launcher| {
        let (options, mut rest) = Arguments::leading(words, launcher.valued);
        if !launcher.verb.is_empty() {
            let (_, after) =
                rest.split_first().filter(|(verb, _)| *verb == launcher.verb && options.separator.is_none())?;
            rest = Arguments::leading(after, launcher.valued).1;
        }
        // After an option that is not listed, such as `-c test`, its value is still to come.
        let follows_option =
            words.iter().rev().nth(rest.len()).is_some_and(|word| word.starts_with('-') && word != "--");
        match rest {
            [_, separator, command @ ..] if separator == "--" && follows_option => Some(command),
            _ => rest.get(launcher.skipped..),
        }
    };
    match LAUNCHERS.iter().filter(|launcher| is_listed(launcher.names, name)).find_map(command_of) {
        Some([verb, _, ..]) if name == "dotenv" && is_listed("set unset", verb) => {
            shell.write(Arguments::leading(words, "-f --file").0.value("-f --file").unwrap_or(".env"));
            None
        }
        Some(command @ [_, ..]) => Some(shell.run_in("", command)),
        _ => shell.run_from_tables(name, words),
    }
}

/// It shortens what a command prints, so the output is not known.
fn rtk(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let command = Arguments::leading(words, "").1;
    let (verb, rest) = command.split_first()?;
    match (verb.as_str(), rest) {
        ("read" | "gain" | "json" | "deps" | "log" | "smart" | "discover", _) => return None,
        ("proxy" | "err" | "test" | "summary", [line]) => wrappers::run_line(shell, line, &[]),
        ("proxy" | "err" | "test" | "summary", _) => shell.run_in("", rest),
        ("lint", _) => shell.run_in("", &[&owned(&["eslint"]), rest].concat()),
        _ => shell.run_in("", command),
    };
    None
}

/// It expands its own wildcards.
fn remove(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let mut command = owned(&["rm", "-rf", "--"]);
    for operand in Arguments::new(words, "").operands {
        command.extend(shell.matching_paths(operand, operand.into()));
    }
    Some(shell.run(&command))
}
