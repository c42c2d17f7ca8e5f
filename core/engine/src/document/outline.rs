//! A document's sections and list items.

use std::ops::Range;

use planrail_markdown::{Line, LineKind, nest_headings, range_in};

use super::{Document, labelled, words};

/// A heading, and the lines under it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Section {
    pub title: String,
    pub level: usize,
    pub line: usize,
    /// Down to the next heading of the same level or above.
    pub body: Range<usize>,
    /// Down to the next heading of any level.
    pub own: Range<usize>,
}

impl Section {
    /// Whether the title starts with these words, whatever its case, numbering and punctuation.
    pub fn is(&self, title: &str) -> bool {
        let own = words(&self.title);
        let own = own.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
        own.strip_prefix(&words(title)).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    }
}

/// One list item, without the items nested in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    /// More than one where the text is wrapped.
    pub lines: Range<usize>,
    pub indent: usize,
    /// The byte of the first line at which the text starts.
    pub start: usize,
    pub text: String,
}

impl Item {
    pub fn line(&self) -> usize {
        self.lines.start
    }
}

/// The items nested in the first of `items`.
pub fn nested(items: &[Item]) -> &[Item] {
    let Some((parent, rest)) = items.split_first() else { return &[] };
    rest.get(..rest.iter().take_while(|item| item.indent > parent.indent).count()).unwrap_or_default()
}

/// Each outermost item, with those nested in it.
pub fn families(mut items: &[Item]) -> impl Iterator<Item = (&Item, &[Item])> {
    std::iter::from_fn(move || {
        let family = (items.first()?, nested(items));
        items = items.get(1 + family.1.len()..)?;
        Some(family)
    })
}

/// The value of the first item with one of these labels.
pub fn detail<'a>(items: &'a [Item], labels: &[&str]) -> Option<&'a str> {
    let mut values = items.iter().filter_map(|item| labelled(&item.text));
    values.find(|(label, _)| labels.contains(&label.as_str())).map(|(_, value)| value)
}

/// The indent, and the byte at which the text starts.
fn bullet(line: &str) -> Option<(usize, usize)> {
    let item = Some(Line::new(line, false)).filter(|item| item.kind == LineKind::Item && !is_rule(line))?;
    // One stray space does not nest an item.
    Some((if item.indent == 1 { 0 } else { item.indent }, range_in(line, item.text).start))
}

fn is_rule(line: &str) -> bool {
    let marks = || line.chars().filter(|c| !c.is_whitespace());
    ['-', '*', '_', '='].into_iter().any(|mark| marks().all(|c| c == mark)) && marks().count() >= 3
}

fn hashed_heading(line: &str) -> Option<(u8, &str)> {
    let heading = Line::new(line.trim_start_matches(' '), false);
    heading.level().zip(Some(heading.text).filter(|title| !title.is_empty()))
}

fn is_paragraph(line: &str) -> bool {
    let is_block = bullet(line).is_some() || hashed_heading(line).is_some() || is_rule(line);
    !line.is_empty() && !is_block && !line.trim_start().starts_with(['|', '>'])
}

impl Document {
    pub(super) fn is_underline(&self, line: usize) -> bool {
        let (text, Some(title)) = (self.visible(line), line.checked_sub(1)) else { return false };
        let stands_alone = title == 0 || self.visible(title - 1).is_empty();
        let underlines = text.len() >= 3 && (text.chars().all(|c| c == '=') || text.chars().all(|c| c == '-'));
        underlines && stands_alone && is_paragraph(self.visible(title))
    }

    /// The level and title of a heading on this line, and the first line below it.
    fn heading(&self, line: usize) -> Option<(u8, &str, usize)> {
        let underlined = || {
            let level = if self.visible(line + 1).starts_with('=') { 1 } else { 2 };
            self.is_underline(line + 1).then(|| (level, self.visible(line).trim(), line + 2))
        };
        hashed_heading(self.visible(line)).map(|(level, title)| (level, title, line + 1)).or_else(underlined)
    }

    pub fn sections(&self) -> Vec<Section> {
        let headings: Vec<_> = self.all().filter_map(|line| Some((line, self.heading(line)?))).collect();
        let line_of = |at: Option<usize>| at.and_then(|at| headings.get(at)).map_or(self.all().end, |(line, _)| *line);
        let nestings = nest_headings(headings.iter().map(|(_, (level, ..))| *level));
        let mut sections = Vec::new();
        for (at, (&(line, (level, title, first)), nesting)) in headings.iter().zip(nestings).enumerate() {
            let (body, own) = (first..line_of(nesting.ended_by), first..line_of(Some(at + 1)));
            sections.push(Section { title: unescape(title), level: level.into(), line, body, own });
        }
        sections
    }

    /// The first section whose title starts with these words. The document's own title is the last resort.
    pub fn section(&self, title: &str) -> Option<Section> {
        let matching = self.sections().into_iter().filter(|section| section.is(title));
        matching.min_by_key(|section| (section.level == 1, section.level))
    }

    /// That section, which is added at the end if it is missing.
    pub fn ensure_section(&mut self, level: usize, title: &str) -> Range<usize> {
        if let Some(section) = self.section(title) {
            return section.body;
        }
        self.append_block(self.all(), &format!("{} {title}", "#".repeat(level)));
        self.section(title).map_or(self.all().end..self.all().end, |section| section.body)
    }

    /// The text of the first heading.
    pub fn title(&self) -> String {
        self.sections().into_iter().next().map(|section| section.title).unwrap_or_default()
    }

    /// Every item in the lines, nested and empty ones too.
    pub fn items(&self, range: Range<usize>) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for line in range {
            let text = self.visible(line);
            if let Some((indent, start)) = bullet(text) {
                let text = unescape(text.get(start..).unwrap_or_default());
                items.push(Item { lines: line..line + 1, indent, start, text });
            } else if let Some(item) = items.last_mut().filter(|item| item.lines.end == line)
                && is_paragraph(text)
                && text.starts_with(char::is_whitespace)
            {
                item.lines.end += 1;
                item.text.push(' ');
                item.text.push_str(&unescape(text.trim()));
            }
        }
        items
    }

    /// The text of each outermost item of a section, less a template's empty ones.
    pub fn list(&self, title: &str) -> Vec<String> {
        let items = self.section(title).map(|section| self.items(section.body)).unwrap_or_default();
        families(&items).map(|(item, _)| item.text.clone()).filter(|text| !super::is_nothing(text)).collect()
    }

    /// The visible text of some lines.
    pub fn prose(&self, range: Range<usize>) -> String {
        let lines: Vec<&str> = range.map(|line| self.visible(line)).filter(|line| !is_rule(line)).collect();
        unescape(lines.join("\n").trim())
    }

    /// The text of some lines as it was written, code blocks included.
    pub fn source(&self, range: Range<usize>) -> String {
        range.map(|line| self.raw(line)).collect::<Vec<_>>().join("\n").trim().into()
    }

    /// The visible text of a section.
    pub fn prose_of(&self, title: &str) -> String {
        self.section(title).map(|section| self.prose(section.body)).unwrap_or_default()
    }

    /// Adds items, each perhaps with nested lines, to the list in `range`. They take the place of a template's empty
    /// items, and follow the list's own marker. `numbered` decides only for a list that has no item yet.
    pub fn append_items(&mut self, range: Range<usize>, texts: &[String], numbered: bool) {
        if texts.is_empty() {
            return;
        }
        let items = self.items(range.clone());
        let filled = items.iter().rposition(|item| !item.text.is_empty()).map_or(0, |last| last + 1);
        let (filled, empty) = items.split_at_checked(filled).unwrap_or_default();
        let marker = items.first().and_then(|first| self.visible(first.line()).trim_start().chars().next());
        let count = families(filled).count();
        let lines = texts.iter().enumerate().map(|(index, text)| match marker {
            Some(marker) if !marker.is_ascii_digit() => format!("{marker} {text}\n"),
            None if !numbered => format!("- {text}\n"),
            _ => format!("{}. {text}\n", count + index + 1),
        });
        let lines: String = lines.collect();
        match (empty.first(), filled.last()) {
            (Some(first), _) => {
                let bare = |&line: &usize| empty.binary_search_by_key(&line, Item::line).is_ok();
                let bare = (first.line()..range.end).take_while(bare);
                let bare = bare.take_while(|&line| self.raw(line).trim_end() == self.visible(line)).count();
                self.replace(first.line()..first.line() + bare, &lines);
            }
            (None, Some(last)) => self.insert(self.end_of_item(last.lines.end, range.end), &lines),
            (None, None) => self.append_block(range, &lines),
        }
    }

    /// Past whatever is indented below an item, such as a code block, and past a comment that starts on its line.
    pub fn end_of_item(&self, after: usize, limit: usize) -> usize {
        let last = self.raw(after.saturating_sub(1));
        let in_comment =
            last.rfind("<!--") > last.rfind("-->") && !self.visible(after.saturating_sub(1)).contains("<!--");
        let closing = (after..self.all().end).find(|&line| in_comment && self.raw(line).contains("-->"));
        let after = closing.map_or(after, |line| line + 1);
        let inside = (after..limit).take_while(|&line| !self.raw(line).starts_with(|c: char| !c.is_whitespace()));
        inside.filter(|&line| !self.raw(line).trim().is_empty()).last().map_or(after, |last| last + 1)
    }

    /// Adds text after an item's last word.
    pub fn extend_item(&mut self, item: &Item, text: &str) {
        let last = item.lines.end.saturating_sub(1);
        let end = self.visible(last).len();
        self.splice(last, end..end, text);
    }
}

fn unescape(text: &str) -> String {
    text.replace("\\<!--", "<!--")
}
