use planrail_base::diagnostic::RuleCode;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::FlawKind;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::DuplicateId,
    grade: Grade::ErrorOrWarning,
    basis: Basis::Structure,
    summary: "Two steps, criteria or checks share an id.",
    why: "Whatever names the id is ambiguous. planrail reads the second `T4` as `T4-2`, so that both can be tracked.",
    fix: "give each its own id",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for flaw in &context.reading.flaws {
        let FlawKind::Duplicate { noun, id, first } = &flaw.kind else { continue };
        let place = match context.reading.locate(*first).line {
            0 => String::new(),
            line => format!(", on line {line}"),
        };
        findings.add(flaw.span, id, format!("there is already a {noun} {id}{place}"));
    }
}
