//! The files in `fixtures/`, each a list of cases. `fixtures/README.md` describes how they are written.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "fixtures are read from the disk")]

use std::collections::BTreeMap;
use std::fs;

pub const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

pub struct Case {
    pub name: String,
    /// What follows `planrail verify`.
    pub arguments: Vec<String>,
    pub files: BTreeMap<String, String>,
}

pub fn read(path: &str) -> String {
    fs::read_to_string(format!("{FIXTURES}/{path}")).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The names in a folder of `fixtures/`, in order.
pub fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(format!("{FIXTURES}/{folder}")).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Every file that has this ending, as `topic/name` without it.
pub fn fixtures_ending_in(ending: &str) -> Vec<String> {
    let topics = names_in(".").into_iter().filter(|name| name != "plans" && !name.contains('.'));
    let paths = topics.flat_map(|topic| names_in(&topic).into_iter().map(move |name| format!("{topic}/{name}")));
    paths.filter_map(|path| path.strip_suffix(ending).map(String::from)).collect()
}

pub fn cases_in(fixture: &str) -> Vec<Case> {
    let text = format!("\n{}", read(&format!("{fixture}.txt")));
    let cases: Vec<Case> = text.strip_suffix('\n').unwrap_or(&text).split("\n=== ").skip(1).map(case).collect();
    assert!(!cases.is_empty(), "{fixture} has no case");
    cases
}

fn case(text: &str) -> Case {
    let mut parts = text.split("\n>>> ");
    let (name, arguments) = parts.next().unwrap().split_once("\n$ verify").unwrap();
    let arguments = arguments.split_whitespace().map(String::from).collect();
    Case { name: name.into(), arguments, files: parts.map(file).collect() }
}

fn file(text: &str) -> (String, String) {
    let (heading, body) = text.split_once('\n').unwrap_or((text, ""));
    match heading.split_once(" from ") {
        Some((path, original)) => (path.into(), edited(read(original), body)),
        None => (heading.into(), body.into()),
    }
}

fn edited(mut text: String, edits: &str) -> String {
    let mut lines = edits.lines().peekable();
    while lines.peek().is_some() {
        let mut marked = |mark: char| -> String {
            let run = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(mark)));
            run.map(|line| format!("{}\n", &line[1..])).collect()
        };
        let (old, new) = (marked('-'), marked('+'));
        assert!(!(old.is_empty() && new.is_empty()), "each line of an edit starts with - or +:\n{edits}");
        assert!(text.contains(&old), "the plan does not have:\n{old}");
        text = if old.is_empty() { text + &new } else { text.replacen(&old, &new, 1) };
    }
    text
}
