//! Computing a choice: the hard-constraint gate, then one of six methods.

#![forbid(unsafe_code)]

mod answer;
mod comparison;
mod decision_tree;
mod error;
mod graph;
mod lexicographic;
mod ordinal_mcda;
mod outranking;
mod pairwise_ahp;
mod ratings;
mod shortest_path;
mod weights;

pub use answer::{CandidateStanding, Choice};
pub use comparison::{Comparison, ModelMethod};
pub use graph::{Closure, Edge, Graph, number};

use planrail_base::limits::{MAX_CANDIDATES, MAX_CONSTRAINTS, MAX_PRIORITIES, MAX_TRANSITIONS};
use planrail_base::text;
use serde_json::Value;

use answer::ChoiceOutcome;
use comparison::Candidate;
use error::ChoiceError;

type Result<T> = std::result::Result<T, ChoiceError>;

/// The candidates that the gate let through.
struct Field<'a> {
    comparison: &'a Comparison,
    candidates: Vec<&'a Candidate>,
    /// False while the gate only wants to know who leads.
    explain: bool,
}

pub fn compare(method: ModelMethod, comparison: &Comparison) -> Result<Choice> {
    check_names(comparison)?;
    let mut choice = match method {
        ModelMethod::Lexicographic => behind_gate(comparison, lexicographic::rank),
        ModelMethod::DecisionTree => behind_gate(comparison, decision_tree::rank),
        ModelMethod::ShortestPath => shortest_path::rank(comparison),
        ModelMethod::OrdinalMcda => behind_gate(comparison, ordinal_mcda::rank),
        ModelMethod::PairwiseAhp if comparison.candidates.is_empty() => pairwise_ahp::weigh_priorities(comparison),
        ModelMethod::PairwiseAhp => behind_gate(comparison, pairwise_ahp::rank),
        ModelMethod::Outranking => behind_gate(comparison, outranking::rank),
    }?;
    choice.method = method;
    if choice.winners.len() == 1 {
        choice.outcome = ChoiceOutcome::Winner;
    }
    let constraints = comparison.constraints.iter().map(|constraint| &constraint.id);
    choice.binding = constraints.filter(|id| choice.binding.contains(id)).cloned().collect();
    Ok(choice)
}

fn behind_gate(comparison: &Comparison, rank: fn(&Field) -> Result<Choice>) -> Result<Choice> {
    let all = &comparison.candidates;
    if all.is_empty() {
        return Err(ChoiceError::malformed("there are no candidates".into(), "list the options under `candidates`"));
    }
    let field = |admitted: Option<&str>| {
        let passes = |candidate: &&Candidate| candidate.violates.is_empty() || admitted == Some(&candidate.id);
        Field { comparison, candidates: all.iter().filter(passes).collect(), explain: admitted.is_none() }
    };
    let feasible = field(None);
    if feasible.candidates.is_empty() {
        return Err(none_feasible(&all.iter().collect::<Vec<_>>()));
    }
    let mut choice = rank(&feasible)?;
    for excluded in all.iter().filter(|candidate| !candidate.violates.is_empty()) {
        choice.exclude(&excluded.id, &excluded.violates, None);
        // A candidate that cannot be ranked has not been shown to lose on its merits.
        if rank(&field(Some(&excluded.id))).ok().is_none_or(|relaxed| relaxed.winners.contains(&excluded.id)) {
            choice.binding.extend_from_slice(&excluded.violates);
        }
    }
    Ok(choice)
}

fn none_feasible(excluded: &[&Candidate]) -> ChoiceError {
    let causes =
        excluded.iter().map(|candidate| format!("`{}` violates {}", candidate.id, quoted(&candidate.violates)));
    let closest = excluded.iter().min_by_key(|candidate| candidate.violates.len());
    ChoiceError::NoneFeasible {
        cause: causes.collect::<Vec<_>>().join("; "),
        closest: closest.map(|candidate| candidate.id.clone()).unwrap_or_default(),
        violated: closest.map(|candidate| quoted(&candidate.violates)).unwrap_or_default(),
    }
}

fn check_names(comparison: &Comparison) -> Result<()> {
    let Comparison { constraints, candidates, priorities, tree, transitions, .. } = comparison;
    let constraint_ids: Vec<&str> = constraints.iter().map(|constraint| constraint.id.as_str()).collect();
    let candidate_ids: Vec<&str> = candidates.iter().map(|candidate| candidate.id.as_str()).collect();
    let priority_ids: Vec<&str> = priorities.iter().map(|priority| priority.id.as_str()).collect();
    let mut node_ids = candidate_ids.clone();
    node_ids.extend(tree.iter().map(|question| question.id.as_str()));
    distinct("constraints", &constraint_ids, MAX_CONSTRAINTS)?;
    distinct("candidates", &candidate_ids, MAX_CANDIDATES)?;
    distinct("priorities", &priority_ids, MAX_PRIORITIES)?;
    distinct("questions and candidates", &node_ids, MAX_CONSTRAINTS)?;
    within("transitions", transitions.len(), MAX_TRANSITIONS)?;

    let candidates = candidates.iter().map(|candidate| (format!("candidate `{}`", candidate.id), &candidate.violates));
    let transitions = transitions.iter().map(|step| (format!("`{} > {}`", step.from, step.to), &step.violates));
    for (user, violated) in candidates.chain(transitions) {
        if let Some(id) = violated.iter().find(|id| !constraint_ids.contains(&id.as_str())) {
            return Err(ChoiceError::unknown(&user, "constraint", id, &constraint_ids));
        }
    }
    Ok(())
}

fn within(what: &'static str, count: usize, limit: usize) -> Result<()> {
    if count > limit { Err(ChoiceError::TooMany { what, limit }) } else { Ok(()) }
}

fn distinct(what: &'static str, ids: &[&str], limit: usize) -> Result<()> {
    within(what, ids.len(), limit)?;
    for (position, id) in ids.iter().enumerate() {
        if id.trim().is_empty() {
            return Err(ChoiceError::malformed(format!("one of the {what} has no name"), "give it one"));
        }
        if ids.iter().take(position).any(|earlier| earlier == id) {
            return Err(ChoiceError::malformed(format!("two of the {what} are named `{id}`"), "rename one"));
        }
    }
    Ok(())
}

pub fn quoted<T: AsRef<str>>(names: &[T]) -> String {
    text::list(names.iter().map(|name| format!("`{}`", name.as_ref())))
}

/// Sums of the same numbers in another order differ in their last digits.
fn alike(left: f64, right: f64) -> bool {
    (left - right).abs() <= 1e-9 * left.abs().max(right.abs())
}

/// At most three decimals, unless that would show a small number as 0.
pub(crate) fn figure(number: f64) -> String {
    let rounded = (number * 1000.0).round() / 1000.0;
    Value::from(if rounded == 0.0 || !rounded.is_finite() { number + 0.0 } else { rounded })
        .to_string()
        .trim_end_matches(".0")
        .into()
}
