use planrail_base::diagnostic::RuleCode;

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::IterationsExhausted,
    grade: Grade::Refusal,
    basis: Basis::Text,
    summary: "A new plan is due, and the goal has no iteration left.",
    why: "Every plan uses an iteration, an unsound one too. A sound plan made in the last iteration may still be carried out.
A new one is due when the ledger is empty, or ends with an unsound plan or a `refine-goal` entry.",
    fix: "a person may raise `budget.iterations`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let Some(goal) = &context.reading.goal else { return };
    let used = goal.budget.iterations_used;
    let Some(limit) = goal.budget.iterations.filter(|limit| used >= *limit) else { return };
    if goal.plan_is_due() || context.settings.counts_as_new_plan {
        let message = format!("a new plan needs an iteration, and {used} of {limit} are used");
        findings.add(goal.key_line("iterations_used"), "iterations", message);
    }
}
