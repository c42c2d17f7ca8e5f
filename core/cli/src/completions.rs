//! Shell completion. The scripts are short and never go stale, because they ask the command what may come next.

use clap::{Arg, Command};
use planrail_base::error::Result;

use crate::arguments::definition;
use crate::console::Console;
use crate::{Outcome, help};

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Print a shell's completion script, as in: source <(planrail completions bash)
    Completions {
        shell: Shell,
        /// The words typed so far, to print what the last could become
        #[arg(last = true, hide = true)]
        words: Vec<String>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Shell {
    Bash,
    Zsh,
    Fish,
}

const BASH: &str = r#"_planrail() {
    local IFS=$'\n'
    COMPREPLY=($("$1" completions bash -- "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2" 2>/dev/null))
}
complete -o default -F _planrail planrail"#;

const ZSH: &str = r#"#compdef planrail
_planrail() {
    local -a found=(${(f)"$(planrail completions zsh -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    if (( $#found )); then _describe planrail found; else _files; fi
}
if [[ $funcstack[1] == _planrail ]]; then _planrail; else compdef _planrail planrail; fi"#;

const FISH: &str = r#"function __planrail_complete
    set -l current (commandline -ct)
    set -l found (planrail completions fish -- (commandline -opc)[2..] "$current" 2>/dev/null)
    if set -q found[1]; printf '%s\n' $found; else; __fish_complete_path "$current"; end
end
complete -c planrail -f -a '(__planrail_complete)'"#;

pub(super) fn run(Verb::Completions { shell, words }: Verb, console: &Console) -> Result<Outcome> {
    let (script, separator) = match shell {
        Shell::Bash => (BASH, None),
        Shell::Zsh => (ZSH, Some(':')),
        Shell::Fish => (FISH, Some('\t')),
    };
    let Some((current, before)) = words.split_last() else {
        return Ok(console.answer(&serde_json::json!({ "script": script }), |_| script.into()));
    };
    let mut root = definition();
    root.build();
    let root = root.mut_subcommand("help", |verb| verb.arg(help::all_option()));
    for (word, about) in candidates(&root, before, current).into_iter().filter(|(word, _)| word.starts_with(current)) {
        console.print(&match separator {
            Some(separator) if !about.is_empty() => format!("{word}{separator}{about}"),
            _ => word,
        });
    }
    Ok(Outcome::YES)
}

fn is_named(option: &Arg, word: &str) -> bool {
    option.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long))
        || option.get_short().is_some_and(|short| word == format!("-{short}"))
}

/// Each word that could come next, and what it means. With none, the shell offers file names.
fn candidates(mut command: &Command, before: &[String], current: &str) -> Vec<(String, String)> {
    let mut awaited: Option<&Arg> = None;
    let mut position = 0;
    // Bash makes three words of `--tier=plan`.
    for word in before.iter().filter(|word| *word != "=") {
        if awaited.take().is_some() {
            continue;
        } else if word.starts_with('-') {
            awaited = command.get_opts().find(|option| is_named(option, word));
        } else if let Some(verb) = command.find_subcommand(word) {
            (command, position) = (verb, 0);
        } else {
            position += 1;
        }
    }
    let about = |text: Option<&clap::builder::StyledStr>| text.map(ToString::to_string).unwrap_or_default();
    let values = |argument: &Arg| {
        let values = argument.get_possible_values().into_iter();
        values.map(|value| (value.get_name().to_owned(), about(value.get_help()))).collect::<Vec<_>>()
    };
    if let Some(option) = awaited {
        return values(option);
    }
    if current.starts_with('-') {
        let options = command.get_arguments().filter(|option| !option.is_hide_set());
        return options
            .filter_map(|option| Some((format!("--{}", option.get_long()?), about(option.get_help()))))
            .collect();
    }
    let verbs = command.get_subcommands().filter(|verb| !verb.is_hide_set());
    let verbs = verbs.map(|verb| (verb.get_name().to_owned(), about(verb.get_about())));
    verbs.chain(command.get_positionals().nth(position).into_iter().flat_map(values)).collect()
}
