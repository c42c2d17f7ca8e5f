use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use super::scope::Fence;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::WritesBlockedPath,
    grade: Grade::Always(Severity::Error),
    basis: Basis::Structure,
    summary: "A step writes inside a blocked pattern.",
    why: "The guard would stop the step. Settings or `--block` add such patterns. The default ones, `.git/**` and `**/.env*`
(but not `.env.example`), give only a warning: approving a plan that names such a file lets the agent write it.",
    fix: "take the path out of the step; keep secrets out of the plan, and describe them in `.env.example`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for breach in context.breaches.iter().filter(|breach| breach.fence != Fence::NonGoal && breach.is_whole) {
        let mut finding = findings.add(breach.file.span, breach.id(), breach.describe());
        if breach.fence == Fence::Blocked {
            finding.help("take the path out of the step, or narrow the blocked pattern");
        } else {
            finding.soften_to(Severity::Warning);
            finding.help("approving the plan lets the agent write it; if that is not meant, take it out of the step");
        }
    }
}
