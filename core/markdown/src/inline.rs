//! What is inside a line: labels, code spans and emphasis. Results are slices, so each keeps its place.

use std::collections::BTreeMap;
use std::ops::Range;

use planrail_base::text;

const MAX_LABEL_CHARS: usize = 40;

/// The longest start whose characters all pass, and the rest.
pub fn split_while(text: &str, passes: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at_checked(text.find(|c| !passes(c)).unwrap_or(text.len())).unwrap_or((text, ""))
}

/// At most this many characters.
pub fn start_of(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).and_then(|(end, _)| text.get(..end)).unwrap_or(text)
}

/// The rest, if the text starts with these ASCII letters in either case.
pub fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

pub fn is_emphasis(c: char) -> bool {
    matches!(c, '*' | '_' | '\\' | ' ' | '\t')
}

/// Without the emphasis or backticks around it.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c| is_emphasis(c) || c == '`')
}

/// Only the letters, in lower case: `**Non-Goals:**` is `nongoals`.
pub fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// Text for a person to read: one line, without bold or strike-through marks.
pub fn wording(text: &str) -> String {
    let unmarked = pieces(text).map(|piece| match piece {
        Piece::Code(code) => format!("`{code}`"),
        Piece::Text(text) if text.contains("**/") || text.contains("/**") => text.into(),
        Piece::Text(text) => text.replace("**", "").replace("~~", ""),
    });
    text::one_line(&unmarked.collect::<String>())
}

/// The two sides of `Label: value`, however they are emphasised.
pub fn label(text: &str) -> Option<(&str, &str)> {
    let (at, colon) = text.char_indices().take(MAX_LABEL_CHARS).find(|(_, c)| matches!(c, ':' | '：'))?;
    let (name, value) = (text.get(..at)?, text.get(at + colon.len_utf8()..)?);
    let marks = split_while(name, |c| matches!(c, '*' | '_')).0;
    let value = match value.strip_prefix(marks) {
        Some(value) if !name.ends_with(marks) => value,
        None if !name.ends_with(marks) => value.trim_end_matches('.').strip_suffix(marks).unwrap_or(value),
        _ => value,
    };
    let name = name.trim_matches(is_emphasis);
    (!name.is_empty() && !name.contains('`') && !value.starts_with("//")).then_some((name, value.trim()))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// Without its backticks.
    Code(&'a str),
}

/// The text, divided into code spans and what lies between them.
pub fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let (mut spans, mut at) = (code_span_ranges(text).into_iter().peekable(), 0);
    std::iter::from_fn(move || {
        if let Some(span) = spans.next_if(|span| span.start == at) {
            at = span.end;
            return Some(Piece::Code(text.get(span)?.trim_matches('`').trim()));
        }
        // Backticks that open nothing are a piece of their own.
        let rest = text.get(at..).filter(|rest| !rest.is_empty())?;
        let is_ticks = rest.starts_with('`');
        let piece = split_while(rest, |c| (c == '`') == is_ticks).0;
        at += piece.len();
        Some(Piece::Text(piece))
    })
}

/// Where the code spans of a line are, backticks included.
pub fn code_span_ranges(line: &str) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, _) in line.match_indices('`') {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    let last_of_length: BTreeMap<usize, usize> = runs.iter().map(|run| (run.len(), run.start)).collect();
    let mut spans = Vec::new();
    let mut runs = runs.into_iter();
    while let Some(open) = runs.next() {
        if last_of_length.get(&open.len()) != Some(&open.start) {
            spans.extend(runs.find(|close| close.len() == open.len()).map(|close| open.start..close.end));
        }
    }
    spans
}

/// What lies outside the code spans.
pub fn prose(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| if let Piece::Text(text) = piece { Some(text) } else { None })
}

pub fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| if let Piece::Code(code) = piece { Some(code) } else { None })
}

/// The stretches of the text that are not inside round brackets.
pub fn outside_brackets(text: &str) -> impl Iterator<Item = &str> {
    let stretches = text.split_inclusive(['(', ')', '（', '）']).scan(0usize, |depth, stretch| {
        let is_outside = *depth == 0;
        *depth = if stretch.ends_with(['(', '（']) { *depth + 1 } else { depth.saturating_sub(1) };
        Some(is_outside.then(|| stretch.trim_end_matches(['(', ')', '（', '）'])))
    });
    stretches.flatten()
}

/// Whether a cell or a value says that there is nothing: `-`, `none`, `n/a`.
pub fn says_none(text: &str) -> bool {
    let text = text.trim_matches(['(', ')', '_', '`', ' ']);
    let is_dash = !text.is_empty() && text.chars().all(|c| matches!(c, '-' | '–' | '—'));
    let word = text.strip_suffix('.').unwrap_or(text);
    is_dash || ["none", "nothing", "no files", "n/a", "なし", "无"].iter().any(|none| word.eq_ignore_ascii_case(none))
}
