//! The one error that crosses a binding, and the trait by which each module's own errors become it.

mod code;

pub use code::ErrorCode;

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::Finding;
use crate::redact;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whether planrail understood the call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    /// The call was understood, and the answer is no. The command exits 1.
    Refused,
    /// A bad call, unreadable input or a failing host. The command exits 2.
    Invalid,
}

/// An error with a stable code and a way out.
pub trait Problem: std::error::Error {
    fn code(&self) -> ErrorCode;
    /// What to do about it. A refusal names the command that gets past it.
    fn help(&self) -> String;
    fn kind(&self) -> ErrorKind {
        ErrorKind::Invalid
    }
}

/// Why a call failed or was refused.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ErrorReport")]
pub struct Error {
    /// A stable name for the cause.
    pub code: ErrorCode,
    pub message: String,
    /// What to do about it.
    pub help: String,
    pub kind: ErrorKind,
    /// The findings behind the refusal of a plan.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
}

impl Error {
    pub fn with_findings(self, findings: Vec<Finding>) -> Self {
        Self { findings, ..self }
    }
}

impl<P: Problem> From<P> for Error {
    fn from(problem: P) -> Self {
        let (code, kind) = (problem.code(), problem.kind());
        // A message often quotes the input that it is about.
        let (message, help) = (redact::tokens(&problem.to_string()), redact::tokens(&problem.help()));
        Self { code, kind, message, help, findings: Vec::new() }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}
