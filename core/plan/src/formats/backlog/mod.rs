//! Backlog.md: one file to a task. Its boxes are the criteria, and its `Implementation Plan` lists the steps.

use planrail_base::error::Result;
use planrail_markdown::front_matter::{self};
use planrail_markdown::{Line, LineKind};

use super::Format;
use super::detect::{Evidence, FileCandidate};
use crate::read::outline::{Outline, Task};
use crate::read::task_list::TaskList;
use crate::read::{PlanFiles, acceptance, keywords, read_markdown};
use crate::reading::{ParsedPlan, StepShape};
use crate::types::PlanFormat;

pub(super) struct Backlog;

impl Format for Backlog {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Backlog
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let (source, document) = file.parsed_if_marked(&["created_date:", "ac:begin"])?;
        let front_matter = document.front_matter_in(&source);
        let has = |key| front_matter.block(key).is_some();
        // Its documents and decisions have ids and titles too.
        let is_task = has("dependencies") || has("assignee") || source.text.contains("<!-- AC:BEGIN -->");
        (has("id") && has("title") && has("status") && is_task).then_some(Evidence::Signature)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            let front_matter = plan.document.front_matter_in(plan.source);
            reading.head.title = front_matter.text("title");
            reading.head.files = front_matter::scalars(&front_matter.value("modified_files"));
            reading.criteria = acceptance::read(plan.document, acceptance::HEADING, acceptance::CODE);
            reading.criteria.extend(acceptance::read(plan.document, "definitionofdone", "DOD"));
            let outline = Outline::without_tasks(&plan.document.lines());
            let outline = Outline { shape: StepShape::NumberedList, tasks: steps(&outline), ..outline };
            TaskList::of(outline, plan.document, &plan.source.name)?.finish(reading)?;
            // The plan is often written only when the work starts.
            reading.take_whole_as_step_if_none();
            let is_done = keywords::DONE.include(&front_matter.text("status"));
            reading.steps.iter_mut().for_each(|read| read.step.done |= is_done);
            Ok(())
        })
    }

    fn archives(&self) -> &'static [&'static str] {
        &["/backlog/completed", "/backlog/archive"]
    }

    fn records(&self) -> &'static [&'static str] {
        &["backlog/**/*.md", ".backlog/**/*.md"]
    }
}

/// The first list in the plan. Later ones are added as the work goes on.
fn steps<'a>(outline: &Outline<'a>) -> Vec<Task<'a>> {
    let sections: Vec<usize> = outline.under("implementationplan").collect();
    let items = |is_item: fn(&Line) -> bool| -> Vec<Task<'a>> {
        sections.iter().flat_map(|at| outline.outermost_items(*at, is_item)).collect()
    };
    let numbered = items(|line| line.number.is_some());
    let second_start = numbered.iter().skip(1).position(|task| task.line.number == Some("1"));
    let has_one_list = sections.len() == 1;
    match second_start {
        _ if numbered.is_empty() => items(|line| line.kind == LineKind::Item),
        Some(position) if has_one_list => numbered.into_iter().take(position + 1).collect(),
        _ => numbered,
    }
}
