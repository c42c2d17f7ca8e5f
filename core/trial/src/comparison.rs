//! What the two extra trials of a check showed, and how that is put in words.

use planrail_base::paths::RepoPath;
use planrail_base::redact::OutputFilter;
use planrail_base::text::{self, one_line};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::summary::TestCounts;

/// A check that passes now, tried against what there was at approval.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CheckComparison")]
pub struct Comparison {
    pub with_approved_tests: WithApprovedTests,
    pub with_approved_code: WithApprovedCode,
    /// The changed files that decide this check's verdict: tests, their data, settings and scripts.
    pub harness: Vec<RepoPath>,
    /// What the approved tests counted on the final code.
    pub approved_tests: Option<TestCounts>,
    /// Why a trial was not made, or showed nothing.
    pub not_compared: Option<String>,
}

/// The final code, with the tests as they were approved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WithApprovedTests {
    /// The work left this check's harness alone.
    Unchanged,
    Passes,
    /// The check passes only with the changed tests. That is right if behaviour was meant to change.
    Fails,
    /// The work wrote what the check runs, so there is no earlier version to try.
    NewCheck,
    /// It was not tried, and the work only added test files.
    OnlyAdded,
    NotCompared,
}

/// The final tests, with the code as it was approved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WithApprovedCode {
    /// It fails without the work, so it tests the work.
    Fails,
    /// It passed before too, as it does after a refactoring.
    Passes,
    /// Nothing but the harness changed.
    Unchanged,
    NotCompared,
}

impl Comparison {
    /// Whether only a person can say that the changes to the tests are right.
    pub fn needs_person(&self) -> bool {
        matches!(self.with_approved_tests, WithApprovedTests::Fails | WithApprovedTests::NotCompared)
    }

    /// Without the secrets that a trial's output may have put in it.
    pub fn cleaned(mut self, filter: &OutputFilter) -> Self {
        let names = self.approved_tests.iter_mut().flat_map(|tests| &mut tests.failed_tests);
        names.chain(&mut self.not_compared).for_each(|text| *text = filter.clean(text));
        self
    }

    /// A few words to stand beside the check.
    pub fn in_words(&self) -> String {
        let reason = || self.not_compared.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
        let code = match self.with_approved_code {
            WithApprovedCode::Fails => "failed before, passes now".into(),
            WithApprovedCode::Passes => "passed before too".into(),
            WithApprovedCode::Unchanged => "the code did not change".into(),
            WithApprovedCode::NotCompared => format!("not compared with the earlier code{}", reason()),
        };
        let tests = match self.with_approved_tests {
            WithApprovedTests::Passes => "; the earlier tests still pass",
            WithApprovedTests::Fails => "; the earlier tests fail on this code",
            WithApprovedTests::NewCheck => "; the work wrote these tests",
            WithApprovedTests::Unchanged | WithApprovedTests::OnlyAdded | WithApprovedTests::NotCompared => "",
        };
        code + tests
    }

    /// What a person should look at, if anything. `check` is the command as it is shown.
    pub fn concern(&self, check: &str, now: Option<&TestCounts>) -> Option<String> {
        let files = one_line(&text::list(&self.harness));
        match (self.with_approved_tests, &self.approved_tests, now) {
            (WithApprovedTests::Fails, tests, _) => {
                let names =
                    tests.as_ref().map(|tests| text::list(&tests.failed_tests)).filter(|names| !names.is_empty());
                let names = names.map(|names| format!(" ({})", one_line(&names))).unwrap_or_default();
                Some(format!(
                    "tests were changed to pass: {check} fails on this code with the earlier {files}{names}. \
                     That is right if behaviour was meant to change"
                ))
            }
            (WithApprovedTests::NotCompared, ..) => {
                let reason = self.not_compared.as_deref().unwrap_or_default();
                Some(format!("not compared: {check} depends on {files}, which changed, and {reason}. Read that diff"))
            }
            (_, Some(earlier), Some(now)) if now.passed < earlier.passed => Some(format!(
                "fewer tests: {check} had {} with the earlier {files}, and has {}",
                earlier.in_words(),
                now.in_words()
            )),
            _ => None,
        }
    }
}
