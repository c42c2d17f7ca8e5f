//! Code fences that are not where, or not what, their authors meant.

use std::ops::Range;

use crate::inline;
use crate::range_in;

/// A fence's marks and what follows them, if the line is one.
fn fence_line(line: &str) -> Option<(&str, &str)> {
    let line = line.trim().trim_start_matches(['>', ' ']);
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    Some(inline::split_while(line, |c| c == mark)).filter(|(marks, rest)| marks.len() >= 3 && !rest.contains(mark))
}

/// Whether a block, from its opening fence on, ends with a closing one.
pub(super) fn is_closed(block: &str) -> bool {
    let mut lines = block.lines();
    let (opening, closing) = (lines.next().and_then(fence_line), lines.next_back().and_then(fence_line));
    opening.zip(closing).is_some_and(|((marks, _), (closing, rest))| closing.starts_with(marks) && rest.is_empty())
}

/// The text that a fence holds only because its author did not close it: all of it, or all before the next fence opens.
pub(super) fn unclosed_part<'a>(block: &'a str, language: &str) -> Option<&'a str> {
    let (opening, body) = block.split_once('\n')?;
    let (marks, _) = fence_line(opening)?;
    if !is_closed(block) {
        return Some(body);
    }
    let reopening =
        body.lines().find(|line| fence_line(line).is_some_and(|(inner, rest)| inner == marks && !rest.is_empty()))?;
    body.get(..range_in(body, reopening).start).filter(|_| !quotes_markdown(language))
}

/// Pairs of fences that are indented too far, or sit too close to HTML, for CommonMark to see.
pub(super) fn indented_fences(text: &str) -> Vec<Range<usize>> {
    let (mut fences, mut open) = (Vec::new(), None);
    for line in text.lines() {
        let indent = line.len() - line.trim_start().len();
        match (open, fence_line(line)) {
            (None, Some((marks, _))) => open = Some((range_in(text, line).start, indent, marks)),
            (Some((start, opened_at, marks)), Some((closing, "")))
                if indent == opened_at && closing.starts_with(marks) =>
            {
                fences.push(start..range_in(text, line).end);
                open = None;
            }
            (Some((_, opened_at, _)), _) if indent < opened_at && !line.trim().is_empty() => open = None,
            _ => {}
        }
    }
    fences
}

/// Fences that CommonMark would end too early: one in a list item that holds unindented lines, and one that quotes
/// Markdown with fences of its own length inside.
pub(super) fn misread_fences(text: &str) -> Vec<Range<usize>> {
    let mut fences = Vec::new();
    let mut open: Option<OpenFence> = None;
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let (span, indent) = (range_in(text, line), line.len() - line.trim_start().len());
        let Some(fence) = &mut open else {
            open = fence_line(line).map(|(marks, language)| OpenFence {
                start: span.start,
                indent,
                marks,
                quotes_markdown: quotes_markdown(language),
                inner_depth: 0,
                is_misread: false,
            });
            continue;
        };
        match fence_line(line).filter(|(marks, _)| marks.starts_with(fence.marks)) {
            None => fence.is_misread |= indent < fence.indent,
            Some((_, "")) if fence.inner_depth > 0 => fence.inner_depth -= 1,
            Some((_, "")) => {
                fences.extend((fence.is_misread && indent == fence.indent).then_some(fence.start..span.end));
                open = None;
            }
            Some(_) if fence.quotes_markdown && fence.inner_depth == 0 => {
                (fence.inner_depth, fence.is_misread) = (1, true)
            }
            // It was never closed, which is reported as it stands.
            Some(_) => (fence.is_misread, fence.indent) = (false, 0),
        }
    }
    fences
}

struct OpenFence<'a> {
    start: usize,
    indent: usize,
    marks: &'a str,
    quotes_markdown: bool,
    inner_depth: usize,
    is_misread: bool,
}

fn quotes_markdown(language: &str) -> bool {
    language.starts_with("md") || language.starts_with("markdown")
}
