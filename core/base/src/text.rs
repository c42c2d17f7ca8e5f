//! Turning bytes into text, and keeping users' text inert wherever it is shown.

use std::borrow::Cow;
use std::fmt::Write;

use sha2::{Digest, Sha256};

use crate::encoding;
use crate::error::{ErrorCode, Problem};

#[derive(Debug, thiserror::Error)]
#[error("{name} is not text: {cause}")]
pub struct NotText {
    name: String,
    cause: String,
}

impl Problem for NotText {
    fn code(&self) -> ErrorCode {
        ErrorCode::NotText
    }

    fn help(&self) -> String {
        "save it as UTF-8".into()
    }
}

/// Reads UTF-8, or UTF-16 behind a byte order mark. The mark is dropped; line ends stay as they are.
pub fn decode(bytes: &[u8], name: &str) -> Result<String, NotText> {
    let not_text = |cause: String| NotText { name: name.into(), cause };
    let text = encoding::decode(bytes).map_err(|malformed| not_text(malformed.to_string()))?;
    if text.contains('\0') { Err(not_text("it has NUL bytes".into())) } else { Ok(text) }
}

/// Spells out the characters that could move the cursor, recolour or reorder a terminal's text.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_active = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_active) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if is_active(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown.into()
}

/// What a terminal shows of the text: without its codes for colours, links and the cursor. No line end is taken out.
pub fn unstyled(text: &str) -> Cow<'_, str> {
    if !text.contains('\x1b') {
        return text.into();
    }
    let mut pieces = text.split('\x1b');
    let mut shown = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match after_terminal_code(piece) {
            Some(rest) => shown += rest,
            None => shown.extend(["\x1b", piece]),
        }
    }
    shown.into()
}

/// `piece` is the text between one escape character and the next. The forms are those of ECMA-48.
fn after_terminal_code(piece: &str) -> Option<&str> {
    let (kind, rest) = piece.split_at_checked(1)?;
    match kind {
        "[" => rest.trim_start_matches(|c| matches!(c, ' '..='?')).strip_prefix(|c| matches!(c, '@'..='~')),
        "(" => rest.strip_prefix(|c| matches!(c, '0'..='~')),
        // A link's address or a title. It ends with a bell, or else with the next piece's backslash.
        "]" => {
            let (inside, after) = rest.split_once('\x07').unwrap_or((rest, ""));
            (!inside.contains(['\r', '\n'])).then_some(after)
        }
        "\\" => Some(rest),
        _ => None,
    }
}

/// The text on one line, with each run of white space as one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// One line of at most `width` characters.
pub fn clip(text: &str, width: usize) -> String {
    let line = one_line(text);
    if line.chars().nth(width).is_none() {
        return line;
    }
    line.chars().take(width.saturating_sub(1)).chain(['…']).collect()
}

/// Text that stays one cell of a Markdown table, and is not read as HTML.
pub fn table_cell(text: &str) -> String {
    one_line(text).replace('\\', "\\\\").replace('|', "\\|").replace('<', "\\<")
}

/// Text that a POSIX shell reads as exactly one word.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-./:@%+,".contains(c)) {
        return text.into();
    }
    format!("'{}'", text.replace('\'', r"'\''")).into()
}

/// "1 step", "2 steps".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// The first few items, and how many more there are.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 8;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).map(|item| item.as_ref().to_owned()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// The candidate that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let allowed = (name.chars().count() / 3).clamp(1, 8);
    let close = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(name.len()) <= 4 * allowed);
    close
        .filter(|_| name.len() <= 256)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::with_capacity(bytes.len() * 2), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

/// SHA-256, in hexadecimal.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex(&Sha256::digest(bytes))
}

/// In first-seen order.
pub fn distinct(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// A path or a command as a code span, whatever backticks it holds.
pub fn code_span(text: &str) -> String {
    let text = text.trim().replace(['\r', '\n', '\0'], " ");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}
