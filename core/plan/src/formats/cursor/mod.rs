//! Cursor: the steps are the `todos` of the front matter. The body is design.

use planrail_base::error::Result;
use planrail_markdown::front_matter::{self};
use planrail_markdown::inline;
use serde_json::Value;

use super::detect::{Evidence, FileCandidate};
use super::{Format, freeform};
use crate::commands;
use crate::read::{PlanFiles, keywords, named_files, read_markdown};
use crate::reading::{Mention, ParsedPlan, ReadStep, StepShape};
use crate::source::Span;
use crate::types::{PlanFormat, Step};

const TODOS: &str = "todos";

pub(super) struct Cursor;

impl Format for Cursor {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Cursor
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let (source, document) = file.parsed_if_marked(&["todos:"])?;
        let front_matter = document.front_matter_in(&source);
        let todos = front_matter.block(TODOS)?;
        (todos.contains("content:") || front_matter.block("overview").is_some()).then_some(Evidence::Signature)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            let front_matter = plan.document.front_matter_in(plan.source);
            reading.head.title = front_matter.text("name");
            let todos = front_matter.value(TODOS);
            let Some(todos) = todos.as_array().filter(|todos| !todos.is_empty()) else {
                freeform::read(plan.task_list()?, reading)?;
                reading.take_whole_as_step_if_none();
                return Ok(());
            };
            let block = front_matter.block(TODOS).unwrap_or_default();
            let openings = block.lines().map(str::trim).filter(|line| line.starts_with("- ") && line.contains(':'));
            let spans =
                openings.map(|line| Span::of(0, &plan.source.text, line)).chain(std::iter::repeat(Span::default()));
            reading.steps = todos.iter().zip(spans).map(|(todo, span)| step(todo, span)).collect();
            reading.steps.iter().for_each(|read| named_files::read_prose(&read.step.title, &mut reading.mentions));
            reading.shape = StepShape::FrontMatter;
            Ok(())
        })
    }

    fn records(&self) -> &'static [&'static str] {
        &[".cursor/plans/**"]
    }
}

fn step(todo: &Value, span: Span) -> ReadStep {
    let text = |key| todo.get(key).and_then(front_matter::scalar);
    let content = text("content").or_else(|| front_matter::scalar(todo)).unwrap_or_default();
    let step = Step {
        id: text("id").unwrap_or_default().into(),
        title: inline::wording(&content),
        checks: commands::checks_in_task(&content),
        done: text("status").is_some_and(|status| keywords::CLOSED.include(&status)),
        ..Step::default()
    };
    let after = todo.get("dependencies").map(front_matter::scalars).unwrap_or_default();
    ReadStep { step, span, after: after.into_iter().map(|id| Mention::new(id, span)).collect(), ..ReadStep::default() }
}
