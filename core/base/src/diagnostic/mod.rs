//! Findings: what is wrong, where, and how to mend it.

mod audit_rules;
mod code;
mod github;
mod sarif;
mod terminal;

pub use audit_rules::{AUDIT_RULES, AuditRule};
pub use code::RuleCode;
pub use github::render_github;
pub use sarif::{RuleSummary, render_sarif};
pub use terminal::render_text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How much a finding matters. Any error makes a plan unsound.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// A stretch of a file. Lines and columns count from 1, columns in Unicode characters; the end is exclusive.
/// A plan that has no source has an empty `file` and line 0.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

/// One thing that is wrong with a plan, or worth knowing about it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    /// The rule's name, for `planrail explain`.
    #[schemars(with = "String")]
    pub code: RuleCode,
    pub severity: Severity,
    /// The id or path that the finding is about.
    pub subject: String,
    pub message: String,
    /// A way to mend it.
    pub help: String,
    pub location: Location,
    /// The source line at `location`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_line: Option<String>,
}

/// A rule's page in the manual: in Markdown, without a heading.
pub fn rule_page(summary: &str, why: &str, severity: &str, fix: &str) -> String {
    format!("{summary}\n\n{why}\n\nSeverity: {severity}.\n\nTo mend it: {fix}.\n")
}
