//! Taking secrets out of text before it is stored or shown.
//!
//! A secret is known by its own shape, by the words just before it or from the environment, never by looking random
//! alone: hashes and ids look random too. One pass, with no regex engine, which would cost the wasm module more than
//! all of this crate's rules.

mod commands;
mod environment;
mod files;
mod names;
mod settings;
mod tokens;
mod values;
mod web;

pub use commands::{TokenRefusal, refuse_tokens};
pub use environment::OutputFilter;
pub use files::{secrets_in_diff, secrets_in_file};

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::Result;
use crate::json;
use values::{GLANCE, is_base64_byte};

pub const REDACTED: &str = "[REDACTED]";

/// What kind of text is searched, which decides how little it takes to count as a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Output, notes and requests.
    Text,
    /// A file of settings, where a bare word is a value.
    Settings,
    /// Source code, where a bare word is a name.
    Code,
}

/// `text` with each secret replaced by [`REDACTED`]. Redacting twice changes nothing more.
pub fn secrets(text: &str) -> String {
    replace(text, find_secrets(text, Kind::Text))
}

/// As [`secrets`], but what is also part of one of the `commands` stays.
pub fn secrets_outside(text: &str, commands: &[&str]) -> String {
    let must_stay = |secret: &str| commands.iter().any(|command| command.contains(secret));
    let mut found = find_secrets(text, Kind::Text);
    found.retain(|secret| !text.get(secret.clone()).is_some_and(must_stay));
    replace(text, found)
}

/// `text` without the secrets that are known by their own shape. Every line keeps its number.
pub fn tokens(text: &str) -> String {
    replace_keeping_lines(text, find(text, tokens::known_token))
}

/// Whether the text has a provider's token or a private key, which no code holds by chance.
pub fn holds_token(text: &str) -> bool {
    !find(text, tokens::known_token).is_empty()
}

/// A copy of a record, with every string in it cleaned.
pub fn each_text<T: Serialize + DeserializeOwned>(record: &T, clean: &dyn Fn(&str) -> String) -> Result<T> {
    let mut record = json::encode(record);
    let mut pending = vec![&mut record];
    while let Some(value) = pending.pop() {
        match value {
            Value::String(text) => *text = clean(text),
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values_mut()),
            _ => {}
        }
    }
    Ok(json::decode(record, "the record")?)
}

fn find_secrets(text: &str, kind: Kind) -> Vec<Range<usize>> {
    find(text, |before, rest| {
        tokens::known_token(before, rest).or_else(|| match rest.as_bytes().first()? {
            b'-' if starts_word(before) => commands::flag_value(before, rest, kind),
            b':' if rest.starts_with("://") => web::url_credential(rest, kind),
            b':' | b'=' => web::header_value(before, rest)
                .or_else(|| settings::assignment(before, rest, kind))
                .or_else(|| web::driver_password(rest, kind)),
            b'>' => settings::element(before, rest, kind),
            b' ' | b'\t' => web::bearer_token(before, rest).or_else(|| settings::next_word(before, rest, kind)),
            _ => None,
        })
    })
}

/// `secret_at` is given the text before a place and from it, and answers with a range of the latter.
fn find(text: &str, secret_at: impl Fn(&[u8], &str) -> Option<Range<usize>>) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some((before, rest)) = text.split_at_checked(at).filter(|(_, rest)| !rest.is_empty()) {
        let Some(secret) = secret_at(before.as_bytes(), rest).filter(|secret| !secret.is_empty()) else {
            at += rest.chars().next().map_or(1, char::len_utf8);
            continue;
        };
        let start = at + secret.start;
        at += secret.end;
        if secret.len() >= GLANCE {
            let length = text.as_bytes().iter().skip(at).take_while(|&&byte| is_base64_byte(byte)).count();
            at += text.get(at..at + length).map_or(0, |rest| rest.trim_end_matches('.').len());
        }
        found.push(start..at);
    }
    found
}

fn replace(text: &str, secrets: Vec<Range<usize>>) -> String {
    replace_with(text, secrets, |_| REDACTED.into())
}

fn replace_keeping_lines(text: &str, secrets: Vec<Range<usize>>) -> String {
    replace_with(text, secrets, |secret| REDACTED.chars().chain(secret.chars().filter(|c| *c == '\n')).collect())
}

/// Secrets that overlap are replaced as one.
fn replace_with(text: &str, mut secrets: Vec<Range<usize>>, mask: impl Fn(&str) -> String) -> String {
    secrets.sort_by_key(|secret| secret.start);
    let (mut clean, mut copied) = (String::with_capacity(text.len()), 0);
    for secret in secrets {
        if let Some(kept) = text.get(copied..secret.start) {
            clean.extend([kept, &mask(text.get(secret.clone()).unwrap_or_default())]);
        }
        copied = copied.max(secret.end);
    }
    clean + text.get(copied..).unwrap_or_default()
}

/// `length` bytes from `start`.
fn span(start: usize, length: usize) -> Range<usize> {
    start..start + length
}

/// Also true after an escape that ends in a letter or digit: `\n`, `%3D`, or a terminal's colour code.
fn starts_word(before: &[u8]) -> bool {
    match before {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _] => true,
        [code @ .., b'm'] => code.iter().rev().take(16).find(|byte| !matches!(byte, b'0'..=b'9' | b';')) == Some(&b'['),
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}
