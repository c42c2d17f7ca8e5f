//! A Markdown file that people edit and merge. It is kept as lines, so an edit changes no byte that it does not mean to.

mod error;
mod outline;
mod table;

pub(crate) use error::check_unique;
pub use error::{ProjectError, required};
pub use outline::{Item, Section, detail, families, nested};
pub use table::table_text;

use std::ops::Range;

use planrail_base::encoding::Encoding;
use planrail_base::error::Result;
use planrail_base::paths::ProjectPath;
use planrail_base::text::{self, code_span};
use planrail_markdown::{Prose, Unclosed, front_matter};

#[derive(Debug, Clone, PartialEq, Eq)]
struct Line {
    text: String,
    /// The text with comments and code blocks blanked out. Byte offsets agree with `text`.
    visible: String,
    /// Empty only on a last line.
    end: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Document {
    pub name: ProjectPath,
    encoding: Encoding,
    lines: Vec<Line>,
    /// Where the front matter ends.
    body: usize,
    changed: bool,
}

impl Document {
    /// Refuses a file with merge-conflict markers: nobody has yet said which side is true.
    pub fn read(name: impl Into<ProjectPath>, bytes: &[u8]) -> Result<Self> {
        let name = name.into();
        let encoding = Encoding::of(bytes);
        let document = Self { encoding, changed: false, ..Self::new(name.clone(), &text::decode(bytes, &name)?) };
        match document.conflict_marker() {
            Some(line) => Err(ProjectError::MergeConflict { place: document.place(line) }.into()),
            None => Ok(document),
        }
    }

    /// A file that is not on disk yet.
    pub fn new(name: impl Into<ProjectPath>, text: &str) -> Self {
        let mut lines: Vec<Line> = split_lines(text).collect();
        let body = blank_hidden_text(&mut lines);
        Self { name: name.into(), encoding: Encoding::Utf8, lines, body, changed: true }
    }

    pub fn copy_as(&self, name: &ProjectPath) -> Self {
        Self { name: name.clone(), changed: true, ..self.clone() }
    }

    pub fn is_changed(&self) -> bool {
        self.changed
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line.text.as_str(), line.end]).collect()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text())
    }

    /// Every line, as a range.
    pub fn all(&self) -> Range<usize> {
        0..self.lines.len()
    }

    /// `rules.md:14`
    pub fn place(&self, line: usize) -> String {
        format!("{}:{}", self.name, line + 1)
    }

    /// What a reader of the rendered page sees of a line.
    pub fn visible(&self, line: usize) -> &str {
        self.lines.get(line).map_or("", |line| line.visible.trim_end())
    }

    fn raw(&self, line: usize) -> &str {
        self.lines.get(line).map_or("", |line| &line.text)
    }

    fn conflict_marker(&self) -> Option<usize> {
        self.all().find(|&line| {
            let text = self.raw(line).trim_end();
            let is_marker = |marker| text.strip_prefix(marker).is_some_and(|rest| rest.starts_with(' '));
            // Below a paragraph, `=======` underlines a heading.
            let divides = || text == "=======" && !self.visible(line).is_empty() && !self.is_underline(line);
            text == "<<<<<<<" || is_marker("<<<<<<<") || is_marker(">>>>>>>") || divides()
        })
    }

    /// Replaces some bytes of one line.
    pub fn splice(&mut self, line: usize, bytes: Range<usize>, with: &str) {
        let Some(line) = self.lines.get_mut(line) else { return };
        if line.text.get(bytes.clone()).is_none_or(|old| old == with) {
            return;
        }
        if line.visible.get(bytes.clone()).is_some() {
            line.visible.replace_range(bytes.clone(), with);
        }
        line.text.replace_range(bytes, with);
        self.changed = true;
    }

    /// Replaces whole lines. New lines end as the file's first does, and a missing final newline stays missing.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let range = range.start.min(self.lines.len())..range.end.clamp(range.start, usize::MAX).min(self.lines.len());
        if range.clone().map(|line| self.raw(line)).eq(text.lines()) {
            return;
        }
        let end = self.lines.first().map(|line| line.end).filter(|end| !end.is_empty()).unwrap_or("\n");
        let unterminated =
            self.lines.last_mut().filter(|last| last.end.is_empty()).map(|last| last.end = end).is_some();
        self.lines.splice(range, split_lines(text).map(|line| Line { end, ..line }));
        if let Some(last) = self.lines.last_mut().filter(|last| unterminated && !last.text.is_empty()) {
            last.end = "";
        }
        self.changed = true;
    }

    pub fn insert(&mut self, before: usize, text: &str) {
        self.replace(before..before, text);
    }

    /// Adds a block after the last thing in a range of lines, with a blank line on each side.
    pub fn append_block(&mut self, range: Range<usize>, text: &str) {
        let filled = |line: usize| !self.raw(line).trim().is_empty();
        let at = range.clone().rfind(|&line| filled(line)).map_or(range.start, |last| last + 1);
        let before = if at > 0 && filled(at - 1) { "\n" } else { "" };
        let after = if filled(at) { "\n" } else { "" };
        self.insert(at, &format!("{before}{}\n{after}", text.trim_end()));
    }

    /// A top-level value of the front matter.
    pub fn front_matter(&self, key: &str) -> Option<String> {
        let (line, start) = self.front_matter_value(key)?;
        let value = self.raw(line).get(start..)?.trim();
        let unquoted = |quote| value.strip_prefix(quote)?.rsplit_once(quote).map(|(inner, _)| inner);
        let bare = || value.split(" #").next().unwrap_or_default().trim();
        Some(unquoted('"').or_else(|| unquoted('\'')).unwrap_or_else(bare).into())
    }

    fn front_matter_value(&self, key: &str) -> Option<(usize, usize)> {
        (0..self.body).find_map(|line| {
            let (name, _) = self.raw(line).split_once(':')?;
            name.trim_end().eq_ignore_ascii_case(key).then_some((line, name.len() + 1))
        })
    }

    /// Sets a top-level value, which must be plain enough to need no escapes. Numbers go unquoted.
    pub fn set_front_matter(&mut self, key: &str, value: &str) {
        if self.front_matter(key).as_deref() == Some(value) {
            return;
        }
        let value = if value.parse::<u32>().is_ok() { format!(" {value}") } else { format!(" \"{value}\"") };
        if let Some((line, start)) = self.front_matter_value(key) {
            return self.splice(line, start..self.raw(line).len(), &value);
        }
        match self.body {
            0 => self.insert(0, &format!("---\n{key}:{value}\n---\n\n")),
            body => self.insert(body - 1, &format!("{key}:{value}")),
        }
        self.body = blank_hidden_text(&mut self.lines);
    }
}

/// Sets what is visible of each line. Returns the first line after the front matter.
fn blank_hidden_text(lines: &mut [Line]) -> usize {
    let text: String = lines.iter().flat_map(|line| [line.text.as_str(), "\n"]).collect();
    let front_matter = front_matter::find_at_top(&text);
    let body = front_matter.clone().and_then(|range| text.get(range)).map_or(0, |block| block.lines().count());
    let prose = Prose::parse(&text, front_matter, Unclosed::IsText);
    for (line, visible) in lines.iter_mut().zip(prose.text.split('\n')) {
        // A hidden line is left empty, so that an edit to it stays hidden.
        line.visible = if visible.trim().is_empty() { String::new() } else { visible.into() };
    }
    body
}

fn split_lines(text: &str) -> impl Iterator<Item = Line> {
    // Only a file with no line feed at all is taken to end its lines with a bare carriage return.
    let ends: &[&'static str] = if text.contains('\n') { &["\r\n", "\n"] } else { &["\r"] };
    text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' }).map(move |line| {
        let (text, end) = ends.iter().find_map(|&end| Some((line.strip_suffix(end)?, end))).unwrap_or((line, ""));
        Line { text: text.into(), visible: text.into(), end }
    })
}

/// Users' text as part of one line, unable to open a comment.
pub fn inline(text: &str) -> String {
    text::one_line(&text.replace('\0', " ")).replace("<!--", "\\<!--")
}

pub fn code_list(texts: &[String]) -> String {
    texts.iter().map(|text| code_span(text)).collect::<Vec<_>>().join(", ")
}

/// The contents of a line's code spans.
pub fn code_spans(line: &str) -> Vec<String> {
    planrail_markdown::inline::code_spans(line).filter(|span| !span.is_empty()).map(String::from).collect()
}

/// A list written as code spans or, failing that, with commas.
pub fn listed(text: &str) -> Vec<String> {
    match code_spans(text) {
        spans if spans.is_empty() => {
            text.split(',').map(str::trim).filter(|entry| !is_nothing(entry)).map(Into::into).collect()
        }
        spans => spans,
    }
}

/// Whether the text is one of the ways to write "none".
pub fn is_nothing(text: &str) -> bool {
    matches!(words(text).as_str(), "" | "none" | "nothing" | "n a") && !text.contains('*')
}

/// Lower-case letters and digits with single spaces between: how headings and labels are compared.
pub fn words(text: &str) -> String {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The first few words in kebab case, for a file's name.
pub fn slug(text: &str) -> String {
    let slug: String = words(text).split(' ').take(6).collect::<Vec<_>>().join("-").chars().take(48).collect();
    if slug.is_empty() { "untitled".into() } else { slug.trim_end_matches('-').into() }
}

/// The first whole number in the text.
pub fn first_number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

/// The label and value of `Files: a`, `**Files**: a` or `**Files:** a`.
pub fn labelled(text: &str) -> Option<(String, &str)> {
    let (label, value) = text.split_once(':')?;
    let open = ["**", "__"].into_iter().find(|mark| label.matches(mark).count() == 1);
    Some((words(label), open.and_then(|mark| value.strip_prefix(mark)).unwrap_or(value).trim()))
}
