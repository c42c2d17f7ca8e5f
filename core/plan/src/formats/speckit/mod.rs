//! Spec Kit: the criteria are the user stories of `spec.md`, which tasks name in tags and in the headings above them.

use std::collections::BTreeSet;

use planrail_base::error::Result;
use planrail_base::paths;
use planrail_markdown::{Line, inline};

use super::Format;
use super::detect::{Evidence, FolderCandidate};
use super::layout::Layout;
use crate::read::fields::FieldKind;
use crate::read::markdown::Document;
use crate::read::outline::{Section, Task};
use crate::read::task_ids::Id;
use crate::read::task_list::TaskList;
use crate::read::{PlanError, PlanFiles, ids, keywords, read_markdown};
use crate::reading::{Mention, ParsedPlan, ReadCriterion};
use crate::source::Span;
use crate::types::{Criterion, PlanFormat};

const CODE: &str = "US";
/// Stories are looked for in this many places in one heading.
const MAX_NUMBERS: usize = 16;

const LAYOUT: Layout = Layout {
    purpose: &["spec.md"],
    others: &["plan.md"],
    unread: &["research.md", "data-model.md", "quickstart.md"],
    subfolders: &["contracts", "checklists"],
    ..Layout::TASKS_ALONE
};

pub(super) struct Speckit;

impl Format for Speckit {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Speckit
    }

    fn detect_folder(&self, folder: &FolderCandidate) -> Option<Evidence> {
        if !folder.has(&[LAYOUT.tasks]) {
            is_draft(folder).then_some(Evidence::Hint)
        } else if folder.has_only_purpose_of(&LAYOUT) {
            Some(Evidence::Signature)
        } else {
            folder
                .tasks_pass(&LAYOUT, |list| list.outline.tasks.iter().any(Task::has_task_code))
                .then_some(Evidence::Wording)
        }
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            read(plan.task_list()?, plan.purpose, reading)?;
            Ok(())
        })
    }

    fn layout(&self) -> Option<&'static Layout> {
        Some(&LAYOUT)
    }

    fn records(&self) -> &'static [&'static str] {
        &["specs/*/*.md", "specs/*/checklists/**", "specs/*/contracts/**", ".specify/feature.json"]
    }
}

/// Whether it holds a spec whose tasks are still to be written.
fn is_draft(folder: &FolderCandidate) -> bool {
    let is_in_place =
        folder.above().ends_with("/specs") && paths::file_name(folder.path).starts_with(|c: char| c.is_ascii_digit());
    let follows_template = |spec: String| spec.contains("Feature Branch") || spec.contains("(Priority: P");
    folder.has(LAYOUT.purpose)
        && !folder.path.contains("/openspec/")
        && (folder.is_named_draft()
            || ((is_in_place || folder.has(LAYOUT.others)) && (folder.read)("spec.md").is_some_and(follows_template)))
}

fn read(mut list: TaskList, spec: Option<&Document>, reading: &mut ParsedPlan) -> Result<(), PlanError> {
    let mut stories = Stories::default();
    if let Some(spec) = spec {
        reading.head.title = spec.title();
        for (id, heading) in spec.lines().iter().filter_map(|line| Some((story_id(line)?, line))) {
            let name = format!("{CODE}{}", id.plain_number());
            stories.labels.insert(inline::letters(id.prefix));
            // A story's heading may come again over its scenarios.
            if stories.defined.insert(name.clone()) || heading.level() == stories.level {
                let criterion = Criterion { id: name.into(), text: inline::wording(id.title()), check: None };
                reading.criteria.push(ReadCriterion { criterion, span: spec.span(id.written) });
            }
            stories.level = stories.level.or(heading.level());
        }
    }
    let document = list.document;
    let in_heading = |section: &Section| stories.in_text(section.title(), document);
    let by_section: Vec<Vec<Mention>> = list.outline.sections.iter().map(in_heading).collect();
    let coded_sections: BTreeSet<usize> =
        list.outline.tasks.iter().filter(|task| task.has_task_code()).map(|task| task.section).collect();
    let fields = list.fields(|field| field.kind == FieldKind::Story)?;
    for ((task, entry), fields) in list.outline.tasks.iter().zip(&mut list.entries).zip(fields) {
        let tags = task.text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
        let own = tags.chain(fields.iter().map(|field| field.value)).chain(task.line.level().map(|_| task.text));
        let inherited =
            list.outline.enclosing(task.section).filter_map(|(at, _)| by_section.get(at)).flatten().cloned();
        entry.read.serves = own.flat_map(|text| stories.in_text(text, document)).chain(inherited).collect();
        list.links.add(entry.read.serves.len())?;
        // Boxes in a section with no task id are a review checklist beside the tasks.
        entry.read.step.optional |=
            !coded_sections.is_empty() && !coded_sections.contains(&task.section) && entry.id.is_none();
    }
    list.finish(reading)
}

/// In a language that is not known, a story is the numbered heading that has a priority.
fn story_id<'a>(line: &Line<'a>) -> Option<Id<'a>> {
    let id = line.level().and(Id::parse(line.text)).filter(|id| !id.prefix.is_empty())?;
    let ends_in_priority = |remark: &str| {
        remark.rsplit([' ', ':', '：', '(', '（']).next().and_then(Id::parse).is_some_and(|id| id.prefix == "P")
    };
    let has_priority = id.rest.rsplit([')', '）']).nth(1).is_some_and(ends_in_priority);
    let is_named = id.prefix.eq_ignore_ascii_case(CODE)
        || (keywords::STORY.occur_in(id.prefix) && !id.prefix.to_lowercase().contains(" for "));
    let is_something_else = id.family().is_known() || keywords::NOT_STORY.occur_in(id.prefix);
    (is_named || (has_priority && !id.is_coded() && !is_something_else)).then_some(id)
}

#[derive(Default)]
struct Stories {
    defined: BTreeSet<String>,
    /// The letters before the number, as the spec writes them.
    labels: BTreeSet<String>,
    level: Option<u8>,
}

impl Stories {
    /// `US1`, `US1+US2`, `US1-US5`, `User Story 2 & 3`.
    fn in_text(&self, text: &str, document: &Document) -> Vec<Mention> {
        let mut mentions = Vec::new();
        let (mut rest, mut continues) = (text, false);
        for _ in 0..if self.defined.is_empty() { 0 } else { MAX_NUMBERS } {
            let (before, from_number) = inline::split_while(rest, |c| !c.is_ascii_digit());
            let Some(id) = Id::parse(from_number) else {
                (rest, continues) = (inline::split_while(from_number, |c| c.is_ascii_digit()).1, false);
                continue;
            };
            let is_joined = matches!(
                before.trim(),
                "," | "&" | "+" | "/" | "and" | ", and" | "、" | "・" | "と" | "和" | "y" | "e"
            );
            continues = self.ends_in_label(before) || (continues && is_joined);
            let last = self.range_end(id.rest).filter(|_| continues);
            rest = last.unwrap_or(id).rest;
            if continues {
                let range = last.and_then(|last| ids::range(&id.plain_number(), &last.plain_number()));
                let code = before.trim_end_matches('-').strip_suffix(CODE).and_then(|start| before.get(start.len()..));
                let span = document.span(id.written);
                let span = code.map_or(span, |code| Span { start: document.span(code).start, ..span });
                let numbers = range.unwrap_or_else(|| vec![id.plain_number()]);
                mentions.extend(numbers.iter().map(|number| Mention::new(self.story(number), span)));
            }
        }
        mentions
    }

    /// `US` must touch its number, since it is also a word. In `Historias de Usuario 2`, "story" is not the last word.
    fn ends_in_label(&self, text: &str) -> bool {
        let label = text.trim_end_matches([' ', '-', '#']);
        let mut last_words = label.rsplit(|c: char| !c.is_alphabetic()).take(3).peekable();
        let Some(last) = last_words.peek().filter(|word| !word.is_empty()).map(|word| word.to_lowercase()) else {
            return false;
        };
        let is_code =
            last.strip_suffix("us").is_some_and(|before| !before.ends_with(|c: char| c.is_ascii_alphabetic()));
        let letters = inline::letters(label);
        let mut labels = self.labels.iter().take(4).filter(|label| *label != "us");
        let ends_as_label = |own: &String| {
            letters.ends_with(own)
                || (own.ends_with(&last) && last_words.clone().any(|word| keywords::STORY.occur_in(word)))
        };
        (is_code && (label.ends_with(CODE) || !text.ends_with(' ')))
            || keywords::STORY.occur_in(&last)
            || labels.any(ends_as_label)
    }

    /// `US1a` and `US1.2` are parts of `US1`, unless the spec has them as stories of their own.
    fn story(&self, number: &str) -> String {
        let (exact, whole) =
            (format!("{CODE}{number}"), format!("{CODE}{}", inline::split_while(number, |c| c.is_ascii_digit()).0));
        if !self.defined.contains(&exact) && self.defined.contains(&whole) { whole } else { exact }
    }

    /// In `User Story 1 - 2FA` the dash opens the title, and in `US1-003` it numbers a task.
    fn range_end<'a>(&self, text: &'a str) -> Option<Id<'a>> {
        let after_dash = text.trim_start().strip_prefix(ids::DASHES)?;
        let last = Id::parse(after_dash)?;
        let is_bare_story =
            after_dash.starts_with(last.number) && self.defined.contains(&format!("{CODE}{}", last.number));
        (last.prefix.eq_ignore_ascii_case(CODE) || is_bare_story).then_some(last)
    }
}
