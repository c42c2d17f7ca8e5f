//! Reading candidates' ratings into levels that can be ordered. A missing rating is never filled in.

use planrail_base::limits::MAX_PRIORITIES;
use serde_json::Value;

use crate::comparison::{Candidate, Comparison, Preference, Priority};
use crate::error::ChoiceError;
use crate::graph::number;
use crate::{Result, figure, quoted, within};

pub(super) const DEFAULT_ORDER: [&str; 6] =
    ["request", "correctness", "blast_radius", "conventions", "maintainability", "validation_clarity"];
const DEFAULT_SCALE: [&str; 4] = ["poor", "fair", "good", "excellent"];

/// The priorities given. Otherwise those that are used: the default ones in their order, then any others.
pub(super) fn priorities(comparison: &Comparison) -> Result<Vec<Priority>> {
    let mut used = Vec::new();
    let rated = comparison.candidates.iter().flat_map(|candidate| candidate.ratings.keys());
    let judged = comparison.judgements.iter().flat_map(|judgement| match &judgement.on {
        Some(on) => [on, on],
        None => [&judgement.prefer, &judgement.over],
    });
    let given: Vec<&str> = comparison.priorities.iter().map(|priority| priority.id.as_str()).collect();
    for id in rated.chain(judged) {
        if !given.is_empty() && !given.contains(&id.as_str()) {
            return Err(ChoiceError::unknown("a rating or judgement", "priority", id, &given));
        }
        within("priorities", number(&mut used, id) + 1, MAX_PRIORITIES)?;
    }
    if !given.is_empty() {
        return Ok(comparison.priorities.clone());
    }
    let standard = DEFAULT_ORDER.iter().filter(|id| used.contains(id));
    let others = used.iter().filter(|id| !DEFAULT_ORDER.contains(id));
    Ok(standard.chain(others).map(|id| Priority { id: (*id).into(), ..Priority::default() }).collect())
}

/// One candidate's levels, in the priorities' order. Higher is better.
pub(super) struct Row<'a> {
    pub candidate: &'a Candidate,
    pub levels: Vec<f64>,
}

impl Row<'_> {
    pub fn id(&self) -> &str {
        &self.candidate.id
    }

    /// By how much it leads the other on each priority.
    pub fn leads<'r>(&'r self, other: &'r Row) -> impl Iterator<Item = f64> + 'r {
        self.levels.iter().zip(&other.levels).map(|(own, theirs)| own - theirs)
    }

    /// The priorities on which it is better than the other.
    pub fn better_on<'p>(&self, other: &Row, priorities: &'p [Priority]) -> Vec<&'p str> {
        let leads = self.leads(other).zip(priorities);
        leads.filter(|(lead, _)| *lead > 0.0).map(|(_, priority)| priority.id.as_str()).collect()
    }

    pub fn rating(&self, priority: &Priority) -> String {
        match self.candidate.ratings.get(&priority.id) {
            Some(Value::String(label)) => label.clone(),
            Some(other) => other.as_f64().map_or_else(|| other.to_string(), figure),
            None => String::new(),
        }
    }
}

pub(super) fn rows<'a>(candidates: &[&'a Candidate], priorities: &[Priority]) -> Result<Vec<Row<'a>>> {
    let mut rows: Vec<Row> = candidates.iter().map(|&candidate| Row { candidate, levels: Vec::new() }).collect();
    if priorities.is_empty() && rows.len() > 1 {
        let help = format!("give each feasible candidate `ratings`, on `priorities` or on {}", quoted(&DEFAULT_ORDER));
        return Err(ChoiceError::malformed("no candidate is rated".into(), help));
    }
    for priority in priorities {
        for (row, level) in rows.iter_mut().zip(column(candidates, priority)?) {
            row.levels.push(level);
        }
    }
    Ok(rows)
}

pub(super) fn column(candidates: &[&Candidate], priority: &Priority) -> Result<Vec<f64>> {
    let id = &priority.id;
    let mut kind = None;
    let mut levels = Vec::new();
    for candidate in candidates {
        let Some(rating) = candidate.ratings.get(id).filter(|rating| !rating.is_null()) else {
            if candidates.len() == 1 {
                return Ok(vec![1.0]);
            }
            let message = format!("candidate `{}` has no rating for `{id}`", candidate.id);
            return Err(ChoiceError::malformed(message, "rate every feasible candidate on it, or drop that priority"));
        };
        if *kind.get_or_insert(std::mem::discriminant(rating)) != std::mem::discriminant(rating) {
            let message = format!("the ratings for `{id}` are of different kinds");
            return Err(ChoiceError::malformed(message, "use only labels, only measurements, or only true and false"));
        }
        let refusal = |help| ChoiceError::malformed(format!("`{}` is rated {rating} for `{id}`", candidate.id), help);
        levels.push(level(rating, priority).map_err(refusal)?);
    }
    Ok(levels)
}

/// The error is the help.
fn level(rating: &Value, priority: &Priority) -> std::result::Result<f64, String> {
    let sign = if priority.prefer == Some(Preference::Lower) { -1.0 } else { 1.0 };
    let own: Vec<&str> = priority.scale.iter().map(String::as_str).collect();
    let scale = if own.is_empty() { &DEFAULT_SCALE } else { own.as_slice() };
    match rating {
        Value::Bool(holds) => Ok(sign * f64::from(u8::from(*holds))),
        Value::Number(number) if priority.prefer.is_some() => Ok(sign * number.as_f64().unwrap_or_default()),
        Value::Number(_) => {
            Err("use a label for an opinion; for a measurement, set the priority's `prefer` to higher or lower".into())
        }
        Value::String(_) if priority.prefer.is_some() => {
            Err("that priority has `prefer`, so it takes numbers; labels take a `scale`, worst first".into())
        }
        _ => scale
            .iter()
            .position(|label| rating.as_str().is_some_and(|given| given.trim().to_lowercase() == label.to_lowercase()))
            .map(|place| place as f64)
            .ok_or_else(|| format!("use one of {}, or give the priority its own `scale`, worst first", quoted(scale))),
    }
}
