//! What each command writes, a file for each family.
//!
//! A command that only reads is a name in [`table::READERS`]. One whose options name its output is a row in [`table`],
//! a formatter is a row in [`formatters`], and a test runner or a build is one in [`builds`]. Any other is a function in its family's `HANDLERS`.

mod archives;
mod builds;
mod builtins;
mod copy;
mod coreutils;
mod declared;
mod downloads;
mod editors;
mod find;
mod formatters;
mod git;
mod git_tree;
mod inline;
mod irreversible;
mod launchers;
mod migrations;
mod packages;
mod planrail;
mod scripts;
mod search;
mod table;
mod tasks;
mod test;
mod text;
mod unknown_program;
mod usual_files;
mod verb_table;
mod wrappers;

pub(super) use editors::apply_diff;

use planrail_agents::Agent;
use planrail_base::paths;

use super::{Ran, Shell, is_known, unknown};
use crate::effect::{EffectKind, Weight};
use crate::files::{Last, child};
use crate::view::EntryKind;
use crate::{is_listed, places};

/// Simulates a command, given its name and arguments. None means that its outcome is unknown.
type Handler = fn(&mut Shell, &str, &[String]) -> Option<Ran>;
type Handlers = &'static [(&'static str, Handler)];

const FAMILIES: &[Handlers] = &[
    builtins::HANDLERS,
    text::HANDLERS,
    git::HANDLERS,
    coreutils::HANDLERS,
    search::HANDLERS,
    editors::HANDLERS,
    copy::HANDLERS,
    test::HANDLERS,
    find::HANDLERS,
    wrappers::HANDLERS,
    launchers::HANDLERS,
    packages::HANDLERS,
    tasks::HANDLERS,
    builds::HANDLERS,
    archives::HANDLERS,
    downloads::HANDLERS,
    planrail::HANDLERS,
];

/// Folders that hold installed programs. A program anywhere else is a script, whatever its name.
const PROGRAM_FOLDERS: [&str; 5] = ["node_modules/.bin", "venv/bin", "venv/Scripts", "vendor/bin", "env/bin"];

/// GNU's tools, as macOS names them.
const PREFIXED_WITH_G: &str =
    "sed awk find xargs tar cp mv rm mkdir touch ln chmod install sort grep timeout patch date";

impl Shell<'_, '_> {
    pub(super) fn dispatch(&mut self, program: &str, words: &[String]) -> Option<Ran> {
        if self.run_declared(program, words) {
            return None;
        }
        if self.policy.asks_irreversible {
            irreversible::ask_first(self, program, words);
        }
        let Some(name) = self.installed_name(program) else {
            unknown_program::run(self, program, words);
            return match is_known(program) {
                true => self.opaque(&format!("`{program}` is a script or a program of the project")),
                false => self.opaque("the program to run is only known when it runs"),
            };
        };
        if matches!(words, [only] if only == "--help" || only == "--version") {
            return None;
        }
        usual_files::record(self, name, words);
        migrations::record(self, name, words);
        if let Some((_, handler)) = FAMILIES.iter().copied().flatten().find(|(names, _)| is_listed(names, name)) {
            return handler(self, name, words);
        }
        if Agent::profiles().any(|agent| agent.program == name) {
            return planrail::agent(self, name, words);
        }
        if is_listed(table::READERS, name) {
            return Some(Ran::undecided());
        }
        self.run_from_tables(name, words)
    }

    fn run_from_tables(&mut self, name: &str, words: &[String]) -> Option<Ran> {
        if formatters::run(self, name, words) || builds::run(self, name, words) || table::run(self, name, words) {
            return None;
        }
        unknown_program::run(self, name, words);
        self.opaque(&format!("planrail does not know what `{name}` writes"))
    }

    fn installed_name<'p>(&self, program: &'p str) -> Option<&'p str> {
        let (folder, name) = program.rsplit_once(['/', '\\']).unwrap_or(("", program));
        let name = [".exe", ".cmd", ".bat"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
        // A project's own copy of its build tool.
        if is_listed("mvnw gradlew", name) {
            return name.strip_suffix('w');
        }
        let is_system = || {
            paths::is_absolute(program) && self.simulation.files.in_root(folder).is_none() && folder.ends_with("bin")
        };
        let is_installed = !program.contains(['/', '\\'])
            || name == "planrail"
            || PROGRAM_FOLDERS.iter().any(|known| folder.ends_with(known))
            || is_system();
        let name = name.strip_prefix('g').filter(|plain| is_listed(PREFIXED_WITH_G, plain)).unwrap_or(name);
        let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        (is_installed && is_known(name)).then_some(if matches!(unversioned, "python" | "pip") {
            unversioned
        } else {
            name
        })
    }

    /// Locates a path that a command changes only if it exists. A wildcard that matched nothing is no path.
    fn existing(&mut self, word: &str, last: Last) -> Option<String> {
        let path = self.target(word, last)?;
        let is_unmatched =
            word.contains(['*', '?']) && !self.simulation.is_blurred && self.simulation.files.kind(&path).is_none();
        (!is_unmatched).then_some(path)
    }

    /// Writes paths below a folder whose names are not known.
    fn write_inside(&mut self, folder: &str) {
        self.write(&child(folder, &unknown()));
    }

    /// Records what an option names as a tool's output: a file, or else a folder to fill.
    fn write_output(&mut self, word: &str, weight: Weight) -> Option<()> {
        let path = self.target(word, Last::Follow).filter(|_| word != "-")?;
        let (kind, path) = match self.simulation.files.kind(&path) {
            Some(EntryKind::File) => (EffectKind::Change, path),
            None if !extension(word.trim_start_matches('.')).is_empty() || paths::is_secret_file(word) => {
                (EffectKind::Create, path)
            }
            _ => (EffectKind::Change, child(&path, "**")),
        };
        self.simulation.record(kind, &path, false, weight);
        Some(())
    }

    /// The nearest folder, from here up to the root, that holds a file.
    fn folder_with(&self, file: &str) -> Option<String> {
        self.folders_above().into_iter().find(|folder| self.simulation.files.kind(&child(folder, file)).is_some())
    }

    /// The current folder, and those above it up to the root.
    fn folders_above(&self) -> Vec<String> {
        let Some(here) = self.locate(".", Last::Follow) else { return Vec::new() };
        let is_near = |folder: &&str| *folder == here || self.simulation.files.in_root(folder).is_some();
        paths::ancestors(&here).filter(is_near).map(String::from).collect()
    }

    fn make_folders(&mut self, word: &str) {
        if let Some(path) = self.target(word, Last::Follow) {
            self.simulation.make_folders(&path);
        }
    }

    /// Runs a command in another folder, with its own variables.
    fn run_in(&mut self, folder: &str, words: &[String]) -> Ran {
        self.subshell(|shell| {
            shell.enter(folder);
            shell.run(words)
        })
    }

    /// Changes folder as a program does, following links.
    fn enter(&mut self, folder: &str) {
        if !folder.is_empty() {
            self.state.cwd = self.locate(folder, Last::Follow).unwrap_or_else(unknown);
        }
    }

    /// The paths below a folder, spelled from `folder`, that `keeps` takes by their path from that folder. It must
    /// take a folder for it to be entered. If there are too many to list, the last is not known.
    fn paths_below(&self, folder: &str, keeps: &dyn Fn(&str, EntryKind) -> bool) -> Vec<(String, EntryKind)> {
        let mut found = Vec::new();
        let mut visit = |path: &str, kind| {
            let is_kept = keeps(path, kind);
            found.extend(is_kept.then(|| (child(folder, path), kind)));
            is_kept
        };
        if !self.locate(folder, Last::Follow).is_some_and(|place| self.simulation.files.walk(&place, &mut visit)) {
            found.push((unknown(), EntryKind::File));
        }
        found
    }

    fn is_scratch(&self, word: &str) -> bool {
        self.locate(word, Last::Follow).is_some_and(|path| places::is_scratch(&self.simulation.files, &path))
    }

    /// Whether git's rules ignore a path that a command was given.
    fn is_ignored(&self, word: &str, kind: EntryKind) -> bool {
        let path = paths::join(&self.state.cwd, word);
        let inside = self.simulation.files.in_root(&path);
        inside.is_some_and(|path| self.simulation.repository.rules_ignore(path, kind == EntryKind::Folder))
    }
}

/// The last name of a path as it was written.
fn base_name(word: &str) -> &str {
    paths::file_name(word.trim_end_matches('/'))
}

fn extension(word: &str) -> &str {
    base_name(word).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// A path that may be relative, as seen from a folder that may be empty.
fn within(folder: &str, word: &str) -> String {
    if paths::is_absolute(word) { word.into() } else { child(folder, word) }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| (*word).to_owned()).collect()
}
