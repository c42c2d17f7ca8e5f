use planrail_base::diagnostic::{RuleCode, Severity};

use super::absent::{Absent, absent_files};
use super::engine::{Basis, Context, Findings, Grade, Rule};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::NotCreated,
    grade: Grade::Always(Severity::Warning),
    basis: Basis::Text,
    summary: "A ticked step names a file to create, and the file does not exist.",
    why: "The tick may be wrong, or the file has another name. Checked only with `--repo`. A file that some step removes or moves
is left alone.",
    fix: "untick the step, or correct the path",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let Some(repository) = context.repository else { return };
    for Absent { step, file, .. } in
        absent_files(context.reading, repository).into_iter().filter(|absent| absent.is_due)
    {
        let near = findings.may_suggest().then(|| repository.nearest(&file.path)).flatten();
        let mut finding = findings.add(
            file.span,
            &file.path,
            format!("step {} is ticked, and `{}` does not exist", step.id, file.path),
        );
        if let Some(near) = near {
            finding.help(format!("the nearest name is `{near}`; {}", RULE.fix));
        }
    }
}
