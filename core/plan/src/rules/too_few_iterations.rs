use planrail_base::diagnostic::{RuleCode, Severity};
use planrail_base::text;

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::TooFewIterations,
    grade: Grade::OwnFormats(Severity::Note),
    basis: Basis::Text,
    summary: "The plan has more steps than the goal has iterations left.",
    why: "If each step takes an iteration, the budget ends first. The current iteration counts as one that is left.",
    fix: "merge steps, or ask a person to raise `budget.iterations`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let Some(goal) = &context.reading.goal else { return };
    let Some(limit) = goal.budget.iterations else { return };
    let is_counted = !goal.plan_is_due() && !context.settings.counts_as_new_plan;
    let left = limit.saturating_sub(goal.budget.iterations_used).saturating_add(is_counted.into());
    let steps = context.reading.steps.iter().filter(|read| !read.step.done).count();
    if let Some(left) = usize::try_from(left).ok().filter(|left| (1..steps).contains(left)) {
        let message = format!("{steps} steps may not fit in {}", text::count(left, "iteration", "iterations"));
        findings.add(goal.key_line("iterations"), "iterations", message);
    }
}
