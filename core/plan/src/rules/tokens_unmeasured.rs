use planrail_base::diagnostic::RuleCode;

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::TokensUnmeasured,
    grade: Grade::Refusal,
    basis: Basis::Text,
    summary: "The goal limits tokens, and nothing counts them.",
    why: "A limit that is not measured cannot be kept.",
    fix: "record a number in `tokens_used`, or set `budget.tokens` to `null`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let Some(goal) = &context.reading.goal else { return };
    if let (Some(limit), None) = (goal.budget.tokens, goal.budget.tokens_used) {
        findings.add(
            goal.key_line("tokens"),
            "tokens",
            format!("the goal allows {limit} tokens, and has no count of those used"),
        );
    }
}
