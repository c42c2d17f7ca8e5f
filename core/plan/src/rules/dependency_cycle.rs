use planrail_base::diagnostic::{RuleCode, Severity};

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::graph::StepGraph;
use crate::reading::{Mention, ReadStep};

pub(super) const RULE: Rule = Rule {
    code: RuleCode::DependencyCycle,
    grade: Grade::Always(Severity::Error),
    basis: Basis::Structure,
    summary: "Steps wait for each other in a circle.",
    why: "None of them can start. The message spells out the circle: `A → B → A` means that A waits for B, and B for A. \
A step also waits for its own sub-steps, unless they are optional.",
    fix: "drop one of these dependencies, or merge the steps",
    check,
};

/// A longer cycle is shown with its middle left out.
const MAX_SHOWN: usize = 12;

fn check(context: &Context, findings: &mut Findings) {
    let steps = &context.reading.steps;
    for cycle in StepGraph::of_read_steps(steps).cycles() {
        let members: Vec<&ReadStep> = cycle.iter().filter_map(|at| steps.get(*at)).collect();
        let mut links: Vec<_> = members.iter().copied().zip(members.iter().copied().cycle().skip(1)).collect();
        // Start at a dependency that is written down, since that is what the author can drop.
        let written = links.iter().position(|(step, next)| dependency(step, next).is_some());
        links.rotate_left(written.unwrap_or(0));
        let Some(&(first, second)) = links.first() else { continue };
        let mut ids: Vec<&str> = links.iter().map(|(read, _)| read.step.id.as_str()).collect();
        ids.push(first.step.id.as_str());
        if ids.len() > MAX_SHOWN {
            ids.splice(MAX_SHOWN - 3..ids.len() - 2, ["…"]);
        }
        let lead = if members.len() == 1 { "a step waits for itself" } else { "steps wait for each other" };
        let mut message = format!("{lead}: {}", ids.join(" → "));
        if let Some((parent, part)) = links.iter().find(|(step, next)| dependency(step, next).is_none()) {
            message += &format!(", since {} is part of {}", part.step.id, parent.step.id);
        }
        findings.add(dependency(first, second).map_or(first.span, |id| id.span), &first.step.id, message);
    }
}

/// Where `step` says that it waits for `other`.
fn dependency<'a>(step: &'a ReadStep, other: &ReadStep) -> Option<&'a Mention> {
    step.after.iter().find(|id| id.text == other.step.id.as_str())
}
