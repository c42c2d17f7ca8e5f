//! The analytic hierarchy process. Weights are the principal eigenvector of the pairwise judgements, with Harker's
//! correction for pairs that have not been asked yet.

use planrail_base::limits::MAX_PRIORITIES;

use crate::answer::{Choice, ChoiceOutcome};
use crate::comparison::{Comparison, Priority};
use crate::error::ChoiceError;
use crate::graph::{Edge, Graph};
use crate::ordinal_mcda::{by_majority, leaders};
use crate::ratings::{self, Row};
use crate::{Field, Result, figure, quoted, weights, within};

/// Saaty's mean consistency index of random matrices, by size from 0.
const RANDOM_INDEX: [f64; MAX_PRIORITIES + 1] =
    [0.0, 0.0, 0.0, 0.52, 0.89, 1.11, 1.25, 1.35, 1.40, 1.45, 1.49, 1.52, 1.54, 1.56, 1.58, 1.59];
const MAX_RATIO: f64 = 0.1;

/// With no candidates, there are only the priorities to weigh.
pub(super) fn weigh_priorities(comparison: &Comparison) -> Result<Choice> {
    let priorities = ratings::priorities(comparison)?;
    let mut asked = Asked::default();
    let weights = asked.priorities(comparison, &priorities)?.unwrap_or_default();
    let weights = weights::named(&priorities, &weights);
    Ok(asked.onto(Choice { outcome: ChoiceOutcome::Open, weights, ..Choice::default() }))
}

pub(super) fn rank(field: &Field) -> Result<Choice> {
    let Field { comparison, candidates, explain } = field;
    let priorities = ratings::priorities(comparison)?;
    let mut asked = Asked::default();
    let mut weights = asked.priorities(comparison, &priorities)?;
    let ids: Vec<&str> = candidates.iter().map(|candidate| candidate.id.as_str()).collect();
    let mut rows: Vec<Row> = candidates.iter().map(|&candidate| Row { candidate, levels: Vec::new() }).collect();
    let mut has_labels = false;
    for priority in &priorities {
        let is_judged = comparison.judgements.iter().any(|judgement| judgement.on.as_ref() == Some(&priority.id));
        let ratings: Vec<_> = candidates.iter().filter_map(|candidate| candidate.ratings.get(&priority.id)).collect();
        let levels = if is_judged || ratings.is_empty() {
            asked.weigh(&Matrix::read(comparison, &ids, Some(&priority.id))?)?
        } else {
            let levels = ratings::column(candidates, priority)?;
            let are_ratios = ratings.iter().all(|rating| rating.as_f64().is_some_and(|measure| measure > 0.0));
            has_labels |= !are_ratios;
            Some(if are_ratios { shares(levels.iter().map(|&level| as_ratio(level)).collect()) } else { levels })
        };
        weights = weights.filter(|_| levels.is_some());
        for (row, level) in rows.iter_mut().zip(levels.unwrap_or_default()) {
            // Equal judgements must give equal levels, whatever the rounding.
            row.levels.push((level * 1e13).round() / 1e13);
        }
    }
    let choice = match weights {
        // Labels have an order but no ratios, so they cannot be summed.
        Some(weights) if has_labels => by_majority(&rows, &priorities, &weights, *explain),
        Some(weights) => by_sum(&rows, &priorities, &weights, *explain),
        None => ids.iter().fold(Choice { outcome: ChoiceOutcome::Open, ..Choice::default() }, |mut choice, id| {
            choice.rank(id, true, "too few judgements to compare it".into(), None);
            choice
        }),
    };
    Ok(asked.onto(choice))
}

/// A measurement of which less is better has a negative level.
fn as_ratio(level: f64) -> f64 {
    if level < 0.0 { -level.recip() } else { level }
}

fn shares(values: Vec<f64>) -> Vec<f64> {
    let total: f64 = values.iter().sum();
    values.into_iter().map(|value| value / total).collect()
}

fn by_sum(rows: &[Row], priorities: &[Priority], weights: &[f64], explain: bool) -> Choice {
    let totals = |weights: &[f64]| rows.iter().map(|row| weights::balance(weights, &row.levels)).collect::<Vec<_>>();
    let present = totals(weights);
    let ahead = leaders(rows, &present);
    let best = rows.iter().find(|row| ahead.iter().any(|id| id == row.id()));
    let mut choice = Choice { weights: weights::named(priorities, weights), ..Choice::default() };
    for (row, &total) in rows.iter().zip(&present) {
        let leads = ahead.iter().any(|id| id == row.id());
        let reason = best.filter(|_| !leads).map_or("has the highest overall priority".into(), |best| {
            format!("trails `{}`, which is better on {}", best.id(), quoted(&best.better_on(row, priorities)))
        });
        choice.rank(row.id(), leads, reason, Some(total));
    }
    if explain {
        let contests = weights::contests(rows, &|row, other| row.leads(other).collect());
        let winners = |weights: &[f64]| leaders(rows, &totals(weights));
        choice.sensitivity = weights::smallest_change(priorities, weights, &contests, &winners);
    }
    choice
}

/// What the matrices weighed so far have shown.
#[derive(Default)]
struct Asked {
    ratio: f64,
    /// A question without which nothing can be computed.
    needed: Option<String>,
    useful: Option<String>,
}

impl Asked {
    fn priorities(&mut self, comparison: &Comparison, priorities: &[Priority]) -> Result<Option<Vec<f64>>> {
        if priorities.is_empty() || priorities.iter().any(|priority| priority.weight.is_some()) {
            let message = "`pairwise_ahp` needs priorities, and derives their weights itself".into();
            let help = "list `priorities` without weights; with weights, use `ordinal_mcda`";
            return Err(ChoiceError::malformed(message, help));
        }
        let ids: Vec<&str> = priorities.iter().map(|priority| priority.id.as_str()).collect();
        self.weigh(&Matrix::read(comparison, &ids, None)?)
    }

    /// None while some item has not been compared with the rest, even indirectly.
    fn weigh(&mut self, matrix: &Matrix) -> Result<Option<Vec<f64>>> {
        if let Some(unlinked) = matrix.unlinked(None) {
            self.needed.get_or_insert_with(|| matrix.question(unlinked - 1, unlinked));
            return Ok(None);
        }
        let (weights, ratio) = matrix.solve(None);
        if ratio > MAX_RATIO {
            return Err(matrix.inconsistency(ratio));
        }
        self.ratio = self.ratio.max(ratio);
        self.useful = self.useful.take().or_else(|| matrix.weightiest_gap(&weights));
        Ok(Some(weights))
    }

    fn onto(self, choice: Choice) -> Choice {
        let consistency_ratio = self.needed.is_none().then_some(self.ratio);
        Choice { consistency_ratio, next_question: self.needed.or(self.useful), ..choice }
    }
}

/// Each judgement is a pair of edges, one each way. An edge's cost is how many times `from` outweighs `to`.
struct Matrix<'a> {
    items: &'a [&'a str],
    on: Option<&'a str>,
    edges: Vec<Edge>,
}

impl<'a> Matrix<'a> {
    fn read(comparison: &Comparison, items: &'a [&'a str], on: Option<&'a str>) -> Result<Self> {
        within("candidates to compare in pairs", items.len(), MAX_PRIORITIES)?;
        let candidates: Vec<&str> = comparison.candidates.iter().map(|candidate| candidate.id.as_str()).collect();
        let mut matrix = Self { items, on, edges: Vec::new() };
        for judgement in comparison.judgements.iter().filter(|judgement| judgement.on.as_deref() == on) {
            let names = [judgement.prefer.as_str(), judgement.over.as_str()];
            let fault = |fault: &str, help| {
                ChoiceError::malformed(format!("the judgement of `{}` over `{}` {fault}", names[0], names[1]), help)
            };
            if let Some(name) = names.iter().find(|name| on.is_some() && !candidates.contains(name)) {
                return Err(ChoiceError::unknown("a judgement", "candidate", name, &candidates));
            }
            if !(0.11..=9.0).contains(&judgement.times) {
                return Err(fault("is off the scale", "give `times` from 1 (equal) to 9 (extremely)"));
            }
            // A candidate that the gate stopped takes no part.
            let [Some(from), Some(to)] = names.map(|name| items.iter().position(|item| *item == name)) else {
                continue;
            };
            if from == to || matrix.judged(from, to, None).is_some() {
                return Err(fault("repeats a pair", "compare two different things, and each pair once"));
            }
            let cost = judgement.times;
            matrix.edges.extend([Edge { from, to, cost }, Edge { from: to, to: from, cost: cost.recip() }]);
        }
        Ok(matrix)
    }

    /// `without` is the number of a judgement to leave out.
    fn judged(&self, from: usize, to: usize, without: Option<usize>) -> Option<f64> {
        let kept = self.edges.iter().enumerate().filter(|(number, _)| Some(number / 2) != without);
        kept.map(|(_, edge)| edge).find(|edge| (edge.from, edge.to) == (from, to)).map(|edge| edge.cost)
    }

    fn unlinked(&self, without: Option<usize>) -> Option<usize> {
        let linked = Graph::new(self.items.len(), &self.edges).search(0, &|number, _| Some(number / 2) != without);
        (0..self.items.len()).find(|&item| linked.cost(item).is_none())
    }

    /// The weights and the consistency ratio.
    fn solve(&self, without: Option<usize>) -> (Vec<f64>, f64) {
        let size = self.items.len();
        let row = |from: usize| -> Vec<f64> {
            let cells: Vec<Option<f64>> = (0..size).map(|to| self.judged(from, to, without)).collect();
            let diagonal = cells.iter().filter(|cell| cell.is_none()).count() as f64;
            cells.iter().enumerate().map(|(to, cell)| if to == from { diagonal } else { cell.unwrap_or(0.0) }).collect()
        };
        let cells: Vec<Vec<f64>> = (0..size).map(row).collect();
        let mut weights = shares(vec![1.0; size]);
        let mut eigenvalue = 0.0;
        for _ in 0..100_000 {
            let product: Vec<f64> =
                cells.iter().map(|row| row.iter().zip(&weights).map(|(cell, weight)| cell * weight).sum()).collect();
            eigenvalue = product.iter().sum();
            let previous = std::mem::replace(&mut weights, shares(product));
            if previous.iter().zip(&weights).all(|(before, now)| (before - now).abs() <= 1e-15) {
                break;
            }
        }
        let index = RANDOM_INDEX.get(size).filter(|index| **index > 0.0);
        let ratio = index.map_or(0.0, |index| (eigenvalue - size as f64) / (size as f64 - 1.0) / index);
        (weights, if ratio < 1e-9 { 0.0 } else { ratio })
    }

    fn name(&self, item: usize) -> &str {
        self.items.get(item).copied().unwrap_or_default()
    }

    fn question(&self, first: usize, second: usize) -> String {
        let which = self.on.map_or("matters more".into(), |on| format!("is better on `{on}`"));
        let (first, second) = (self.name(first), self.name(second));
        format!("Which {which}, `{first}` or `{second}`, and by how much, from 1 (equal) to 9 (extremely)?")
    }

    /// The question about the unasked pair that carries the most weight.
    fn weightiest_gap(&self, weights: &[f64]) -> Option<String> {
        let numbered = || weights.iter().enumerate();
        let pairs =
            numbered().flat_map(|(from, own)| numbered().skip(from + 1).map(move |(to, w)| (from, to, own * w)));
        let unasked = pairs.filter(|&(from, to, _)| self.judged(from, to, None).is_none());
        unasked.max_by(|left, right| left.2.total_cmp(&right.2)).map(|(from, to, _)| self.question(from, to))
    }

    /// Blames the judgement without which the rest agree best; among equals, the one whose mending keeps to the scale.
    fn inconsistency(&self, ratio: f64) -> ChoiceError {
        let trials =
            self.edges.iter().step_by(2).enumerate().filter(|(number, _)| self.unlinked(Some(*number)).is_none());
        let mended = trials.filter_map(|(number, edge)| {
            let (weights, ratio) = self.solve(Some(number));
            let implied = Edge { cost: weights.get(edge.from)? / weights.get(edge.to)?, ..*edge };
            Some((ratio + 1e-6 * implied.cost.max(implied.cost.recip()).min(100.0), *edge, implied))
        });
        let in_words = |edge: Edge| {
            let (prefer, over) = if edge.cost < 1.0 { (edge.to, edge.from) } else { (edge.from, edge.to) };
            let times = figure((edge.cost.max(edge.cost.recip()).min(9.0) * 10.0).round() / 10.0);
            format!("`{}` over `{}` {times} times", self.name(prefer), self.name(over))
        };
        let worst = mended.min_by(|left, right| left.0.total_cmp(&right.0));
        let (given, implied) =
            worst.map(|(_, given, implied)| (in_words(given), in_words(implied))).unwrap_or_default();
        let matrix = self.on.map_or("the priorities".into(), |on| format!("the candidates on `{on}`"));
        ChoiceError::Inconsistent { matrix, ratio, given, implied }
    }
}
