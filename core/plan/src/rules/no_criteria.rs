use planrail_base::diagnostic::RuleCode;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::types::PlanFormat;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::NoCriteria,
    grade: Grade::Refusal,
    basis: Basis::Text,
    summary: "A goal file or JSON plan has no criteria.",
    why: "With nothing to meet, no plan can be judged.",
    fix: "add rows under `## Acceptance criteria`, below `| id | criterion | check |`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let reading = context.reading;
    let is_empty_json = reading.format() == PlanFormat::Json && reading.steps.is_empty();
    if !reading.is_own_format() || !reading.criteria.is_empty() || is_empty_json {
        return;
    }
    let mut finding = findings.add(reading.criteria_span, "criteria", "the plan has no acceptance criteria".into());
    if reading.format() == PlanFormat::Json {
        finding.help("list them under `criteria`, in the plan or in each step");
    }
}
