//! Reading a plan, and the Markdown that the formats share.

pub(crate) mod acceptance;
pub(crate) mod checkbox;
pub(crate) mod checks;
mod clarifications;
pub(crate) mod declared_ids;
mod dependencies;
pub(crate) mod fields;
pub(crate) mod ids;
pub(crate) mod keywords;
pub(crate) mod markdown;
pub(crate) mod named_files;
pub(crate) mod outline;
pub(crate) mod path_words;
mod progress_notes;
pub(crate) mod progress_sections;
mod step_headings;
pub(crate) mod tags;
mod task_files;
pub(crate) mod task_ids;
pub(crate) mod task_list;
mod tokens;

pub use checks::check_from_words;

use planrail_base::error::{ErrorCode, Problem, Result};
use planrail_base::limits::{MAX_BYTES, MAX_DEPTH, MAX_GLOBS, MAX_MARKS, MAX_STEPS};
use planrail_markdown::inline;

use crate::formats;
use crate::reading::{ParsedPlan, StepShape};
use crate::source::Source;
use crate::types::PlanFormat;
use markdown::Document;
use outline::{Outline, Task};
use task_list::TaskList;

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
    #[error("{0} is a Beads issue tracker, not a plan")]
    IssueTracker(String),
    #[error("{name} has no part named `{part}`")]
    NoSuchPart { name: String, part: String, tags: Vec<String> },
    #[error("{name} has no part named `{part}`")]
    HasNoParts { name: String, part: String },
}

impl Problem for PlanError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::FrontMatter { .. } | Self::OpenFrontMatter(_) | Self::NotUpdatable(_) => {
                ErrorCode::InvalidFrontMatter
            }
            Self::NotAGoal(_) => ErrorCode::NotAGoal,
            Self::IssueTracker(_) | Self::NoSuchPart { .. } | Self::HasNoParts { .. } => ErrorCode::NoPlan,
            _ => ErrorCode::LimitExceeded,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::FrontMatter { .. } => "mend that line",
            Self::OpenFrontMatter(_) => "put a second `---` below its last key",
            Self::NotUpdatable(_) => "write each key on a line of its own",
            Self::NotAGoal(_) => "only a goal file records its verdict; leave out `--write`",
            Self::IssueTracker(_) => "write the steps for one issue in a Markdown file, and name that",
            Self::NoSuchPart { tags, .. } => {
                let tags = planrail_base::text::list(tags);
                return format!("name one of its tasks or tags, as `#ID`, `#TAG` or `#TAG/ID`; its tags are {tags}");
            }
            Self::HasNoParts { .. } => "only a Task Master file has parts; leave out the `#` and what follows it",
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
    /// A file, and what follows `#` in the path that names it.
    Part(PlanFile, String),
    Folder(PlanFolder),
}

impl PlanFiles {
    /// The file that holds the steps.
    pub fn tasks(&self) -> Option<&PlanFile> {
        match self {
            Self::Single(file) | Self::Part(file, _) => Some(file),
            Self::Folder(folder) => folder.tasks.as_ref(),
        }
    }
}

/// The files of a folder, as its format's layout names them.
#[derive(Debug, Clone, Default)]
pub struct PlanFolder {
    pub format: PlanFormat,
    /// The plan's title, if its files give none.
    pub name: String,
    pub tasks: Option<PlanFile>,
    pub purpose: Option<PlanFile>,
    pub others: Vec<PlanFile>,
    pub background: Vec<PlanFile>,
}

pub fn read(files: &PlanFiles) -> Result<ParsedPlan> {
    let mut reading = formats::read(files)?;
    let name = || reading.sources.first().map(|source| source.name.clone()).unwrap_or_default();
    if reading.steps.len() > MAX_STEPS {
        return Err(PlanError::TooManySteps(name()).into());
    }
    if reading.non_goals().iter().map(|non_goal| non_goal.paths.len()).sum::<usize>() > MAX_GLOBS {
        return Err(PlanError::TooManyGlobs(name()).into());
    }
    if !reading.is_own_format() {
        let words = reading.steps.iter().flat_map(|read| std::iter::once(&read.step.title).chain(&read.step.goal));
        words.for_each(|text| named_files::read_prose(text, &mut reading.mentions));
    }
    reading.settle();
    Ok(reading)
}

pub(super) fn parse(index: usize, file: &PlanFile) -> Result<(Source, Document), PlanError> {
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

/// A plan's Markdown files, parsed.
pub(super) struct Markdown<'a> {
    /// The file that holds the steps. It is blank if there is none, since the criteria are still worth reading.
    pub source: &'a Source,
    pub document: &'a Document,
    pub purpose: Option<&'a Document>,
    pub others: Vec<&'a Document>,
}

impl<'a> Markdown<'a> {
    pub fn task_list(&self) -> Result<TaskList<'a>, PlanError> {
        TaskList::new(self.document, &self.source.name)
    }

    /// The tasks that a format picks out, or those of any Markdown plan if it finds none.
    pub fn chosen_tasks(
        &self,
        shape: StepShape,
        choose: impl FnOnce(&Outline<'a>) -> Vec<Task<'a>>,
    ) -> Result<TaskList<'a>, PlanError> {
        let outline = Outline::without_tasks(&self.document.lines());
        match choose(&outline) {
            tasks if tasks.is_empty() => self.task_list(),
            tasks => TaskList::of(Outline { shape, tasks, ..outline }, self.document, &self.source.name),
        }
    }
}

/// Parses the files for a format's reader, and keeps them with what it reads.
pub(super) fn read_markdown(
    files: &PlanFiles,
    format: PlanFormat,
    reader: impl FnOnce(&Markdown, &mut ParsedPlan) -> Result<()>,
) -> Result<ParsedPlan> {
    let file = match files {
        PlanFiles::Folder(folder) => return read_folder(folder, reader),
        PlanFiles::Single(file) | PlanFiles::Part(file, _) => file,
    };
    // The dates and statuses in a goal file are its ledger, which is read.
    let (source, document) = if format.is_exact() { parse(0, file)? } else { parse_without_progress(0, file)? };
    let mut reading = ParsedPlan { steps_span: document.opening(), ..ParsedPlan::new(format) };
    reader(&Markdown { source: &source, document: &document, purpose: None, others: Vec::new() }, &mut reading)?;
    reading.keep(source, document);
    Ok(reading)
}

fn parse_without_progress(index: usize, file: &PlanFile) -> Result<(Source, Document), PlanError> {
    let (source, mut document) = parse(index, file)?;
    document.hide(&progress_notes::find(&document));
    Ok((source, document))
}

fn read_folder(
    folder: &PlanFolder,
    reader: impl FnOnce(&Markdown, &mut ParsedPlan) -> Result<()>,
) -> Result<ParsedPlan> {
    let files = folder.tasks.iter().chain(&folder.purpose).chain(&folder.others).enumerate();
    let parsed = files.map(|(index, file)| parse_without_progress(index, file)).collect::<Result<Vec<_>, _>>()?;
    let mut remaining = parsed.iter();
    let tasks = folder.tasks.as_ref().and_then(|_| remaining.next());
    let purpose = folder.purpose.as_ref().and_then(|_| remaining.next()).map(|(_, document)| document);
    let others = remaining.map(|(_, document)| document).collect();
    let blank = parse(0, &PlanFile { name: String::new(), text: String::new() })?;
    let (source, document) = tasks.unwrap_or(&blank);
    let mut reading = ParsedPlan::new(folder.format);
    reader(&Markdown { source, document, purpose, others }, &mut reading)?;
    reading.lacks_task_list = tasks.is_none();
    reading.steps_span = parsed.first().map(|(_, document)| document.opening()).unwrap_or_default();
    reading.head.title = own_title(&reading.head.title).unwrap_or(&folder.name).into();
    parsed.into_iter().for_each(|(source, document)| reading.keep(source, document));
    let judged_flaws = reading.flaws.len();
    for file in &folder.background {
        if let Ok((source, document)) = parse_without_progress(reading.sources.len(), file) {
            reading.keep(source, document);
        }
    }
    reading.flaws.truncate(judged_flaws);
    Ok(reading)
}

/// Without the words that the tools' templates put in every title.
fn own_title(title: &str) -> Option<&str> {
    let title = inline::label(title)
        .filter(|(label, _)| keywords::TEMPLATE_TITLE.include(label))
        .map_or(title, |(_, rest)| rest);
    Some(title).filter(|title| !title.is_empty() && !keywords::TEMPLATE_TITLE.include(title))
}

impl ParsedPlan {
    /// An unclosed fence matters only in the file that has the steps.
    fn keep(&mut self, source: Source, document: Document) {
        if !self.is_own_format() {
            named_files::read_document(&source, &document, &mut self.mentions);
        }
        self.read_commands(&source, &document);
        self.flaws.extend(clarifications::open_questions(&document));
        self.flaws.extend(document.flaws.into_iter().filter(|_| self.sources.is_empty()));
        self.sources.push(source);
    }
}
