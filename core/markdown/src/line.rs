//! One line, told by its marker: a heading, a list item or text.

use crate::inline;

pub const BULLETS: [char; 9] = ['-', '*', '+', '•', '◦', '‣', '▪', '–', '・'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Heading(u8),
    Item,
    Text,
}

/// A line that is not blank.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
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
            |rest: &'a str| (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim_start());
        let title = whole.trim_start_matches('#');
        let (digits, after_digits) = inline::split_while(whole, |c| c.is_ascii_digit());
        if let (Ok(level @ 1..=6), Some(text), 0..4) =
            (u8::try_from(whole.len() - title.len()), after_marker(title), indent)
        {
            let unclosed = text.trim_end_matches('#');
            let text = if unclosed.ends_with(' ') { unclosed.trim_end() } else { text };
            Self { kind: LineKind::Heading(level), text, ..plain }
        } else if let Some(text) = whole.strip_prefix(BULLETS).and_then(after_marker) {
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
}
