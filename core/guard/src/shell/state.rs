//! What a shell remembers between commands.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::unknown;

/// The name under which the positional parameters are kept.
pub(super) const ARGUMENTS: &str = "@";
/// The variable that holds the last word of the command before.
pub(super) const LAST_WORD: &str = "_";

/// For each local variable of a function, the caller's value, if it had one.
pub(super) type Hidden = BTreeMap<Rc<str>, Option<Rc<[String]>>>;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct State {
    /// As `cd` reached it, with its links not followed.
    pub cwd: String,
    pub pushed_folders: Vec<String>,
    /// Every variable is a list: one item for a scalar, and none once it is unset.
    pub variables: BTreeMap<Rc<str>, Rc<[String]>>,
    pub exported: BTreeSet<Rc<str>>,
    /// None outside a function.
    pub hidden: Option<Hidden>,
    pub globstar: bool,
    pub dotglob: bool,
    pub nullglob: bool,
    pub noglob: bool,
    pub errexit: bool,
}

/// Whether a command such as `declare`, with these words, makes its variables local to the function that it is in.
pub(super) fn declares_locals(command: &str, words: &[String]) -> bool {
    let is_global_or_a_query = |word: &String| word.starts_with('-') && word.contains(['g', 'p', 'f', 'F']);
    matches!(command, "local" | "declare" | "typeset") && !words.iter().take(8).any(is_global_or_a_query)
}

impl State {
    pub fn new(cwd: &str) -> Self {
        Self { cwd: cwd.into(), ..Self::default() }
    }

    pub fn set(&mut self, name: &str, value: String) {
        self.set_list(name, vec![value]);
    }

    pub fn set_list(&mut self, name: &str, values: Vec<String>) {
        self.variables.insert(name.into(), values.into());
    }

    pub fn export(&mut self, name: &str, value: String) {
        self.set(name, value);
        self.exported.insert(name.into());
    }

    /// Makes the variable local to the current function. False if it already was, or if no function is running.
    pub fn make_local(&mut self, name: &str) -> bool {
        let hidden = self.hidden.as_mut().filter(|hidden| !hidden.contains_key(name));
        hidden.map(|hidden| hidden.insert(name.into(), self.variables.get(name).cloned())).is_some()
    }

    pub fn put_back(&mut self, name: Rc<str>, values: Option<Rc<[String]>>) {
        match values {
            Some(values) => self.variables.insert(name, values),
            None => self.variables.remove(&name),
        };
    }

    /// What a shell that this one starts would begin with.
    pub fn inherited(&self) -> Self {
        let mut variables = self.variables.clone();
        variables.retain(|name, _| self.exported.contains(name));
        Self { variables, exported: self.exported.clone(), ..Self::new(&self.cwd) }
    }

    /// Keeps only what holds in both states. Of two options, the one with which more may be written counts.
    pub fn merge(&mut self, other: &Self) {
        if self.cwd != other.cwd {
            self.cwd = unknown();
        }
        if self.pushed_folders != other.pushed_folders {
            self.pushed_folders.clear();
        }
        self.exported.retain(|name| other.exported.contains(name));
        self.globstar |= other.globstar;
        self.dotglob |= other.dotglob;
        self.nullglob &= other.nullglob;
        self.noglob &= other.noglob;
        self.errexit &= other.errexit;
        for (name, value) in &mut self.variables {
            if other.variables.get(name) != Some(value) {
                *value = [unknown()].into();
            }
        }
    }
}
