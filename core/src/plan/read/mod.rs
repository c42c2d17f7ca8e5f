//! The readers, one to a format, and the Markdown that they share.

mod checks;
mod goal;
mod goal_state;
mod ids;
mod inline;
mod json;
mod json_spans;
mod markdown;
mod path_words;
mod table;

pub use checks::check_from_words;

use markdown::Document;

use super::source::Source;
use super::{PlanFormat, Reading};
use crate::error::{Problem, Result};
use crate::limits::{MAX_BYTES, MAX_DEPTH, MAX_GLOBS, MAX_STEPS};

/// Ranges and whole requirements let a short text name very many ids.
const MAX_LINKS: usize = 2_000_000;

#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    #[error("{0} is larger than the limit of 16 MiB")]
    TooLarge(String),
    #[error("{0} has more steps than the limit of {MAX_STEPS}")]
    TooManySteps(String),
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
}

pub fn read(files: &PlanFiles) -> Result<Reading> {
    let mut reading = match files {
        PlanFiles::Single(file) => read_single(file)?,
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

fn read_single(file: &PlanFile) -> Result<Reading> {
    if file.text.len() > MAX_BYTES {
        return Err(PlanError::TooLarge(file.name.clone()).into());
    }
    if is_json(file) {
        return json::read(file);
    }
    let source = Source::markdown(&file.name, &file.text);
    let document = Document::parse(0, &source)?;
    let mut reading = goal::read(&document, &source)?;
    reading.flaws.extend(document.flaws);
    reading.sources.push(source);
    Ok(reading)
}

fn is_json(file: &PlanFile) -> bool {
    let start = file.text.trim_start_matches(|c: char| c == '\u{feff}' || c.is_whitespace());
    let name = file.name.to_lowercase();
    name.ends_with(".json") || (start.starts_with('{') && (!name.ends_with(".md") || start.trim_end().ends_with('}')))
}

pub fn looks_like_goal(file: &PlanFile) -> bool {
    let source = Source::markdown(&file.name, &file.text);
    Document::parse(0, &source).is_ok_and(|document| goal::is_goal(&document, &source))
}

pub fn task_list_format(_file: &PlanFile) -> Option<PlanFormat> {
    None
}
