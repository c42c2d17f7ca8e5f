//! Spec Kit's marker for an open question, told apart from the sentences that only mention it.

use super::inline::{self, Piece};
use super::markdown::{Document, Line};
use crate::plan::reading::{Flaw, FlawKind};
use crate::text;

const MARKER: &str = "NEEDS CLARIFICATION";
/// A line that has one of these is about markers. The templates are full of such lines.
const MENTIONS: [&str; 10] = ["no", "mark", "marked", "marker", "markers", "all", "any", "resolved", "remain", "zero"];

pub(super) fn open_questions(document: &Document) -> Vec<Flaw> {
    let lines = document.lines();
    lines.iter().filter(|line| line.text.contains(MARKER)).flat_map(|line| in_line(line, document)).collect()
}

fn in_line(line: &Line, document: &Document) -> Vec<Flaw> {
    let is_mention = line.text.split_whitespace().any(|word| MENTIONS.contains(&inline::letters(word).as_str()));
    let mut flaws = Vec::new();
    for piece in inline::pieces(line.text) {
        let Piece::Text(prose) = piece else { continue };
        for (at, marker) in prose.match_indices(MARKER) {
            let (before, from_marker) = prose.split_at_checked(at).unwrap_or_default();
            let (marker, after) = from_marker.split_at_checked(marker.len()).unwrap_or_default();
            let after = after.trim_start_matches([']', '*', ' ']);
            let question = match after.strip_prefix([':', '：', '-', '—']).filter(|_| before.ends_with('[')) {
                Some(question) => question,
                None if after.trim_matches('.').is_empty()
                    && !is_mention
                    && before.trim_end().ends_with(['[', ':']) =>
                {
                    line.text
                }
                None => continue,
            };
            let opening: String = question.chars().take(400).collect();
            let question = if std::ptr::eq(question, line.text) {
                &opening
            } else {
                opening.split(']').next().unwrap_or_default()
            };
            if !matches!(question.trim(), "specific question" | "question" | "..." | "…") {
                let kind = FlawKind::Clarification { question: text::clip(&inline::wording(question), 120) };
                flaws.push(Flaw { span: document.span(marker), kind });
            }
        }
    }
    flaws
}
