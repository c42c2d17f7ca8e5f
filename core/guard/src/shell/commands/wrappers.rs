//! Commands that run another command.

use planrail_base::text;

use super::inline::{self, Language};
use super::{Handlers, builds, owned, packages, table, tasks};
use crate::files::Last;
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::state::ARGUMENTS;
use crate::shell::{Input, Jump, Ran, Shell, Status, expand, is_known, unknown};

pub(super) const HANDLERS: Handlers = &[
    ("xargs", xargs),
    ("sh bash zsh dash ksh ash", subshell),
    ("env sudo doas cross-env", with_environment),
    (
        "timeout nice nohup time command builtin exec stdbuf setsid ionice taskset chrt flock busybox caffeinate chronic \
      unbuffer shx winpty",
        prefix,
    ),
    ("python py", python),
    ("node bun deno tsx ts-node", node),
    ("watch su script", with_command_line),
    ("parallel", parallel),
    ("pwsh powershell", powershell),
];

/// For each prefix, its options that take a value, and how many operands come before the command.
const PREFIXES: [(&str, &str, usize); 8] = [
    ("timeout", "-k --kill-after -s --signal", 1),
    ("nice ionice", "-n --adjustment -c --class", 0),
    ("time", "-o --output -f --format", 0),
    ("exec", "-a", 0),
    ("stdbuf", "-i -o -e", 0),
    ("caffeinate", "-t -w", 0),
    ("taskset chrt", "", 1),
    ("flock", "-w --timeout -E", 1),
];

fn prefix(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let (_, valued, skipped) = PREFIXES.into_iter().find(|(names, ..)| is_listed(names, name)).unwrap_or_default();
    let (options, rest) = Arguments::leading(words, valued);
    let command = rest.get(skipped..)?;
    match (name, command) {
        ("command", _) if options.has("-v -V") => return Some(Ran::undecided()),
        ("time", _) => options.values("-o --output").into_iter().for_each(|file| shell.write(file)),
        ("flock", [_, ..]) => {
            let lock = rest.first()?;
            shell.kind(lock, Last::Follow).is_none().then(|| shell.write(lock));
            if matches!(command, [option, _] if option == "-c") {
                return subshell(shell, "sh", command);
            }
        }
        _ => {}
    }
    let ran = shell.run(command);
    if name == "exec" && !command.is_empty() {
        shell.jump = Some(Jump::Exit);
    }
    Some(ran)
}

fn with_environment(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let (valued, to_folder) = match name {
        "env" => ("-u --unset -C --chdir -S --split-string -P", "-C --chdir"),
        _ => ("-u --user -g --group -h --host -p --prompt -C -D --chdir -R -T -U", "-D --chdir"),
    };
    let (options, mut rest) = Arguments::leading(words, valued);
    Some(shell.subshell(|shell| {
        shell.enter(options.value(to_folder).unwrap_or_default());
        if name == "env" {
            options.values("-u --unset").into_iter().for_each(|variable| shell.state.set_list(variable, Vec::new()));
        }
        while let Some((word, after)) = rest.split_first().filter(|(word, _)| word.contains('=') || *word == "-") {
            word.split_once('=').into_iter().for_each(|(variable, value)| shell.state.export(variable, value.into()));
            rest = after;
        }
        match options.value("-S --split-string") {
            Some(line) => run_line(shell, &format!("env {line} \"$@\""), rest),
            None if rest.is_empty() && name != "env" && options.has("-s -i -e") => {
                shell.opaque("it starts a shell that takes more input later").unwrap_or_default()
            }
            None if rest.is_empty() => Ran::default(),
            None => shell.run(rest),
        }
    }))
}

/// Runs a command line in a new shell.
pub(super) fn run_line(shell: &mut Shell, line: &str, arguments: &[String]) -> Ran {
    shell.subshell(|shell| {
        shell.state = shell.state.inherited();
        shell.state.set_list(ARGUMENTS, arguments.to_vec());
        shell.script(line)
    })
}

fn subshell(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let (options, rest) = Arguments::leading(words, "-o -O --rcfile --init-file");
    let (line, zero, arguments) = match rest {
        _ if options.has("-n") => return None,
        [line, rest @ ..] if options.has("-c") => (line.clone(), rest.first(), rest.get(1..).unwrap_or_default()),
        [script, ..] if !options.has("-s") && script != "-" => {
            return shell.opaque(&format!("it runs the script `{script}`"));
        }
        arguments => (shell.take_input(), None, arguments),
    };
    if line == unknown() {
        return shell.opaque(&format!("`{name}` runs commands that are not in the call"));
    }
    Some(shell.subshell(|shell| {
        shell.state = shell.state.inherited();
        shell.state.set_list(ARGUMENTS, arguments.to_vec());
        shell.state.set("0", zero.map_or(name.into(), String::clone));
        shell.state.globstar = name == "zsh" || options.values("-O").contains(&"globstar");
        shell.script(&line)
    }))
}

fn with_command_line(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    if name == "watch" {
        return Some(run_line(shell, &Arguments::leading(words, "-n --interval").1.join(" "), &[]));
    }
    let arguments = Arguments::new(words, "-c --command -s --shell");
    if name == "script" {
        shell.write(arguments.operands.first().unwrap_or(&"typescript"));
    }
    match arguments.value("-c --command") {
        Some(line) => Some(run_line(shell, line, &[])),
        None => shell.opaque("it starts a shell that takes more input later"),
    }
}

fn powershell(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    match words.iter().position(|word| is_listed("-c -command", &word.to_lowercase())) {
        Some(at) => Some(shell.subshell(|shell| shell.powershell(&words.get(at + 1..).unwrap_or_default().join(" ")))),
        None => shell.opaque("it runs a PowerShell script"),
    }
}

fn python(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let is_flag =
        |word: &&String| word.starts_with('-') && !word.starts_with("-m") && !word.starts_with("-c") && word.len() > 1;
    let (module, rest) = match words.get(words.iter().take_while(is_flag).count()..)? {
        [] if words == ["-V"] => return None,
        [option, module, rest @ ..] if option == "-m" => (module.as_str(), rest),
        [option, rest @ ..] if option.starts_with("-m") => (option.get(2..)?, rest),
        [option, program, ..] if option == "-c" => return inline::run(shell, Language::Python, program),
        [] => return inline::run_input(shell, Language::Python),
        [dash, ..] if dash == "-" => return inline::run_input(shell, Language::Python),
        [script, verb, ..] if script.ends_with("manage.py") && is_listed("test check", verb) => {
            shell.simulation.runs(&format!("{script} {verb}"));
            return None;
        }
        _ => return shell.opaque("it runs a Python program"),
    };
    // A module of the project may have any name, such as that of a command that only reads.
    if is_listed(table::READERS, module) {
        return shell.opaque("it runs a Python program");
    }
    Some(shell.run(&[&[module.trim_end_matches(".__main__").to_owned()], rest].concat()))
}

fn node(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let is_planrail =
        |script: &str| script.split('/').rev().take(4).any(|part| part.split('.').next() == Some("planrail"));
    let (options, operands) =
        Arguments::leading(words, "-e --eval -p --print -r --require --import --input-type --run");
    if let Some(program) = options.value("-e --eval -p --print") {
        return inline::run(shell, Language::JavaScript, program);
    }
    match words {
        [only] if only == "-v" => None,
        _ if options.has("--test") && !options.has("--test-update-snapshots") => {
            shell.simulation.runs(&format!("{name} --test"));
            None
        }
        _ if options.value("--run").is_some_and(|script| tasks::run_script(shell, script, operands)) => None,
        _ if operands.first().is_none_or(|script| script == "-") => inline::run_input(shell, Language::JavaScript),
        [verb, program] if name == "deno" && verb == "eval" => inline::run(shell, Language::JavaScript, program),
        [verb, ..] if !verb.starts_with('-') && builds::run(shell, name, words) => None,
        [option, _] if name == "node" && is_listed("-c --check", option) => None,
        [script, rest @ ..] if is_planrail(script) && script.contains("node_modules/") => {
            Some(shell.run(&[&["planrail".to_owned()], rest].concat()))
        }
        [verb, ..] if name == "bun" && !verb.contains('.') => packages::node_packages(shell, name, words),
        [verb, ..] if name == "deno" && is_listed("fmt lint", verb) => shell.run_from_tables(name, words),
        _ => shell.opaque("it runs a JavaScript program"),
    }
}

/// Splits as `xargs` does by default: at blanks, honouring quotes and backslashes.
fn blank_separated(text: &str) -> Vec<String> {
    let (mut items, mut item, mut quote) = (Vec::new(), None::<String>, None);
    let mut rest = text.chars();
    while let Some(c) = rest.next() {
        match (quote, c) {
            (Some(closer), c) if c == closer => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, '\\') => item.get_or_insert_default().extend(rest.next()),
            (None, c) if c.is_ascii_whitespace() => items.extend(item.take()),
            (_, c) => item.get_or_insert_default().push(c),
        }
    }
    items.into_iter().chain(item).collect()
}

fn xargs(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let valued = "-I -J -i? -n --max-args -L -l? -P --max-procs -d --delimiter -a --arg-file -s -E -e?";
    let (options, command) = Arguments::leading(words, valued);
    let command = if command.is_empty() { owned(&["echo"]) } else { command.to_vec() };
    let text = shell.read(options.value("-a --arg-file").unwrap_or("-")).unwrap_or_else(|| unknown().into());
    let place = options.has("-I -J -i --replace").then(|| options.value("-I -J -i --replace").unwrap_or("{}"));
    let delimiter = options.value("-d --delimiter").and_then(|text| expand::unescape(text).chars().next());
    let items = match options.has("-0 --null").then_some('\0').or(delimiter) {
        Some(end) => text.split_terminator(end).map(String::from).collect(),
        None if place.is_some() => {
            text.lines().map(|line| blank_separated(line).join(" ")).filter(|item| !item.is_empty()).collect()
        }
        None => blank_separated(&text),
    };
    let count = options.value("-n --max-args").and_then(|count| count.parse().ok()).unwrap_or(usize::MAX);
    let batches: Vec<Vec<String>> = match place {
        None if options.has("-L -l") && delimiter.is_none() && !options.has("-0") => {
            text.lines().map(blank_separated).collect()
        }
        None if items.is_empty() && !options.has("-r --no-run-if-empty") => vec![Vec::new()],
        _ => items.chunks(if place.is_some() { 1 } else { count.max(1) }).map(<[String]>::to_vec).collect(),
    };
    let outer = std::mem::replace(&mut shell.input, Input::new(""));
    let mut ran = Ran::silent(Status::Success);
    for batch in batches {
        let Some(words) = filled(shell, &command, place, &batch) else { break };
        ran.then(shell.run_in("", &words));
    }
    shell.input = outer;
    Some(Ran::printing(ran.output))
}

fn filled(shell: &mut Shell, command: &[String], place: Option<&str>, items: &[String]) -> Option<Vec<String>> {
    let item = items.concat();
    let uses = |word: &String| place.map_or(0, |place| word.matches(place).count());
    shell.spend(
        command
            .iter()
            .map(|word| word.len().saturating_add(uses(word).saturating_mul(item.len())))
            .fold(0, usize::saturating_add),
    )?;
    Some(match place {
        Some(place) => command.iter().map(|word| word.replace(place, &item)).collect(),
        None => [command, items].concat(),
    })
}

fn parallel(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let (options, rest) = Arguments::leading(words, "-j --jobs -P");
    let mut parts = rest.split(|word| word == ":::");
    let line = parts.next()?.join(" ");
    let items = parts.next().map_or_else(|| shell.take_input().lines().map(String::from).collect(), <[String]>::to_vec);
    let is_plain = options.has_only("-j --jobs -P -k --bar") && parts.next().is_none();
    if !is_plain || line.is_empty() || line.replace("{}", "").contains('{') || line.contains("::::") {
        return shell.opaque("`parallel` builds its own commands");
    }
    for item in items {
        let word = if is_known(&item) { text::shell_word(&item).into_owned() } else { item };
        let line = filled(shell, std::slice::from_ref(&line), line.contains("{}").then_some("{}"), &[word])?;
        run_line(shell, &line.join(" "), &[]);
    }
    None
}
