//! Cargo, Go, Maven and Gradle.

use super::{Lines, Tally};

pub(super) fn cargo(lines: &Lines) -> Tally {
    let mut tally = Tally::default();
    // nextest repeats the libtest output of each failed test, so its own summary is the only one that counts.
    let mut summaries = lines.find("Summary [", r"Summary \[.*\] +[\d/]+ tests? run: (.*)$");
    if summaries.is_empty() {
        tally.starts = u32::try_from(lines.find("running ", r"^running (\d+) tests?$").len()).unwrap_or(u32::MAX);
        summaries = lines.find("test result: ", r"test result: (?:ok|FAILED)\. (.*)$");
    }
    for summary in summaries {
        tally.summaries += 1;
        tally.add_counts(summary);
    }
    for name in
        [lines.find("---- ", r"^---- (.+) stdout ----$"), lines.find(" FAIL [", r"FAIL \[.*\] (?:\(.*\) )?(.+)$")]
            .concat()
    {
        tally.name_failure(name);
    }
    tally
}

pub(super) fn go(lines: &Lines) -> Tally {
    let mut tally = Tally::default();
    let packages = lines.find("\t", r"^((?:ok|FAIL|\?) *\t\S+[\t ](?:[\d.]+s|\(cached\)|\[).*)$");
    let tests = lines.find("--- ", r"^--- (PASS|FAIL|SKIP): ");
    tally.summaries = u32::try_from(packages.len()).unwrap_or(u32::MAX);
    tally.counts.counts_packages = lines.count("=== RUN ") == 0;
    for result in tests {
        tally.add(&result.to_ascii_lowercase(), 1);
    }
    let count = |is_counted: fn(&str) -> bool| {
        u32::try_from(packages.iter().filter(|it| is_counted(it)).count()).unwrap_or(u32::MAX)
    };
    if tally.counts.counts_packages {
        tally.counts.passed = count(|line| line.starts_with("ok") && !line.contains("[no tests to run]"));
    }
    // A package that does not compile has no failed test to count.
    tally.counts.failed = tally.counts.failed.max(count(|line| line.starts_with("FAIL")));
    for name in lines.find("--- FAIL: ", r"^--- FAIL: (\S+)") {
        tally.name_failure(name);
    }
    tally
}

pub(super) fn maven(lines: &Lines) -> Tally {
    let mut tally = Tally { is_finished: lines.count("BUILD SUCCESS") > 0, ..Tally::default() };
    // The line for one class goes on with its time, and the total for a module does not.
    for summary in
        lines.find("Tests run: ", r"Tests run: (\d+, Failures: \d+, Errors: \d+, Skipped: \d+)(?:, Flakes: \d+)?$")
    {
        let numbers: Vec<u32> = summary.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
        if let [run, failures, errors, skipped] = numbers[..] {
            tally.summaries += 1;
            tally.add("failed", failures.saturating_add(errors));
            tally.add("skipped", skipped);
            tally.add("passed", run.saturating_sub(failures).saturating_sub(errors).saturating_sub(skipped));
        }
    }
    tally.summaries += lines.count("[INFO] No tests to run.") + lines.count("[INFO] Tests are skipped.");
    // If no class matches, Surefire prints only its own heading. Another plugin's goal may have run tests all the same.
    let plugins = lines.find(":test (", r"--- (\S+):test \(");
    let is_only_surefire = !plugins.is_empty() && plugins.iter().all(|plugin| plugin.contains("surefire"));
    if is_only_surefire && tally.is_finished && lines.count("[INFO] Running ") + lines.count("Tests run: ") == 0 {
        tally.summaries += 1;
    }
    for name in lines.find("<<< ", r"^(?:\[ERROR\] )?(\S+) +(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)!") {
        tally.name_failure(name);
    }
    tally
}

/// Gradle gives numbers only when a test fails.
pub(super) fn gradle(lines: &Lines) -> Tally {
    let mut tally = Tally { is_finished: lines.count("BUILD SUCCESSFUL") > 0, ..Tally::default() };
    for summary in lines.find(" completed, ", r"^(\d+ tests? completed, .*)$") {
        let completed: u32 = summary.split(' ').next().and_then(|number| number.parse().ok()).unwrap_or_default();
        tally.summaries += 1;
        tally.add("passed", completed);
        tally.add_counts(summary);
    }
    tally.counts.passed = tally.counts.passed.saturating_sub(tally.counts.failed).saturating_sub(tally.counts.skipped);
    let tasks = lines.find("> Task ", r"^> Task \S*:test((?: [A-Z-]+)?)$");
    if !tasks.is_empty() && tasks.iter().all(|state| [" NO-SOURCE", " SKIPPED"].contains(state)) {
        tally.summaries += 1;
    }
    for name in lines.find(" FAILED", r"^(\w.* > .+) FAILED$") {
        tally.name_failure(name);
    }
    tally
}
