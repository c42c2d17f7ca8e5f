use std::collections::BTreeSet;

use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::types::PlanFormat;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::UncoveredCriterion,
    grade: Grade::ErrorOrWarning,
    basis: Basis::Structure,
    summary: "No step serves a criterion.",
    why: "Every step can be finished while the criterion is still unmet. In Kiro, Spec Kit and free-form plans this is a warning,
since some criteria are constraints that need no work. It drops to a note when a task claims `All` requirements.

```markdown
1. THE cart SHALL round totals
2. THE cart SHALL show tax          <- no task names 1.2

- [ ] 1. Round totals
  - _Requirements: 1.1_
```",
    fix: "name it on the step that meets it, or add a step",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let reading = context.reading;
    if !reading.is_traced() || reading.steps.is_empty() {
        return;
    }
    let served: BTreeSet<&str> =
        reading.steps.iter().flat_map(|step| &step.serves).map(|id| id.text.as_str()).collect();
    for read in reading.criteria.iter().filter(|read| !served.contains(read.criterion.id.as_str())) {
        let id = &read.criterion.id;
        let blanket = if reading.claims_all { ", except by claiming all of them" } else { "" };
        let mut finding = findings.add(read.span, id, format!("no step serves criterion {id}{blanket}"));
        let place = match reading.format() {
            PlanFormat::Kiro | PlanFormat::Freeform => format!("add {id} to the `Requirements:` line of"),
            PlanFormat::Speckit => format!("put `[{id}]` on"),
            _ => format!("add {id} to `serves` in"),
        };
        finding.help(format!("{place} the step that meets it, or add a step"));
        if reading.claims_all {
            finding.soften_to(Severity::Note);
        }
    }
}
