use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::types::{CheckRole, StepKind};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::MissingProbe,
    grade: Grade::OwnFormats(Severity::Error),
    basis: Basis::Text,
    summary: "A code step has no probe.",
    why: "A probe is a check that fails before the work and passes after it. With only guards, a step passes when nothing was done.
The rule applies to JSON plans that list `tasks`, or that give any check a role.",
    fix: "add a check with the role `probe`, or say in `no_probe` why no command can tell",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let reading = context.reading;
    for read in reading.steps.iter().filter(|read| reading.declares_probes && read.step.kind == StepKind::Code) {
        let step = &read.step;
        let has_probe = step.checks.iter().any(|check| check.role == Some(CheckRole::Probe));
        if !has_probe && step.no_probe.is_none() {
            findings.add(read.span, &step.id, format!("step {} changes code and has no probe", step.id));
        }
    }
}
