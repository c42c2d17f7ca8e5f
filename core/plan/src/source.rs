//! A plan's text, and the way from a stretch of it to a line and column.

use planrail_base::diagnostic::Location;
use planrail_base::text::unstyled;

/// Bytes between the points at which characters are counted, so that a long line is never counted twice.
const STRIDE: usize = 256;
/// A longer line, such as minified JSON, is not copied into each finding.
const MAX_SHOWN_LINE: usize = 4096;

/// Bytes of one of a plan's sources.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// What to underline of a value in a plan that is one JSON file.
    pub fn of_json(node: &planrail_base::json::Node) -> Self {
        let underlined = node.underlined();
        Self { file: 0, start: underlined.start, end: underlined.end }
    }

    /// Where `part`, a slice of `whole`, lies in it.
    pub fn of(file: usize, whole: &str, part: &str) -> Self {
        let range = planrail_markdown::range_in(whole, part);
        Self { file, start: range.start, end: range.end }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Source {
    pub name: String,
    /// With every line ending in `\n`, every kind of space as a plain one, and no terminal codes.
    pub text: String,
    line_starts: Vec<usize>,
    chars_before_stride: Vec<usize>,
}

impl Source {
    pub fn markdown(name: &str, text: &str) -> Self {
        let plain = |c: char| match c {
            '\r' | '\n' => Some('\n'),
            '\u{feff}' | '\u{200b}' | '\u{2060}' => None,
            _ if c.is_whitespace() && c != '\t' => Some(' '),
            _ => Some(c),
        };
        Self::exact(name, unstyled(text).replace("\r\n", "\n").chars().filter_map(plain).collect())
    }

    pub fn exact(name: &str, text: String) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let running_total = text.as_bytes().chunks(STRIDE).scan(0, |total, chunk| {
            *total += count_chars(chunk);
            Some(*total)
        });
        let chars_before_stride = std::iter::once(0).chain(running_total).collect();
        Self { name: name.into(), text, line_starts, chars_before_stride }
    }

    /// Counted from 0.
    pub fn line_index(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset).saturating_sub(1)
    }

    pub fn line(&self, index: usize) -> &str {
        let Some(&start) = self.line_starts.get(index) else { return "" };
        let end = self.line_starts.get(index + 1).copied().unwrap_or(self.text.len());
        self.text.get(start..end).unwrap_or_default().trim_end_matches(['\n', '\r'])
    }

    pub fn shown_line(&self, span: Span) -> Option<String> {
        Some(self.line(self.line_index(span.start))).filter(|line| line.len() <= MAX_SHOWN_LINE).map(String::from)
    }

    pub fn locate(&self, span: Span) -> Location {
        let ((line, column), (end_line, end_column)) = (self.position(span.start), self.position(span.end));
        Location { file: self.name.clone(), line, column, end_line, end_column }
    }

    fn position(&self, offset: usize) -> (u32, u32) {
        let index = self.line_index(offset);
        let line_start = self.line_starts.get(index).copied().unwrap_or_default();
        let from_one = |number: usize| u32::try_from(number + 1).unwrap_or(u32::MAX);
        (from_one(index), from_one(self.chars_before(offset).saturating_sub(self.chars_before(line_start))))
    }

    fn chars_before(&self, offset: usize) -> usize {
        let counted = self.chars_before_stride.get(offset / STRIDE).copied().unwrap_or_default();
        counted + count_chars(self.text.as_bytes().get(offset - offset % STRIDE..offset).unwrap_or_default())
    }
}

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte & 0b1100_0000 != 0b1000_0000).count()
}
