use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::OversizedTask,
    grade: Grade::OwnFormats(Severity::Error),
    basis: Basis::Text,
    summary: "The whole plan is one large step.",
    why: "One worker would get all of it, and nothing could run side by side. A lone step is large when it has four criteria of
its own, or the plan has three. The rule applies to JSON plans that list `tasks`, or that give any check a role.",
    fix: "split it by outcome, or say in `single_chunk` why it cannot be divided",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let reading = context.reading;
    let [only] = reading.steps.as_slice() else { return };
    let own_prefix = format!("{}.", only.step.id);
    let own = reading.criteria.iter().filter(|read| read.criterion.id.starts_with(&own_prefix)).count();
    let is_large = own >= 4 || reading.criteria.len() - own >= 3;
    if reading.declares_probes && is_large && reading.head.single_chunk.is_none() {
        let message =
            format!("step {} is the whole plan, and carries {} criteria", only.step.id, reading.criteria.len());
        findings.add(only.span, &only.step.id, message);
    }
}
