use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::StepServesNothing,
    grade: Grade::OwnFormats(Severity::Error),
    basis: Basis::Text,
    summary: "A step serves no criterion.",
    why: "Work that changes no criterion's outcome is outside the goal, or shows that a criterion is missing.",
    fix: "name the criteria that it serves, or remove the step",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let reading = context.reading;
    for read in reading.steps.iter().filter(|read| read.serves.is_empty() && !reading.criteria.is_empty()) {
        findings.add(read.span, &read.step.id, format!("step {} serves no criterion", read.step.id));
    }
}
