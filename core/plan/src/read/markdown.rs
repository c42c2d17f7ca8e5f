//! A plan's Markdown as a row of lines, each with its place in the source.

use std::ops::Range;

use planrail_markdown::front_matter::{self, FrontMatter};
use planrail_markdown::{BULLETS, Line, LineKind, Prose, Unclosed, UnclosedBlock, inline};

use super::PlanError;
use super::checkbox::{Checkbox, HasCheckbox};
use crate::reading::{Flaw, FlawKind};
use crate::source::{Source, Span};

pub(crate) struct Document {
    file: usize,
    prose: Prose,
    pub fences: Vec<Range<usize>>,
    /// From the first `---` to the end of the second.
    pub front_matter: Option<Range<usize>>,
    pub flaws: Vec<Flaw>,
}

/// In a plan, a box needs no space after its bullet: `-[ ] Task`.
pub(crate) fn read_line(text: &str, follows_blank: bool) -> Line<'_> {
    let line = Line::new(text, follows_blank);
    match line.whole.strip_prefix(BULLETS).filter(|rest| Checkbox::split(rest).is_some()) {
        Some(text) => Line { kind: LineKind::Item, text, ..line },
        None => line,
    }
}

fn looks_like_task(line: &Line) -> bool {
    let starts_with_id =
        |text: &str| text.split_whitespace().take(2).any(|word| word.contains(|c: char| c.is_ascii_digit()));
    line.checkbox().is_some()
        || (line.level().is_some_and(|level| level > 1) && starts_with_id(line.text))
        || line.whole.strip_prefix('|').is_some_and(starts_with_id)
}

impl Document {
    pub fn parse(file: usize, source: &Source) -> Result<Self, PlanError> {
        let front_matter =
            front_matter::find_near_top(&source.text, |line| read_line(line, false).checkbox().is_some());
        let mut prose = Prose::parse(&source.text, front_matter.clone(), Unclosed::HidesTheRest);
        if prose.is_too_deep {
            return Err(PlanError::TooDeep(source.name.clone()));
        }
        let flaws = prose.unclosed.iter().filter_map(|block| hidden_tasks(file, block)).collect();
        Ok(Self { file, fences: std::mem::take(&mut prose.fences), prose, front_matter, flaws })
    }

    /// The keys and values of the front matter. `source` is what this was parsed from.
    pub fn front_matter_in<'a>(&self, source: &'a Source) -> FrontMatter<'a> {
        FrontMatter::new(self.front_matter.clone().and_then(|range| source.text.get(range)).unwrap_or_default())
    }

    /// Takes these stretches, which are in order, out of the prose.
    pub fn hide(&mut self, spans: &[Span]) {
        self.prose.hide(&spans.iter().map(|span| span.start..span.end).collect::<Vec<_>>());
    }

    pub fn lines(&self) -> Vec<Line<'_>> {
        let (mut lines, mut follows_blank) = (Vec::new(), true);
        for text in self.prose.text.lines() {
            let mut line = read_line(text, follows_blank);
            follows_blank = line.whole.chars().all(|c| matches!(c, '-' | '=' | '*' | '_' | ' '));
            if let Some(&level) = self.prose.underlined.get(&self.span(line.whole).start) {
                line = Line { kind: LineKind::Heading(level), number: None, text: line.whole, ..line };
            }
            lines.extend((!follows_blank).then_some(line));
        }
        lines
    }

    /// The place of a slice of one of the lines.
    pub fn span(&self, part: &str) -> Span {
        Span::of(self.file, &self.prose.text, part)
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
        self.span(self.prose.text.trim_start().lines().next().unwrap_or_default().trim_end())
    }
}

/// A block that was left open is a flaw only if it hides tasks.
fn hidden_tasks(file: usize, block: &UnclosedBlock) -> Option<Flaw> {
    let tasks = block.hidden.lines().filter(|line| looks_like_task(&read_line(line, false))).count();
    let span = Span { file, start: block.opening.start, end: block.opening.end };
    (tasks > 0).then_some(Flaw { span, kind: FlawKind::Unclosed { noun: block.noun, tasks } })
}
