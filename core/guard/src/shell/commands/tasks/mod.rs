//! A project's own tasks: package scripts, and those of make, just and mise. Each is read from its file and played out.

mod just;
mod make;
mod mise;
mod orchestrators;
mod package_scripts;
mod workspaces;

pub(super) use package_scripts::run_script;
pub(super) use workspaces::in_packages;

use std::rc::Rc;

use super::{Handlers, within, wrappers};
use crate::files::Last;
use crate::shell::{Ran, Shell};

pub(super) const HANDLERS: Handlers = &[
    ("make gmake", make::make),
    ("just", just::just),
    ("mise", mise::mise),
    ("turbo lerna", orchestrators::across_workspace),
    ("npm-run-all npm-run-all2 run-s run-p", orchestrators::run_all),
    ("concurrently", orchestrators::concurrently),
];

/// Tasks that call each other are followed this deep.
const MAX_NESTED_TASKS: usize = 8;

impl Shell<'_, '_> {
    /// Plays a task in its folder. `play` gives None where it cannot follow the task any further.
    fn run_task(&mut self, folder: &str, title: &str, play: impl FnOnce(&mut Self) -> Option<()>) -> Option<Ran> {
        let key = format!("{folder} {title}");
        if self.tasks.contains(&key) || self.tasks.len() == MAX_NESTED_TASKS {
            return self.opaque(&format!("`{title}` calls too many other tasks to follow"));
        }
        let earlier = self.simulation.effect_count();
        self.tasks.push(key);
        self.subshell(|shell| {
            shell.enter(folder);
            match play(shell) {
                Some(()) => shell.simulation.runs(title),
                None => shell.simulation.opaque(&format!("planrail cannot follow `{title}`")),
            }
            Ran::default()
        });
        self.tasks.pop();
        if self.tasks.is_empty() {
            self.simulation.credit_to_task(earlier, &self.policy.bounds);
        }
        None
    }

    /// The text of a file of tasks, which costs work each time that it is parsed.
    fn task_file(&mut self, folder: &str, name: &str) -> Option<Rc<str>> {
        let path = self.locate(&within(folder, name), Last::Follow)?;
        let text = self.simulation.files.text(&path)?;
        self.spend(text.len() / 4).map(|()| text)
    }

    /// The nearest file with one of these names: its folder, and its text.
    fn nearest_task_file(&mut self, names: &[&str]) -> Option<(String, Rc<str>)> {
        self.folders_above().into_iter().find_map(|folder| {
            let text = names.iter().find_map(|name| self.task_file(&folder, name))?;
            Some((folder, text))
        })
    }

    /// Plays a task's command line, with the caller's words after it.
    fn task_line(&mut self, line: &str, arguments: &[String]) {
        let ending = if arguments.is_empty() { "" } else { " \"$@\"" };
        wrappers::run_line(self, &format!("{}{ending}", line.trim_end()), arguments);
    }
}

/// A recipe's commands. A line that ends in a backslash goes on in the next.
fn commands_of(lines: &[&str]) -> Vec<String> {
    let joined = lines.join("\n").replace("\\\n", " ");
    joined.lines().map(String::from).collect()
}

/// Leaves out the marks that say not to echo a command, or to ignore its failure.
fn without_marks(command: &str) -> &str {
    command.trim_start_matches(['@', '-', '+', ' '])
}
