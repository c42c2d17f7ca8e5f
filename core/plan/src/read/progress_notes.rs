//! What people and agents add to a task as they carry it out: a commit's hash, a pull request, a date, a status.
//! It is hidden from the readers whether the task is ticked or not, so that adding it never changes the plan.

use planrail_markdown::{Line, LineKind, inline};

use super::checkbox::HasCheckbox;
use super::keywords::{self, Words};
use super::markdown::Document;
use crate::source::Span;

/// A line may gain several notes, as in `Do it (2026-01-05) [4be71c9]`.
const MAX_NOTES: usize = 4;
const TICKS: [char; 4] = ['✅', '✓', '✔', '\u{fe0f}'];
const EMPHASIS: [char; 3] = ['*', '_', '`'];

const OPENS_NOTE: Words = Words(
    "done complete completed finished verified fixed commit committed checkpoint sha hash status note pr mr merged",
);
const JOINS_NOTE: Words = Words("on in at and utc gmt");
/// After one of these, a hash or a date is part of what the task says.
const NEEDS_OBJECT: Words =
    Words("to from by on of at in before after until since is than for with revert cherrypick commit version");
/// The labels of lines that are added below a task.
const NOTE_LABELS: Words = Words("status completed completedon commit note evidence progress summary outcome");

pub(super) fn find(document: &Document) -> Vec<Span> {
    let mut notes = Vec::new();
    let (mut task_indent, mut note_indent) = (None, None);
    for line in document.lines() {
        let task = line.checkbox().map(|(_, text)| text);
        let is_below = |indent: Option<usize>| indent.is_some_and(|indent| line.indent > indent);
        if task.is_some() || line.level().is_some() {
            (task_indent, note_indent) = (task.map(|_| line.indent), None);
            let text = task.unwrap_or(line.text);
            let found = [task.and_then(leading_note), trailing_notes(text).filter(|_| line.level() != Some(1))];
            notes.extend(found.into_iter().flatten().map(|note| document.span(note)));
        } else if is_below(note_indent) {
            notes.push(document.span(line.whole));
        } else if is_note_line(&line, is_below(task_indent)) {
            note_indent = (line.kind == LineKind::Item).then_some(line.indent);
            notes.push(document.span(line.whole));
        } else {
            note_indent = None;
        }
    }
    notes
}

fn is_note_line(line: &Line, is_below_task: bool) -> bool {
    let label = inline::label(line.text).map(|(label, _)| label);
    match label {
        Some(label) if is_below_task => NOTE_LABELS.include(label),
        Some(label) => line.number.is_none() && label.eq_ignore_ascii_case("status"),
        None => false,
    }
}

/// `(2026-01-05 13:00Z) Do it`, or `2026-01-05: Do it`.
fn leading_note(text: &str) -> Option<&str> {
    let end = if text.starts_with(['(', '[']) {
        let end = text.find([')', ']'])?;
        let inside = text.get(1..end)?;
        (is_note(inside) || keywords::OPEN.include(inside)).then_some(end + 1)?
    } else {
        let is_part = |word: &&str| is_date_or_time(word) || matches!(word.trim(), "-" | "—" | "–");
        text.split_inclusive(' ').take_while(is_part).map(str::len).sum()
    };
    text.get(..end).filter(|_| 0 < end && end < text.len())
}

fn trailing_notes(text: &str) -> Option<&str> {
    let shorter = std::iter::successors(before_last_note(text), |text| before_last_note(text));
    let kept = shorter.take(MAX_NOTES).take_while(|kept| kept.contains(char::is_alphanumeric)).last()?;
    text.get(kept.len()..)
}

fn before_last_note(text: &str) -> Option<&str> {
    let unmarked = text.trim_end_matches(EMPHASIS);
    let in_brackets = || {
        let inside = unmarked.strip_suffix([')', ']'])?;
        let (before, inside) = inside.rsplit_once(if unmarked.ends_with(')') { '(' } else { '[' })?;
        // The marks that open an emphasised note go with it.
        is_note(inside).then(|| before.trim_end_matches(EMPHASIS)).filter(|before| before.ends_with(' '))
    };
    let after_dash = || {
        let splits = [" - ", " — ", " – ", " -- ", "✅"].into_iter().filter_map(|dash| text.rsplit_once(dash));
        // In `Add a filter - completed`, the last word may be the filter's name.
        let is_plain_word = |after: &str| after.chars().all(char::is_lowercase);
        splits.filter(|(_, after)| is_note(after) && !is_plain_word(after)).map(|(before, _)| before).next()
    };
    let bare = || {
        let (before, last) = text.rsplit_once(' ')?;
        let last = last.trim_matches(EMPHASIS);
        let is_object = NEEDS_OBJECT.include(before.rsplit(' ').next()?);
        ((is_hash(last) || is_date_or_time(last)) && !is_object).then_some(before.trim_end_matches(','))
    };
    let ticked = || Some(text.trim_end_matches(TICKS)).filter(|before| before.len() < text.len());
    let before = in_brackets().or_else(after_dash).or_else(bare).or_else(ticked)?.trim_end();
    Some([" -", " —", " –"].iter().find_map(|dash| before.strip_suffix(dash)).unwrap_or(before))
}

/// `4be71c9`, `checkpoint: 90d3a1f`, `done on 2026-01-05`, `PR #123`, or `Done: all tests pass`.
fn is_note(text: &str) -> bool {
    let words = text.split([' ', ',', ';']).map(|word| word.trim_matches(|c: char| !c.is_alphanumeric() && c != '#'));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let Some(first) = words.first() else { return false };
    let is_stamp = |word: &str| word.rsplit([':', '#']).next().is_some_and(is_hash) || is_date_or_time(word);
    let has_stamp = words.iter().any(|word| is_stamp(word));
    let is_plain =
        |word: &str| is_stamp(word) || is_reference(word) || OPENS_NOTE.include(word) || JOINS_NOTE.include(word);
    let says_no_more = words.iter().all(|word| is_plain(word));
    let is_labelled = inline::label(text).is_some_and(|(label, _)| keywords::DONE.include(label));
    (says_no_more && (has_stamp || words.iter().any(|word| is_reference(word)) || keywords::DONE.include(first)))
        || is_labelled
        || is_date_or_time(first)
        || (has_stamp && OPENS_NOTE.include(first))
}

/// `#123`. Six digits, or a leading zero, would be a colour.
fn is_reference(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|it| it.len() < 6 && !it.starts_with('0') && it.parse::<u32>().is_ok())
}

/// A round number such as `1000000` is no hash.
fn is_hash(word: &str) -> bool {
    let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
    (7..=40).contains(&word.len())
        && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
        && !(is_number && (word.len() > 8 || word.ends_with("00")))
}

fn is_date_or_time(word: &str) -> bool {
    let shape = inline::start_of(word.trim(), 32).replace(|c: char| c.is_ascii_digit(), "0");
    let rest = ["0000-00-00", "0000/00/00", "00:00"].iter().find_map(|start| shape.strip_prefix(start));
    rest.is_some_and(|rest| rest.chars().all(|c| "0TZ:.+-".contains(c)))
}
