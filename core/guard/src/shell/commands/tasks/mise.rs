//! mise: the commands that it runs with a project's tools, and the tasks in its TOML file.

use std::collections::BTreeSet;

use planrail_base::paths::Wildcard;
use toml::de::{DeTable, DeValue};

use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::commands::wrappers;
use crate::shell::{Ran, Shell, WORK_PER_COMMAND};

const FILES: [&str; 3] = ["mise.toml", ".mise.toml", ".config/mise.toml"];
const VALUED: &str = "-C --cd -E --env -j --jobs -c --command -o --output";
const READING: &str = "ls list ls-remote current which where env doctor version outdated tasks registry";
const MAX_NESTING: usize = 16;

pub(super) fn mise(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let (global, call) = Arguments::leading(words, VALUED);
    let (verb, rest) = call.split_first()?;
    let (options, operands) = Arguments::leading(rest, VALUED);
    let folder = options.value("-C --cd").or(global.value("-C --cd")).unwrap_or_default();
    Some(shell.subshell(|shell| {
        shell.enter(folder);
        let ran = match verb.as_str() {
            "exec" | "x" => exec(shell, rest),
            "run" | "r" if options.has("-n --dry-run") => None,
            "run" | "r" => operands.split(|word| word == ":::").fold(None, |_, call| run(shell, call)),
            "tasks" if operands.first().is_some_and(|action| !is_listed("ls info deps", action)) => {
                shell.run_from_tables(name, words)
            }
            verb if is_listed(READING, verb) => None,
            _ => run(shell, call),
        };
        ran.unwrap_or_default()
    }))
}

fn exec(shell: &mut Shell, words: &[String]) -> Option<Ran> {
    let mut halves = words.splitn(2, |word| word == "--");
    match (Arguments::new(halves.next()?, VALUED).value("-c --command"), halves.next()) {
        (Some(line), _) => Some(wrappers::run_line(shell, line, &[])),
        (None, Some(command)) => Some(shell.run(command)),
        (None, None) => shell.run_from_tables("mise", words),
    }
}

fn run(shell: &mut Shell, call: &[String]) -> Option<Ran> {
    let (name, arguments) = call.split_first()?;
    let arguments = arguments.strip_prefix(&["--".to_owned()]).unwrap_or(arguments);
    let (folder, text) = shell.nearest_task_file(&FILES).unwrap_or_default();
    shell.run_task(&folder, &format!("mise run {name}"), |shell| {
        let file = DeValue::Table(DeTable::parse(&text).ok()?.into_inner());
        let tasks = field(&file, "tasks")?.as_table()?;
        run_matching(shell, tasks, name, arguments, &mut BTreeSet::new(), 0)
    })
}

fn field<'v, 't>(table: &'v DeValue<'t>, key: &str) -> Option<&'v DeValue<'t>> {
    table.get(key).map(|value| value.get_ref())
}

/// A string, or a list of them. None for anything else.
fn strings<'v>(value: Option<&'v DeValue>) -> Option<Vec<&'v str>> {
    match value {
        None => Some(Vec::new()),
        Some(DeValue::Array(items)) => items.iter().map(|item| item.get_ref().as_str()).collect(),
        Some(one) => Some(vec![one.as_str()?]),
    }
}

/// Plays as much as it can. None if some of it could not be followed, as a task in a file of its own cannot.
fn run_matching(
    shell: &mut Shell,
    tasks: &DeTable,
    pattern: &str,
    arguments: &[String],
    done: &mut BTreeSet<String>,
    depth: usize,
) -> Option<()> {
    shell.spend(WORK_PER_COMMAND * (1 + tasks.len() / 8)).filter(|()| depth < MAX_NESTING)?;
    let wildcard = Wildcard::new(pattern);
    let mut outcomes = Vec::new();
    for (name, task) in tasks.iter().map(|(name, task)| (name.get_ref(), task.get_ref())) {
        if !wildcard.matches(name) && !strings(field(task, "alias"))?.contains(&pattern) {
            continue;
        }
        let is_new = done.insert(name.to_string());
        outcomes.push(Some(()));
        for need in strings(field(task, "depends"))?.into_iter().filter(|_| is_new) {
            outcomes.push(run_matching(shell, tasks, need, &[], done, depth + 1));
        }
        outcomes.extend(is_new.then(|| run_lines(shell, task, arguments)));
    }
    (!outcomes.is_empty() && !outcomes.contains(&None)).then_some(())
}

fn run_lines(shell: &mut Shell, task: &DeValue, arguments: &[String]) -> Option<()> {
    let lines = strings(if task.is_table() { field(task, "run") } else { Some(task) })?;
    let folder = field(task, "dir").and_then(DeValue::as_str).unwrap_or_default();
    let is_template = |text: &&str| text.contains("{{") || text.contains("{%");
    let is_script = lines.iter().any(|line| line.trim_start().starts_with("#!"));
    let has_more = ["file", "shell", "depends_post"].iter().any(|key| field(task, key).is_some());
    (!is_script && !has_more && !lines.iter().chain([&folder]).any(is_template)).then_some(())?;
    shell.subshell(|shell| {
        shell.enter(folder);
        for (index, line) in lines.iter().enumerate() {
            shell.task_line(line, if index + 1 == lines.len() { arguments } else { &[] });
        }
        Ran::default()
    });
    Some(())
}
