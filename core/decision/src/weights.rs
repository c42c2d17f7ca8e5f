//! Priorities' weights, and the smallest change to one of them that alters a result.

use crate::answer::{PriorityWeight, Sensitivity};
use crate::comparison::Priority;
use crate::error::ChoiceError;
use crate::{Result, figure};

/// The weights that the person gave. With none, every priority counts once.
pub(super) fn given(priorities: &[Priority]) -> Result<Vec<f64>> {
    let weighted = priorities.iter().any(|priority| priority.weight.is_some());
    let weight = |priority: &Priority| match priority.weight {
        None if !weighted => Ok(1.0),
        Some(weight) if (1e-9..=1e9).contains(&weight) => Ok(weight),
        _ => Err(ChoiceError::malformed(
            format!("priority `{}` has no usable weight", priority.id),
            "give every priority a weight above 0 and up to a billion, or none at all",
        )),
    };
    priorities.iter().map(weight).collect()
}

pub(super) fn named(priorities: &[Priority], weights: &[f64]) -> Vec<PriorityWeight> {
    let pairs = priorities.iter().zip(weights);
    pairs.map(|(priority, &weight)| PriorityWeight { id: priority.id.clone(), weight }).collect()
}

/// The weighted sum of the terms. Rounding noise counts as 0.
pub(super) fn balance(weights: &[f64], terms: &[f64]) -> f64 {
    let sum: f64 = weights.iter().zip(terms).map(|(weight, term)| weight * term).sum();
    if sum.abs() <= 1e-11 * weights.iter().sum::<f64>() { 0.0 } else { sum }
}

/// `winners` depends on the weights only through the signs of the `contests`' balances, so it can change only
/// where one of them is 0. Those points are tried, nearest first.
pub(super) fn smallest_change(
    priorities: &[Priority],
    weights: &[f64],
    contests: &[Vec<f64>],
    winners: &dyn Fn(&[f64]) -> Vec<String>,
) -> Option<Sensitivity> {
    let present = winners(weights);
    let nudge = 1e-7 * weights.iter().sum::<f64>();
    let mut smallest: Option<(f64, Sensitivity)> = None;
    for (place, (priority, &weight)) in priorities.iter().zip(weights).enumerate() {
        let mut tried = Vec::new();
        for terms in contests {
            let Some(slope) = terms.get(place).filter(|slope| slope.abs() > 1e-12) else { continue };
            let threshold = weight - balance(weights, terms) / slope;
            let distance = (threshold - weight).abs();
            let is_nearer = smallest.as_ref().is_none_or(|(nearest, _)| distance < nearest - nudge);
            if threshold < -nudge || !is_nearer || tried.contains(&threshold) {
                continue;
            }
            tried.push(threshold);
            let threshold = if threshold < nudge { 0.0 } else { threshold };
            let trials = [
                (threshold >= weight, threshold + nudge, "above"),
                (threshold <= weight && threshold > 0.0, threshold - nudge, "below"),
                (true, threshold, "at"),
            ];
            for (_, trial, side) in trials.into_iter().filter(|(applies, ..)| *applies) {
                let changed: Vec<f64> = weights
                    .iter()
                    .enumerate()
                    .map(|(other, &kept)| if other == place { trial } else { kept })
                    .collect();
                let winners = winners(&changed);
                if winners != present && changed.iter().any(|&weight| weight > 0.0) {
                    let subject = priority.id.clone();
                    let change = format!("weigh `{subject}` {side} {} (now {})", figure(threshold), figure(weight));
                    smallest = Some((distance, Sensitivity { change, subject, threshold, winners }));
                    break;
                }
            }
        }
    }
    smallest.map(|(_, sensitivity)| sensitivity)
}

/// The `terms` of every ordered pair of items, row by row.
pub(super) fn contests<T>(items: &[T], terms: &dyn Fn(&T, &T) -> Vec<f64>) -> Vec<Vec<f64>> {
    items.iter().flat_map(|item| items.iter().map(move |other| terms(item, other))).collect()
}
