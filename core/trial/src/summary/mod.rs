//! Reading a test runner's own account of a run.

mod compiled;
mod javascript;
mod python;
mod runner;
mod tap;

use planrail_base::text::{self, clip};
use regex_lite::Regex;
pub use runner::TestRunner;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MAX_NAMED_TESTS: usize = 20;
/// No runner's summary is longer, and matching long lines is slow.
const MAX_LINE_BYTES: usize = 1000;

/// What the test runners reported, added up.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TestCounts {
    pub runners: Vec<TestRunner>,
    pub passed: u32,
    pub failed: u32,
    pub skipped: u32,
    /// The first of the failed tests, where the runner names them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failed_tests: Vec<String>,
    /// Whether packages were counted, as `go test` without `-v` names no passing test.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub counts_packages: bool,
}

impl TestCounts {
    /// `12 passed, 1 skipped`
    pub fn in_words(&self) -> String {
        let unit = if self.counts_packages {
            text::count(self.passed as usize, "package", "packages")
        } else {
            self.passed.to_string()
        };
        let others = [(self.failed, "failed"), (self.skipped, "skipped")].into_iter().filter(|(count, _)| *count > 0);
        others.fold(format!("{unit} passed"), |words, (count, what)| format!("{words}, {count} {what}"))
    }
}

/// What one runner printed. A command may start it several times.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    /// How often it announced a run.
    pub starts: u32,
    /// How often it summed one up.
    pub summaries: u32,
    /// Whether it reached its end, though without giving numbers.
    pub is_finished: bool,
    /// Whether it says that it was stopped.
    pub is_cut_short: bool,
    pub counts: TestCounts,
    /// Files that node:test counted as one passing test, as it does when a file reports none.
    pub whole_files: Vec<String>,
}

impl Tally {
    /// Adds phrases such as `3 passed`, by the word that follows each number.
    fn add_counts(&mut self, text: &str) {
        let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        for pair in words.windows(2) {
            if let [number, word] = pair {
                self.add(word, number.parse().unwrap_or_default());
            }
        }
    }

    fn add(&mut self, kind: &str, number: u32) {
        let total = match kind {
            "passed" | "passing" | "pass" | "xpassed" => &mut self.counts.passed,
            "failed" | "failing" | "fail" | "failures" | "error" | "errors" | "cancelled" => &mut self.counts.failed,
            "skipped" | "skip" | "pending" | "todo" | "ignored" | "xfailed" => &mut self.counts.skipped,
            _ => return,
        };
        *total = total.saturating_add(number);
    }

    fn name_failure(&mut self, name: &str) {
        let name = clip(name.trim(), 160);
        if self.counts.failed_tests.len() < MAX_NAMED_TESTS && !self.counts.failed_tests.contains(&name) {
            self.counts.failed_tests.push(name);
        }
    }
}

/// Output as lines. Task runners put a package's name before each, so patterns need not start a line.
pub(crate) struct Lines<'a>(Vec<&'a str>);

impl<'a> Lines<'a> {
    pub fn of(output: &'a str) -> Self {
        Self(output.split(['\n', '\r']).filter(|line| line.len() <= MAX_LINE_BYTES).map(str::trim_end).collect())
    }

    fn count(&self, text: &str) -> u32 {
        u32::try_from(self.0.iter().filter(|line| line.contains(text)).count()).unwrap_or(u32::MAX)
    }

    /// The first group of each match. Only lines that hold `hint` are tried, which is much quicker.
    fn find(&self, hint: &str, pattern: &str) -> Vec<&'a str> {
        let mut lines = self.0.iter().filter(|line| line.contains(hint)).peekable();
        let Some(pattern) = lines.peek().and_then(|_| Regex::new(pattern).ok()) else { return Vec::new() };
        lines.filter_map(|line| Some(pattern.captures(line)?.get(1)?.as_str())).collect()
    }
}

/// Adds up the runners that gave numbers. None if none did.
pub(crate) fn total(tallies: &[(TestRunner, Tally)]) -> Option<TestCounts> {
    let mut total = TestCounts::default();
    for (runner, Tally { counts, .. }) in tallies.iter().filter(|(_, tally)| tally.summaries > 0) {
        total.runners.push(*runner);
        total.passed = total.passed.saturating_add(counts.passed);
        total.failed = total.failed.saturating_add(counts.failed);
        total.skipped = total.skipped.saturating_add(counts.skipped);
        total.failed_tests.extend(counts.failed_tests.iter().filter(|_| counts.failed > 0).cloned());
        total.counts_packages |= counts.counts_packages;
    }
    Some(total).filter(|total| !total.runners.is_empty())
}
