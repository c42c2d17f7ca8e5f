//! Editing JSON that may have comments, leaving every other byte as it is.
//!
//! Removing a member that was appended gives back the text from before.

use std::ops::Range;

use planrail_base::json::{self, JsonError};
use serde_json::Value;

/// The white space that a line comment is blanked with, to tell it from a block comment.
const LINE_COMMENT: u8 = b'\t';

pub struct Document {
    pub text: String,
    pub value: Value,
    /// The text with comments blanked out. Offsets are the same in both.
    bare: Vec<u8>,
}

/// One step from a container to something in it.
#[derive(Debug, Clone, Copy)]
pub(super) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

struct Member {
    key: Option<String>,
    start: usize,
    value: Range<usize>,
    comma: Option<usize>,
}

impl Document {
    pub fn parse(text: String, name: &str) -> Result<Self, JsonError> {
        let bare = without_comments(&text);
        let value = json::parse(&String::from_utf8_lossy(&without_trailing_commas(&bare)), name)?;
        Ok(Self { text, value, bare })
    }

    /// The text with a member added at the end of the container at `path`, laid out like its neighbours.
    pub(super) fn append(&self, path: &[Step], key: Option<&str>, value: &Value) -> Option<String> {
        let container = self.find(path)?;
        let members = self.members(&container);
        let label = key.map(|key| format!("{}: ", Value::from(key))).unwrap_or_default();
        let inside = self.text.get(container.start..container.end - 1)?;
        let end = container.start + inside.trim_end().len();
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let unit = self.indent_unit();
        let on_lines = inside.contains('\n') || (members.is_empty() && (path.is_empty() || self.has_lines()));
        let mut added = if on_lines {
            let outer = self.indent_at(container.start);
            let indent = match members.last().map(|last| self.indent_at(last.start)) {
                Some(indent) if indent != outer => indent.to_owned(),
                _ => format!("{outer}{unit}"),
            };
            let lines = format!("{label}{value:#}");
            let lines = lines.lines().map(|line| {
                let content = line.trim_start_matches(' ');
                format!("{newline}{indent}{}{content}", unit.repeat((line.len() - content.len()) / 2))
            });
            let closing = if inside.contains('\n') { String::new() } else { format!("{newline}{outer}") };
            lines.chain([closing]).collect()
        } else {
            format!("{}{label}{value}", if members.is_empty() { "" } else { " " })
        };
        let mut text = self.text.clone();
        match members.last() {
            Some(last) if last.comma.is_none() => {
                text.insert_str(end, &added);
                text.insert(last.value.end, ',');
            }
            last => {
                added.extend(last.map(|_| ','));
                text.insert_str(end, &added);
            }
        }
        Some(text)
    }

    /// The text without the member at `path`. Comments around it stay.
    pub(super) fn remove(&self, path: &[Step]) -> Option<String> {
        let (step, parent) = path.split_last()?;
        let container = self.find(parent)?;
        let members = self.members(&container);
        let index = position(&members, *step)?;
        let member = members.get(index)?;
        let before = self.text.get(..member.start)?.trim_end().len();
        let after = self.text.get(member.comma.map_or(member.value.end, |comma| comma + 1)..)?;
        let follows_comment = self.bare.get(before.checked_sub(1)?) == Some(&LINE_COMMENT);
        let ends_line = after.trim_start_matches([' ', '\t', '\r']).starts_with('\n');
        // Joining what follows to a line comment would make it part of the comment.
        let start = if follows_comment && !ends_line { member.start } else { before };
        let is_emptied = before == container.start + 1 && after.trim_start().starts_with(['}', ']']);

        let mut text = self.text.get(..start)?.to_owned();
        text += member.comma.and_then(|comma| self.text.get(member.value.end..comma)).unwrap_or_default();
        text += if is_emptied { after.trim_start() } else { after };
        if member.comma.is_none()
            && let Some(comma) = index.checked_sub(1).and_then(|index| members.get(index)?.comma)
        {
            text.remove(comma);
        }
        Some(text)
    }

    /// Whether the container at `path` holds nothing, not even a comment.
    pub(super) fn is_blank(&self, path: &[Step]) -> bool {
        let text = self.find(path).and_then(|span| self.text.get(span)).unwrap_or_default();
        matches!(text.split_whitespace().collect::<String>().as_str(), "{}" | "[]")
    }

    fn find(&self, path: &[Step]) -> Option<Range<usize>> {
        let start = skip_space(&self.bare, 0);
        path.iter().try_fold(start..value_end(&self.bare, start), |container, step| {
            let members = self.members(&container);
            Some(members.get(position(&members, *step)?)?.value.clone())
        })
    }

    fn members(&self, container: &Range<usize>) -> Vec<Member> {
        let mut members = Vec::new();
        let opening = self.bare.get(container.start);
        let mut start = skip_space(&self.bare, container.start + 1);
        while matches!(opening, Some(b'{' | b'[')) && start + 1 < container.end {
            let (mut key, mut value) = (None, start..value_end(&self.bare, start));
            if opening == Some(&b'{') {
                key = self.text.get(value.clone()).and_then(|key| json::parse(key, "").ok()?.as_str().map(Into::into));
                let value_start = skip_space(&self.bare, skip_space(&self.bare, value.end) + 1);
                value = value_start..value_end(&self.bare, value_start);
            }
            let next = skip_space(&self.bare, value.end);
            let comma = (self.bare.get(next) == Some(&b',')).then_some(next);
            members.push(Member { key, start, value, comma });
            start = skip_space(&self.bare, next + 1);
        }
        members
    }

    fn has_lines(&self) -> bool {
        self.text.trim().contains('\n')
    }

    fn indent_at(&self, offset: usize) -> &str {
        leading_space(self.text.get(..offset).and_then(|before| before.rsplit('\n').next()).unwrap_or_default())
    }

    fn indent_unit(&self) -> &str {
        let keys = self.text.lines().filter(|line| line.trim_start().starts_with('"'));
        keys.map(leading_space).find(|indent| !indent.is_empty()).unwrap_or("  ")
    }
}

/// Of two equal keys the last counts, as it does for the agents.
fn position(members: &[Member], step: Step) -> Option<usize> {
    match step {
        Step::Key(key) => members.iter().rposition(|member| member.key.as_deref() == Some(key)),
        Step::Index(index) => Some(index),
    }
}

fn leading_space(line: &str) -> &str {
    line.strip_suffix(line.trim_start_matches([' ', '\t'])).unwrap_or_default()
}

fn skip_space(bytes: &[u8], from: usize) -> usize {
    from + bytes.get(from..).unwrap_or_default().iter().take_while(|byte| byte.is_ascii_whitespace()).count()
}

fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    loop {
        match bytes.get(at) {
            None => return bytes.len(),
            Some(b'"') => return at + 1,
            Some(b'\\') => at += 2,
            Some(_) => at += 1,
        }
    }
}

fn value_end(bytes: &[u8], start: usize) -> usize {
    let (mut at, mut depth) = (start, 0_usize);
    while let Some(byte) = bytes.get(at) {
        if depth == 0 && (byte.is_ascii_whitespace() || b",:]}".contains(byte)) {
            break;
        }
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        at = if *byte == b'"' { string_end(bytes, at) } else { at + 1 };
    }
    at
}

fn without_comments(text: &str) -> Vec<u8> {
    let (bytes, mut bare, mut at) = (text.as_bytes(), text.as_bytes().to_vec(), 0);
    while let Some(rest) = bytes.get(at..).filter(|rest| !rest.is_empty()) {
        let blanked = match rest {
            [0xef, 0xbb, 0xbf, ..] if at == 0 => 3,
            [b'/', b'/', ..] => rest.iter().take_while(|&&byte| byte != b'\n').count(),
            // An unclosed comment stays, for the parser to name.
            [b'/', b'*', body @ ..] => body.windows(2).position(|pair| pair == b"*/").map_or(0, |length| length + 4),
            _ => 0,
        };
        if blanked == 0 && rest.starts_with(b"/*") {
            break;
        }
        let comment = bare.get_mut(at..at + blanked).unwrap_or_default();
        let blank = if rest.starts_with(b"//") { LINE_COMMENT } else { b' ' };
        comment.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = blank);
        at = if rest.starts_with(b"\"") { string_end(bytes, at) } else { at + blanked.max(1) };
    }
    bare
}

fn without_trailing_commas(bare: &[u8]) -> Vec<u8> {
    let (mut strict, mut at, mut previous) = (bare.to_vec(), 0, b'[');
    while let Some(&byte) = bare.get(at) {
        let next = skip_space(bare, if byte == b'"' { string_end(bare, at) } else { at + 1 });
        let is_trailing = byte == b',' && !b"[{".contains(&previous) && matches!(bare.get(next), Some(b'}' | b']'));
        if let Some(comma) = strict.get_mut(at).filter(|_| is_trailing) {
            *comma = b' ';
        }
        (at, previous) = (next, byte);
    }
    strict
}
