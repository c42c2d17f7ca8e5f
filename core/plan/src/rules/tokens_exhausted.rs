use planrail_base::diagnostic::RuleCode;

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::TokensExhausted,
    grade: Grade::Refusal,
    basis: Basis::Text,
    summary: "The goal's tokens are spent.",
    why: "`tokens_used` has reached `budget.tokens`.",
    fix: "a person may raise `budget.tokens`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let Some(goal) = &context.reading.goal else { return };
    if let (Some(limit), Some(used)) = (goal.budget.tokens, goal.budget.tokens_used)
        && used >= limit
    {
        findings.add(goal.key_line("tokens_used"), "tokens", format!("{used} of {limit} tokens are used"));
    }
}
