use planrail_base::diagnostic::{RuleCode, Severity};
use planrail_base::text;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::FlawKind;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::UnclosedFence,
    grade: Grade::Always(Severity::Warning),
    basis: Basis::Text,
    summary: "A code fence or a comment is never closed, and hides tasks.",
    why: "All that follows it is read as code, by planrail and by whatever shows the file. A frequent cause is a fence inside
another fence of the same length, which ends the outer one early.",
    fix: "close it; a fence that holds other fences needs more backticks than they have",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for flaw in &context.reading.flaws {
        let FlawKind::Unclosed { noun, tasks } = flaw.kind else { continue };
        findings.add(
            flaw.span,
            noun,
            format!("this {noun} is never closed, and hides {}", text::count(tasks, "task", "tasks")),
        );
    }
}
