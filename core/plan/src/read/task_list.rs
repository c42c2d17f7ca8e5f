//! From an outline to steps: what the Markdown formats have in common.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::ids::StepId;
use planrail_base::limits::MAX_STEPS;
use planrail_base::text;
use planrail_markdown::inline;

use super::fields::{self, Field, FieldKind};
use super::ids::LinkCount;
use super::markdown::Document;
use super::outline::{Outline, Section, Task};
use super::task_ids::{self, Family, Id, PART_MARKS};
use super::{PlanError, dependencies, task_files};
use crate::reading::{ParsedPlan, ReadStep};
use crate::types::{PlanFormat, Step};

/// Each step carries its headings, so each is cut to this length.
const MAX_HEADING_CHARS: usize = 80;

/// A file's tasks, in order, each with its step.
pub(crate) struct TaskList<'a> {
    pub document: &'a Document,
    pub outline: Outline<'a>,
    pub entries: Vec<Entry<'a>>,
    /// For each section that is itself a numbered piece of work, the fields above its first task.
    pub section_fields: Vec<Vec<Field<'a>>>,
    pub links: LinkCount<'a>,
}

pub(crate) struct Entry<'a> {
    pub id: Option<Id<'a>>,
    pub fields: Vec<Field<'a>>,
    pub read: ReadStep,
}

impl<'a> TaskList<'a> {
    pub fn new(document: &'a Document, name: &'a str) -> Result<Self, PlanError> {
        Self::of(Outline::new(&document.lines()), document, name)
    }

    pub fn of(outline: Outline<'a>, document: &'a Document, name: &'a str) -> Result<Self, PlanError> {
        if outline.tasks.len() > MAX_STEPS {
            return Err(PlanError::TooManySteps(name.into()));
        }
        let ids = task_ids(&outline.tasks);
        let names = step_names(&outline, &ids);
        let known: BTreeSet<&str> = names.iter().map(String::as_str).collect();
        let phases: Vec<Option<String>> = (0..outline.sections.len()).map(|at| phase(&outline, at)).collect();
        let entry = |((task, id), name): ((&Task<'a>, &Option<Id<'a>>), &String)| {
            // Sub-tasks are often not indented, so the id comes first.
            let by_id = name.rsplit_once(PART_MARKS).and_then(|(parent, _)| known.get(parent).copied());
            let step = Step {
                id: name.as_str().into(),
                title: title(task, *id),
                done: task.checkbox.done,
                is_marked: task.checkbox.is_marked,
                optional: task.checkbox.optional || task.is_dropped(),
                parallel: is_parallel(task),
                parent: by_id.or_else(|| Some(names.get(task.parent?)?.as_str())).map(StepId::from),
                phase: phases.get(task.section).cloned().flatten(),
                ..Step::default()
            };
            let own =
                fields::trailing_fields(task.text).filter(|_| task.cells.is_empty()).chain(task.cells.iter().copied());
            let read =
                ReadStep { step, span: document.span(id.map_or(task.text, |id| id.written)), ..ReadStep::default() };
            Entry { id: *id, fields: own.chain(fields::fields(&task.body)).collect(), read }
        };
        let entries = outline.tasks.iter().zip(&ids).zip(&names).map(entry).collect();
        Ok(Self { document, entries, section_fields: section_fields(&outline), outline, links: LinkCount::new(name) })
    }

    /// The fields of one kind that apply to each task: its own, then those of the headings above it.
    pub fn fields(&mut self, is_wanted: impl Fn(&Field) -> bool) -> Result<Vec<Vec<Field<'a>>>, PlanError> {
        let mut all = Vec::new();
        for (task, entry) in self.outline.tasks.iter().zip(&self.entries) {
            let inherited = self.outline.enclosing(task.section).filter_map(|(at, _)| self.section_fields.get(at));
            let fields: Vec<Field> = entry.fields.iter().chain(inherited.flatten()).copied().collect();
            // A heading's fields are read again for each task under it.
            self.links.add(fields.iter().map(|field| field.value.len().div_ceil(64)).sum())?;
            all.push(fields.into_iter().filter(&is_wanted).collect());
        }
        Ok(all)
    }

    /// Adds each step's files and dependencies, and hands the steps over.
    pub fn finish(mut self, reading: &mut ParsedPlan) -> Result<(), PlanError> {
        dependencies::read(&mut self)?;
        let names_files_in_prose = reading.format() == PlanFormat::Speckit;
        reading.head.files_complete = task_files::read(&mut self, names_files_in_prose)?;
        if reading.head.title.is_empty() {
            reading.head.title = self.document.title();
        }
        let mut references =
            self.entries.iter().flat_map(|entry| &entry.fields).filter(|field| field.kind == FieldKind::Requirements);
        reading.claims_all = references.any(Field::claims_all);
        reading.shape = self.outline.shape;
        reading.steps_span = self.document.opening();
        reading.steps = self.entries.into_iter().map(|entry| entry.read).collect();
        Ok(())
    }
}

/// `S3 bucket` and `3 retries` open like ids. A number needs a mark after it, and an unusual code needs company.
fn task_ids<'a>(tasks: &[Task<'a>]) -> Vec<Option<Id<'a>>> {
    let mut numbers: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let opens_range =
        |task: &Task| task_ids::cite_whole(task.text).is_some_and(|it| it.last.is_some_and(|last| last.is_coded()));
    for id in tasks.iter().filter(|task| !opens_range(task)).filter_map(Task::id) {
        numbers.entry(id.prefix).or_default().insert(id.number);
    }
    let hyphenated = numbers.get("").map_or(0, |numbers| numbers.iter().filter(|number| number.contains('-')).count());
    let id = |task: &Task<'a>| {
        let is_heading = task.line.level().is_some();
        let is_id = |id: &Id| match id.family() {
            _ if is_heading => true,
            // `T001-T003 are merged` speaks of tasks that are defined elsewhere.
            _ if opens_range(task) && numbers.get(id.prefix).is_some_and(|numbers| numbers.contains(id.number)) => {
                false
            }
            Family::Bare => id.is_evident() || (id.has_parts() && hyphenated > 2),
            // `commit M2:` and `Issue #6:` speak of something that is numbered elsewhere.
            Family::Other(_)
                if id.written.contains('#')
                    || (id.prefix.contains(' ') && id.prefix.starts_with(char::is_lowercase)) =>
            {
                false
            }
            Family::Other(_) => {
                (id.is_coded() || id.is_set_off()) && numbers.get(id.prefix).is_some_and(|numbers| numbers.len() > 2)
            }
            _ if id.is_coded() => task.has_task_code() || id.is_set_off() || id.rest.starts_with(' '),
            _ => id.is_set_off(),
        };
        let listed = || task.line.number.map(|number| Id { prefix: "", number, written: number, rest: task.text });
        task.id().filter(is_id).or_else(listed)
    };
    tasks.iter().map(id).collect()
}

/// Where the numbering starts again under each heading or parent, `Step 1` of `Task 2` is `2.1`.
fn step_names(outline: &Outline, ids: &[Option<Id>]) -> Vec<String> {
    let is_simple = |id: &Id| !id.is_coded() && !id.has_parts();
    let firsts =
        outline.tasks.iter().zip(ids).filter(|(_, id)| id.is_some_and(|id| is_simple(&id) && id.number == "1"));
    let starts: BTreeSet<_> = firsts.map(|(task, _)| (task.section, task.parent)).collect();
    let restarts_by_heading = starts.iter().filter(|(_, parent)| parent.is_none()).count() > 1;
    let mut groups = Groups::default();
    let mut names: Vec<String> = Vec::new();
    for (position, (task, id)) in outline.tasks.iter().zip(ids).enumerate() {
        names.push(match (id, task.parent.and_then(|parent| names.get(parent))) {
            (None, _) => format!("S{}", position + 1),
            (Some(id), Some(parent)) if starts.len() > 1 && is_simple(id) => {
                format!("{}.{}", inline::start_of(parent, MAX_HEADING_CHARS), id.name())
            }
            (Some(id), _) if restarts_by_heading && is_simple(id) => {
                format!("{}.{}", groups.name(outline, task.section), id.name())
            }
            (Some(id), _) => id.name(),
        });
    }
    names
}

/// A name for each section that numbers its own steps: its heading's number, or else `H1`, `H2` and so on.
#[derive(Default)]
struct Groups {
    names: BTreeMap<usize, String>,
    taken: BTreeSet<String>,
}

impl Groups {
    fn name(&mut self, outline: &Outline, section: usize) -> &str {
        self.names.entry(section).or_insert_with(|| {
            let number = outline.enclosing(section).find_map(|(_, section)| section.id()).map(|id| id.name());
            let name = number
                .filter(|name| !self.taken.contains(name))
                .unwrap_or_else(|| format!("H{}", self.taken.len() + 1));
            self.taken.insert(name.clone());
            name
        })
    }
}

/// The headings above a task, bar the file's title. Tasks run side by side only within one.
fn phase(outline: &Outline, section: usize) -> Option<String> {
    let headed = outline.enclosing(section).filter(|(_, section)| section.heading.is_some() && !section.is_title);
    let mut names: Vec<String> =
        headed.map(|(_, section)| text::clip(&inline::wording(section.title()), MAX_HEADING_CHARS)).collect();
    names.reverse();
    Some(names.join(" / ")).filter(|phase| !phase.is_empty())
}

fn section_fields<'a>(outline: &Outline<'a>) -> Vec<Vec<Field<'a>>> {
    let first_tasks: BTreeMap<usize, &Task> = outline.tasks.iter().rev().map(|task| (task.section, task)).collect();
    let of_section = |(at, section): (usize, &Section<'a>)| {
        let is_first_task = |whole: &str| first_tasks.get(&at).is_some_and(|task| std::ptr::eq(task.line.whole, whole));
        let above: Vec<_> = section.lines.iter().take_while(|line| !is_first_task(line.whole)).copied().collect();
        let family = section.id().map(|id| id.family());
        let mut found = if family.is_some() { fields::fields(&above) } else { Vec::new() };
        // What a phase says that it waits for is prose about the order, not a link between tasks.
        found.retain(|field| {
            field.kind != FieldKind::Depends || family.as_ref().is_some_and(|family| *family < Family::Phase)
        });
        found
    };
    outline.sections.iter().enumerate().map(of_section).collect()
}

fn is_parallel(task: &Task) -> bool {
    inline::prose(task.text).any(|text| ["[P]", "(P)", "\\[P\\]"].iter().any(|mark| text.contains(mark)))
}

/// Without the id, and the tags that follow it.
fn title(task: &Task, id: Option<Id>) -> String {
    let mut text = id.map_or(task.text, |id| {
        if task.line.number == Some(id.written) && id.rest == task.text { task.text } else { id.title() }
    });
    loop {
        let tagged = text
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'))
            .filter(|(tag, rest)| tag.len() <= 24 && !rest.starts_with('('));
        match tagged.map(|(_, rest)| rest).or_else(|| text.strip_prefix("(P)")) {
            Some(rest) => text = rest.trim_start_matches([' ', '\t', '*', ':', '|']),
            None => break,
        }
    }
    let is_row = task.line.whole.starts_with('|');
    let cell = text.split('|').find(|cell| is_row && cell.trim().chars().count() > 5);
    inline::wording(cell.unwrap_or(text))
}
