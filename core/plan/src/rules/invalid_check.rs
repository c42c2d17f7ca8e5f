use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::FlawKind;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::InvalidCheck,
    grade: Grade::OwnFormats(Severity::Error),
    basis: Basis::Text,
    summary: "A check has no role, an unknown role or a reserved id.",
    why: "A `probe` detects the defect, and a `guard` protects what already works. Every check of a JSON plan's `tasks` needs one of
the two. The id `scope` belongs to planrail's own check that a task kept to its files.",
    fix: "set the role to `probe` or `guard`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for flaw in &context.reading.flaws {
        match &flaw.kind {
            FlawKind::NoRole { check } => _ = findings.add(flaw.span, check, format!("check {check} has no role")),
            FlawKind::UnknownRole { role } => {
                _ = findings.add(flaw.span, role, format!("`{role}` is not a check's role"))
            }
            FlawKind::ReservedCheck { check } => {
                findings.add(flaw.span, check, format!("the check id {check} is reserved")).help("give it another id");
            }
            _ => {}
        }
    }
}
