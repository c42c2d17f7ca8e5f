use planrail_base::diagnostic::RuleCode;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::GoalStatus;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::InactiveGoal,
    grade: Grade::Refusal,
    basis: Basis::Text,
    summary: "The goal's status is not `active`.",
    why: "A `draft` is not agreed yet, a `met` goal has nothing left to plan, and a `blocked` or `exhausted` one waits for a
person.",
    fix: "once the cause is dealt with, set `status: active`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let Some(goal) = context.reading.goal.as_ref().filter(|goal| goal.status != GoalStatus::Active) else { return };
    let status = goal.status.name();
    let mut finding = findings.add(goal.key_line("status"), status, format!("the goal is {status}, not active"));
    match goal.status {
        GoalStatus::Draft => finding.help("give every criterion a check, then set `status: active`"),
        GoalStatus::Met => finding.help("write a new goal for further work"),
        GoalStatus::Exhausted => finding.help("a person may raise the budget and set `status: active`"),
        GoalStatus::Blocked | GoalStatus::Active => {}
    }
}
