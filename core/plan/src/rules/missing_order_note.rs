use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::MissingOrderNote,
    grade: Grade::OwnFormats(Severity::Warning),
    basis: Basis::Text,
    summary: "A goal file with several steps does not say why the first is first.",
    why: "The step most likely to show that the goal is wrong should run before costly ones that assume it is right. planrail
cannot judge that, so it asks that the choice be written down. A plan of one step needs no note.",
    fix: "under the Plan table, write a line such as `order: S1 is first because it shows whether the fault is ours`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let (Some(goal), [first, _, ..]) = (&context.reading.goal, context.reading.steps.as_slice()) else { return };
    if goal.order_note.is_none() {
        findings.add(first.span, &first.step.id, format!("the plan does not say why step {} is first", first.step.id));
    }
}
