use std::collections::{BTreeMap, BTreeSet};

use planrail_base::diagnostic::{RuleCode, Severity};
use planrail_base::text;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::source::Span;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::UnknownCriterion,
    grade: Grade::Always(Severity::Error),
    basis: Basis::Structure,
    summary: "A step serves a criterion that the plan does not define.",
    why: "Either the id is a slip, and the criterion that was meant may have no step, or the criterion was removed and the step
may be needless.",
    fix: "correct the id, or define the criterion",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let reading = context.reading;
    let defined: BTreeSet<&str> = reading.criteria.iter().map(|read| read.criterion.id.as_str()).collect();
    if defined.is_empty() {
        return;
    }
    let mut unknown: BTreeMap<&str, (Span, Vec<&str>)> = BTreeMap::new();
    for read in &reading.steps {
        for id in read.serves.iter().filter(|id| !defined.contains(id.text.as_str())) {
            unknown.entry(&id.text).or_insert((id.span, Vec::new())).1.push(&read.step.id);
        }
    }
    for (id, (span, steps)) in unknown {
        let (noun, verb) = if steps.len() == 1 { ("step", "serves") } else { ("steps", "serve") };
        let message = format!("{noun} {} {verb} criterion {id}, which the plan does not define", text::list(steps));
        let known = findings.may_suggest().then(|| known_ids(context, id));
        let mut finding = findings.add(span, id, message);
        if let Some(known) = known {
            finding.help(format!("{}; {known}", RULE.fix));
        }
    }
}

fn known_ids(context: &Context, unknown: &str) -> String {
    let ids = || context.reading.criteria.iter().map(|read| read.criterion.id.as_str());
    let requirement = unknown.split('.').next().unwrap_or_default();
    let mut siblings = ids().filter(|id| id.split_once('.').is_some_and(|(group, _)| group == requirement)).peekable();
    match siblings.peek() {
        Some(_) => format!("requirement {requirement} has {}", text::list(siblings)),
        None => format!("the plan has {}", text::list(ids())),
    }
}
