//! Lexicographic ranking: the first priority on which two candidates differ decides between them.

use crate::answer::{Choice, Sensitivity};
use crate::comparison::Priority;
use crate::error::ChoiceError;
use crate::ratings::{self, DEFAULT_ORDER, Row};
use crate::{Field, Result};

pub(super) fn rank(field: &Field) -> Result<Choice> {
    let priorities = ratings::priorities(field.comparison)?;
    let unplaced = priorities.iter().find(|priority| !DEFAULT_ORDER.contains(&priority.id.as_str()));
    if let Some(priority) = unplaced.filter(|_| field.comparison.priorities.is_empty()) {
        let message = format!("`{}` has no place in the default order of priorities", priority.id);
        let help = format!("list `priorities` in your own order, or rate on {}", crate::quoted(&DEFAULT_ORDER));
        return Err(ChoiceError::malformed(message, help));
    }
    let rows = ratings::rows(&field.candidates, &priorities)?;
    let mut choice = Choice::default();
    let Some(best) = best(&rows) else { return Ok(choice) };
    for row in &rows {
        let reason = best.leads(row).zip(&priorities).find(|(lead, _)| *lead != 0.0).map(|(_, priority)| {
            let (own, theirs) = (row.rating(priority), best.rating(priority));
            format!("loses to `{}` on `{}`: {own} against {theirs}", best.id(), priority.id)
        });
        choice.rank(row.id(), reason.is_none(), reason.unwrap_or("nothing ranks above it".into()), None);
    }
    choice.sensitivity = smallest_promotion(&rows, best, &priorities);
    Ok(choice)
}

fn best<'r>(rows: &'r [Row<'r>]) -> Option<&'r Row<'r>> {
    rows.iter().reduce(|best, row| if row.levels > best.levels { row } else { best })
}

/// A rival wins once its first strength stands above its first weakness. No reordering does that in fewer swaps
/// than moving the one up to the other.
fn smallest_promotion(rows: &[Row], leader: &Row, priorities: &[Priority]) -> Option<Sensitivity> {
    let promotion = |rival: &Row| {
        Some((rival.leads(leader).position(|lead| lead < 0.0)?, rival.leads(leader).position(|lead| lead > 0.0)?))
    };
    let (to, from) = rows.iter().filter_map(promotion).min_by_key(|(to, from)| from - to)?;
    let mut reordered = Vec::new();
    for row in rows {
        let mut levels = row.levels.clone();
        let promoted = levels.remove(from);
        levels.insert(to, promoted);
        reordered.push(Row { candidate: row.candidate, levels });
    }
    let leader = best(&reordered)?;
    let subject = priorities.get(from)?.id.clone();
    Some(Sensitivity {
        change: format!("rank `{subject}` above `{}`", priorities.get(to)?.id),
        subject,
        threshold: (to + 1) as f64,
        winners: reordered.iter().filter(|row| row.levels == leader.levels).map(|row| row.id().into()).collect(),
    })
}
