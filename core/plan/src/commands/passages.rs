//! A document as a row of passages: headings, paragraphs and items with their wrapped lines joined, and blocks.

use planrail_markdown::{Line, LineKind, inline};

use super::blocks::shell_inside;
use super::headings::untagged;
use super::sentences::is_bare_command;
use crate::read::checkbox::HasCheckbox;
use crate::read::markdown::Document;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PassageKind {
    Heading(u8),
    Item,
    Paragraph,
    /// A fence of shell, or indented commands.
    Shell,
    /// What an `<automated>` holds.
    Automated,
}

#[derive(Debug, Clone)]
pub(super) struct Passage {
    pub kind: PassageKind,
    /// Its bytes in the source.
    pub start: usize,
    pub end: usize,
    pub indent: usize,
    /// Without an item's marker and box.
    pub text: String,
}

pub(super) fn passages(document: &Document, source: &str) -> Vec<Passage> {
    let mut all: Vec<Passage> = Vec::new();
    for line in document.lines() {
        let span = document.span(line.whole);
        let (kind, text) = match line.kind {
            LineKind::Heading(level) => (PassageKind::Heading(level), line.text),
            LineKind::Item => (PassageKind::Item, line.checkbox().map_or(line.text, |(_, text)| text)),
            LineKind::Text if line.indent >= 4 && is_bare_command(line.text) => (PassageKind::Shell, line.text),
            LineKind::Text => (PassageKind::Paragraph, line.text),
        };
        match all.last_mut().filter(|last| continues(last, kind, &line)) {
            Some(last) => {
                match last.kind {
                    // Code keeps its line ends and its indentation.
                    PassageKind::Shell | PassageKind::Automated => last.text.extend(source.get(last.end..span.end)),
                    _ => last.text.extend([" ", text]),
                }
                last.end = span.end;
            }
            None => {
                let kind = if untagged(text).0.starts_with("<automated>") { PassageKind::Automated } else { kind };
                // A table's cell has to escape a pipe.
                let text = if text.starts_with('|') { text.replace("\\|", "|") } else { text.into() };
                all.push(Passage { kind, start: span.start, end: span.end, indent: line.indent, text });
            }
        }
    }
    for range in &document.fences {
        let Some(text) = source.get(range.clone()).and_then(shell_inside) else { continue };
        let indent = text.len() - text.trim_start_matches(' ').len();
        all.push(Passage { kind: PassageKind::Shell, start: range.start, end: range.end, indent, text: text.into() });
    }
    all.sort_by_key(|passage| passage.start);
    all
}

/// Whether a line is only the wrapped rest of the passage above it.
fn continues(above: &Passage, kind: PassageKind, line: &Line) -> bool {
    match above.kind {
        PassageKind::Automated => !above.text.ends_with("</automated>") && !above.text.ends_with("</verify>"),
        _ if line.follows_blank => false,
        PassageKind::Shell => kind == PassageKind::Shell || (line.indent >= 4 && above.text.ends_with('\\')),
        PassageKind::Heading(_) => false,
        PassageKind::Item | PassageKind::Paragraph => {
            let has_label = inline::label(line.text).is_some_and(|(label, _)| label.split(' ').count() <= 3);
            let stands_apart =
                line.text.starts_with(['<', '|']) || above.text.ends_with(['>', '|']) || above.text.ends_with(":**");
            kind == PassageKind::Paragraph && !has_label && !stands_apart && !is_bare_command(line.text)
        }
    }
}
