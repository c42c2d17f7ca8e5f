//! What the judge is asked, and what it answers.

use planrail_base::redact;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The moments at which a run can be judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Checkpoint {
    ModelReady,
    PreMutation,
    Continuation,
    Finalize,
    PreTool,
    PostTool,
    PreCompact,
    PostCompact,
}

/// Go on, go on with care, or stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Allow,
    Warn,
    Block,
}

/// The judge's answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Verdict {
    pub verdict: Ruling,
    pub checkpoint: Checkpoint,
    pub reason: String,
    /// What to do next.
    pub repair: Vec<String>,
    pub evidence: Vec<String>,
    /// Whether a person may lift this block.
    pub approvable: bool,
    /// Whether part of the call could not be read. A known test runner or build counts as read, though the project's
    /// code that it runs may write.
    pub opaque: bool,
}

impl Verdict {
    pub fn new(verdict: Ruling, checkpoint: Checkpoint, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self { verdict, checkpoint, reason, repair: Vec::new(), evidence: Vec::new(), approvable: false, opaque: false }
    }

    /// Its words quote the call, and end up in transcripts, logs and dialogs.
    pub(super) fn without_secrets(mut self) -> Self {
        for text in self.repair.iter_mut().chain(&mut self.evidence).chain([&mut self.reason]) {
            *text = redact::secrets(text);
        }
        self
    }
}
