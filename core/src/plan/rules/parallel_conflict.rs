use super::{Basis, Context, Findings, Grade, Rule};
use crate::plan::Clash;

pub(super) const RULE: Rule = Rule {
    code: "parallel-conflict",
    grade: Grade::ErrorOrWarning,
    basis: Basis::Structure,
    summary: "Two steps marked parallel write one file.",
    why: "Two workers would overwrite each other. Steps are compared when both are marked parallel, they share a heading and a
parent, and neither waits for the other. Steps that are not marked run in turn, and may share files freely.

```markdown
- [ ] T004 [P] Test rounding in tests/cart.test.ts
- [ ] T005 [P] Test tax in tests/cart.test.ts
```",
    fix: "drop the parallel mark from one, make it wait for the other, or give each its own file",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    for (Clash { first, second, path }, span) in context.reading.placed_clashes() {
        findings.add(span, &second, format!("steps {first} and {second} are marked parallel, and both write `{path}`"));
    }
}
