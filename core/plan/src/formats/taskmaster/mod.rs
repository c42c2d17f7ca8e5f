//! Task Master: `tasks.json` holds a list of tasks for each tag. It is a whole backlog, so a run may take one task.

use std::collections::BTreeSet;

use planrail_base::error::Result;
use planrail_base::ids::StepId;
use planrail_base::json::Node;
use planrail_base::{json, text};
use planrail_markdown::front_matter::{scalar, scalars};
use serde_json::Value;

use super::Format;
use super::detect::{Evidence, FileCandidate};
use crate::commands;
use crate::read::{PlanError, PlanFile, PlanFiles, keywords, named_files};
use crate::reading::{Mention, ParsedPlan, ReadStep, StepShape};
use crate::source::{Source, Span};
use crate::types::{PlanFormat, Step};

const TASKS: &str = "tasks";
const SUBTASKS: &str = "subtasks";
const DEFAULT_TAG: &str = "master";
/// What Task Master appends to a task's details as the work goes on.
const PROGRESS_NOTE: &str = "<info added on";

struct Task {
    read: ReadStep,
    details: String,
}

pub(super) struct Taskmaster;

impl Format for Taskmaster {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Taskmaster
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let text = (file.is_named || file.name() == "tasks.json").then(file.text)?;
        let backlog = json::parse(text, file.path).ok()?;
        let has_own_key = |task: &Value| ["testStrategy", SUBTASKS].iter().any(|key| task.get(key).is_some());
        let is_in_place = file.path.contains(".taskmaster/");
        let is_own = tags(&backlog).any(|(_, tasks)| is_in_place || tasks.iter().any(has_own_key));
        is_own.then_some(Evidence::Signature)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        files.tasks().map_or_else(|| Ok(ParsedPlan::new(self.kind())), |file| self.read_part(file, ""))
    }

    /// `part` is a task's id, a tag, or `TAG/ID`.
    fn read_part(&self, file: &PlanFile, part: &str) -> Result<ParsedPlan> {
        let source = Source::exact(&file.name, file.text.clone());
        let backlog = json::parse(&source.text, &file.name)?;
        let no_such_part = || PlanError::NoSuchPart {
            name: file.name.clone(),
            part: part.into(),
            tags: tags(&backlog).map(|(tag, _)| tag.into()).collect(),
        };
        let find_tag = |name: &str| tags(&backlog).find(|(tag, _)| *tag == name);
        let ((tag, tasks), wanted) = match (find_tag(part), part.rsplit_once('/')) {
            (Some(tag), _) => (tag, ""),
            (None, Some((tag, id))) => (find_tag(tag).ok_or_else(no_such_part)?, id),
            (None, None) => {
                let in_use = || tags(&backlog).filter(|(_, tasks)| !tasks.is_empty());
                let usual = in_use().find(|(tag, _)| *tag == DEFAULT_TAG).or_else(|| in_use().next());
                (usual.unwrap_or((DEFAULT_TAG, &[])), part)
            }
        };
        let (mut reading, mut tasks_read) = (ParsedPlan::new(self.kind()), Vec::new());
        let root = Node::locate(&source.text, &file.name)?;
        for (task, node) in tasks.iter().zip(root.field(&[tag]).field(&[TASKS]).items()) {
            tasks_read.extend(task_with_subtasks(task, node));
        }
        reading.head.title = format!("Tasks for {tag}");
        if !wanted.is_empty() {
            reading.head.title = keep_only(wanted, &mut tasks_read).ok_or_else(no_such_part)?;
        }
        for Task { read, details } in tasks_read {
            let texts = [&read.step.title].into_iter().chain(&read.step.goal).chain([&details]);
            texts.for_each(|text| named_files::read_prose(text, &mut reading.mentions));
            reading.steps.push(read);
        }
        reading.shape = StepShape::Json;
        reading.sources.push(source);
        Ok(reading)
    }

    fn records(&self) -> &'static [&'static str] {
        &[".taskmaster/**"]
    }
}

/// Each tag's tasks. An older file has one list, and no tags.
fn tags(backlog: &Value) -> impl Iterator<Item = (&str, &[Value])> {
    let tagged = backlog.as_object().into_iter().flatten().map(|(tag, holder)| (tag.as_str(), holder));
    let holders = [(DEFAULT_TAG, backlog)].into_iter().chain(tagged);
    holders.filter_map(|(tag, holder)| Some((tag, holder.get(TASKS)?.as_array()?.as_slice())))
}

fn task_with_subtasks(task: &Value, node: &Node) -> Vec<Task> {
    let parent = step(task, node);
    let subtasks = task.get(SUBTASKS).and_then(Value::as_array).into_iter().flatten();
    let mut subtasks: Vec<Task> =
        subtasks.zip(node.field(&[SUBTASKS]).items()).map(|(task, node)| step(task, node)).collect();
    // Among subtasks, `1` is a sibling if there is one, and `1.2` is a whole id.
    let siblings: BTreeSet<StepId> = subtasks.iter().map(|task| task.read.step.id.clone()).collect();
    let whole = |id: &str| if id.contains('.') { id.into() } else { format!("{}.{id}", parent.read.step.id) };
    for Task { read, .. } in &mut subtasks {
        let own_id = std::mem::take(&mut read.step.id);
        for earlier in read.after.iter_mut().filter(|it| siblings.contains(it.text.as_str()) && own_id != *it.text) {
            earlier.text = whole(&earlier.text);
        }
        // A task is finished after its subtasks, so they cannot wait for it.
        read.after.retain(|earlier| parent.read.step.id != *earlier.text);
        read.step.id = whole(&own_id).into();
        read.step.parent = Some(parent.read.step.id.clone());
        read.step.done |= parent.read.step.done;
    }
    [parent].into_iter().chain(subtasks).collect()
}

fn step(task: &Value, node: &Node) -> Task {
    let field = |key| task.get(key).and_then(scalar).unwrap_or_default();
    let span_of = |key| Span::of_json(node.field(&[key]));
    let step = Step {
        id: field("id").into(),
        title: text::one_line(&field("title")),
        goal: Some(text::one_line(&field("description"))).filter(|goal| !goal.is_empty()),
        checks: commands::checks_in_prose(&field("testStrategy")),
        done: keywords::CLOSED.include(&field("status")),
        ..Step::default()
    };
    let (after, after_span) = (task.get("dependencies").map(scalars).unwrap_or_default(), span_of("dependencies"));
    let after = after.into_iter().map(|id| Mention::new(id, after_span)).collect();
    let read = ReadStep { step, span: span_of("id"), after, ..ReadStep::default() };
    Task { read, details: field("details").split(PROGRESS_NOTE).next().unwrap_or_default().into() }
}

/// Keeps one task with its subtasks, and returns its title. What it waits for elsewhere is no part of its plan.
fn keep_only(id: &str, steps: &mut Vec<Task>) -> Option<String> {
    steps.retain(|Task { read, .. }| read.step.id == id || read.step.parent.as_deref() == Some(id));
    let kept: BTreeSet<StepId> = steps.iter().map(|task| task.read.step.id.clone()).collect();
    steps.iter_mut().for_each(|task| task.read.after.retain(|earlier| kept.contains(earlier.text.as_str())));
    let task = &mut steps.first_mut()?.read.step;
    task.parent = None;
    Some(task.title.clone())
}
