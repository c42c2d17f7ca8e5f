//! Finding the tasks in a Markdown file, whichever shape they have, and the headings that they sit under.

use std::collections::BTreeSet;

use planrail_markdown::nest_headings;
use planrail_markdown::table::tables;
use planrail_markdown::{Line, LineKind, inline};

use super::checkbox::{Checkbox, HasCheckbox};
use super::fields::{self, Field};
use super::keywords;
use super::progress_sections::is_progress_heading;
use super::step_headings::{self, StepHeadings};
use super::task_ids::{Family, Id};
use crate::reading::StepShape;

const MAX_TITLE_CHARS: usize = 200;

pub(crate) struct Outline<'a> {
    pub shape: StepShape,
    /// The first has no heading: it is the top of the file.
    pub sections: Vec<Section<'a>>,
    pub tasks: Vec<Task<'a>>,
}

#[derive(Default)]
pub(crate) struct Section<'a> {
    pub heading: Option<Line<'a>>,
    pub parent: Option<usize>,
    /// Whether its heading names the whole file.
    pub is_title: bool,
    /// Down to the next heading of any rank.
    pub lines: Vec<Line<'a>>,
}

pub(crate) struct Task<'a> {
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

    /// Leaves out some tasks, with those that are indented under them.
    pub fn without(tasks: Vec<Self>, is_unwanted: impl Fn(&Self) -> bool) -> Vec<Self> {
        let (mut kept, mut new_positions) = (Vec::new(), Vec::new());
        for task in tasks {
            let parent = task.parent.and_then(|parent| *new_positions.get(parent)?);
            let is_kept = !is_unwanted(&task) && parent.is_some() == task.parent.is_some();
            new_positions.push(is_kept.then_some(kept.len()));
            kept.extend(is_kept.then_some(Self { parent, ..task }));
        }
        kept
    }

    /// Whether its id is like `T004`.
    pub fn has_task_code(&self) -> bool {
        self.id().is_some_and(|id| {
            id.is_coded() && id.family() == Family::Task && !id.rest.starts_with(char::is_alphanumeric)
        })
    }

    /// Tags may come before the id: `[P] T004`.
    pub fn id(&self) -> Option<Id<'a>> {
        let text = self.text.trim_start_matches('*');
        let untagged = text.strip_prefix("[P]").or_else(|| text.strip_prefix("(P)")).unwrap_or(text);
        let is_story_tag = |id: &Id| id.rest.starts_with([']', ',']) && id.family() != Family::Task;
        Id::parse_whole(untagged).filter(|id| !is_story_tag(id))
    }

    /// Whether it was given up: it is open, and its id or all its words are struck out.
    pub fn is_dropped(&self) -> bool {
        let struck = self.text.trim_start_matches('*').strip_prefix("~~").and_then(|text| text.split_once("~~"));
        struck.filter(|_| !self.checkbox.done).is_some_and(|(struck, after)| {
            Id::parse_whole(struck).is_some_and(|id| id.is_evident())
                || !inline::outside_brackets(after).any(|text| text.contains(char::is_alphanumeric))
        })
    }
}

impl<'a> Section<'a> {
    /// Without its box, so that a tick changes nothing but the task. Each task may look at it, so it is kept short.
    pub fn title(&self) -> &'a str {
        self.heading.map_or("", |heading| inline::start_of(Task::new(heading, 0).text, MAX_TITLE_CHARS))
    }

    pub fn has_box(&self) -> bool {
        self.heading.is_some_and(|heading| Task::new(heading, 0).text.len() < heading.text.len())
    }

    /// A title such as `# Task 12: Export` numbers the file, not a step in it.
    pub fn id(&self) -> Option<Id<'a>> {
        Task::new(self.heading.filter(|_| !self.is_title)?, 0).id()
    }
}

impl<'a> Outline<'a> {
    pub fn new(lines: &[Line<'a>]) -> Self {
        let outline = Self::without_tasks(lines);
        let (shape, tasks) = outline.find_tasks();
        Self { shape, tasks, ..outline }
    }

    pub fn without_tasks(lines: &[Line<'a>]) -> Self {
        Self { shape: StepShape::None, sections: sections(lines), tasks: Vec::new() }
    }

    /// The first section whose heading opens with these letters, and those inside it.
    pub fn under(&self, opening: &str) -> impl Iterator<Item = usize> {
        let is_wanted = |section: &Section| !section.is_title && inline::letters(section.title()).starts_with(opening);
        let top = self.sections.iter().position(is_wanted).unwrap_or(self.sections.len());
        (top..self.sections.len()).take_while(move |at| self.enclosing(*at).any(|(at, _)| at == top))
    }

    fn find_tasks(&self) -> (StepShape, Vec<Task<'a>>) {
        let boxes = self.boxes_in(0..self.sections.len());
        let headings = step_headings::find(self, &boxes);
        let by_headings = |headings: StepHeadings| (StepShape::Headings, self.heading_tasks(&headings.sections));
        match headings {
            Some(headings) if headings.family < Family::Phase || !boxes.is_empty() => by_headings(headings),
            None if !boxes.is_empty() => (StepShape::Checkboxes, boxes),
            // Tasks with ids say more than the phases that they are in.
            phases => [(StepShape::Table, self.table_rows()), (StepShape::NumberedList, self.coded_items())]
                .into_iter()
                .find(|(_, tasks)| !tasks.is_empty())
                .or_else(|| phases.map(by_headings))
                .unwrap_or_else(|| self.tasks_without_ids()),
        }
    }

    /// The headings within `Changes` say more than a list that restates their order. A lone `Fix` says least.
    fn tasks_without_ids(&self) -> (StepShape, Vec<Task<'a>>) {
        let described = step_headings::described_changes(self);
        let list = self.numbered_list();
        let is_in_described = |task: &Task| described.contains(&task.section);
        let only_restates = |task: &Task| {
            let heading = self.sections.get(task.section).map_or("", Section::title);
            !is_in_described(task) && described.len() > 1 && !keywords::CHANGE_HEADING.include(heading)
        };
        let is_detail = |task: &Task| described.len() > 1 && is_in_described(task);
        match list.first() {
            Some(first) if !only_restates(first) && !is_detail(first) => (StepShape::NumberedList, list),
            _ => (StepShape::Headings, self.heading_tasks(&described)),
        }
    }

    /// A doubtful box is a task only if it has an id, or stands among plain ones.
    pub fn boxes_in(&self, sections: impl Iterator<Item = usize>) -> Vec<Task<'a>> {
        let mut tasks = Vec::new();
        for (at, section) in sections.filter_map(|at| Some((at, self.sections.get(at)?))) {
            let has_plain = section.lines.iter().filter_map(Line::checkbox).any(|(checkbox, _)| !checkbox.is_doubtful);
            let is_task = |line: &Line<'a>| match line.checkbox() {
                Some(_) => has_plain || Task::new(*line, at).id().is_some_and(|id| id.is_evident()),
                None => line.text.starts_with("[P]") && is_coded_item(line),
            };
            gather(section, at, &is_task, &mut tasks);
        }
        tasks
    }

    /// `- T001 …` with no box. Notes on the order open with the same ids, further down.
    fn coded_items(&self) -> Vec<Task<'a>> {
        let mut seen = BTreeSet::new();
        let mut items = Vec::new();
        self.sections.iter().enumerate().for_each(|(at, section)| gather(section, at, &is_coded_item, &mut items));
        let tasks = items.into_iter().filter(|task| seen.insert(task.id().map(|id| id.name())));
        tasks.map(|task| Task { parent: None, ..task }).collect()
    }

    /// A section, and those that it is inside.
    pub fn enclosing(&self, section: usize) -> impl Iterator<Item = (usize, &Section<'a>)> {
        let with_index = |at| Some((at, self.sections.get(at)?));
        std::iter::successors(with_index(section), move |(_, section): &(usize, &Section)| with_index(section.parent?))
    }

    pub fn heading_tasks(&self, headings: &[usize]) -> Vec<Task<'a>> {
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
                    tasks.extend((task.has_task_code() || is_numbered).then_some(task));
                }
            }
        }
        tasks
    }

    /// The one numbered list that is headed as the work, or the only one in a file with no other headings.
    fn numbered_list(&self) -> Vec<Task<'a>> {
        let has_list = |(_, section): &(usize, &Section)| section.lines.iter().any(|line| line.number.is_some());
        let has_sections = self.sections.iter().any(|section| section.heading.is_some() && !section.is_title);
        let is_headed = |(_, section): &(usize, &Section)| {
            let title = section.title();
            !has_sections
                || (!section.is_title
                    && (keywords::WORK_HEADING.occur_in(title) || keywords::CHANGE_HEADING.include(title))
                    && !keywords::REVIEW_HEADING.occur_in(title)
                    && !is_progress_heading(title))
        };
        let lists: Vec<_> = self.sections.iter().enumerate().filter(has_list).filter(is_headed).collect();
        // `Steps` is surer than a heading that only has such a word in it.
        let plainly_headed: Vec<_> =
            lists.iter().filter(|(_, section)| keywords::STEPS_HEADING.include(section.title())).collect();
        match (lists.as_slice(), plainly_headed.as_slice()) {
            ([(at, _)], _) | (_, [(at, _)]) => self.outermost_items(*at, |line| line.number.is_some()),
            _ => Vec::new(),
        }
    }

    /// Of a section's lines that pass, those that are least indented.
    pub fn outermost_items(&self, at: usize, is_item: fn(&Line) -> bool) -> Vec<Task<'a>> {
        let mut tasks = Vec::new();
        if let Some(section) = self.sections.get(at) {
            let indent = section.lines.iter().filter(|line| is_item(line)).map(|line| line.indent).min();
            gather(section, at, &|line| is_item(line) && Some(line.indent) == indent, &mut tasks);
        }
        tasks
    }
}

fn is_coded_item(line: &Line) -> bool {
    line.kind == LineKind::Item && Task::new(*line, 0).has_task_code()
}

fn sections<'a>(lines: &[Line<'a>]) -> Vec<Section<'a>> {
    let top_ids = lines.iter().filter(|line| line.level() == Some(1)).filter_map(|line| Task::new(*line, 0).id());
    let numbers_top_headings = top_ids.filter(|id| id.family().is_known() || id.prefix.is_empty()).count() > 1;
    let mut sections = vec![Section::default()];
    let mut nestings = nest_headings(lines.iter().filter_map(Line::level)).into_iter();
    for line in lines {
        match line.level() {
            Some(level) => {
                // Section 0 is the top of the file, so each heading is one further on.
                let parent = Some(nestings.next().and_then(|nesting| nesting.parent).map_or(0, |above| above + 1));
                sections.push(Section {
                    heading: Some(*line),
                    parent,
                    is_title: level == 1 && !numbers_top_headings,
                    lines: Vec::new(),
                });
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
