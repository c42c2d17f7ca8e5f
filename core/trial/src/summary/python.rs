//! pytest and unittest.

use super::{Lines, Tally};

pub(super) fn pytest(lines: &Lines) -> Tally {
    let mut tally = Tally { starts: lines.count("= test session starts ="), ..Tally::default() };
    let counted = r"\d+ (?:subtests )?(?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?|rerun)";
    for summary in lines.find(" in ", &format!(r"(?:^|= |: )((?:no tests ran|{counted})(?:, {counted})*) in [\d.]+ ?s"))
    {
        tally.summaries += 1;
        tally.add_counts(summary);
    }
    // `-qq` leaves the summary out, and so does `-q` beside a `-q` in the settings.
    tally.is_finished = tally.summaries == 0 && lines.count("[100%]") + lines.count(" collected in ") > 0;
    // A wrapper or a plugin may print the count alone.
    tally.is_finished |= tally.summaries == 0 && !lines.find(" passed", r"^(\d+) passed").is_empty();
    tally.is_cut_short = lines.count("! _pytest.outcomes.Exit") + lines.count("! KeyboardInterrupt") > 0;
    for name in lines.find(".py", r"^(?:FAILED|ERROR) (\S+\.py\b.*?)(?: - .*)?$") {
        tally.name_failure(name);
    }
    tally
}

pub(super) fn unittest(lines: &Lines) -> Tally {
    let mut tally = Tally::default();
    let mut ran = 0u32;
    for number in lines.find("Ran ", r"Ran (\d+) tests? in [\d.]+s$") {
        tally.summaries += 1;
        ran = ran.saturating_add(number.parse().unwrap_or_default());
    }
    for details in lines.find(" (", r"^(?:OK|FAILED|NO TESTS RAN) \((.*)\)$") {
        for (kind, number) in details.split(", ").filter_map(|detail| detail.split_once('=')) {
            let kind = match kind {
                "expected failures" => "skipped",
                "unexpected successes" => "failed",
                kind => kind,
            };
            tally.add(kind, number.parse().unwrap_or_default());
        }
    }
    tally.counts.passed = ran.saturating_sub(tally.counts.failed).saturating_sub(tally.counts.skipped);
    for name in lines.find(" (", r"^(?:FAIL|ERROR): (\S+) \(") {
        tally.name_failure(name);
    }
    tally
}
