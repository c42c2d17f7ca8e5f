//! An agent's own calls of planrail. Most verbs are the agent's to use; a few are a person's.

use planrail_base::person_only::{CommandSign, PersonOnly};

use super::Handlers;
use crate::effect::EffectKind;
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell, is_known};

pub(super) const HANDLERS: Handlers = &[("planrail", planrail)];

/// A prompt that is handed to a second agent reaches its hooks as if a person had typed it.
pub(super) fn agent(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let input = shell.take_input();
    let is_approval = |prompt: &String| {
        let words: Vec<&str> = prompt.split_whitespace().filter(|word| *word != "planrail").take(3).collect();
        matches!(words[..], [verb, ref rest @ ..] if verb.eq_ignore_ascii_case("approve") && rest.len() <= 1)
    };
    if words.iter().chain([&input]).any(is_approval) {
        shell.simulation.note(EffectKind::Decision, "approve");
    }
    shell.opaque(&format!("`{name}` is another agent"))
}

/// The words that name the act, if the command is a person's to run.
fn decision_in(verb: &str, arguments: &Arguments) -> Option<String> {
    let action = arguments.operand(0);
    PersonOnly::SIGNS.iter().find_map(|sign| match *sign {
        CommandSign::Verb(name) => (verb == name).then(|| verb.into()),
        CommandSign::Action(name, actions) => {
            (verb == name && actions.contains(&action)).then(|| format!("{verb} {action}"))
        }
        CommandSign::UnlessDryRun(name) => (verb == name && !arguments.has("--dry-run")).then(|| verb.into()),
        CommandSign::AnotherRun => arguments
            .has("--another")
            .then(|| if verb == "sprint" { "sprint start --another" } else { "start --another" }.into()),
    })
}

fn planrail(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let (global, rest) = Arguments::leading(words, "-C --run --task");
    let (verb, rest) = rest.split_first()?;
    let arguments = Arguments::new(rest, "-C -o --output --out --format --file --summary");
    if global.has("-h --help") || rest.iter().take(2).eq(["--help"]) || rest.iter().take(2).eq(["-h"]) {
        return None;
    }
    if let Some(decision) = decision_in(verb, &arguments) {
        shell.simulation.note(EffectKind::Decision, &decision);
    } else if !is_known(verb) {
        return shell.give_up("the verb of `planrail` is only known when it runs");
    } else if ["validate", "audit"].contains(&verb.as_str()) && arguments.has("--run") {
        shell.simulation.opaque("it runs the plan's checks");
    }
    Some(shell.subshell(|shell| {
        shell.enter(global.value("-C").or(arguments.value("-C")).unwrap_or_default());
        arguments
            .values("-o --output --out")
            .into_iter()
            .filter(|file| *file != "-")
            .for_each(|file| shell.write(file));
        arguments.values("--summary").into_iter().filter(|_| verb == "audit").for_each(|file| shell.write(file));
        for plan in arguments.operands.iter().filter(|_| verb == "verify" && arguments.has("--write")) {
            if shell.is_folder(plan) { shell.write_inside(plan) } else { shell.write(plan) }
        }
        Ran::default()
    }))
}
