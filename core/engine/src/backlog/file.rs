//! What a run deliberately did not do: lines of `- open: text | reason`. A line is never removed.

use std::collections::BTreeSet;

use planrail_base::text;
use planrail_markdown::inline::code_span_ranges;
use planrail_markdown::table::dividers;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::document::{Document, Item, ProjectError, families, inline, is_nothing, labelled};

pub const NEW_BACKLOG_FILE: &str = "# Backlog\n";
pub const NEW_ORPHAN_FILE: &str = "# Orphaned backlog\n";

/// Where a backlog item stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BacklogStatus {
    Open,
    Done,
    Rejected,
}

impl BacklogStatus {
    pub fn word(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Done => "done",
            Self::Rejected => "rejected",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BacklogEntry {
    /// Its position in the file, from 1.
    pub number: usize,
    pub status: BacklogStatus,
    pub text: String,
    pub reason: Option<String>,
    /// The heading above it. In the orphan file, that names the run it was rescued from.
    pub heading: String,
    item: Item,
}

#[derive(Debug, Clone)]
pub struct BacklogFile {
    pub document: Document,
    pub entries: Vec<BacklogEntry>,
    /// What in the file is inconsistent, each with its place.
    pub problems: Vec<String>,
}

impl BacklogFile {
    pub fn read(document: Document) -> Self {
        let (mut entries, mut problems) = (Vec::new(), Vec::new());
        let mut sections = document.sections().into_iter().peekable();
        let mut heading = String::new();
        let mut seen = BTreeSet::new();
        let items = document.items(document.all());
        for (item, _) in families(&items).filter(|(item, _)| !is_nothing(&item.text)) {
            while let Some(section) = sections.next_if(|section| section.line < item.line()) {
                heading = if section.level > 1 { section.title } else { String::new() };
            }
            let mut note = |problem: &str| problems.push(format!("{}: {problem}", document.place(item.line())));
            let Some((status, text, reason)) = parse_entry(&item.text) else {
                note("this item does not start with `open:`, `done:` or `rejected:`, so it is not counted");
                continue;
            };
            if status == BacklogStatus::Rejected && reason.is_none() {
                note("a rejected item needs its reason after a `|`");
            }
            if !seen.insert((heading.clone(), text.clone())) {
                note("this item is listed twice");
            }
            let (number, heading, item) = (entries.len() + 1, heading.clone(), item.clone());
            entries.push(BacklogEntry { number, status, text, reason, heading, item });
        }
        let listed: BTreeSet<usize> = items.iter().flat_map(|item| item.lines.clone()).collect();
        let is_stray = |line: &usize| {
            !listed.contains(line)
                && labelled(document.visible(*line)).is_some_and(|(label, _)| label.ends_with("open"))
        };
        let strays = document.all().filter(is_stray);
        problems
            .extend(strays.map(|line| {
                format!("{}: an item starts with `- `, so this line is not counted", document.place(line))
            }));
        Self { document, entries, problems }
    }

    pub fn open(&self) -> impl Iterator<Item = &BacklogEntry> {
        self.entries.iter().filter(|entry| entry.status == BacklogStatus::Open)
    }

    /// Adds open items. Like `take_over`, it leaves out those that are there already, whatever became of them since.
    pub fn add(&mut self, heading: Option<&str>, texts: &[String]) -> usize {
        self.append(heading, texts.iter().map(|text| (BacklogStatus::Open, text::one_line(text), None)).collect())
    }

    /// Copies another file's items to below a heading, and says how many were new.
    pub fn take_over<'e>(&mut self, heading: &str, entries: impl IntoIterator<Item = &'e BacklogEntry>) -> usize {
        self.append(
            Some(heading),
            entries.into_iter().map(|it| (it.status, it.text.clone(), it.reason.as_deref())).collect(),
        )
    }

    fn append(&mut self, heading: Option<&str>, items: Vec<(BacklogStatus, String, Option<&str>)>) -> usize {
        let known = self.entries.iter().filter(|entry| heading.is_none_or(|heading| entry.heading == heading));
        let mut known: BTreeSet<String> = known.map(|entry| entry.text.clone()).collect();
        let new = items.into_iter().filter(|(_, text, _)| !text.is_empty() && known.insert(text.clone()));
        let line = |(status, text, reason): (BacklogStatus, String, Option<&str>)| {
            format!(
                "{}: {}{}",
                status.word(),
                before_pipes(&inline(&text), |backslashes| backslashes * 2 + 1),
                reason.map(|it| format!(" | {}", inline(it))).unwrap_or_default()
            )
        };
        let new: Vec<String> = new.map(line).collect();
        if new.is_empty() {
            return 0;
        }
        let document = &mut self.document;
        let named = |document: &Document| {
            document.sections().into_iter().find(|section| Some(section.title.as_str()) == heading)
        };
        if let Some(heading) = heading.filter(|_| named(document).is_none()) {
            document.append_block(document.all(), &format!("## {}", inline(heading)));
        }
        let section = named(document).or_else(|| document.sections().pop());
        document.append_items(section.map_or(document.all(), |section| section.own), &new, false);
        *self = Self::read(self.document.clone());
        new.len()
    }

    /// Rejects the open items that go with an abandoned run.
    pub fn reject_as_abandoned(&mut self, goes_with_run: impl Fn(&str) -> bool) -> Result<(), ProjectError> {
        let numbers: Vec<_> =
            self.open().filter(|entry| goes_with_run(&entry.text)).map(|entry| entry.number).collect();
        numbers
            .into_iter()
            .try_for_each(|number| self.mark(number, BacklogStatus::Rejected, Some("its run was abandoned")))
    }

    /// Changes an item's status in place. A reason is added to any that it has.
    pub fn mark(&mut self, number: usize, status: BacklogStatus, reason: Option<&str>) -> Result<(), ProjectError> {
        let unknown =
            || ProjectError::Unknown { kind: "backlog item", name: number.to_string(), listed_by: "backlog --all" };
        let entry = self.entries.iter().find(|entry| entry.number == number).ok_or_else(unknown)?;
        let reason = reason.map(text::one_line).filter(|reason| !reason.is_empty());
        if status == BacklogStatus::Rejected && reason.is_none() {
            return Err(ProjectError::Missing { what: "the reason", help: "say why with `--reason TEXT`" });
        }
        if let Some(reason) = reason.filter(|reason| Some(reason) != entry.reason.as_ref()) {
            let divider = if entry.reason.is_some() { ";" } else { " |" };
            self.document.extend_item(&entry.item, &format!("{divider} {}", inline(&reason)));
        }
        let (line, old) = (entry.item.line(), entry.status.word());
        if let Some(at) = self.document.visible(line).to_ascii_lowercase().find(old).filter(|_| status != entry.status)
        {
            self.document.splice(line, at..at + old.len(), status.word());
        }
        *self = Self::read(self.document.clone());
        Ok(())
    }
}

fn parse_entry(item: &str) -> Option<(BacklogStatus, String, Option<String>)> {
    let (label, rest) = labelled(item)?;
    let statuses = [BacklogStatus::Open, BacklogStatus::Done, BacklogStatus::Rejected];
    let status = statuses.into_iter().find(|status| status.word() == label)?;
    let (text, reason) = dividers(rest).first().and_then(|&at| rest.split_at_checked(at)).unwrap_or((rest, ""));
    let reason = Some(text::one_line(reason.trim_start_matches('|'))).filter(|reason| !reason.is_empty());
    Some((status, before_pipes(&text::one_line(text), |backslashes| backslashes / 2), reason))
}

/// Changes how many backslashes stand before each pipe outside a code span. After an even number, it starts the reason.
fn before_pipes(text: &str, count: fn(usize) -> usize) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut from = 0;
    for span in code_span_ranges(text).into_iter().chain(std::iter::once(text.len()..text.len())) {
        for piece in text.get(from..span.start).unwrap_or_default().split_inclusive('|') {
            match piece.strip_suffix('|').map(|before| (before.trim_end_matches('\\'), before.len())) {
                Some((words, length)) => plain.extend([words, &"\\".repeat(count(length - words.len())), "|"]),
                None => plain.push_str(piece),
            }
        }
        from = span.end;
        plain.push_str(text.get(span).unwrap_or_default());
    }
    plain
}
