//! Spec Kit's marker for an open question, told apart from the sentences that only mention it.

use planrail_base::text;
use planrail_markdown::{Line, inline};

use super::keywords;
use super::markdown::Document;
use crate::reading::{Flaw, FlawKind};
use crate::source::Span;

const MARKER: &str = "NEEDS CLARIFICATION";
const SHOWN_CHARS: usize = 120;

pub(super) fn open_questions(document: &Document) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    for line in document.lines().iter().filter(|line| line.text.contains(MARKER)) {
        for (_, marker) in inline::prose(line.text).flat_map(|prose| prose.match_indices(MARKER)) {
            let kind =
                question(line, Span::of(0, line.text, marker)).map(|question| FlawKind::Clarification { question });
            flaws.extend(kind.map(|kind| Flaw { span: document.span(marker), kind }));
        }
    }
    flaws
}

/// The words after the marker's colon. A marker that ends its line stands for the line's own question.
fn question(line: &Line, marker: Span) -> Option<String> {
    let before = line.text.get(..marker.start)?.trim_end();
    let after = line.text.get(marker.end..)?.trim_start_matches([']', '*', ' ']);
    let asked = match after.strip_prefix([':', '：', '-', '—']) {
        Some(asked) if before.ends_with('[') => inline::start_of(asked, 2 * SHOWN_CHARS).split(']').next()?,
        None if matches!(after, "" | ".") && before.ends_with(['[', ':']) => {
            let is_about_markers = before.split_whitespace().any(|word| keywords::ABOUT_MARKERS.include(word));
            Some(before.trim_end_matches(['[', ':', ' '])).filter(|_| !is_about_markers)?
        }
        _ => return None,
    };
    let is_placeholder = matches!(asked.trim(), "specific question" | "question" | "..." | "…");
    (!is_placeholder).then(|| text::clip(&inline::wording(asked), SHOWN_CHARS))
}
