//! node:test, in its `tap` and `spec` forms, and plain TAP.

use super::{Lines, Tally};

pub(super) fn read(lines: &Lines) -> Tally {
    let mut tally =
        Tally { starts: lines.count("TAP version 1"), is_cut_short: lines.count("Bail out!") > 0, ..Tally::default() };
    for total in ["# ", "ℹ "].iter().flat_map(|mark| lines.find(mark, r"(?:^|: )[#ℹ] ([a-z]+ +\d+)$")) {
        let Some((kind, number)) = total.split_once(' ') else { continue };
        tally.summaries += u32::from(kind == "tests");
        tally.add(kind, number.trim().parse().unwrap_or_default());
    }
    if tally.summaries == 0 {
        count_lines(lines, &mut tally);
    }
    for name in [lines.find("not ok", r"^\s*not ok \d+(?: -)? ([^#]+)$"), lines.find("✖ ", r"^\s*✖ (.+) \([\d.]+ms\)$")]
        .concat()
    {
        tally.name_failure(name);
    }
    let file = r"(\S+\.[cm]?[jt]sx?)";
    let whole_files = [lines.find("ok ", &format!(r"^ok \d+ - {file}$")), lines.find("✔ ", &format!(r"^✔ {file} \("))];
    tally.whole_files = whole_files.concat().into_iter().map(String::from).collect();
    tally
}

/// Plain TAP has no totals: it is whole when it has as many results as its plan promised.
fn count_lines(lines: &Lines, tally: &mut Tally) {
    let plans: Vec<usize> =
        lines.find("1..", r"^1\.\.(\d+)(?: #.*)?$").iter().filter_map(|it| it.parse().ok()).collect();
    let results = lines.find("ok", r"^((?:not )?ok(?: \d+.*)?)$");
    if plans.is_empty() || (results.is_empty() && tally.starts == 0) {
        return;
    }
    tally.summaries = tally.starts.max(1);
    tally.is_cut_short |= results.len() < plans.into_iter().fold(0, usize::saturating_add);
    for result in results.into_iter().map(str::to_ascii_lowercase) {
        let is_skipped = result.contains("# skip") || result.contains("# todo");
        tally.add(
            if is_skipped {
                "skip"
            } else if result.starts_with("not") {
                "fail"
            } else {
                "pass"
            },
            1,
        );
    }
}
