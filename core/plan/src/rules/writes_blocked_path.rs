use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use super::scope::{Breach, Fence};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::WritesBlockedPath,
    grade: Grade::Always(Severity::Error),
    basis: Basis::Structure,
    summary: "A step writes inside a blocked pattern.",
    why: "The guard would stop the step. `.git/**` and `**/.env*` (but not `.env.example`) are always blocked, and settings or
`--block` can add more. Outside goal files and JSON, the two default patterns give only a warning unless the file
is all that the task names.",
    fix: "take the path out of the step; keep secrets out of the plan, and describe them in `.env.example`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for breach in context.breaches.iter().filter(|breach| breach.fence != Fence::NonGoal && breach.is_whole) {
        let mut finding = findings.add(breach.file.span, breach.id(), breach.describe());
        if breach.fence == Fence::Blocked {
            finding.help("take the path out of the step, or narrow the blocked pattern");
        } else if context.reading.forgives_slips || (!context.reading.is_own_format() && !is_whole_work(breach)) {
            finding.soften_to(Severity::Warning);
        }
    }
}

/// Set-up tasks often mention `.env` in passing, or a sample of it.
fn is_whole_work(breach: &Breach) -> bool {
    let is_sample = [".example", ".sample", ".template", ".dist"].iter().any(|end| breach.file.path.ends_with(end));
    breach.step.files.len() == 1 && !breach.step.says_more && !is_sample
}
