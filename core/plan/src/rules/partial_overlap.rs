use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::PartialOverlap,
    grade: Grade::Always(Severity::Note),
    basis: Basis::Structure,
    summary: "A step's pattern partly overlaps a non-goal or a blocked pattern.",
    why: "`src/**` takes in `src/generated/`. Blocked beats allowed, so the plan is safe, but the step cannot write all that it
names. The patterns that are always blocked are left out of this rule.",
    fix: "nothing, unless the step needs that part; a narrower pattern says what is meant",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for breach in context.breaches.iter().filter(|breach| !breach.is_whole) {
        findings.add(breach.file.span, breach.id(), breach.describe());
    }
}
