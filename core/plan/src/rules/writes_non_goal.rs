use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use super::scope::Fence;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::WritesNonGoal,
    grade: Grade::Always(Severity::Error),
    basis: Basis::Structure,
    summary: "A step writes inside a non-goal.",
    why:
        "The plan promises to leave a path alone, and also to change it. Only a backticked path in a non-goal is a path.

```markdown
- `migrations/` stays as it is.

| S1 | Rename the column | migrations/004.sql | C1 | `npm test` |
```",
    fix: "take the path out of the step, or narrow the non-goal",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for breach in context.breaches.iter().filter(|breach| breach.fence == Fence::NonGoal && breach.is_whole) {
        findings.add(breach.file.span, breach.id(), breach.describe());
    }
}
