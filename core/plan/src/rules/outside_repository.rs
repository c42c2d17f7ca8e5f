use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use super::scope::leaves_repository;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::OutsideRepository,
    grade: Grade::OwnFormats(Severity::Warning),
    basis: Basis::Structure,
    summary: "A step names a path outside the repository.",
    why: "A step's files are relative to the repository's root. An absolute path, or one that starts with `..` or `~`, matches
nothing there.",
    fix: "write the path from the repository's root",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for read in &context.reading.steps {
        for file in read.files.iter().filter(|file| leaves_repository(&file.path)) {
            let message =
                format!("step {} writes `{}`, which is not a path in the repository", read.step.id, file.path);
            findings.add(file.span, &read.step.id, message);
        }
    }
}
