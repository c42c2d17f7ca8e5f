//! Recording a review.

use planrail_base::config::ReviewSeverity;
use planrail_base::error::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::review_text;
use crate::lessons;
use crate::run::command::Command;
use crate::run::review::{Review, ReviewFinding, ReviewVerdict};
use crate::workspace::{Reply, RunError, Workspace, storable, storable_if_given};

/// A review of the work as it is now.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReviewRequest {
    /// Follows from the findings, if left out.
    pub verdict: Option<ReviewVerdict>,
    /// All that are open. An earlier finding that is not repeated counts as fixed.
    pub findings: Option<Vec<ReviewFinding>>,
    pub summary: Option<String>,
    /// Who reviewed. An agent's review that names nobody is recorded as a self-review, and any other name
    /// than its own as its claim.
    pub reviewer: Option<String>,
    pub self_review: bool,
    /// What later work should know. They go to `memory.md`, and into later briefs.
    pub lessons: Vec<String>,
    /// A reviewer's answer as it came: the review or its findings as JSON, in a code fence or not. The other keys
    /// override it.
    pub text: Option<String>,
}

impl ReviewRequest {
    fn with_text_read(self) -> Result<Self> {
        let Some(text) = &self.text else { return Ok(self) };
        let written = review_text::read(text)?;
        Ok(Self {
            verdict: self.verdict.or(written.verdict),
            findings: self.findings.or(written.findings),
            summary: self.summary.or(written.summary),
            reviewer: self.reviewer.or(written.reviewer),
            self_review: self.self_review || written.self_review,
            lessons: [self.lessons, written.lessons].concat(),
            text: None,
        })
    }
}

fn implied_verdict(findings: &[ReviewFinding]) -> ReviewVerdict {
    match findings.iter().map(|finding| finding.severity).max() {
        None => ReviewVerdict::Approved,
        Some(ReviewSeverity::Low | ReviewSeverity::Medium) => ReviewVerdict::ApprovedWithNotes,
        Some(ReviewSeverity::High | ReviewSeverity::Critical) => ReviewVerdict::ChangesRequired,
    }
}

pub fn review(workspace: &Workspace, request: ReviewRequest) -> Result<Reply> {
    let ReviewRequest { verdict, findings, summary, reviewer, self_review, lessons, .. } = request.with_text_read()?;
    let verdict = verdict.or_else(|| findings.as_deref().map(implied_verdict));
    let verdict =
        verdict.ok_or(RunError::bad("the review has no verdict and no findings", "give `--verdict` or `--file`"))?;
    let findings = findings.unwrap_or_default().into_iter().map(|finding| {
        let problem = storable(&finding.problem, "a finding's problem")?;
        let (location, fix) = (storable_if_given(finding.location), storable_if_given(finding.fix));
        Ok(ReviewFinding { problem, location, fix, ..finding })
    });
    let findings = findings.collect::<Result<_>>()?;
    let (summary, reviewer) = (storable_if_given(summary), storable_if_given(reviewer));
    let review = Review { verdict, findings, summary, reviewer, reviewer_is_claimed: false, self_review, tree: None };
    let observed = workspace
        .afterwards(lessons::learn_from_review(workspace, &lessons, || workspace.execute(Command::Review(review)))?);
    Ok(workspace.reply(&observed, observed.status().report().review_text()))
}
