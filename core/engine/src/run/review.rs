//! Reviews, their findings, and where the fix loop stands.

use planrail_base::config::ReviewSeverity;
use planrail_base::ids::Fingerprint;
use planrail_base::text::one_line;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A reviewer's conclusion.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ReviewVerdict {
    Approved,
    ApprovedWithNotes,
    ChangesRequired,
    Rejected,
}

/// A problem that a reviewer found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewFinding {
    /// Given by planrail, and never reused. A recheck repeats it for a finding that is still open.
    #[serde(default)]
    pub number: Option<u32>,
    pub severity: ReviewSeverity,
    #[serde(alias = "message")]
    pub problem: String,
    /// Where it is, such as `src/cart.py:40`.
    #[serde(default)]
    pub location: Option<String>,
    #[serde(default)]
    pub fix: Option<String>,
}

/// One review. Its findings replace those of the review before.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Review {
    pub verdict: ReviewVerdict,
    pub findings: Vec<ReviewFinding>,
    pub summary: Option<String>,
    pub reviewer: Option<String>,
    /// Whether the reviewer's name rests only on the word of the agent that recorded the review.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reviewer_is_claimed: bool,
    /// Whether the builder reviewed its own work.
    pub self_review: bool,
    /// The fingerprint of the tree that was reviewed.
    #[serde(with = "planrail_base::ids::none_as_empty")]
    #[schemars(with = "String")]
    pub tree: Option<Fingerprint>,
}

impl Review {
    /// The reviewer, as far as planrail knows who that was.
    pub fn reviewer_in_words(&self) -> Option<String> {
        let claim = if self.reviewer_is_claimed { " (the agent's claim)" } else { "" };
        Some(format!("{}{claim}", one_line(self.reviewer.as_ref()?)))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FixLoop {
    /// No finding holds up the run.
    #[default]
    Clear,
    /// The builder fixes the findings, and a recheck must follow.
    Fixing,
    /// The person decides.
    Escalated,
}
