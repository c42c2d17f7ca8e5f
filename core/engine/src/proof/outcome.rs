//! What counts as proof: a check that planrail ran, bound to a contract and a tree.

use planrail_base::ids::{BlobId, ContractHash, Fingerprint};
use planrail_plan::{Check, Expectation};
use planrail_trial::{CheckOutcome, Comparison, TestCounts};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One run of one check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Proof {
    pub command: String,
    pub expect: Expectation,
    pub outcome: CheckOutcome,
    /// How it ended, in words.
    pub detail: String,
    pub exit_code: Option<i32>,
    /// The last lines of its output.
    pub output: String,
    /// The stored output, for `planrail show log`.
    pub log: Option<BlobId>,
    pub duration_ms: u64,
    /// The fingerprint of the tree that it ran on.
    pub tree: Fingerprint,
    /// The hash of the contract that it ran under.
    pub contract: ContractHash,
    /// What its test runners reported.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tests: Option<TestCounts>,
    /// What a reader should know before relying on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
    /// What it showed with the approved tests, and with the approved code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// Whether those trials are still to be made. They wait until every check passes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaits_comparison: bool,
}

pub(super) fn key(command: &str, expect: &Expectation) -> String {
    match expect {
        Expectation::Exits(code) => format!("{command}\nexits {code}"),
        Expectation::Prints(text) => format!("{command}\nprints {text}"),
    }
}

/// The command and the expectation that a key was made from.
pub(crate) fn parts_of_key(key: &str) -> (&str, Expectation) {
    let exits = key.rsplit_once("\nexits ").and_then(|(command, code)| Some((command, code.parse().ok()?)));
    match (exits, key.split_once("\nprints ")) {
        (Some((command, code)), _) => (command, Expectation::Exits(code)),
        (None, Some((command, text))) => (command, Expectation::Prints(text.into())),
        (None, None) => (key, Expectation::default()),
    }
}

pub(super) fn passing_key(command: &str) -> String {
    key(command, &Expectation::Exits(0))
}

/// Checks with one command and one expectation share their proof.
pub fn proof_key(check: &Check) -> Option<String> {
    Some(key(check.command.as_deref()?, &check.expect))
}

impl Proof {
    pub fn key(&self) -> String {
        key(&self.command, &self.expect)
    }

    /// Takes over the trials of an earlier run, if that passed on the same tree under the same contract.
    pub fn keep_comparison_of(&mut self, earlier: &Self) {
        let is_same = earlier.tree == self.tree && earlier.contract == self.contract && earlier.outcome == self.outcome;
        if let Some(comparison) = earlier.comparison.as_ref().filter(|it| is_same && it.not_compared.is_none()) {
            (self.comparison, self.awaits_comparison) = (Some(comparison.clone()), false);
        }
    }
}

/// Someone's word that a criterion holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attestation {
    pub text: String,
    #[serde(with = "planrail_base::ids::none_as_empty")]
    pub tree: Option<Fingerprint>,
}

/// How a criterion stands on the tree as it is now.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProofStatus {
    /// planrail ran its check, and it was met.
    Proven,
    /// It has no command, and evidence was recorded.
    Attested,
    /// A person decided that its check need not pass.
    Waived,
    /// The tree or the contract has changed since it was last met.
    Stale,
    Unchecked,
    Failing,
    Error,
}

impl ProofStatus {
    pub fn is_met(self) -> bool {
        matches!(self, Self::Proven | Self::Attested | Self::Waived)
    }
}
