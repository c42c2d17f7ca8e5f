//! Code fences that are not where, or not what, their authors meant.

use std::ops::Range;

use super::inline;
use crate::plan::source::Span;

/// A fence's marks and what follows them, if the line is one.
fn fence_line(line: &str) -> Option<(&str, &str)> {
    let line = line.trim().trim_start_matches(['>', ' ']);
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    Some(inline::split_while(line, |c| c == mark)).filter(|(marks, rest)| marks.len() >= 3 && !rest.contains(mark))
}

/// The text that a fence holds only because its author did not close it: all of it, or all before the next fence opens.
pub(super) fn unclosed_part<'a>(block: &'a str, language: &str) -> Option<&'a str> {
    let (opening, body) = block.split_once('\n')?;
    let (marks, _) = fence_line(opening)?;
    let last = body.lines().next_back().and_then(fence_line);
    if !last.is_some_and(|(closing, rest)| closing.starts_with(marks) && rest.is_empty()) {
        return Some(body);
    }
    let reopening =
        body.lines().find(|line| fence_line(line).is_some_and(|(inner, rest)| inner == marks && !rest.is_empty()))?;
    let quotes_markdown = language.starts_with("md") || language.starts_with("markdown");
    body.get(..Span::of(0, body, reopening).start).filter(|_| !quotes_markdown)
}

/// Pairs of fences that are indented too far, or sit too close to HTML, for CommonMark to see.
pub(super) fn indented_fences(text: &str) -> Vec<Range<usize>> {
    let (mut fences, mut open) = (Vec::new(), None);
    for line in text.lines() {
        let indent = line.len() - line.trim_start().len();
        match (open, fence_line(line)) {
            (None, Some((marks, _))) => open = Some((Span::of(0, text, line).start, indent, marks)),
            (Some((start, opened_at, marks)), Some((closing, "")))
                if indent == opened_at && closing.starts_with(marks) =>
            {
                fences.push(start..Span::of(0, text, line).end);
                open = None;
            }
            (Some((_, opened_at, _)), _) if indent < opened_at && !line.trim().is_empty() => open = None,
            _ => {}
        }
    }
    fences
}
