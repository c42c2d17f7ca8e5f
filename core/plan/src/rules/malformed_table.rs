use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::FlawKind;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::MalformedTable,
    grade: Grade::OwnFormats(Severity::Error),
    basis: Basis::Text,
    summary: "A row of a goal file has more cells than its header.",
    why: "The cells after the stray `|` would be read under the wrong columns. A pipe inside backticks is safe.",
    fix: "put the command in backticks, or escape the pipe with a backslash",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for flaw in &context.reading.flaws {
        let FlawKind::SurplusCells { found, expected } = flaw.kind else { continue };
        findings.add(flaw.span, "table", format!("this row has {found} cells, and its header has {expected}"));
    }
}
