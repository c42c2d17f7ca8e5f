//! Finding the tasks in a Markdown file, whichever shape they have, and the headings that they sit under.

use std::collections::BTreeMap;

use super::fields::{self, Field};
use super::inline::{self, Checkbox};
use super::markdown::{Line, LineKind};
use super::table::tables;
use super::task_ids::{Family, Id};
use super::words;
use crate::plan::StepShape;

pub(super) struct Outline<'a> {
    pub shape: StepShape,
    /// The first has no heading: it is the top of the file.
    pub sections: Vec<Section<'a>>,
    pub tasks: Vec<Task<'a>>,
}

#[derive(Default)]
pub(super) struct Section<'a> {
    pub heading: Option<Line<'a>>,
    pub parent: Option<usize>,
    /// Down to the next heading of any rank.
    pub lines: Vec<Line<'a>>,
}

pub(super) struct Task<'a> {
    pub line: Line<'a>,
    /// After the box.
    pub text: &'a str,
    pub checkbox: Checkbox,
    pub body: Vec<Line<'a>>,
    /// A table's labelled cells.
    pub cells: Vec<Field<'a>>,
    pub section: usize,
    /// The task that it is indented under.
    pub parent: Option<usize>,
}

impl<'a> Task<'a> {
    fn new(line: Line<'a>, section: usize) -> Self {
        let unlisted = if line.level().is_some() { line.text.trim_start_matches(['-', ' ']) } else { line.text };
        let (checkbox, text) = Checkbox::split(unlisted).unwrap_or((Checkbox::default(), line.text));
        Self { line, text, checkbox, body: Vec::new(), cells: Vec::new(), section, parent: None }
    }

    /// Tags may come before the id: `[P] T004`.
    pub fn id(&self) -> Option<Id<'a>> {
        let text = self.text.trim_start_matches('*');
        let untagged = text.strip_prefix("[P]").or_else(|| text.strip_prefix("(P)")).unwrap_or(text);
        let is_story_tag = |id: &Id| id.rest.starts_with([']', ',']) && id.family() != Family::Task;
        Id::parse(untagged).filter(|id| !is_story_tag(id))
    }
}

impl<'a> Section<'a> {
    pub fn title(&self) -> &'a str {
        self.heading.map_or("", |heading| heading.text)
    }

    pub fn id(&self) -> Option<Id<'a>> {
        Task::new(self.heading?, 0).id()
    }
}

impl<'a> Outline<'a> {
    pub fn new(lines: &[Line<'a>]) -> Self {
        let mut outline = Self { shape: StepShape::None, sections: sections(lines), tasks: Vec::new() };
        let boxes = outline.items(|line| line.checkbox().is_some() || is_parallel_item(line));
        let headings = outline.step_headings(&boxes);
        let shapes: [(StepShape, &dyn Fn() -> Vec<Task<'a>>); 3] = [
            (StepShape::Table, &|| outline.table_rows()),
            (StepShape::NumberedList, &|| {
                outline.items(|line| line.kind == LineKind::Item && has_task_code(&Task::new(*line, 0)))
            }),
            (StepShape::NumberedList, &|| outline.numbered_list()),
        ];
        let (shape, tasks) = if !headings.is_empty() {
            (StepShape::Headings, outline.heading_tasks(&headings))
        } else if !boxes.is_empty() {
            (StepShape::Checkboxes, boxes)
        } else {
            let mut found = shapes.iter().map(|(shape, find)| (*shape, find()));
            found.find(|(_, tasks)| !tasks.is_empty()).unwrap_or((StepShape::None, Vec::new()))
        };
        (outline.shape, outline.tasks) = (shape, tasks);
        outline
    }

    /// A section, and those that it is inside.
    pub fn enclosing(&self, section: usize) -> impl Iterator<Item = (usize, &Section<'a>)> {
        let with_index = |at| Some((at, self.sections.get(at)?));
        std::iter::successors(with_index(section), move |(_, section): &(usize, &Section)| with_index(section.parent?))
    }

    fn items(&self, is_task: impl Fn(&Line<'a>) -> bool) -> Vec<Task<'a>> {
        let mut tasks = Vec::new();
        self.sections.iter().enumerate().for_each(|(at, section)| gather(section, at, &is_task, &mut tasks));
        tasks
    }

    /// The sections whose headings are the steps, or none if the boxes are.
    fn step_headings(&self, boxes: &[Task]) -> Vec<usize> {
        let mut families: BTreeMap<Family, Vec<usize>> = BTreeMap::new();
        let mut boxed = Vec::new();
        for (at, section) in self.sections.iter().enumerate() {
            let Some(task) = section.heading.map(|heading| Task::new(heading, at)) else { continue };
            boxed.extend((task.text.len() != task.line.text.len()).then_some(at));
            if let Some(id) =
                task.id().filter(|id| id.prefix.split(' ').count() <= 2 && !words::NOT_WORK.include(id.prefix))
            {
                families.entry(id.family()).or_default().push(at);
            }
        }
        let is_about = |words: words::Words, section| {
            self.enclosing(section).any(|(_, section)| is_below_title(section) && words.occur_in(section.title()))
        };
        let is_review = |task: &Task| is_about(words::REVIEW_HEADING, task.section);
        let is_work = |task: &Task| {
            let has_id = task.id().is_some_and(|id| id.is_set_off() || id.number.contains('.')) || has_task_code(task);
            let title = self.sections.get(task.section).map_or("", Section::title);
            !is_review(task)
                && (has_id || (words::WORK_HEADING.occur_in(title) && !inline::letters(title).contains("checklist")))
        };
        // Boxes are a closing checklist if they all come after the last of the headings, and outside it.
        let boxes_only_close = |headings: &[usize]| {
            let follows =
                |task: &Task, last| task.section > last && self.enclosing(task.section).all(|(at, _)| at != last);
            headings.last().is_some_and(|last| boxes.iter().all(|task| follows(task, *last)))
                && !boxes.iter().any(is_work)
        };
        if !boxed.is_empty() && boxes.iter().all(|task| !has_task_code(task)) {
            return boxed;
        }
        let Some((family, mut headings)) = families
            .iter()
            .find(|(family, _)| **family <= Family::Phase)
            .map(|(family, at)| (family.clone(), at.clone()))
            .or_else(|| {
                let is_list = |(family, at): &(&Family, &Vec<usize>)| {
                    at.len() > 1 && (**family != Family::Bare || at.iter().any(|at| is_about(words::WORK_HEADING, *at)))
                };
                families
                    .iter()
                    .filter(is_list)
                    .max_by_key(|(_, at)| at.len())
                    .map(|(family, at)| (family.clone(), at.clone()))
            })
        else {
            return Vec::new();
        };
        if family == Family::Bare {
            let parent = |at: &usize| self.sections.get(*at).and_then(|section| section.parent).unwrap_or_default();
            headings.retain(|at| is_about(words::WORK_HEADING, parent(at)));
        }
        let are_steps = boxes_only_close(&headings) && (family <= Family::Phase || boxes.iter().all(is_review));
        if are_steps { headings } else { Vec::new() }
    }

    fn heading_tasks(&self, headings: &[usize]) -> Vec<Task<'a>> {
        let mut tasks: Vec<Task> = Vec::new();
        let position = |at: usize| headings.binary_search(&at).ok();
        for (at, section) in self.sections.iter().enumerate() {
            let Some(heading) = section.heading else { continue };
            let above = self.enclosing(at).skip(1).find_map(|(at, _)| position(at));
            if position(at).is_some() {
                let task = Task::new(heading, section.parent.unwrap_or_default());
                tasks.push(Task { body: section.lines.clone(), parent: above, ..task });
            } else if let Some(owner) = above.and_then(|above| tasks.get_mut(above)) {
                owner.body.extend([heading].iter().chain(&section.lines));
            }
        }
        tasks
    }

    fn table_rows(&self) -> Vec<Task<'a>> {
        let mut tasks = Vec::new();
        for (at, section) in self.sections.iter().enumerate() {
            for table in tables(&section.lines) {
                for row in &table.rows {
                    let text = row.line.trim_matches(['|', ' ', '\t']);
                    let line = Line {
                        kind: LineKind::Text,
                        indent: 0,
                        number: None,
                        text,
                        whole: row.line,
                        follows_blank: false,
                    };
                    let mut task = Task::new(line, at);
                    task.checkbox.done |= table
                        .labelled(row)
                        .any(|(_, cell)| Checkbox::split(cell).is_some_and(|(checkbox, _)| checkbox.done));
                    let field =
                        |(label, value)| Some(Field { kind: fields::kind_of(label, value, false)?, label, value });
                    task.cells = table.labelled(row).filter_map(field).collect();
                    let is_numbered = table.column(&["step", "task"]) == Some(0) && task.id().is_some();
                    tasks.extend((has_task_code(&task) || is_numbered).then_some(task));
                }
            }
        }
        tasks
    }

    /// The one numbered list that is headed as the work, or the only one in a file with no other headings.
    fn numbered_list(&self) -> Vec<Task<'a>> {
        let has_list = |(_, section): &(usize, &Section)| section.lines.iter().any(|line| line.number.is_some());
        let has_sections = self.sections.iter().any(is_below_title);
        let is_headed = |(_, section): &(usize, &Section)| {
            let title = section.title();
            !has_sections
                || (is_below_title(section)
                    && words::WORK_HEADING.occur_in(title)
                    && !words::REVIEW_HEADING.occur_in(title))
        };
        let lists: Vec<_> = self.sections.iter().enumerate().filter(has_list).filter(is_headed).collect();
        let mut tasks = Vec::new();
        if let [(at, section)] = lists.as_slice() {
            let indent = section.lines.iter().filter(|line| line.number.is_some()).map(|line| line.indent).min();
            gather(section, *at, &|line| line.number.is_some() && Some(line.indent) == indent, &mut tasks);
        }
        tasks
    }
}

fn is_below_title(section: &Section) -> bool {
    section.heading.and_then(|heading| heading.level()).is_some_and(|level| level > 1)
}

pub(super) fn has_task_code(task: &Task) -> bool {
    task.id()
        .is_some_and(|id| id.is_coded() && id.family() == Family::Task && !id.rest.starts_with(char::is_alphanumeric))
}

/// `- [P] T004 …`, with the mark in place of the box. The template's note, `- [P] tasks = …`, has no id.
fn is_parallel_item(line: &Line) -> bool {
    line.kind == LineKind::Item && line.text.starts_with("[P]") && has_task_code(&Task::new(*line, 0))
}

fn sections<'a>(lines: &[Line<'a>]) -> Vec<Section<'a>> {
    let mut sections = vec![Section::default()];
    let mut open: Vec<(u8, usize)> = Vec::new();
    for line in lines {
        match line.level() {
            Some(level) => {
                open.retain(|(above, _)| *above < level);
                let parent = Some(open.last().map_or(0, |(_, at)| *at));
                open.push((level, sections.len()));
                sections.push(Section { heading: Some(*line), parent, lines: Vec::new() });
            }
            None => sections.last_mut().into_iter().for_each(|section| section.lines.push(*line)),
        }
    }
    sections
}

/// Each other line goes to the deepest task that it is indented under, or else to the outermost.
fn gather<'a>(section: &Section<'a>, at: usize, is_task: &dyn Fn(&Line<'a>) -> bool, tasks: &mut Vec<Task<'a>>) {
    let mut open: Vec<(usize, usize)> = Vec::new();
    for line in &section.lines {
        let depth = open.partition_point(|(indent, _)| *indent < line.indent);
        if is_task(line) {
            open.truncate(depth);
            let parent = open.last().map(|(_, task)| *task);
            open.push((line.indent, tasks.len()));
            tasks.push(Task { parent, ..Task::new(*line, at) });
            continue;
        }
        if line.kind == LineKind::Item || line.follows_blank {
            open.truncate(depth.max(1));
        }
        open.last().and_then(|(_, owner)| tasks.get_mut(*owner)).into_iter().for_each(|owner| owner.body.push(*line));
    }
}
