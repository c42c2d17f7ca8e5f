use planrail_base::diagnostic::RuleCode;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::reading::LedgerAuthor;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::LedgerMismatch,
    grade: Grade::Refusal,
    basis: Basis::Text,
    summary: "The Plan section and the ledger's latest plan entry disagree.",
    why: "They give different revisions or verdicts, so it is unclear which plan was verified. After a `refine-goal` entry a new
plan is due, and they need not agree.",
    fix: "make the Plan's `revision:` and `verify-plan:` match the entry, then run `planrail verify --write`",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let Some(goal) = &context.reading.goal else { return };
    if goal.ledger.last().is_some_and(|entry| entry.author == LedgerAuthor::RefineGoal) {
        return;
    }
    let Some(entry) = goal.ledger.iter().rfind(|entry| entry.author == LedgerAuthor::Plan) else { return };
    if let (Some((claimed, span)), Some((recorded, _))) = (goal.claim.revision, entry.claim.revision)
        && claimed != recorded
    {
        findings.add(
            span,
            "revision",
            format!("the Plan is revision {claimed}, and its latest ledger entry is revision {recorded}"),
        );
    } else if let (Some((claimed, span)), Some((recorded, _))) = (goal.claim.verdict, entry.claim.verdict)
        && claimed != recorded
    {
        let message = format!("the Plan says {}, and its latest ledger entry says {}", claimed.name(), recorded.name());
        findings.add(span, "verify-plan", message);
    }
}
