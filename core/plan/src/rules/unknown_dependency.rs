use std::collections::BTreeSet;

use planrail_base::diagnostic::{RuleCode, Severity};
use planrail_base::text;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::FlawKind;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::UnknownDependency,
    grade: Grade::Always(Severity::Error),
    basis: Basis::Structure,
    summary: "A step waits for a step that the plan does not define.",
    why: "It could never start, or it starts without what it needs.",
    fix: "correct the id, or add the step",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let steps = &context.reading.steps;
    let defined: BTreeSet<&str> = steps.iter().map(|read| read.step.id.as_str()).collect();
    for read in steps {
        for id in read.after.iter().filter(|id| !defined.contains(id.text.as_str())) {
            let near = findings.may_suggest().then(|| text::nearest(&id.text, defined.iter().copied())).flatten();
            let message = format!("step {} waits for {}, which the plan does not define", read.step.id, id.text);
            let mut finding = findings.add(id.span, &id.text, message);
            // Numbered ids are all near each other.
            if let Some(near) = near.filter(|near| !near.contains(|c: char| c.is_ascii_digit())) {
                finding.help(format!("a step named {near} exists"));
            }
        }
    }
    for flaw in &context.reading.flaws {
        let FlawKind::UnknownInWave { id } = &flaw.kind else { continue };
        findings.add(flaw.span, id, format!("a wave holds step {id}, which the plan does not define"));
    }
}
