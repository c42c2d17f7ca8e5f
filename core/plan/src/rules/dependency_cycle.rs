//! The planrail engine. It performs no I/O: a [`host::Host`] supplies files, git and the clock.
//!
//! Bindings enter through [`operations::call`] and [`cli::run`]. A module imports only those declared above it.

#![forbid(unsafe_code)]

use planrail_base::diagnostic::Severity;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::graph::Graph;

pub(super) const RULE: Rule = Rule {
    code: "dependency-cycle",
    grade: Grade::Always(Severity::Error),
    basis: Basis::Structure,
    summary: "Steps wait for each other in a circle.",
    why: "None of them can start. The message spells out the circle: `A → B → A` means that A waits for B, and B for A.",
    fix: "drop one of these dependencies, or merge the steps",
    check,
};

/// A longer cycle is shown with its middle left out.
const MAX_SHOWN: usize = 12;

fn check(context: &Context, findings: &mut Findings) {
    let steps = &context.reading.steps;
    for cycle in Graph::new(steps).cycles() {
        let members: Vec<_> = cycle.iter().filter_map(|at| steps.get(*at)).collect();
        let Some(first) = members.first() else { continue };
        let mut ids: Vec<&str> = members.iter().chain([first]).map(|read| read.step.id.as_str()).collect();
        let link = first.after.iter().find(|id| ids.get(1) == Some(&id.text.as_str()));
        if ids.len() > MAX_SHOWN {
            ids.splice(MAX_SHOWN - 3..ids.len() - 2, ["…"]);
        }
        let lead = if members.len() == 1 { "a step waits for itself" } else { "steps wait for each other" };
        findings.add(link.map_or(first.span, |id| id.span), &first.step.id, format!("{lead}: {}", ids.join(" → ")));
    }
}
