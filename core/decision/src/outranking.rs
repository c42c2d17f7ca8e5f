//! An outranking shortlist, by ELECTRE Iv. One candidate outranks another if enough of the weight says that it is
//! at least as good, and no priority vetoes that. The shortlist is the kernel of this relation.

use crate::answer::{Choice, ChoiceOutcome};
use crate::comparison::Priority;
use crate::error::ChoiceError;
use crate::graph::{Edge, Graph};
use crate::ratings::{self, Row};
use crate::{Field, Result, quoted, weights};

pub(super) fn rank(field: &Field) -> Result<Choice> {
    let priorities = ratings::priorities(field.comparison)?;
    let rows = ratings::rows(&field.candidates, &priorities)?;
    let weights = weights::given(&priorities)?;
    let concordance = field.comparison.concordance.unwrap_or(2.0 / 3.0);
    if !(0.5..=1.0).contains(&concordance) {
        return Err(ChoiceError::malformed("`concordance` is out of range".into(), "give a share from 0.5 to 1"));
    }
    if let Some(priority) = priorities.iter().find(|priority| priority.veto.is_some_and(|veto| veto <= 0.0)) {
        let message = format!("the veto of `{}` is not above 0", priority.id);
        return Err(ChoiceError::malformed(message, "give the gap that nothing else can make up for, or leave it out"));
    }

    let contests = weights::contests(&rows, &|row, other| {
        let agrees = |lead: f64| f64::from(u8::from(lead >= 0.0 && !is_vetoed(row, other, &priorities)));
        row.leads(other).map(|lead| agrees(lead) - concordance).collect()
    });
    let relation = |weights: &[f64]| -> Vec<Edge> {
        let holds = contests.iter().enumerate().filter(|(_, terms)| weights::balance(weights, terms) >= 0.0);
        let edges = holds.map(|(pair, _)| Edge { from: pair / rows.len(), to: pair % rows.len(), cost: 0.0 });
        edges.filter(|edge| edge.from != edge.to).collect()
    };
    let ids = |places: &[usize]| -> Vec<String> {
        rows.iter().enumerate().filter(|(place, _)| places.contains(place)).map(|(_, row)| row.id().into()).collect()
    };

    let edges = relation(&weights);
    let kept = shortlist(&rows, &edges);
    let weights_named = weights::named(&priorities, &weights);
    let mut choice = Choice { outcome: ChoiceOutcome::Shortlist, weights: weights_named, ..Choice::default() };
    for (place, row) in rows.iter().enumerate() {
        let above: Vec<usize> = edges.iter().filter(|edge| edge.to == place).map(|edge| edge.from).collect();
        let reason = match (above.is_empty(), kept.contains(&place)) {
            (true, _) => "nothing outranks it".into(),
            (false, true) => {
                format!("outranked by {}, but by nothing that clearly stands above it", quoted(&ids(&above)))
            }
            (false, false) => format!("outranked by {}", quoted(&ids(&above))),
        };
        choice.rank(row.id(), kept.contains(&place), reason, None);
    }
    if field.explain {
        let winners = |weights: &[f64]| ids(&shortlist(&rows, &relation(weights)));
        choice.sensitivity = weights::smallest_change(&priorities, &weights, &contests, &winners);
    }
    Ok(choice)
}

fn is_vetoed(row: &Row, other: &Row, priorities: &[Priority]) -> bool {
    let reaches = |gap: f64, veto: f64| gap >= veto || crate::alike(gap, veto);
    other.leads(row).zip(priorities).any(|(gap, priority)| priority.veto.is_some_and(|veto| reaches(gap, veto)))
}

/// Candidates in a cycle count as one. A group is kept unless a kept group outranks it. Then a member goes if
/// another on the list is better somewhere and worse nowhere.
fn shortlist(rows: &[Row], edges: &[Edge]) -> Vec<usize> {
    let mut kernel: Vec<usize> = Vec::new();
    for group in Graph::new(rows.len(), edges).closure().groups() {
        if !edges.iter().any(|edge| group.contains(&edge.to) && kernel.contains(&edge.from)) {
            kernel.extend(group);
        }
    }
    let dominates = |better: usize, worse: usize| {
        let pair = rows.get(better).zip(rows.get(worse));
        pair.is_some_and(|(better, worse)| better.levels != worse.levels && better.leads(worse).all(|lead| lead >= 0.0))
    };
    kernel.iter().copied().filter(|&member| !kernel.iter().any(|&other| dominates(other, member))).collect()
}
