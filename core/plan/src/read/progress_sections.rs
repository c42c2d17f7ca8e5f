//! The sections that a workflow fills in while the work goes on.
//! No file or check is read from them, because progress must never amend a plan.

use planrail_markdown::inline;

/// How such a heading opens: its letters alone, in lower case.
const OPENINGS: &str = "devagentrecord agentmodelused debuglog completionnote qaresult seniordeveloperreview \
    reviewfollowup reviewfinding decisionlog surprises outcomesretro outcomesandretro retrospective \
    implementationnote implementationlog finalsummary progresslog progressnote worklog sessionlog executionlog \
    revisionnote revisionhistory planrevision artifactsandnotes lessonslearned";

/// These words open other headings too, so they count only as the whole of one.
const WHOLE_HEADINGS: [&str; 6] = ["codereview", "reviewnotes", "filelist", "changelog", "outcomes", "discoveries"];

/// Whether this heading, and all below it, is a record of the work done.
pub(crate) fn is_progress_heading(heading: &str) -> bool {
    let letters = inline::letters(inline::outside_brackets(inline::start_of(heading, 80)).next().unwrap_or_default());
    // `CHANGELOG` in capitals is a file to write.
    let is_whole = WHOLE_HEADINGS.contains(&letters.as_str()) && !heading.contains("CHANGELOG");
    is_whole || OPENINGS.split_whitespace().any(|opening| letters.starts_with(opening))
}
