use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::MissingCheck,
    grade: Grade::OwnFormats(Severity::Error),
    basis: Basis::Text,
    summary: "A step has no check.",
    why: "Nothing would show that the step is done. A check is a backticked command with `exits N` or `prints TEXT`, or words
such as `reviewer reads docs/money.md`. A reason in `no_probe` excuses the step.",
    fix: "give it a check, such as `` `npm test` exits 0``, or split it until each part has one",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for read in context.reading.steps.iter().filter(|read| read.step.checks.is_empty() && read.step.no_probe.is_none())
    {
        findings.add(read.span, &read.step.id, format!("step {} has no check", read.step.id));
    }
}
