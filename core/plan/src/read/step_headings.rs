//! Telling whether a plan's numbered headings are its steps, or only hold them.

use std::collections::BTreeMap;

use planrail_markdown::inline;

use super::keywords::{self, Words};
use super::outline::{Outline, Section, Task};
use super::progress_sections::is_progress_heading;
use super::task_ids::Family;

/// Headings of one family, by their sections' positions.
pub(super) struct StepHeadings {
    pub family: Family,
    pub sections: Vec<usize>,
}

/// None if there are no such headings, or if the boxes are the steps.
pub(super) fn find(outline: &Outline, boxes: &[Task]) -> Option<StepHeadings> {
    let ticked = |at: &usize| outline.sections.get(*at).is_some_and(Section::has_box);
    let Some(headings) = likeliest_family(outline) else {
        let sections: Vec<usize> = (0..outline.sections.len()).filter(ticked).collect();
        return (boxes.is_empty() && !sections.is_empty()).then_some(StepHeadings { family: Family::Task, sections });
    };
    let are_boxed_tasks = headings.family == Family::Task && headings.sections.iter().any(ticked);
    let are_steps = if are_boxed_tasks {
        !boxes.iter().any(Task::has_task_code)
    } else {
        let last = *headings.sections.last()?;
        boxes.iter().all(|task| is_closing_checklist(outline, task, last, &headings.family))
    };
    are_steps.then_some(headings)
}

/// `Task`, `Unit`, `Step` and `Phase`, in that order. Failing those, whatever most numbered headings start with.
fn likeliest_family(outline: &Outline) -> Option<StepHeadings> {
    let mut families: BTreeMap<Family, Vec<usize>> = BTreeMap::new();
    let is_framed = says_how_to_verify(outline);
    for (at, section) in outline.sections.iter().enumerate() {
        let is_log = || {
            outline.enclosing(at).any(|(_, it)| !it.is_title && it.id().is_none() && is_progress_heading(it.title()))
        };
        let Some(id) = section.id().filter(|_| !is_log()) else { continue };
        let is_work = match id.family() {
            // Design notes number their chapters too.
            Family::Bare => {
                let parent = section.parent.unwrap_or_default();
                let holds_changes = outline.sections.get(parent).is_some_and(|parent| {
                    is_change(parent) || (is_framed && (parent.is_title || parent.heading.is_none()))
                });
                section.has_box() || holds_changes || is_under(outline, parent, keywords::WORK_HEADING)
            }
            Family::Other(_) => id.prefix.split(' ').count() <= 2 && !keywords::NOT_WORK.include(id.prefix),
            _ => true,
        };
        if is_work {
            families.entry(id.family()).or_default().push(at);
        }
    }
    let (known, others): (Vec<_>, Vec<_>) = families.into_iter().partition(|(family, _)| family.is_known());
    let (family, sections) = known.into_iter().min_by_key(|(_, sections)| sections.len() == 1).or_else(|| {
        others.into_iter().filter(|(_, sections)| sections.len() > 1).max_by_key(|(_, sections)| sections.len())
    })?;
    Some(StepHeadings { family, sections })
}

/// In a plan that numbers nothing: the headings within a section such as `Changes`, or else that section itself.
pub(super) fn described_changes(outline: &Outline) -> Vec<usize> {
    if !says_how_to_verify(outline) {
        return Vec::new();
    }
    let positions = |is_wanted: &dyn Fn(&Section) -> bool| -> Vec<usize> {
        outline.sections.iter().enumerate().filter(|(_, section)| is_wanted(section)).map(|(at, _)| at).collect()
    };
    let is_part = |section: &Section| {
        let is_aside = keywords::ASIDE_HEADING.occur_in(section.title()) || is_progress_heading(section.title());
        !is_aside && section.parent.and_then(|parent| outline.sections.get(parent)).is_some_and(is_change)
    };
    let parts = positions(&is_part);
    if parts.is_empty() { positions(&is_change).into_iter().take(1).collect() } else { parts }
}

fn is_change(section: &Section) -> bool {
    !section.is_title && keywords::CHANGE_HEADING.include(section.title())
}

/// A plan made in an agent's plan mode closes so, and a design note does not.
fn says_how_to_verify(outline: &Outline) -> bool {
    outline.sections.iter().any(|section| section.id().is_none() && keywords::VERIFY_HEADING.include(section.title()))
}

/// A box that comes after the last of the headings, outside it, and does not look like work itself.
fn is_closing_checklist(outline: &Outline, task: &Task, last_heading: usize, family: &Family) -> bool {
    let follows = task.section > last_heading && outline.enclosing(task.section).all(|(at, _)| at != last_heading);
    let title = outline.sections.get(task.section).map_or("", Section::title);
    let has_id = task.has_task_code() || task.id().is_some_and(|id| id.is_set_off() || id.number.contains('.'));
    let is_work = has_id || (keywords::WORK_HEADING.occur_in(title) && !inline::letters(title).contains("checklist"));
    follows && (is_under(outline, task.section, keywords::REVIEW_HEADING) || (family.is_known() && !is_work))
}

fn is_under(outline: &Outline, section: usize, words: Words) -> bool {
    outline.enclosing(section).any(|(_, section)| !section.is_title && words.occur_in(section.title()))
}
