//! Markdown as a row of lines: headings, list items and text.
//!
//! The CommonMark parser says what is code, which is blanked out with comments and front matter. List items are then
//! told by their marker alone, because plans indent and bullet them in ways that CommonMark would read as code or prose.

use std::collections::BTreeMap;
use std::ops::Range;

use planrail_base::limits::MAX_DEPTH;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::checkbox::Checkbox;
use super::fences::{indented_fences, misread_fences, unclosed_part};
use super::{PlanError, inline};
use crate::reading::{Flaw, FlawKind};
use crate::source::{Source, Span};

const BULLETS: [char; 9] = ['-', '*', '+', '•', '◦', '‣', '▪', '–', '・'];
/// Front matter may have a title or a banner above it, of up to this many lines.
const MAX_LINES_ABOVE_FRONT_MATTER: usize = 6;

pub(crate) struct Document {
    file: usize,
    /// The source, byte for byte, with spaces in place of all that is not prose.
    prose: String,
    /// The level of each underlined heading, by where its text starts.
    underlined: BTreeMap<usize, u8>,
    pub fences: Vec<Range<usize>>,
    /// From the first `---` to the end of the second.
    pub front_matter: Option<Range<usize>>,
    pub flaws: Vec<Flaw>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineKind {
    Heading(u8),
    Item,
    Text,
}

/// A line that is not blank.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    pub kind: LineKind,
    /// In columns, with tab stops of four.
    pub indent: usize,
    /// An ordered item's own number.
    pub number: Option<&'a str>,
    /// After the marker.
    pub text: &'a str,
    /// With the marker.
    pub whole: &'a str,
    pub follows_blank: bool,
}

impl<'a> Line<'a> {
    pub fn new(line: &'a str, follows_blank: bool) -> Self {
        let whole = line.trim();
        let spaces = line.chars().take_while(|c| c.is_whitespace());
        let indent = spaces.fold(0, |column, c| if c == '\t' { column + 4 - column % 4 } else { column + 1 });
        let plain = Self { kind: LineKind::Text, indent, number: None, text: whole, whole, follows_blank };
        let after_marker =
            |rest: &'a str| (rest.is_empty() || rest.starts_with([' ', '\t'])).then(|| rest.trim_start());
        let title = whole.trim_start_matches('#');
        let (digits, after_digits) = inline::split_while(whole, |c| c.is_ascii_digit());
        if let (Ok(level @ 1..=6), Some(text), 0..4) =
            (u8::try_from(whole.len() - title.len()), after_marker(title), indent)
        {
            let unclosed = text.trim_end_matches('#');
            let text = if unclosed.ends_with(' ') { unclosed.trim_end() } else { text };
            Self { kind: LineKind::Heading(level), text, ..plain }
        } else if let Some(text) =
            whole.strip_prefix(BULLETS).and_then(|rest| after_marker(rest).or(Checkbox::split(rest).map(|_| rest)))
        {
            Self { kind: LineKind::Item, text, ..plain }
        } else if let (1..10, Some(text)) = (digits.len(), after_digits.strip_prefix(['.', ')']).and_then(after_marker))
        {
            Self { kind: LineKind::Item, number: Some(digits), text, ..plain }
        } else {
            plain
        }
    }

    pub fn level(&self) -> Option<u8> {
        if let LineKind::Heading(level) = self.kind { Some(level) } else { None }
    }

    /// The box that an item opens with, and the text after it.
    pub fn checkbox(&self) -> Option<(Checkbox, &'a str)> {
        Checkbox::split(self.text).filter(|_| self.kind == LineKind::Item)
    }

    fn looks_like_task(&self) -> bool {
        let starts_with_id =
            |text: &str| text.split_whitespace().take(2).any(|word| word.contains(|c: char| c.is_ascii_digit()));
        self.checkbox().is_some()
            || (self.level().is_some_and(|level| level > 1) && starts_with_id(self.text))
            || self.whole.strip_prefix('|').is_some_and(starts_with_id)
    }
}

impl Document {
    pub fn parse(file: usize, source: &Source) -> Result<Self, PlanError> {
        let front_matter = find_front_matter(&source.text);
        let prose = blank_out(&source.text, front_matter.as_slice());
        let misread = misread_fences(&prose);
        let prose = blank_out(&prose, &misread);
        let mut document =
            Self { file, prose, underlined: BTreeMap::new(), fences: Vec::new(), front_matter, flaws: Vec::new() };
        let code_spans = document.read_blocks().ok_or_else(|| PlanError::TooDeep(source.name.clone()))?;
        document.prose = blank_out(&document.prose, &document.fences);
        let comments = document.find_comments(&code_spans);
        document.prose = blank_out(&document.prose, &comments);
        let indented = indented_fences(&document.prose);
        document.prose = blank_out(&document.prose, &indented);
        document.fences.extend(indented.into_iter().chain(misread));
        document.fences.sort_by_key(|fence| fence.start);
        Ok(document)
    }

    /// Takes these stretches, which are in order, out of the prose.
    pub fn hide(&mut self, spans: &[Span]) {
        self.prose = blank_out(&self.prose, &spans.iter().map(|span| span.start..span.end).collect::<Vec<_>>());
    }

    pub fn lines(&self) -> Vec<Line<'_>> {
        let (mut lines, mut follows_blank) = (Vec::new(), true);
        for text in self.prose.lines() {
            let mut line = Line::new(text, follows_blank);
            follows_blank = line.whole.chars().all(|c| matches!(c, '-' | '=' | '*' | '_' | ' '));
            if let Some(&level) = self.underlined.get(&self.span(line.whole).start) {
                line = Line { kind: LineKind::Heading(level), number: None, text: line.whole, ..line };
            }
            lines.extend((!follows_blank).then_some(line));
        }
        lines
    }

    /// The place of a slice of one of the lines.
    pub fn span(&self, part: &str) -> Span {
        Span::of(self.file, &self.prose, part)
    }

    /// The first heading of the highest rank, if the file has one.
    pub fn title(&self) -> String {
        self.lines()
            .iter()
            .find(|line| line.level() == Some(1))
            .map(|line| inline::wording(line.text))
            .unwrap_or_default()
    }

    /// The first line of prose, for a finding about the whole file.
    pub fn opening(&self) -> Span {
        self.span(self.prose.trim_start().lines().next().unwrap_or_default().trim_end())
    }

    /// Finds the fences and the underlined headings. Returns where each code span starts and ends, or none if
    /// the text is nested too deeply.
    fn read_blocks(&mut self) -> Option<BTreeMap<usize, usize>> {
        let (mut code_spans, mut depth) = (BTreeMap::new(), 0);
        for (event, range) in Parser::new(&self.prose).into_offset_iter() {
            let text = self.prose.get(range.clone()).unwrap_or_default();
            match event {
                Event::Start(Tag::List(_) | Tag::BlockQuote(_)) if depth == MAX_DEPTH => return None,
                Event::Start(Tag::List(_) | Tag::BlockQuote(_)) => depth += 1,
                Event::End(TagEnd::List(_) | TagEnd::BlockQuote(_)) => depth = depth.saturating_sub(1),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    let hidden = unclosed_part(text, &language);
                    self.flaws.extend(hidden.and_then(|hidden| self.unclosed("code fence", text, hidden)));
                    self.fences.push(range);
                }
                Event::Start(Tag::Heading { level, .. }) if depth == 0 && is_underlined_heading(text) => {
                    self.underlined.insert(range.start, level as u8);
                }
                Event::Code(_) => drop(code_spans.insert(range.start, range.end)),
                _ => {}
            }
        }
        Some(code_spans)
    }

    fn unclosed(&self, noun: &'static str, opening: &str, hidden: &str) -> Option<Flaw> {
        let tasks = hidden.lines().filter(|line| Line::new(line, false).looks_like_task()).count();
        let span = self.span(opening.lines().next()?);
        (tasks > 0).then_some(Flaw { span, kind: FlawKind::Unclosed { noun, tasks } })
    }

    /// A comment that opens a line runs to its `-->`. One in mid-line must end within its paragraph.
    fn find_comments(&mut self, code_spans: &BTreeMap<usize, usize>) -> Vec<Range<usize>> {
        let text = self.prose.as_str();
        let mut closings = text.match_indices("-->").map(|(at, _)| at + 3).peekable();
        let mut breaks = text.match_indices("\n\n").map(|(at, _)| at).peekable();
        let mut comments: Vec<Range<usize>> = Vec::new();
        for (start, _) in text.match_indices("<!--") {
            let in_code = code_spans.range(..start).next_back().is_some_and(|(_, end)| start < *end);
            if in_code || comments.last().is_some_and(|last| start < last.end) {
                continue;
            }
            while closings.next_if(|end| *end <= start + 4).is_some() {}
            while breaks.next_if(|at| *at < start).is_some() {}
            let (before, rest) = text.split_at_checked(start).unwrap_or_default();
            let opens_line = matches!(before.trim_end_matches([' ', '\t']).chars().next_back(), None | Some('\n'));
            match closings.peek() {
                Some(&end) if opens_line || breaks.peek().is_none_or(|at| end <= *at) => comments.push(start..end),
                None if opens_line => {
                    self.flaws.extend(self.unclosed("comment", rest, rest));
                    comments.push(start..text.len());
                }
                _ => {}
            }
        }
        comments
    }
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

/// Lower in the file, two rules may hold anything, so there the text between them must open with a key.
fn find_front_matter(text: &str) -> Option<Range<usize>> {
    let is_body = |line: &str| line.starts_with("## ") || Line::new(line, false).checkbox().is_some();
    let mut lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).take_while(|line| !is_body(line));
    let (above, opening) =
        lines.by_ref().take(MAX_LINES_ABOVE_FRONT_MATTER + 1).enumerate().find(|(_, line)| *line == "---")?;
    let after_key = inline::split_while(lines.next()?, |c| c.is_ascii_lowercase() || "_-.".contains(c)).1;
    let closing =
        lines.find(|line| matches!(*line, "---" | "...")).filter(|_| above == 0 || after_key.starts_with(':'))?;
    Some(Span::of(0, text, opening).start..Span::of(0, text, closing).end)
}

/// `Label: value` above `---` is a line above a rule, whatever CommonMark makes of it.
fn is_underlined_heading(text: &str) -> bool {
    let mut lines = text.trim_end().lines();
    match (lines.next(), lines.next().map(str::trim), lines.next()) {
        (Some(title), Some(underline), None) => underline != "---" || !title.contains([':', '：', '|']),
        _ => false,
    }
}
