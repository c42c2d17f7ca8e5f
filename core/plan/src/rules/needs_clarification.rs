use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::FlawKind;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::NeedsClarification,
    grade: Grade::Always(Severity::Warning),
    basis: Basis::Text,
    summary: "A `[NEEDS CLARIFICATION: …]` marker is still in the plan.",
    why: "The plan rests on a question that has no answer yet. Sentences that only mention the marker, as the templates' checklists
do, are left alone.",
    fix: "answer the question, and replace the marker with the answer",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for flaw in &context.reading.flaws {
        let FlawKind::Clarification { question } = &flaw.kind else { continue };
        findings.add(flaw.span, "NEEDS CLARIFICATION", format!("a question is still open: {question}"));
    }
}
