//! Recording a review.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Reply, RunError, storable, storable_if_given};
use crate::config::ReviewSeverity;
use crate::error::Result;
use crate::run::{Command, Review, ReviewFinding, ReviewVerdict};
use crate::workspace::Workspace;

/// A review of the work as it is now.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReviewRequest {
    /// Follows from the findings, if left out.
    pub verdict: Option<ReviewVerdict>,
    /// All that are open. An earlier finding that is not repeated counts as fixed.
    pub findings: Option<Vec<ReviewFinding>>,
    pub summary: Option<String>,
    /// Who reviewed. An agent's review that names nobody is recorded as a self-review.
    pub reviewer: Option<String>,
    pub self_review: bool,
    /// What later work should know. They go to `memory.md`, and into later briefs.
    pub lessons: Vec<String>,
}

fn implied_verdict(findings: &[ReviewFinding]) -> ReviewVerdict {
    match findings.iter().map(|finding| finding.severity).max() {
        None => ReviewVerdict::Approved,
        Some(ReviewSeverity::Low | ReviewSeverity::Medium) => ReviewVerdict::ApprovedWithNotes,
        Some(ReviewSeverity::High | ReviewSeverity::Critical) => ReviewVerdict::ChangesRequired,
    }
}

impl Workspace<'_> {
    pub fn review(&self, request: ReviewRequest) -> Result<Reply> {
        let ReviewRequest { verdict, findings, summary, reviewer, self_review, lessons } = request;
        let verdict = verdict.or_else(|| findings.as_deref().map(implied_verdict));
        let verdict = verdict
            .ok_or(RunError::bad("the review has no verdict and no findings", "give `--verdict` or `--file`"))?;
        let findings = findings.unwrap_or_default().into_iter().map(|finding| {
            let problem = storable(&finding.problem, "a finding's problem")?;
            let (location, fix) = (storable_if_given(finding.location), storable_if_given(finding.fix));
            Ok(ReviewFinding { problem, location, fix, ..finding })
        });
        let findings = findings.collect::<Result<_>>()?;
        let (summary, reviewer) = (storable_if_given(summary), storable_if_given(reviewer));
        let review = Review { verdict, findings, summary, reviewer, self_review, tree: String::new() };
        let observed = self.afterwards(self.learn_from_review(&lessons, || self.execute(Command::Review(review)))?);
        Ok(self.reply(&observed, observed.standing().report().review_text()))
    }
}
