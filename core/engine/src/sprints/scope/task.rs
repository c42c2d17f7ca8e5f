//! A sprint's tasks: `- [x] **T1.2**: text`, with their details nested below.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use crate::document::{Document, Item, code_list, detail, first_number, inline, labelled, listed, nested, words};

/// The mark in a task's box.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TaskMark {
    #[default]
    Pending,
    InProgress,
    Done,
    Blocked,
    Skipped,
    CarriedOver,
}

impl TaskMark {
    const ALL: [Self; 6] =
        [Self::Pending, Self::InProgress, Self::Done, Self::Blocked, Self::Skipped, Self::CarriedOver];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Pending => " ",
            Self::InProgress => "~",
            Self::Done => "x",
            Self::Blocked => "!",
            Self::Skipped => "-",
            Self::CarriedOver => ">",
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::InProgress => "in progress",
            Self::Done => "done",
            Self::Blocked => "blocked",
            Self::Skipped => "skipped",
            Self::CarriedOver => "carried over",
        }
    }

    /// Whether this sprint has nothing more to do about the task.
    pub fn is_settled(self) -> bool {
        matches!(self, Self::Done | Self::Skipped | Self::CarriedOver)
    }

    fn takes_reason(self) -> bool {
        matches!(self, Self::Blocked | Self::Skipped | Self::CarriedOver)
    }
}

/// One task of a sprint.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct SprintTask {
    pub id: String,
    pub title: String,
    /// The heading that it stands under, such as `Phase 2 — Receipts`.
    pub phase: String,
    pub mark: TaskMark,
    /// Why it is blocked, skipped or carried over.
    pub reason: Option<String>,
    pub files: Vec<String>,
    /// The tasks that must finish first.
    pub after: Vec<String>,
    /// How to tell that it is done. A command stands in backticks.
    pub verification: Vec<String>,
    pub evidence: Option<String>,
}

impl SprintTask {
    pub fn is_emergent(&self) -> bool {
        words(&self.phase).starts_with("emergent")
    }

    pub(super) fn markdown(&self) -> String {
        let mut details = vec![("Files", code_list(&self.files)), ("After", inline(&self.after.join(", ")))];
        details.extend(self.verification.iter().map(|check| ("Verification", inline_check(check))));
        let details = details.iter().filter(|(_, value)| !value.is_empty());
        let details: String = details.map(|(label, value)| format!("\n  - {label}: {value}")).collect();
        format!("[{}] **{}**: {}{details}", self.mark.symbol(), inline(&self.id), inline(&self.title))
    }
}

/// White space inside a command matters, so only line ends go.
fn inline_check(check: &str) -> String {
    if check.contains('`') && !check.contains("<!--") {
        check.trim().replace(['\r', '\n', '\0'], " ")
    } else {
        inline(check)
    }
}

/// A task, and where it is written.
#[derive(Debug, Clone)]
pub struct PlacedTask {
    pub task: SprintTask,
    pub(super) item: Item,
    /// The line after its last detail.
    pub(super) end: usize,
    pub(super) has_written_id: bool,
}

impl PlacedTask {
    pub fn line(&self) -> usize {
        self.item.line()
    }

    /// Changes the box, and the reason that closes the line. No line moves.
    pub(super) fn set_mark(&self, document: &mut Document, mark: TaskMark, reason: Option<&str>) {
        let reason = reason.map(inline).filter(|reason| mark.takes_reason() && !reason.is_empty());
        if mark == self.task.mark && (reason.is_none() || reason == self.task.reason) {
            return;
        }
        let last = self.item.lines.end.saturating_sub(1);
        let line = document.visible(last);
        let old_note = split_reason(line).0.len()..line.len();
        let note = reason.map(|reason| format!(" ({}: {reason})", mark.word()));
        document.splice(last, old_note, &note.unwrap_or_default());
        let inside = self.item.start + 1;
        let width = self.item.text.find(']').unwrap_or(1).saturating_sub(1);
        document.splice(self.line(), inside..inside + width, mark.symbol());
    }
}

/// The tasks in some lines. What looks like a task and cannot be read goes to `problems`.
pub(super) fn read_tasks(
    document: &Document,
    lines: std::ops::Range<usize>,
    phase: &str,
    problems: &mut Vec<String>,
) -> Vec<PlacedTask> {
    let items = document.items(lines);
    let mut tasks: Vec<PlacedTask> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let Some((symbol, text)) = split_box(&item.text) else { continue };
        let (id, text) = split_id(text);
        let is_subtask = id.is_none() && tasks.last().is_some_and(|parent| item.line() < parent.end);
        if is_subtask || (id.is_none() && text.is_empty()) {
            continue;
        }
        let mark = TaskMark::ALL.into_iter().find(|mark| mark.symbol().trim().eq_ignore_ascii_case(symbol.trim()));
        if mark.is_none() {
            problems.push(format!(
                "{}: `[{symbol}]` is not one of the six marks, so it counts as pending",
                document.place(item.line())
            ));
        }
        let below = nested(items.get(index..).unwrap_or_default());
        let is_task = |item: &Item| split_box(&item.text).is_some_and(|(_, text)| split_id(text).0.is_some());
        let details = below.get(..below.iter().position(is_task).unwrap_or(below.len())).unwrap_or_default();
        let (title, reason) = split_reason(text);
        let checks = details.iter().filter_map(|item| labelled(&item.text));
        let checks = checks.filter(|(label, check)| {
            matches!(label.as_str(), "verification" | "verify" | "check") && !check.is_empty()
        });
        let task = SprintTask {
            id: id.unwrap_or_default().into(),
            title: title.into(),
            phase: phase.into(),
            mark: mark.unwrap_or_default(),
            reason: reason.map(Into::into),
            files: read_files(details),
            after: detail(details, &["after", "depends on"]).map(listed).unwrap_or_default(),
            verification: checks.map(|(_, check)| check.into()).collect(),
            evidence: detail(details, &["evidence"]).filter(|evidence| !evidence.is_empty()).map(Into::into),
        };
        let end = details.last().unwrap_or(item).lines.end;
        tasks.push(PlacedTask { task, item: item.clone(), end, has_written_id: id.is_some() });
    }
    tasks
}

/// On the label's line, or in a list below it.
fn read_files(details: &[Item]) -> Vec<String> {
    let is_label = |item: &Item| labelled(&item.text).is_some_and(|(label, _)| label == "files" || label == "file");
    let from = details.iter().position(is_label).and_then(|index| details.get(index..)).unwrap_or_default();
    let below = nested(from).iter().map(|item| item.text.as_str());
    detail(from, &["files", "file"]).into_iter().chain(below).flat_map(listed).collect()
}

/// Gives each task without an id the next free one of its phase.
pub(super) fn name_unnamed(tasks: &mut [PlacedTask]) {
    let mut taken: BTreeSet<String> = tasks.iter().map(|placed| placed.task.id.clone()).collect();
    let mut last = (String::new(), 0);
    for task in tasks.iter_mut().map(|placed| &mut placed.task).filter(|task| task.id.is_empty()) {
        let prefix = id_prefix(&task.phase);
        let from = if last.0 == prefix { last.1 } else { 0 };
        let number = (from + 1..).find(|number| taken.insert(format!("{prefix}{number}"))).unwrap_or(from);
        task.id = format!("{prefix}{number}");
        last = (prefix, number);
    }
}

/// `T2.` for phase 2, and `TE.` for emergent work.
pub(super) fn id_prefix(phase: &str) -> String {
    if words(phase).starts_with("emergent") { "TE.".into() } else { format!("T{}.", first_number(phase).unwrap_or(1)) }
}

fn split_box(text: &str) -> Option<(&str, &str)> {
    let (symbol, rest) = text.strip_prefix('[')?.split_once(']')?;
    (symbol.trim().chars().count() <= 1 && !rest.starts_with('(')).then(|| (symbol, rest.trim()))
}

fn split_id(text: &str) -> (Option<&str>, &str) {
    let bold = text.strip_prefix("**").and_then(|rest| rest.split_once("**"));
    let bold = bold.filter(|(id, rest)| {
        let introduces = id.ends_with(':') || rest.starts_with(':') || is_task_id(id);
        introduces && !id.contains(char::is_whitespace)
    });
    let plain = || text.split_once([':', ' ']).filter(|(id, _)| is_task_id(id));
    match bold.or_else(plain) {
        Some((id, rest)) => {
            let rest = rest.trim_start();
            let rest = [":", "— ", "– ", "- "].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
            (Some(id.trim_end_matches(':')), rest.trim())
        }
        None => (None, text),
    }
}

fn is_task_id(id: &str) -> bool {
    let rest = id.strip_prefix("TE").or_else(|| id.strip_prefix('T')).unwrap_or_default().trim_start_matches('.');
    rest.starts_with(|c: char| c.is_ascii_digit()) && rest.chars().all(|c| c.is_ascii_alphanumeric() || c == '.')
}

/// Takes off a closing `(skipped: why)`, so that marking a task does not reword it.
fn split_reason(text: &str) -> (&str, Option<&str>) {
    let lower = text.to_ascii_lowercase();
    let openings = ["(blocked:", "(skipped:", "(carried over:"];
    let opening = openings.iter().filter_map(|opening| Some((lower.find(opening)?, opening.len()))).min();
    let split = opening.and_then(|(at, length)| Some((text.get(..at)?, text.get(at + length..)?.strip_suffix(')')?)));
    split.map_or((text, None), |(title, reason)| (title.trim_end(), Some(reason.trim())))
}
