//! What counts as proof: a check that planrail ran, bound to a contract and a tree.

use planrail_base::ids::{BlobId, ContractHash, Fingerprint};
use planrail_base::text::unstyled;
use planrail_plan::{Check, Expectation};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a run of a check showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckOutcome {
    Met,
    Unmet,
    /// It could not be judged: a missing program, a syntax error, a time limit.
    Error,
}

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
}

fn key(command: &str, expect: &Expectation) -> String {
    match expect {
        Expectation::Exits(code) => format!("{command}\nexits {code}"),
        Expectation::Prints(text) => format!("{command}\nprints {text}"),
    }
}

/// Checks with one command and one expectation share their proof.
pub fn proof_key(check: &Check) -> Option<String> {
    Some(key(check.command.as_deref()?, &check.expect))
}

impl Proof {
    pub fn key(&self) -> String {
        key(&self.command, &self.expect)
    }
}

/// Judges a command that ran to its own end.
pub fn outcome_of(expect: &Expectation, exit_code: i32, output: &str) -> CheckOutcome {
    let is_met = match expect {
        Expectation::Exits(wanted) => exit_code == *wanted,
        // A check that asks for a terminal code is about the codes.
        Expectation::Prints(wanted) if wanted.contains('\x1b') => output.contains(wanted),
        Expectation::Prints(wanted) => prints(&unstyled(output), wanted),
    };
    let shell_gave_up = match exit_code {
        126 | 127 => true,
        2 => output.lines().any(|line| line.contains("sh: ") && line.to_ascii_lowercase().contains("syntax error")),
        _ => false,
    };
    // The shell's own complaint quotes the command, and so may hold the wanted text by chance.
    match (is_met, shell_gave_up) {
        (true, true) if matches!(expect, Expectation::Exits(126 | 127)) => CheckOutcome::Met,
        (_, true) => CheckOutcome::Error,
        (true, false) => CheckOutcome::Met,
        (false, false) => CheckOutcome::Unmet,
    }
}

/// Whole words and numbers only, so that `prints 0` is not met by "10".
fn prints(output: &str, wanted: &str) -> bool {
    let joins = |left: Option<char>, right: Option<char>| {
        left.zip(right).is_some_and(|(left, right)| left.is_ascii_alphanumeric() && right.is_ascii_alphanumeric())
    };
    output.match_indices(wanted).any(|(start, found)| {
        let before = output.get(..start).and_then(|text| text.chars().next_back());
        let after = output.get(start + found.len()..).and_then(|text| text.chars().next());
        !joins(before, wanted.chars().next()) && !joins(wanted.chars().next_back(), after)
    })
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
