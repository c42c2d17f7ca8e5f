//! Vitest, Jest and Mocha.

use super::{Lines, Tally};

pub(super) fn vitest(lines: &Lines) -> Tally {
    let mut tally =
        Tally { starts: lines.count(" RUN  v"), summaries: lines.count("No test files found"), ..Tally::default() };
    for summary in lines.find("Tests  ", r"(?:^|\s)Tests {2,}(no tests|\d+ .*\(\d+\))$") {
        tally.summaries += 1;
        tally.add_counts(summary);
    }
    // A reporter such as `json` or `junit` announces the run, and sums it up in its own way.
    tally.is_finished = lines.count("report written to") + lines.count("\"numTotalTests\"") > 0;
    add_failed_files(&mut tally, &lines.find("Test Files  ", r"Test Files {2,}(\d+) failed"));
    for name in lines.find(" FAIL ", r" FAIL  (.+)$") {
        tally.name_failure(name);
    }
    tally
}

pub(super) fn jest(lines: &Lines) -> Tally {
    let mut tally = Tally { summaries: lines.count("No tests found, exiting"), ..Tally::default() };
    for summary in lines.find("Tests: ", r"(?:^|\s)Tests: +(.*\d+ total)$") {
        tally.summaries += 1;
        tally.add_counts(summary);
    }
    tally.is_cut_short = lines.count("●  process.exit called with") > 0;
    add_failed_files(&mut tally, &lines.find("Test Suites: ", r"Test Suites: +(\d+) failed"));
    for name in lines.find("● ", r"^\s*● (\S.*)$").into_iter().filter(|name| *name != "Console") {
        tally.name_failure(name);
    }
    tally
}

/// A file that fails to load has no failed test to count.
fn add_failed_files(tally: &mut Tally, numbers: &[&str]) {
    let files = numbers.iter().filter_map(|number| number.parse().ok()).fold(0, u32::saturating_add);
    tally.counts.failed = tally.counts.failed.max(files);
}

pub(super) fn mocha(lines: &Lines) -> Tally {
    let mut tally = Tally::default();
    for summary in lines.find(" passing (", r"(?:^|\s)(\d+ passing) \(\d+m?[smh]\)$") {
        tally.summaries += 1;
        tally.add_counts(summary);
    }
    for summary in lines.find("ing", r"(?:^|:) +(\d+ (?:failing|pending))$") {
        tally.add_counts(summary);
    }
    for name in lines.find(") ", r"^ {4,}\d+\) (.+)$") {
        tally.name_failure(name);
    }
    tally
}
