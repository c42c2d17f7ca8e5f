//! A value beside a secret's name: in env files, YAML, JSON, TOML, INI, XML, code and prose.

use std::ops::Range;

use super::names::{Secrecy, secrecy};
use super::values::{Value, is_expression, is_placeholder, is_random, is_token_byte, looks_chosen, run, run_back};
use super::{Kind, span};

const LONGEST_NAME: usize = 64;

/// The name that some text ends in.
pub(super) struct Name<'a> {
    pub text: &'a [u8],
    pub before: &'a [u8],
    /// Whether spaces or quotes follow it.
    is_padded: bool,
}

impl<'a> Name<'a> {
    pub fn ending(text: &'a [u8]) -> Self {
        Self::before_padding(text, b" \t\"'\\*`]")
    }

    fn before_padding(text: &'a [u8], padding: &[u8]) -> Self {
        let (text, padding) = run_back(text, 40, |byte| padding.contains(&byte));
        let (before, text) = run_back(text, LONGEST_NAME, is_token_byte);
        Self { text, before, is_padded: !padding.is_empty() }
    }

    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word.as_bytes())
    }

    /// The name before this one, whatever punctuation is between them.
    fn previous(&self) -> Self {
        Self::before_padding(self.before, b" \t\r\n\"'\\,:=+&")
    }

    fn is_constant(&self) -> bool {
        !self.text.iter().any(u8::is_ascii_lowercase)
    }

    /// What this name says of its value, or else the name that it speaks for.
    fn secrecy(&self) -> Option<Secrecy> {
        let previous = self.previous();
        // `<add key="ApiKey" value="…">`, and a `name:` with a `value:` below it.
        if self.is("value") && ["name", "key"].iter().any(|word| previous.previous().is(word)) {
            return secrecy(previous.text);
        }
        // A bare `key` is any map's, except in a URL. `PASS` is a test's verdict.
        if (self.is("key") && !matches!(self.before.last(), Some(b'?' | b'&'))) || self.text == b"PASS" {
            return None;
        }
        // `api_key: str = "…"`.
        let is_type = self.before.ends_with(b": ") || self.before.ends_with(b": &");
        let is_type = is_type && (self.is("str") || self.is("string"));
        secrecy(if is_type { previous.text } else { self.text })
    }
}

/// Whether a value that stands beside a secret's name is a secret itself.
pub(super) fn is_secret(value: &Value, secrecy: Secrecy, kind: Kind) -> bool {
    let text = value.text;
    if is_placeholder(text) || (!value.is_quoted && is_expression(text)) {
        return false;
    }
    is_random(text)
        || match (secrecy, kind) {
            (Secrecy::Possible, _) | (Secrecy::Secret, Kind::Code) => false,
            (_, Kind::Text) => value.is_quoted || looks_chosen(text),
            (_, Kind::Settings) => looks_chosen(text) && !text.contains(' '),
            (Secrecy::Password, Kind::Code) => value.is_quoted && looks_chosen(text) && !text.contains(' '),
        }
}

/// `text` starts at the `=` or `:` that may follow a secret's name.
pub(super) fn assignment(before: &[u8], text: &str, kind: Kind) -> Option<Range<usize>> {
    let sign = run(text, |byte| matches!(byte, b':' | b'=' | b'>'));
    matches!(sign, "=" | ":" | ":=" | "=>").then_some(())?;
    let name = Name::ending(before);
    let secrecy = name.secrecy()?;
    let is_condition = sign == ":" && name.before.ends_with(b"? ");
    let gap = run(text.get(sign.len()..)?, |byte| matches!(byte, b' ' | b'\t'));
    let value = Value::at(text, sign.len() + gap.len());
    if matches!(value.text, "|" | "|-" | ">" | ">-") {
        let line_break = run(text.get(value.range().end..)?, |byte| byte.is_ascii_whitespace());
        let block = Value::at(text, value.range().end + line_break.len());
        return is_secret(&block, secrecy, kind).then(|| block.range());
    }
    // `token: expired` is a sentence and `token = next()` is code, but nobody writes `TOKEN=word` by chance.
    let is_setting = sign == "=" && gap.is_empty() && !name.is_padded && is_set_to_secret(&name, &value, secrecy, kind);
    let is_argument = !name.is_constant() && text.get(value.range().end..)?.starts_with([')', ',']);
    (!is_condition && ((is_setting && !is_argument) || is_secret(&value, secrecy, kind))).then(|| value.range())
}

/// For `NAME=value`, with no spaces.
fn is_set_to_secret(name: &Name, value: &Value, secrecy: Secrecy, kind: Kind) -> bool {
    let text = value.text;
    let is_count = secrecy != Secrecy::Password && text.len() < 10 && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_placeholder(text) || is_count || text.as_bytes() == name.text {
        return false;
    }
    match (name.is_constant(), kind) {
        (true, Kind::Text) if looks_chosen(text) => true,
        _ if secrecy == Secrecy::Possible => false,
        (true, _) if looks_chosen(text) => true,
        (_, Kind::Code) => false,
        _ => !is_expression(text),
    }
}

/// `<password>hunter2</password>`, from the end of the first tag.
pub(super) fn element(before: &[u8], text: &str, kind: Kind) -> Option<Range<usize>> {
    let name = Name::ending(before);
    (matches!(name.before.last(), Some(b'<' | b':')) && !name.is("key")).then_some(())?;
    let secrecy = secrecy(name.text)?;
    let (content, rest) = text.get(1..)?.split_once('<')?;
    let (content, rest) = match rest.strip_prefix("![CDATA[") {
        Some(data) => data.split_once("]]><")?,
        None => (content, rest),
    };
    let start = text.find(content.trim())?;
    let value = Value { start, text: content.trim(), is_quoted: true };
    (rest.starts_with('/') && is_secret(&value, secrecy, kind)).then(|| span(start, value.text.len()))
}

/// `text` starts at a space: "the password is hunter2", `IDENTIFIED BY 'hunter2'`, or a name and then a random word.
pub(super) fn next_word(before: &[u8], text: &str, kind: Kind) -> Option<Range<usize>> {
    matches!(text.as_bytes().get(1), Some(b'!'..)).then_some(())?;
    let value = Value::at(text, 1);
    (looks_chosen(value.text) || is_random(value.text)).then_some(())?;
    let name = Name::before_padding(before, b" \t\"',");
    let is_told = name.is("is") || name.is("to");
    let secrecy = match name.is("by") && name.previous().is("identified") {
        true => Secrecy::Password,
        false => secrecy(if is_told { name.previous().text } else { name.text })?,
    };
    // In "the password field2" the next word is no value. In a `.netrc`, it is.
    let is_value = name.is("is") || name.is("requirepass") || name.previous().previous().is("login") || value.is_quoted;
    let is_password = secrecy == Secrecy::Password && is_value;
    let secrecy = if is_password { secrecy } else { (secrecy != Secrecy::Possible).then_some(Secrecy::Possible)? };
    is_secret(&value, secrecy, kind).then(|| value.range())
}
