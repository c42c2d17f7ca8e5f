//! superpowers: each `Task N` heading is a step. The boxes within it are its moves: write a test, run it, commit.

use planrail_base::error::Result;
use planrail_base::paths;
use planrail_markdown::Line;

use super::detect::{Evidence, FileCandidate};
use super::{Format, freeform};
use crate::read::checkbox::HasCheckbox;
use crate::read::outline::{Outline, Task};
use crate::read::task_ids::Family;
use crate::read::{PlanFiles, read_markdown};
use crate::reading::{ParsedPlan, StepShape};
use crate::types::PlanFormat;

/// The skills that a plan's opening lines tell the agent to use. Forks put their own name before the colon.
const SKILLS: [&str; 2] = [":executing-plans", ":subagent-driven-development"];
const OPENING_LINES: usize = 20;

pub(super) struct Superpowers;

impl Format for Superpowers {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Superpowers
    }

    /// Other workflows borrow the skills, so the file must also be named or placed as superpowers does it.
    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let is_dated = file.name().replace(|c: char| c.is_ascii_digit(), "0").starts_with("0000-00-00");
        let is_in_place = paths::parent(file.path).is_some_and(|folder| paths::file_name(folder) == "plans");
        let text = (is_dated || is_in_place).then(|| file.markdown())??;
        let mut opening = text.split(['\n', '\r']).filter(|line| !line.is_empty()).take(OPENING_LINES);
        opening.any(|line| SKILLS.iter().any(|skill| line.contains(skill))).then_some(Evidence::Wording)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            freeform::read(plan.chosen_tasks(StepShape::Headings, tasks)?, reading)
        })
    }

    fn records(&self) -> &'static [&'static str] {
        &["docs/superpowers/**", "docs/plans/**", ".superpowers/**"]
    }
}

fn tasks<'a>(outline: &Outline<'a>) -> Vec<Task<'a>> {
    let is_task =
        |at: &usize| outline.sections.get(*at).and_then(|it| it.id()).is_some_and(|id| id.family() == Family::Task);
    let headings: Vec<usize> = (0..outline.sections.len()).filter(is_task).collect();
    let mut tasks = outline.heading_tasks(&headings);
    for task in &mut tasks {
        let mut boxes = task.body.iter().filter_map(Line::checkbox).peekable();
        task.checkbox.done |= boxes.peek().is_some() && boxes.all(|(checkbox, _)| checkbox.done);
    }
    tasks
}
