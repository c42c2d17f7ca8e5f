//! A check's output without its secrets, among them those that it took from the environment or an env file.

use std::collections::BTreeSet;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::names::{Secrecy, secrecy};
use super::values::{is_path, is_random, looks_chosen};
use super::{Kind, find_secrets, replace, span};
use crate::host::{FileKind, Host, HostResult};
use crate::paths::{self, HostPath};
use crate::text;

/// The least of a secret's start or end that is taken out where the rest was cut off.
const SHORTEST_PIECE: usize = 8;
/// The most output that is held back while its line, or its key, is unfinished.
const MOST_HELD: usize = 64 * 1024;
/// Stand-ins for a password that are also words of ordinary output.
#[rustfmt::skip]
const ORDINARY: &[&str] = &[
    "password", "postgres", "postgresql", "changeme", "disabled", "required", "optional", "undefined", "localhost",
    "development", "production", "placeholder", "anonymous", "rabbitmq", "keychain",
];

/// Takes the secrets out of what one command prints.
#[derive(Debug, Clone, Default)]
pub struct OutputFilter {
    values: BTreeSet<String>,
}

impl OutputFilter {
    /// `folder` is where the command runs. A host that cannot list its variables is still asked for those that the
    /// command names.
    pub fn new(host: &dyn Host, command: &str, folder: &HostPath) -> HostResult<Self> {
        let listed = host.env_names()?;
        let named = command.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let mut filter = Self::default();
        for name in listed.iter().map(String::as_str).chain(named).collect::<BTreeSet<_>>() {
            if may_hold_secret(name)
                && let Some(value) = host.env(name)?
            {
                filter.learn(value.trim(), secrecy(name.as_bytes()));
            }
        }
        for text in env_files(host, folder) {
            for (name, value) in text.lines().filter_map(variable).filter(|(name, _)| may_hold_secret(name)) {
                filter.learn(value, secrecy(name.as_bytes()));
            }
        }
        Ok(filter)
    }

    fn learn(&mut self, value: &str, secrecy: Option<Secrecy>) {
        let is_secret = match secrecy {
            Some(Secrecy::Password | Secrecy::Secret) => !is_ordinary(value),
            Some(Secrecy::Possible) => !is_ordinary(value) && (looks_chosen(value) || is_random(value)),
            None => false,
        };
        // A program may print a URL's password alone, or a key line by line.
        let inner = find_secrets(value, Kind::Text).into_iter().filter_map(|secret| value.get(secret));
        let lines = value.lines().map(str::trim).filter(|line| is_secret && is_random(line));
        for secret in inner.filter(|it| !is_ordinary(it)).chain(lines).chain(is_secret.then_some(value)) {
            let as_json = serde_json::Value::from(secret).to_string();
            self.values.extend(as_json.get(1..as_json.len() - 1).map(String::from));
            self.values.extend([secret.into(), percent_encoded(secret)]);
            self.values.extend(in_base64(secret));
        }
    }

    /// The output as it is stored: without secrets, and without a terminal's codes, which could hide one.
    pub fn clean(&self, output: &str) -> String {
        let output = text::unstyled(output);
        let mut found = find_secrets(&output, Kind::Text);
        found.extend(self.values.iter().flat_map(|value| occurrences(&output, value)));
        replace(&output, found)
    }

    /// Of output that is still arriving: what can be shown now, and the end that must wait for more.
    pub fn clean_so_far<'a>(&self, output: &'a str) -> (String, &'a str) {
        let lines = output.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let is_open = |start: &usize| output.get(*start..lines).is_some_and(|block| !block.contains("-----END "));
        let end = output.rfind("-----BEGIN ").filter(is_open).unwrap_or(lines);
        let end = if output.len() - end > MOST_HELD { output.len() } else { end };
        let (ready, held) = output.split_at_checked(end).unwrap_or((output, ""));
        (self.clean(ready), held)
    }

    /// As [`Self::clean_so_far`], and safe to show in a terminal. Nothing waits once the output `is_all` there.
    pub fn watched<'a>(&self, output: &'a str, is_all: bool) -> (String, &'a str) {
        let (ready, held) = if is_all { (self.clean(output), "") } else { self.clean_so_far(output) };
        (text::printable(&ready).into_owned(), held)
    }
}

fn may_hold_secret(name: &str) -> bool {
    let is_address = ["URL", "URI", "DSN", "PROXY", "STRING"].iter().any(|it| name.to_uppercase().ends_with(it));
    is_address || (secrecy(name.as_bytes()).is_some() && name != "PWD")
}

/// Tests often load these by themselves, so their values are in no environment that planrail sees.
fn env_files(host: &dyn Host, folder: &HostPath) -> Vec<String> {
    let is_env_file = |name: &str| (name.contains(".env") || name == ".dev.vars") && paths::is_secret_file(name);
    let entries = host.entries(folder).unwrap_or_default().into_iter();
    // Some password managers serve `.env` through a pipe, and reading that would wait.
    let files = entries.filter(|entry| entry.kind != FileKind::Other && is_env_file(&entry.name));
    files.filter_map(|entry| host.read_text(&folder.child(&entry.name)).ok()).collect()
}

/// The name and the value in `export NAME="value" # comment`.
fn variable(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once('=')?;
    let value = value.trim();
    let quoted = ['"', '\''].into_iter().find_map(|quote| Some(value.strip_prefix(quote)?.rsplit_once(quote)?.0));
    Some((name.split_whitespace().next_back()?, quoted.or(value.split(" #").next())?.trim()))
}

/// The value may start at any of three places in a group, as a password does after `user:`. The characters that it
/// shares with its neighbours are left out.
fn in_base64(value: &str) -> impl Iterator<Item = String> {
    (0..3).filter(move |_| value.len() >= SHORTEST_PIECE).filter_map(move |before: usize| {
        let encoded = STANDARD_NO_PAD.encode(" ".repeat(before) + value);
        encoded.get((before * 4).div_ceil(3)..(before + value.len()) * 4 / 3).map(String::from)
    })
}

/// Too short or too common to take out of output, such as `true`, `4096` or a socket's path.
fn is_ordinary(value: &str) -> bool {
    let is_short = value.len() < SHORTEST_PIECE && !looks_chosen(value);
    is_short || is_path(value) || ORDINARY.iter().any(|word| value.eq_ignore_ascii_case(word))
}

fn percent_encoded(value: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    value.bytes().map(encode).collect()
}

/// Where the value stands whole, and where only its start or its end is left because something cut it.
fn occurrences(output: &str, value: &str) -> Vec<Range<usize>> {
    let mut found: Vec<_> = output.match_indices(value).map(|(at, _)| span(at, value.len())).collect();
    if !value.is_ascii() || value.contains("://") {
        return found;
    }
    let is_same = |(first, second): &(u8, u8)| first == second;
    let mut pieces = Vec::new();
    for (at, _) in value.get(..SHORTEST_PIECE).into_iter().flat_map(|start| output.match_indices(start)) {
        let rest = output.get(at..).unwrap_or_default();
        pieces.push(span(at, rest.bytes().zip(value.bytes()).take_while(is_same).count()));
    }
    let ending = value.len().checked_sub(SHORTEST_PIECE).and_then(|start| value.get(start..));
    for (at, _) in ending.into_iter().flat_map(|ending| output.match_indices(ending)) {
        let so_far = output.get(..at + SHORTEST_PIECE).unwrap_or_default();
        let length = so_far.bytes().rev().zip(value.bytes().rev()).take_while(is_same).count();
        pieces.push(so_far.len() - length..so_far.len());
    }
    // The first word of `production-db-2024` is no secret.
    found.extend(pieces.into_iter().filter(|piece| output.get(piece.clone()).is_some_and(looks_chosen)));
    found
}
