//! What the requests of every feature share: their errors, and text that is fit to store.

use planrail_base::error::{ErrorCode, ErrorKind, Problem, Result};
use planrail_base::ids::RunId;
use planrail_base::redact;
use schemars::JsonSchema;
use serde::Deserialize;

use super::current::Pause;

/// For an operation that takes nothing.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EmptyRequest {}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("there is no run here")]
    NoRun,
    #[error("there is no run `{id}`")]
    UnknownRun { id: String, nearest: Option<String> },
    #[error("run {id} is {pause}")]
    Paused { id: RunId, pause: Pause },
    #[error("run {0} is still active")]
    AlreadyActive(RunId),
    #[error("the note of which run is current cannot be read: {0}")]
    LostPointer(String),
    #[error("{0} is empty")]
    Empty(&'static str),
    #[error("{what}")]
    BadRequest { what: String, help: &'static str },
}

impl RunError {
    pub fn bad(what: impl Into<String>, help: &'static str) -> Self {
        Self::BadRequest { what: what.into(), help }
    }
}

impl Problem for RunError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::NoRun => ErrorCode::NoRun,
            Self::UnknownRun { .. } => ErrorCode::UnknownRun,
            Self::Paused { .. } => ErrorCode::RunPaused,
            Self::AlreadyActive(_) => ErrorCode::RunActive,
            Self::LostPointer(_) => ErrorCode::StateDamaged,
            Self::Empty(_) | Self::BadRequest { .. } => ErrorCode::InvalidInput,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::NoRun => "begin one: `planrail start REQUEST --deliverable TEXT --done TEXT --wrong TEXT`".into(),
            Self::UnknownRun { nearest: Some(nearest), .. } => format!("did you mean `{nearest}`?"),
            Self::UnknownRun { .. } => "`planrail status` lists the runs".into(),
            Self::Paused { id, .. } => format!("to go on with it here, a person runs `planrail switch {id}`"),
            Self::AlreadyActive(_) => {
                "finish it, or a person runs `planrail abort`, or keeps both with `planrail start --another`".into()
            }
            Self::LostPointer(_) => {
                "take up the latest run with `planrail repair`, or choose one with `planrail switch ID`".into()
            }
            Self::Empty(_) => "give it as an argument, or with `--file`".into(),
            Self::BadRequest { help, .. } => (*help).into(),
        }
    }

    fn kind(&self) -> ErrorKind {
        match self {
            Self::NoRun | Self::Paused { .. } | Self::AlreadyActive(_) | Self::LostPointer(_) => ErrorKind::Refused,
            Self::UnknownRun { .. } | Self::Empty(_) | Self::BadRequest { .. } => ErrorKind::Invalid,
        }
    }
}

/// Text on its way into the log: not empty, and without secrets.
pub fn storable(text: &str, what: &'static str) -> Result<String, RunError> {
    if text.trim().is_empty() { Err(RunError::Empty(what)) } else { Ok(redact::secrets(text)) }
}

pub fn storable_if_given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty()).map(|text| redact::secrets(&text))
}
