use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::DeltaOperation;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::MissingScenario,
    grade: Grade::Always(Severity::Error),
    basis: Basis::Text,
    summary: "An added or modified OpenSpec requirement has no scenario.",
    why: "A scenario is what makes a requirement testable, and OpenSpec asks for at least one. Removed and renamed requirements
need none.",
    fix: "add a `#### Scenario: NAME` heading under it",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for delta in context.reading.deltas.iter().filter(|delta| !delta.has_scenario) {
        if matches!(delta.operation, DeltaOperation::Added | DeltaOperation::Modified) {
            findings.add(delta.span, &delta.name, format!("requirement `{}` has no scenario", delta.name));
        }
    }
}
