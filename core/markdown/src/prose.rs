//! Blanking what is not prose: front matter, fenced code and comments. Templates leave example items in them.

use std::collections::BTreeMap;
use std::ops::Range;

use planrail_base::limits::MAX_DEPTH;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::fences::{indented_fences, is_closed, misread_fences, unclosed_part};
use crate::range_in;

/// What to make of a fence or a comment that is never closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unclosed {
    /// As on the rendered page. For a caller that reports it.
    HidesTheRest,
    /// For a file that is added to, where one slip must not hide every later entry.
    IsText,
}

pub struct UnclosedBlock {
    /// "code fence" or "comment".
    pub noun: &'static str,
    /// The line that opens it.
    pub opening: Range<usize>,
    pub hidden: String,
}

#[derive(Default)]
pub struct Prose {
    /// The source, byte for byte, with spaces in place of all that is not prose.
    pub text: String,
    /// The level of each underlined heading, by where its text starts.
    pub underlined: BTreeMap<usize, u8>,
    /// In order.
    pub fences: Vec<Range<usize>>,
    pub unclosed: Vec<UnclosedBlock>,
    /// Whether lists and quotes nest past the limit.
    pub is_too_deep: bool,
}

impl Prose {
    pub fn parse(source: &str, front_matter: Option<Range<usize>>, unclosed: Unclosed) -> Self {
        let mut prose = Self { text: blank_out(source, front_matter.as_slice()), ..Self::default() };
        let misread = misread_fences(&prose.text);
        prose.hide(&misread);
        let code_spans = prose.read_blocks(unclosed);
        prose.text = blank_out(&prose.text, &prose.fences);
        let comments = prose.find_comments(&code_spans, unclosed);
        prose.hide(&comments);
        let indented = indented_fences(&prose.text);
        prose.hide(&indented);
        prose.fences.extend(indented.into_iter().chain(misread));
        prose.fences.sort_by_key(|fence| fence.start);
        prose
    }

    /// Takes these stretches, which are in order, out of the prose.
    pub fn hide(&mut self, ranges: &[Range<usize>]) {
        self.text = blank_out(&self.text, ranges);
    }

    /// Finds the fences and the underlined headings. Returns where each code span starts and ends.
    fn read_blocks(&mut self, unclosed: Unclosed) -> BTreeMap<usize, usize> {
        let (mut code_spans, mut depth) = (BTreeMap::new(), 0_usize);
        for (event, range) in Parser::new(&self.text).into_offset_iter() {
            let block = self.text.get(range.clone()).unwrap_or_default();
            match event {
                Event::Start(Tag::List(_) | Tag::BlockQuote(_)) => {
                    depth += 1;
                    self.is_too_deep |= depth > MAX_DEPTH;
                }
                Event::End(TagEnd::List(_) | TagEnd::BlockQuote(_)) => depth = depth.saturating_sub(1),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                    if unclosed == Unclosed::HidesTheRest || is_closed(block) =>
                {
                    let hidden = unclosed_part(block, &language);
                    self.unclosed.extend(hidden.map(|hidden| unclosed_block("code fence", &self.text, block, hidden)));
                    self.fences.push(range);
                }
                Event::Start(Tag::Heading { level, .. }) if depth == 0 && is_underlined_heading(block) => {
                    self.underlined.insert(range.start, level as u8);
                }
                Event::Code(_) => drop(code_spans.insert(range.start, range.end)),
                _ => {}
            }
        }
        code_spans
    }

    /// A comment that opens a line runs to its `-->`. On a rendered page, one in mid-line must end within its paragraph.
    fn find_comments(&mut self, code_spans: &BTreeMap<usize, usize>, unclosed: Unclosed) -> Vec<Range<usize>> {
        let (text, is_as_rendered) = (self.text.as_str(), unclosed == Unclosed::HidesTheRest);
        let mut closings = text.match_indices("-->").map(|(at, _)| at + 3).peekable();
        let mut breaks = text.match_indices("\n\n").map(|(at, _)| at).filter(|_| is_as_rendered).peekable();
        let mut comments: Vec<Range<usize>> = Vec::new();
        for (start, _) in text.match_indices("<!--") {
            let (before, rest) = text.split_at_checked(start).unwrap_or_default();
            let in_code = code_spans.range(..start).next_back().is_some_and(|(_, end)| start < *end);
            if in_code || before.ends_with('\\') || comments.last().is_some_and(|last| start < last.end) {
                continue;
            }
            while closings.next_if(|end| *end <= start + 4).is_some() {}
            while breaks.next_if(|at| *at < start).is_some() {}
            let opens_line = matches!(before.trim_end_matches([' ', '\t']).chars().next_back(), None | Some('\n'));
            match closings.peek() {
                Some(&end) if opens_line || breaks.peek().is_none_or(|at| end <= *at) => comments.push(start..end),
                None if opens_line && is_as_rendered => {
                    self.unclosed.push(unclosed_block("comment", text, rest, rest));
                    comments.push(start..text.len());
                }
                _ => {}
            }
        }
        comments
    }
}

fn unclosed_block(noun: &'static str, text: &str, block: &str, hidden: &str) -> UnclosedBlock {
    UnclosedBlock { noun, opening: range_in(text, block.lines().next().unwrap_or(block)), hidden: hidden.into() }
}

/// `ranges` are in order, and apart.
fn blank_out(text: &str, ranges: &[Range<usize>]) -> String {
    let mut blanked = String::with_capacity(text.len());
    for range in ranges {
        blanked.push_str(text.get(blanked.len()..range.start).unwrap_or_default());
        let hidden = text.get(blanked.len()..range.end).unwrap_or_default();
        blanked.extend(hidden.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    blanked.push_str(text.get(blanked.len()..).unwrap_or_default());
    blanked
}

/// `Label: value` above `---` is a line above a rule, whatever CommonMark makes of it.
fn is_underlined_heading(text: &str) -> bool {
    let mut lines = text.trim_end().lines();
    match (lines.next(), lines.next().map(str::trim), lines.next()) {
        (Some(title), Some(underline), None) => underline != "---" || !title.contains([':', '：', '|']),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::{Prose, Unclosed};

    fn words(source: &str, unclosed: Unclosed) -> String {
        let prose = Prose::parse(source, None, unclosed);
        assert_eq!(prose.text.len(), source.len());
        prose.text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn code_and_comments_are_blanked_and_offsets_stay() {
        let source = "a <!-- é --> b\n```\n- c\n```\n`<!--` d \\<!-- e -->\n";
        for unclosed in [Unclosed::HidesTheRest, Unclosed::IsText] {
            assert_eq!(words(source, unclosed), "a b `<!--` d \\<!-- e -->");
        }
    }

    #[test]
    fn an_open_block_hides_the_rest_only_when_asked_to() {
        for opening in ["```", "<!--"] {
            let source = format!("a\n\n{opening}\n- b\n");
            assert_eq!(words(&source, Unclosed::HidesTheRest), "a");
            assert_eq!(words(&source, Unclosed::IsText), format!("a {opening} - b"));
        }
    }
}
