//! Blanking what is not content: front matter, fenced code and HTML comments. Templates leave example items in them.

use super::{Line, code_span_ranges};

/// Returns the first line after the front matter. A fence or a comment that never closes is taken as text, so
/// that one slip cannot hide the rest of a file.
pub(super) fn blank_hidden_text(lines: &mut [Line]) -> usize {
    let body = front_matter_end(lines);
    let last_comment_end = lines.iter().rposition(|line| line.text.contains("-->"));
    let mut fences_close = true;
    let mut hidden_until = body;
    let mut in_comment = false;
    for index in 0..lines.len() {
        if index >= hidden_until && !in_comment && fences_close {
            match fence_length(lines.get(index..).unwrap_or_default()) {
                Some(Fence::Closes(length)) => hidden_until = index + length,
                Some(Fence::Unclosed) => fences_close = false,
                None => {}
            }
        }
        let Some(line) = lines.get_mut(index) else { break };
        line.visible = if index < hidden_until {
            String::new()
        } else {
            without_comments(&line.text, &mut in_comment, last_comment_end > Some(index))
        };
    }
    body
}

fn front_matter_end(lines: &[Line]) -> usize {
    let is_rule = |line: &Line| line.text.trim_end() == "---";
    let is_key = |line: &Line| line.text.starts_with(char::is_alphabetic) && line.text.contains(':');
    match lines {
        [first, rest @ ..] if is_rule(first) => {
            let end = rest.iter().position(is_rule).filter(|&end| rest.iter().take(end).any(is_key));
            end.map_or(0, |end| end + 2)
        }
        _ => 0,
    }
}

enum Fence {
    /// After this many lines.
    Closes(usize),
    Unclosed,
}

fn fence_length(lines: &[Line]) -> Option<Fence> {
    let (first, rest) = lines.split_first()?;
    let opener = first.text.trim_start();
    let mark = opener.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = opener.trim_start_matches(mark);
    let width = opener.len() - info.len();
    if width < 3 || info.contains(mark) {
        return None;
    }
    let closes = |line: &Line| line.text.trim().len() >= width && line.text.trim().chars().all(|c| c == mark);
    Some(rest.iter().position(closes).map_or(Fence::Unclosed, |end| Fence::Closes(end + 2)))
}

fn without_comments(line: &str, in_comment: &mut bool, closes_later: bool) -> String {
    if !*in_comment && !line.contains("<!--") {
        return line.into();
    }
    let last_end = line.rfind("-->");
    let mut spans = code_span_ranges(line).into_iter().peekable();
    let mut visible = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let (before, rest) = line.split_at_checked(at).unwrap_or_default();
        while spans.next_if(|span| span.end <= at).is_some() {}
        let is_literal = before.ends_with('\\') || spans.peek().is_some_and(|span| span.contains(&at));
        *in_comment |= rest.starts_with("<!--") && !is_literal && (closes_later || last_end > Some(at));
        if *in_comment {
            visible.extend(std::iter::repeat_n(' ', c.len_utf8()));
            *in_comment = !(c == '>' && before.ends_with("--"));
        } else {
            visible.push(c);
        }
    }
    visible
}
