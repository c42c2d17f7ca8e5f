//! What is inside a line: labels, code spans and emphasis. Results are slices, so each keeps its place.

use planrail_base::text;

const MAX_LABEL_CHARS: usize = 40;

/// The longest start whose characters all pass, and the rest.
pub(crate) fn split_while(text: &str, passes: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at_checked(text.find(|c| !passes(c)).unwrap_or(text.len())).unwrap_or((text, ""))
}

/// At most this many characters.
pub(crate) fn start_of(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).and_then(|(end, _)| text.get(..end)).unwrap_or(text)
}

/// The rest, if the text starts with these ASCII letters in either case.
pub(crate) fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

pub(crate) fn is_emphasis(c: char) -> bool {
    matches!(c, '*' | '_' | '\\' | ' ' | '\t')
}

/// Without the emphasis or backticks around it.
pub(crate) fn bare(text: &str) -> &str {
    text.trim_matches(|c| is_emphasis(c) || c == '`')
}

/// Only the letters, in lower case: `**Non-Goals:**` is `nongoals`.
pub(crate) fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// Text for a person to read: one line, without bold or strike-through marks.
pub(crate) fn wording(text: &str) -> String {
    let unmarked = pieces(text).map(|piece| match piece {
        Piece::Code(code) => format!("`{code}`"),
        Piece::Text(text) if text.contains("**/") || text.contains("/**") => text.into(),
        Piece::Text(text) => text.replace("**", "").replace("~~", ""),
    });
    text::one_line(&unmarked.collect::<String>())
}

/// The two sides of `Label: value`, however they are emphasised.
pub(crate) fn label(text: &str) -> Option<(&str, &str)> {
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
pub(crate) enum Piece<'a> {
    Text(&'a str),
    /// Without its backticks.
    Code(&'a str),
}

/// The text, divided into code spans and what lies between them.
pub(crate) fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (ticks, after_ticks) = split_while(rest, |c| c == '`');
        let (piece, after) = match (ticks, closing(after_ticks, ticks)) {
            ("", _) if rest.is_empty() => return None,
            ("", _) => Some(split_while(rest, |c| c != '`')).map(|(text, after)| (Piece::Text(text), after))?,
            (_, Some((code, after))) => (Piece::Code(code.trim()), after),
            (_, None) => (Piece::Text(ticks), after_ticks),
        };
        rest = after;
        Some(piece)
    })
}

/// The two sides of the next run of exactly these backticks.
fn closing<'a>(text: &'a str, ticks: &str) -> Option<(&'a str, &'a str)> {
    let mut rest = text;
    while (1..=4).contains(&ticks.len()) && !rest.is_empty() {
        let from_run = split_while(rest, |c| c != '`').1;
        let (run, after) = split_while(from_run, |c| c == '`');
        if run == ticks {
            return Some((text.get(..text.len() - from_run.len())?, after));
        }
        rest = after;
    }
    None
}

/// What lies outside the code spans.
pub(crate) fn prose(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| if let Piece::Text(text) = piece { Some(text) } else { None })
}

pub(crate) fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| if let Piece::Code(code) = piece { Some(code) } else { None })
}

/// The stretches of the text that are not inside round brackets.
pub(crate) fn outside_brackets(text: &str) -> impl Iterator<Item = &str> {
    let stretches = text.split_inclusive(['(', ')', '（', '）']).scan(0usize, |depth, stretch| {
        let is_outside = *depth == 0;
        *depth = if stretch.ends_with(['(', '（']) { *depth + 1 } else { depth.saturating_sub(1) };
        Some(is_outside.then(|| stretch.trim_end_matches(['(', ')', '（', '）'])))
    });
    stretches.flatten()
}

/// Whether a cell or a value says that there is nothing: `-`, `none`, `n/a`.
pub(crate) fn says_none(text: &str) -> bool {
    let text = text.trim_matches(['(', ')', '_', '`', ' ']);
    let is_dash = !text.is_empty() && text.chars().all(|c| matches!(c, '-' | '–' | '—'));
    let word = text.strip_suffix('.').unwrap_or(text);
    is_dash || ["none", "nothing", "no files", "n/a", "なし", "无"].iter().any(|none| word.eq_ignore_ascii_case(none))
}
