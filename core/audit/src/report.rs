//! An audit's answer.

use planrail_base::diagnostic::{AuditRule, Finding, Location, Severity};
use planrail_base::ids::CommitId;
use planrail_base::text;
use planrail_engine::proof::{RecordedApproval, RecordedContract, WorkSummary};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a branch changed against its plan, and what its checks showed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AuditReport {
    /// Whether there is no error. It does not say that any check was run.
    pub ok: bool,
    pub cancelled: bool,
    pub base: AuditBase,
    /// With none, only the checks and the base's blocks were audited.
    pub plans: Vec<AuditedPlan>,
    /// The changed files and the checks. Its `attention` has what is worth knowing and is no finding.
    pub work: WorkSummary,
    /// Errors first. Their paths start at the repository's root.
    pub findings: Vec<Finding>,
    pub failed_checks: Vec<FailedCheck>,
}

/// What the tree was compared with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct AuditBase {
    pub name: String,
    /// The settings are taken from this commit.
    pub commit: CommitId,
    /// The changes are measured from this one.
    pub merge_base: CommitId,
}

/// A plan that the branch was held against.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AuditedPlan {
    pub origin: PlanOrigin,
    /// The record, or the plan's file or folder.
    pub path: String,
    pub contract: RecordedContract,
    /// The author's claim, which nothing can confirm. So are `accepted` and `waived`.
    pub approvals: Vec<RecordedApproval>,
    pub accepted: Vec<String>,
    pub waived: Vec<String>,
}

/// How an audit came by a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlanOrigin {
    /// The caller named it.
    Named,
    /// The branch adds the record of a finished run.
    Record,
    /// The branch adds it, or ticks a step of it.
    Found,
}

/// A check that did not pass.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FailedCheck {
    pub command: String,
    /// The last lines of its output.
    pub output: String,
}

impl AuditReport {
    pub(crate) fn new(base: AuditBase, plans: Vec<AuditedPlan>, work: WorkSummary, findings: Vec<Finding>) -> Self {
        Self { ok: false, cancelled: false, base, plans, work, findings, failed_checks: Vec::new() }
    }

    /// Gives the verdict, once every finding is in.
    pub(crate) fn concluded(mut self, is_strict: bool) -> Self {
        self.findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        self.findings.iter_mut().filter(|_| is_strict).for_each(|finding| finding.severity = Severity::Error);
        self.ok = !self.cancelled && self.count(Severity::Error) == 0;
        self
    }

    pub(crate) fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

/// A finding about a whole file, which is marked at its start.
pub(crate) fn finding(rule: &AuditRule, subject: &str, file: &str, message: String) -> Finding {
    let start = Location { file: file.into(), line: 1, column: 1, end_line: 1, end_column: 1 };
    Finding {
        code: rule.code,
        severity: rule.severity,
        subject: subject.into(),
        message: text::one_line(&message),
        help: rule.fix.into(),
        location: if file.is_empty() { Location::default() } else { start },
        source_line: None,
    }
}
