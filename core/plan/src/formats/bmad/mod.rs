//! BMAD stories: the boxes under `Tasks / Subtasks` cite the numbered acceptance criteria as `(AC: 1, 2)`.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_markdown::inline;

use super::Format;
use super::detect::{Evidence, FileCandidate};
use crate::read::outline::{Outline, Task};
use crate::read::progress_sections::is_progress_heading;
use crate::read::task_ids::{self, Cited};
use crate::read::{PlanFiles, acceptance, ids, keywords, read_markdown};
use crate::reading::{Mention, ParsedPlan, StepShape};
use crate::types::PlanFormat;

const TASKS: &str = "tasks";
/// A review adds boxes that open with these.
const REVIEW_TAGS: [&str; 2] = ["[AI-Review]", "[Review]"];

pub(super) struct Bmad;

impl Format for Bmad {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Bmad
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let headings = file.headings_if_marked(&["subtasks", "# story"])?;
        let is_story = headings.has("taskssubtasks") || (headings.has(TASKS) && headings.has("devnotes"));
        (is_story && headings.has(acceptance::HEADING)).then_some(Evidence::Wording)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            reading.criteria = acceptance::read(plan.document, acceptance::HEADING, acceptance::CODE);
            let mut list = plan.chosen_tasks(StepShape::Checkboxes, tasks)?;
            let mut claims_all = false;
            for (task, entry) in list.outline.tasks.iter().zip(&mut list.entries) {
                let headings = list.outline.enclosing(task.section).map(|(_, section)| section.title());
                let details = task.body.iter().map(|line| line.text);
                for link in [task.text].into_iter().chain(details).chain(headings).flat_map(links) {
                    claims_all |= link.split_whitespace().next().is_some_and(|word| keywords::ALL.include(word));
                    for cited in task_ids::list_items(link).filter_map(task_ids::cite) {
                        let (ids, span) = (criterion_ids(&cited), plan.document.span(cited.first.written));
                        list.links.add(ids.len())?;
                        entry.read.serves.extend(ids.into_iter().map(|id| Mention::new(id, span)));
                    }
                }
            }
            list.finish(reading)?;
            reading.claims_all |= claims_all;
            cite_wholes(reading);
            Ok(())
        })
    }

    fn records(&self) -> &'static [&'static str] {
        &["_bmad-output/**", "docs/stories/**", "docs/sprint-artifacts/**", "docs/qa/gates/**"]
    }
}

fn tasks<'a>(outline: &Outline<'a>) -> Vec<Task<'a>> {
    let is_planned = |at: &usize| !outline.enclosing(*at).any(|(_, section)| is_progress_heading(section.title()));
    let is_from_review = |task: &Task| REVIEW_TAGS.iter().any(|tag| task.text.trim_start_matches('*').starts_with(tag));
    Task::without(outline.boxes_in(outline.under(TASKS).filter(is_planned)), is_from_review)
}

/// What follows `AC` in each pair of brackets that opens with it.
fn links(text: &str) -> impl Iterator<Item = &str> {
    text.split(['(', '[']).skip(1).filter_map(|opened| {
        let cited = opened.split([')', ']']).next()?.strip_prefix(acceptance::CODE)?;
        let cited = cited.strip_prefix('s').unwrap_or(cited);
        (!cited.starts_with(char::is_alphabetic)).then(|| cited.trim_start_matches([':', ' ', '-']))
    })
}

fn criterion_ids(cited: &Cited) -> Vec<String> {
    if !cited.first.prefix.is_empty() && cited.first.prefix != acceptance::CODE {
        return Vec::new();
    }
    let first = cited.first.plain_number();
    let numbers = cited.last.and_then(|last| ids::range(&first, &last.plain_number())).unwrap_or_else(|| vec![first]);
    numbers.iter().map(|number| format!("{}{number}", acceptance::CODE)).collect()
}

/// `AC2a` and `AC2.1` are parts of `AC2`, unless the story lists them or a criterion opens with that number.
fn cite_wholes(reading: &mut ParsedPlan) {
    let defined = ids::KnownIds::new(reading.criteria.iter().map(|read| read.criterion.id.as_str()));
    let by_label: BTreeMap<String, &str> = reading
        .criteria
        .iter()
        .filter_map(|read| Some((label_of(&read.criterion.text)?, read.criterion.id.as_str())))
        .collect();
    for mention in reading.steps.iter_mut().flat_map(|step| &mut step.serves) {
        let (whole, _) = inline::split_while(&mention.text, |c| c.is_ascii_uppercase() || c.is_ascii_digit());
        if let Some(id) =
            defined.find(&mention.text).or_else(|| by_label.get(&mention.text).copied()).or_else(|| defined.find(whole))
        {
            mention.text = id.into();
        }
    }
}

/// `AC3.1.2`, for a criterion that opens with `**3.1.2:**`.
fn label_of(criterion: &str) -> Option<String> {
    let (number, _) = inline::split_while(criterion.trim_start_matches('*'), |c| c.is_ascii_digit() || c == '.');
    let number = number.trim_end_matches('.');
    number.contains('.').then(|| format!("{}{number}", acceptance::CODE))
}
