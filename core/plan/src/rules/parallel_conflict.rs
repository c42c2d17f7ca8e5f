use std::collections::{BTreeMap, BTreeSet};

use planrail_base::diagnostic::RuleCode;
use planrail_base::text;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::clashes::Clash;
use crate::source::Span;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::ParallelConflict,
    grade: Grade::ErrorOrWarning,
    basis: Basis::Structure,
    summary: "Two steps marked parallel write one file.",
    why: "Two workers would overwrite each other. Steps are compared when both are marked parallel, they share a heading and a
parent, and neither waits for the other. Steps that are not marked run in turn, and may share files freely.
Each file is reported once.

```markdown
- [ ] T004 [P] Test rounding in tests/cart.test.ts
- [ ] T005 [P] Test tax in tests/cart.test.ts
```",
    fix: "drop the parallel mark from one, make it wait for the other, or give each its own file",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let mut by_file: BTreeMap<String, Rivals> = BTreeMap::new();
    for (Clash { first, second, path }, span) in context.reading.placed_clashes() {
        let rivals =
            by_file.entry(path).or_insert_with(|| Rivals { span, subject: second.clone(), ids: BTreeSet::new() });
        rivals.ids.extend([first, second]);
    }
    let positions: BTreeMap<&str, usize> =
        context.reading.steps.iter().map(|read| read.step.id.as_str()).zip(0..).collect();
    for (path, Rivals { span, subject, ids }) in by_file {
        let mut ids = Vec::from_iter(ids);
        ids.sort_by_key(|id| positions.get(id.as_str()));
        let all = if ids.len() == 2 { "both" } else { "all" };
        findings.add(
            span,
            &subject,
            format!("steps {} are marked parallel, and {all} write `{path}`", text::list(ids)),
        );
    }
}

/// The steps that clash on one file, and the first place where they do.
struct Rivals {
    span: Span,
    subject: String,
    ids: BTreeSet<String>,
}
