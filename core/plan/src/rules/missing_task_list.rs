use planrail_base::diagnostic::RuleCode;

use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::MissingTaskList,
    grade: Grade::Fatal,
    basis: Basis::Text,
    summary: "A Kiro, Spec Kit or OpenSpec folder has no `tasks.md`.",
    why: "The folder says what is wanted, and nothing says how it will be done. Only a folder that is named is reported: a search,
and a path to one of its files, list it as skipped.",
    fix: "write `tasks.md` in the same folder",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    if context.reading.lacks_task_list {
        findings.add(context.reading.steps_span, "tasks.md", "the plan's folder has no tasks.md".into());
    }
}
