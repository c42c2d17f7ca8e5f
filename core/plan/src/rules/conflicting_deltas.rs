use std::collections::BTreeMap;

use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::DeltaOperation;
use crate::source::Span;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::ConflictingDeltas,
    grade: Grade::Always(Severity::Error),
    basis: Basis::Text,
    summary: "An OpenSpec change does two things to one requirement.",
    why: "A spec cannot both add and remove a requirement, or modify it twice. A renamed requirement may be modified, under its
new name.",
    fix: "keep one of the two, or merge them",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let mut seen: BTreeMap<(usize, &str), BTreeMap<DeltaOperation, Span>> = BTreeMap::new();
    for delta in &context.reading.deltas {
        let earlier = seen.entry((delta.span.file, &delta.name)).or_default();
        if let Some((operation, span)) = earlier.iter().find(|(operation, _)| !agree(**operation, delta.operation)) {
            let (now, before, line) = (verb(delta.operation), verb(*operation), context.reading.locate(*span).line);
            findings.add(
                delta.span,
                &delta.name,
                format!("requirement `{}` is {now} here, and {before} on line {line}", delta.name),
            );
        }
        earlier.entry(delta.operation).or_insert(delta.span);
    }
}

/// Renames apply first, so the new name may be modified, and the old one is free to be used again.
fn agree(left: DeltaOperation, right: DeltaOperation) -> bool {
    use DeltaOperation::{Added, Modified, RenamedFrom, RenamedTo};
    matches!((left.min(right), left.max(right)), (Modified | RenamedFrom, RenamedTo) | (Added, RenamedFrom))
}

fn verb(operation: DeltaOperation) -> &'static str {
    match operation {
        DeltaOperation::Added => "added",
        DeltaOperation::Modified => "modified",
        DeltaOperation::Removed => "removed",
        DeltaOperation::RenamedFrom => "renamed",
        DeltaOperation::RenamedTo => "the new name of another",
    }
}
