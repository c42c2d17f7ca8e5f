//! Reading a log from its first byte: which events count, and whether what follows is a crash or damage.

use std::fmt;

use planrail_base::json;
use serde_json::Value;

use super::LogError;
use super::format::{FORMAT, Line, Position, unseal};

/// What is wrong with a log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Damage {
    Missing,
    Altered { number: u64 },
    OutOfPlace { number: u64 },
    Shortened { found: u64, expected: u64 },
    Rewritten { number: u64 },
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => write!(formatter, "events.jsonl is missing"),
            Self::Altered { number } => write!(formatter, "event {number} was edited or corrupted"),
            Self::OutOfPlace { number } => write!(formatter, "event {number} is missing or out of order"),
            Self::Shortened { found, expected } => {
                write!(formatter, "the log ends at event {found}, but {expected} were recorded")
            }
            Self::Rewritten { number } => write!(formatter, "event {number} is not the one that was recorded"),
        }
    }
}

/// The part of a log that can be trusted.
#[derive(Default)]
pub struct Chain {
    pub last: Position,
    /// Its length in bytes.
    pub length: usize,
    pub damage: Option<Damage>,
}

/// Hands `visit` each event of each whole batch. `recorded` is the last event known to have been written: a batch
/// that stops short after it is what a crash leaves, and one that stops short of it is damage.
pub fn read(
    path: &str,
    bytes: Option<&[u8]>,
    recorded: &Position,
    visit: &mut dyn FnMut(Line) -> Result<(), LogError>,
) -> Result<Chain, LogError> {
    let Some(bytes) = bytes else {
        return Ok(Chain { damage: (recorded.number > 0).then_some(Damage::Missing), ..Chain::default() });
    };
    let mut chain = Chain::default();
    let (mut batch, mut tip, mut offset) = (Vec::new(), Position::default(), 0);
    for text in bytes.split_inclusive(|&byte| byte == b'\n') {
        offset += text.len();
        if text.trim_ascii().is_empty() {
            continue;
        }
        let number = tip.number + 1;
        let Some((value, hash)) = unseal(text) else {
            let is_torn = !text.ends_with(b"\n") && number > recorded.number;
            chain.damage = (!is_torn).then_some(Damage::Altered { number });
            break;
        };
        let line = decode(path, value, number)?;
        if line.number != number || line.previous != tip.hash {
            chain.damage = Some(Damage::OutOfPlace { number });
            break;
        }
        tip = Position { number, hash: Some(hash) };
        if number == recorded.number && tip != *recorded {
            chain.damage = Some(Damage::Rewritten { number });
            break;
        }
        let ends_batch = !line.more;
        batch.push(line);
        if ends_batch {
            batch.drain(..).try_for_each(&mut *visit)?;
            (chain.last, chain.length) = (tip.clone(), offset);
        }
    }
    if chain.damage.is_none() && chain.last.number < recorded.number {
        chain.damage = Some(Damage::Shortened { found: tip.number, expected: recorded.number });
    }
    Ok(chain)
}

fn decode(path: &str, value: Value, number: u64) -> Result<Line, LogError> {
    match value.get("format").and_then(Value::as_u64) {
        Some(format) if format > FORMAT => Err(LogError::NewerFormat { path: path.into(), format }),
        _ => json::decode(value, "it").map_err(|cause| LogError::unreadable(path, number, &cause)),
    }
}
