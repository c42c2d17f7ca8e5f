//! The readers, one to a format, and the Markdown that they share.

mod checkbox;
mod checks;
mod clarifications;
mod declared_ids;
mod dependencies;
mod fences;
mod fields;
mod freeform;
mod goal;
mod goal_state;
mod ids;
mod inline;
mod json;
mod json_spans;
mod kiro;
mod kiro_criteria;
mod kiro_references;
mod markdown;
mod openspec;
mod outline;
mod path_words;
mod progress_sections;
mod speckit;
mod step_headings;
mod table;
mod task_files;
mod task_ids;
mod task_list;
mod words;

pub use checks::check_from_words;

use markdown::Document;
use outline::Task;
use task_list::TaskList;

use super::source::Source;
use super::{PlanFormat, Reading};
use crate::error::{Problem, Result};
use crate::limits::{MAX_BYTES, MAX_DEPTH, MAX_GLOBS, MAX_MARKS, MAX_STEPS};

/// Ranges and whole requirements let a short text name very many ids.
const MAX_LINKS: usize = 2_000_000;

#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    #[error("{0} is larger than the limit of 16 MiB")]
    TooLarge(String),
    #[error("{0} has more steps than the limit of {MAX_STEPS}")]
    TooManySteps(String),
    #[error("{0} has more lines and marks of Markdown than the limit of {MAX_MARKS}")]
    TooManyMarks(String),
    #[error("{0} has a list that is longer than the limit of {MAX_STEPS}")]
    TooManyItems(String),
    #[error("the non-goals of {0} have more paths than the limit of {MAX_GLOBS}")]
    TooManyGlobs(String),
    #[error("the steps of {0} name more ids than the limit of {MAX_LINKS}")]
    TooManyLinks(String),
    #[error("{0} is nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep(String),
    #[error("{name}, line {line}: `{key}` is {found}, and must be {expected}")]
    FrontMatter { name: String, line: usize, key: &'static str, found: String, expected: &'static str },
    #[error("{0} starts its front matter with `---` and never ends it")]
    OpenFrontMatter(String),
    #[error("{0} is not a goal file")]
    NotAGoal(String),
    #[error("the front matter of {0} is written in a way that cannot be updated in place")]
    NotUpdatable(String),
}

impl Problem for PlanError {
    fn code(&self) -> &'static str {
        match self {
            Self::FrontMatter { .. } | Self::OpenFrontMatter(_) | Self::NotUpdatable(_) => "invalid-front-matter",
            Self::NotAGoal(_) => "not-a-goal",
            _ => "limit-exceeded",
        }
    }

    fn help(&self) -> String {
        match self {
            Self::FrontMatter { .. } => "mend that line",
            Self::OpenFrontMatter(_) => "put a second `---` below its last key",
            Self::NotUpdatable(_) => "write each key on a line of its own",
            Self::NotAGoal(_) => "only a goal file records its verdict; leave out `--write`",
            Self::TooDeep(_) => "flatten its lists and quotations",
            _ => "split it into smaller plans",
        }
        .into()
    }
}

/// One file of a plan. Findings give `name` as their file.
#[derive(Debug, Clone)]
pub struct PlanFile {
    pub name: String,
    pub text: String,
}

/// The files that one plan is read from.
#[derive(Debug, Clone)]
pub enum PlanFiles {
    /// Its format is told from its name and text.
    Single(PlanFile),
    Folder(PlanFolder),
}

/// A Kiro, Spec Kit or OpenSpec folder.
#[derive(Debug, Clone, Default)]
pub struct PlanFolder {
    pub format: PlanFormat,
    /// The plan's title, if its files give none.
    pub name: String,
    pub tasks: Option<PlanFile>,
    /// `requirements.md`, `spec.md` or `proposal.md`.
    pub purpose: Option<PlanFile>,
    /// Spec Kit's `plan.md`, or OpenSpec's delta specs.
    pub others: Vec<PlanFile>,
}

pub fn read(files: &PlanFiles) -> Result<Reading> {
    let mut reading = match files {
        PlanFiles::Single(file) if is_json(file) => json::read(file)?,
        PlanFiles::Single(file) => read_markdown(file)?,
        PlanFiles::Folder(folder) => read_folder(folder)?,
    };
    let name = || reading.sources.first().map(|source| source.name.clone()).unwrap_or_default();
    if reading.steps.len() > MAX_STEPS {
        return Err(PlanError::TooManySteps(name()).into());
    }
    if reading.non_goals().iter().map(|non_goal| non_goal.paths.len()).sum::<usize>() > MAX_GLOBS {
        return Err(PlanError::TooManyGlobs(name()).into());
    }
    reading.settle();
    Ok(reading)
}

/// Whether a file is a goal file, and not just Markdown.
pub fn looks_like_goal(file: &PlanFile) -> bool {
    parse(0, file).is_ok_and(|(source, document)| goal::is_goal(&document, &source))
}

/// Kiro or Spec Kit, if the tasks are written in the way of one of them.
pub fn task_list_format(file: &PlanFile) -> Option<PlanFormat> {
    let (source, document) = parse(0, file).ok()?;
    format_of(&TaskList::new(&document, &source.name).ok()?)
}

fn format_of(list: &TaskList) -> Option<PlanFormat> {
    let cites_dotted = |field: &fields::Field| {
        field.kind == fields::FieldKind::Requirements
            && task_ids::Id::parse(field.value).is_some_and(|id| id.number.contains('.'))
    };
    if list.entries.iter().flat_map(|entry| &entry.fields).any(cites_dotted) {
        Some(PlanFormat::Kiro)
    } else {
        list.outline.tasks.iter().any(Task::has_task_code).then_some(PlanFormat::Speckit)
    }
}

fn is_json(file: &PlanFile) -> bool {
    let start = file.text.trim_start_matches(|c: char| c == '\u{feff}' || c.is_whitespace());
    let name = file.name.to_lowercase();
    name.ends_with(".json") || (start.starts_with('{') && (!name.ends_with(".md") || start.trim_end().ends_with('}')))
}

fn parse(index: usize, file: &PlanFile) -> Result<(Source, Document), PlanError> {
    if file.text.len() > MAX_BYTES {
        return Err(PlanError::TooLarge(file.name.clone()));
    }
    let source = Source::markdown(&file.name, &file.text);
    if source.text.bytes().filter(|byte| b"\n*_`[]<>|\\&~".contains(byte)).count() > MAX_MARKS {
        return Err(PlanError::TooManyMarks(file.name.clone()));
    }
    let document = Document::parse(index, &source)?;
    Ok((source, document))
}

fn read_markdown(file: &PlanFile) -> Result<Reading> {
    let (source, document) = parse(0, file)?;
    let mut reading = Reading::new(PlanFormat::Freeform);
    if goal::is_goal(&document, &source) {
        reading = goal::read(&document, &source)?;
    } else {
        freeform::read(TaskList::new(&document, &file.name)?, &mut reading)?;
    }
    reading.keep(source, document);
    Ok(reading)
}

fn read_folder(folder: &PlanFolder) -> Result<Reading> {
    let files = folder.tasks.iter().chain(&folder.purpose).chain(&folder.others);
    let parsed = files.enumerate().map(|(index, file)| parse(index, file)).collect::<Result<Vec<_>, _>>()?;
    let mut remaining = parsed.iter();
    let tasks = folder.tasks.as_ref().and_then(|_| remaining.next());
    let purpose = folder.purpose.as_ref().and_then(|_| remaining.next()).map(|(_, document)| document);
    let mut reading = Reading::new(folder.format);
    if folder.format == PlanFormat::Openspec {
        reading.head.title =
            purpose.map(Document::title).filter(|title| !title.is_empty()).unwrap_or_else(|| folder.name.clone());
        reading.deltas = remaining.flat_map(|(_, document)| openspec::deltas(document)).collect();
    }
    // Without tasks, the criteria are still worth reading.
    let (blank_source, blank) = parse(0, &PlanFile { name: String::new(), text: String::new() })?;
    let (source, document) = tasks.map_or((&blank_source, &blank), |(source, document)| (source, document));
    let list = TaskList::new(document, &source.name)?;
    match folder.format {
        PlanFormat::Kiro => kiro::read(list, purpose, source, &mut reading)?,
        PlanFormat::Speckit => speckit::read(list, purpose, &mut reading)?,
        _ => list.finish(&mut reading)?,
    }
    reading.lacks_task_list = tasks.is_none();
    reading.steps_span = parsed.first().map(|(_, document)| document.opening()).unwrap_or_default();
    reading.head.title = own_title(&reading.head.title).unwrap_or(&folder.name).into();
    parsed.into_iter().for_each(|(source, document)| reading.keep(source, document));
    Ok(reading)
}

/// Without the words that the tools' templates put in every title.
fn own_title(title: &str) -> Option<&str> {
    let title =
        inline::label(title).filter(|(label, _)| words::TEMPLATE_TITLE.include(label)).map_or(title, |(_, rest)| rest);
    Some(title).filter(|title| !title.is_empty() && !words::TEMPLATE_TITLE.include(title))
}

impl Reading {
    /// An unclosed fence matters only in the file that has the steps.
    fn keep(&mut self, source: Source, document: Document) {
        self.flaws.extend(clarifications::open_questions(&document));
        self.flaws.extend(document.flaws.into_iter().filter(|_| self.sources.is_empty()));
        self.sources.push(source);
    }
}
