//! What can be wrong with the project's files, or with a change to them.

use planrail_base::error::{ErrorCode, ErrorKind, Problem};
use planrail_base::text;

#[derive(Debug, thiserror::Error)]
pub enum ProjectError {
    #[error("{place}: this line is a merge-conflict marker")]
    MergeConflict { place: String },
    #[error("{place}: {id} is already used at {first}")]
    DuplicateId { place: String, id: String, first: String },
    #[error("there is no {kind} `{}`", text::clip(.name, 80))]
    Unknown { kind: &'static str, name: String, listed_by: &'static str },
    #[error("{what} is missing or empty")]
    Missing { what: &'static str, help: &'static str },
    #[error("`{}` cannot be {what}", text::clip(.value, 80))]
    Unusable { value: String, what: &'static str, help: &'static str },
    #[error("there are already {0} active rules, which is the limit")]
    TooManyRules(usize),
    #[error("{id} already says that")]
    RepeatedRule { id: String },
    #[error("{id} is retired")]
    RetiredRule { id: String },
    #[error("D{number} cannot go from {from} to {to}")]
    DebtMove { number: u32, from: &'static str, to: &'static str, help: String },
    #[error("there is more than one scope: {0}")]
    WhichScope(String),
    #[error("the scope `{0}` already exists")]
    ScopeExists(String),
    #[error("{why}")]
    SprintNotReady { why: String, help: String },
    #[error("sprint {sprint} has not disposed of the last sprint's recommendations: {}", text::list(.numbers))]
    Undisposed { sprint: u32, numbers: Vec<String> },
    #[error("sprint {sprint} has {tasks} tasks, and the limit is {limit}")]
    TooManyTasks { sprint: u32, tasks: usize, limit: usize },
    #[error("sprint {0} has no retro")]
    NoRetro(u32),
    #[error("the sprint has no task {0}")]
    NoSuchTask(String),
}

impl Problem for ProjectError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::MergeConflict { .. } => ErrorCode::MergeConflict,
            Self::DuplicateId { .. } => ErrorCode::DuplicateId,
            Self::Unknown { .. } | Self::NoSuchTask(_) => ErrorCode::NotFound,
            Self::Missing { .. } | Self::Unusable { .. } => ErrorCode::InvalidInput,
            Self::TooManyRules(_) => ErrorCode::TooManyRules,
            Self::RepeatedRule { .. } => ErrorCode::RepeatedRule,
            Self::RetiredRule { .. } => ErrorCode::RetiredRule,
            Self::DebtMove { .. } => ErrorCode::DebtMove,
            Self::WhichScope(_) => ErrorCode::AmbiguousScope,
            Self::ScopeExists(_) => ErrorCode::ScopeExists,
            Self::SprintNotReady { .. } => ErrorCode::SprintNotReady,
            Self::Undisposed { .. } => ErrorCode::UndisposedRecommendation,
            Self::TooManyTasks { .. } => ErrorCode::TooManyTasks,
            Self::NoRetro(_) => ErrorCode::RetroRequired,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::MergeConflict { .. } => "finish the merge in that file, then try again".into(),
            Self::DuplicateId { .. } => "give one of the two an id that is not yet used, then try again".into(),
            Self::Unknown { listed_by, .. } => format!("`planrail {listed_by}` lists them"),
            Self::Missing { help, .. } | Self::Unusable { help, .. } => (*help).into(),
            Self::TooManyRules(_) => {
                "make room with `planrail rules consolidate ID ID --into TEXT` or `planrail rules deprecate ID --reason TEXT`".into()
            }
            Self::RepeatedRule { id } => format!("`planrail rules` shows it, and `planrail rules evolve {id} TEXT` rewords it"),
            Self::RetiredRule { .. } => "`planrail rules` lists the active rules".into(),
            Self::DebtMove { help, .. } | Self::SprintNotReady { help, .. } => help.clone(),
            Self::WhichScope(_) => "name one with `--scope NAME`".into(),
            Self::ScopeExists(name) => format!("choose another name, or carry on with `planrail scope next --scope {name}`"),
            Self::Undisposed { numbers, .. } => format!(
                "run `planrail sprint dispose {} ACTION --reason TEXT` for each",
                numbers.first().map_or("N", String::as_str)
            ),
            Self::TooManyTasks { .. } => {
                "move some to a later sprint with `planrail scope roadmap TITLE`, or raise `sprint.max_tasks_per_sprint` in .planrail/config.yml".into()
            }
            Self::NoSuchTask(_) => "add it first with `planrail sprint task`, or name a phase or a later sprint".into(),
            Self::NoRetro(_) => "run `planrail sprint retro --well TEXT --badly TEXT --recommend TEXT`".into(),
        }
    }

    fn kind(&self) -> ErrorKind {
        match self {
            Self::MergeConflict { .. }
            | Self::DuplicateId { .. }
            | Self::Unknown { .. }
            | Self::NoSuchTask(_)
            | Self::Missing { .. }
            | Self::Unusable { .. }
            | Self::WhichScope(_) => ErrorKind::Invalid,
            _ => ErrorKind::Refused,
        }
    }
}

/// Users' text as one line, which must say something.
pub fn required(text: &str, what: &'static str, help: &'static str) -> Result<String, ProjectError> {
    let line = text::one_line(text);
    if line.is_empty() { Err(ProjectError::Missing { what, help }) } else { Ok(line) }
}

/// Refuses the second use of an id. Each id comes with its line.
pub(crate) fn check_unique(
    document: &super::Document,
    ids: impl IntoIterator<Item = (String, usize)>,
) -> Result<(), ProjectError> {
    let mut seen = std::collections::BTreeMap::new();
    for (id, line) in ids {
        if let Some(first) = seen.insert(id.clone(), line) {
            return Err(ProjectError::DuplicateId {
                place: document.place(line),
                id,
                first: format!("line {}", first + 1),
            });
        }
    }
    Ok(())
}
