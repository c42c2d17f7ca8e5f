//! Running a check. The core says what to run and is told the result, so a caller can await, stream and cancel it.

use crate::paths::HostPath;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a `prints` check can search.
const MAX_OUTPUT_BYTES: usize = 2 * 1024 * 1024;

/// A command for the host to run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CheckRequest {
    /// A command line for the POSIX shell. It gets no input.
    pub command: String,
    pub cwd: HostPath,
    /// After this long, end its whole process group.
    pub timeout_ms: u64,
    /// Of longer output, keep the first half of this many bytes and the last half.
    pub max_output_bytes: usize,
    /// The criteria and steps that it is for.
    pub subjects: Vec<String>,
    /// What to show a person in place of `command`, where that is not the plan's own text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckEnding {
    Exited,
    /// A signal that the host did not send.
    Killed,
    TimedOut,
    Cancelled,
    /// `output` says why.
    NotStarted,
}

/// What happened when the host ran a command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckResult {
    pub ending: CheckEnding,
    #[serde(default)]
    pub exit_code: Option<i32>,
    /// Standard output and standard error together.
    #[serde(default)]
    pub output: String,
    /// How many bytes were dropped from the middle of `output`.
    #[serde(default)]
    pub omitted_bytes: u64,
    #[serde(default)]
    pub duration_ms: u64,
}

/// A check that an operation is waiting for.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct PendingCheck {
    pub check: CheckRequest,
    /// Opaque. Hand it back with the result.
    pub session: String,
}

/// The answer to a [`PendingCheck`].
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FinishedCheck {
    pub session: String,
    pub result: CheckResult,
}

impl CheckRequest {
    pub fn new(command: String, cwd: HostPath, timeout_seconds: u64) -> Self {
        // Node's timers hold 31 bits.
        let timeout_ms = timeout_seconds.saturating_mul(1000).min(i32::MAX.unsigned_abs().into());
        Self { command, cwd, timeout_ms, max_output_bytes: MAX_OUTPUT_BYTES, subjects: Vec::new(), label: None }
    }
}
