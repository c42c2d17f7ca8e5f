//! Ordinal comparison by Copeland's rule. Two candidates meet, and the one that is better on more of the priorities
//! (or on more of their weight) wins. Labels are only ever ordered, never added up.

use crate::answer::Choice;
use crate::comparison::Priority;
use crate::ratings::{self, Row};
use crate::{Field, Result, quoted, weights};

pub(super) fn rank(field: &Field) -> Result<Choice> {
    let priorities = ratings::priorities(field.comparison)?;
    let rows = ratings::rows(&field.candidates, &priorities)?;
    Ok(by_majority(&rows, &priorities, &weights::given(&priorities)?, field.explain))
}

pub(super) fn by_majority(rows: &[Row], priorities: &[Priority], weights: &[f64], explain: bool) -> Choice {
    let contests = weights::contests(rows, &|row, other| row.leads(other).map(sign).collect());
    let records = |weights: &[f64]| -> Vec<f64> {
        let record = |met: &[Vec<f64>]| met.iter().map(|terms| sign(weights::balance(weights, terms))).sum();
        contests.chunks(rows.len().max(1)).map(record).collect()
    };
    let present = records(weights);
    let ahead = leaders(rows, &present);
    let mut choice = Choice { weights: weights::named(priorities, weights), ..Choice::default() };
    for ((row, &record), met) in rows.iter().zip(&present).zip(contests.chunks(rows.len().max(1))) {
        let leads = ahead.iter().any(|id| id == row.id());
        let victors = rows.iter().zip(met).filter(|(_, terms)| weights::balance(weights, terms) < 0.0);
        let reason = match victors.max_by_key(|(victor, _)| ahead.iter().any(|id| id == victor.id())) {
            _ if leads => "has the best record in head-to-head contests".into(),
            Some((victor, _)) => {
                format!("loses to `{}`, which is better on {}", victor.id(), quoted(&victor.better_on(row, priorities)))
            }
            None => format!("wins fewer head-to-head contests than {}", quoted(&ahead)),
        };
        choice.rank(row.id(), leads, reason, Some(record));
    }
    if explain {
        choice.sensitivity =
            weights::smallest_change(priorities, weights, &contests, &|weights| leaders(rows, &records(weights)));
    }
    choice
}

/// The rows with the highest value.
pub(super) fn leaders(rows: &[Row], values: &[f64]) -> Vec<String> {
    let highest = values.iter().copied().fold(f64::MIN, f64::max);
    rows.iter().zip(values).filter(|(_, value)| highest - **value < 1e-11).map(|(row, _)| row.id().into()).collect()
}

fn sign(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number.signum() }
}
