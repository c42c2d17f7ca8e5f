use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::types::StepKind;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::MissingFiles,
    grade: Grade::OwnFormats(Severity::Warning),
    basis: Basis::Text,
    summary: "A step names no files.",
    why: "The steps' files become the paths that an agent may write, so this step adds none. Steps of kind `research` or `plan`
need none.",
    fix: "list the paths or globs that it writes, or say `none` (`[]` in JSON)",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let unstated = context.reading.steps.iter().filter(|read| read.files.is_empty() && !read.writes_nothing);
    for read in unstated.filter(|read| read.step.kind == StepKind::Code) {
        findings.add(read.span, &read.step.id, format!("step {} names no files", read.step.id));
    }
}
