//! The bytes on disk. An event, the head, the snapshot and the summary are each one line of JSON that ends with its
//! own hash.

use planrail_base::actor::Actor;
use planrail_base::host::FileStat;
use planrail_base::ids::EventHash;
use planrail_base::{VERSION, json, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const FORMAT: u64 = 1;

const SEAL_OPENS: &str = ",\"hash\":\"";
const SEAL_CLOSES: &str = "\"}";
const SEAL_LENGTH: usize = SEAL_OPENS.len() + 64 + SEAL_CLOSES.len();

/// One line of `events.jsonl`.
#[derive(Serialize, Deserialize)]
pub struct Line {
    pub format: u64,
    pub number: u64,
    pub time: String,
    pub actor: Actor,
    /// The hash of the event before; null for the first.
    pub previous: Option<EventHash>,
    /// The next event belongs to the same command, and this one does not count without it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub more: bool,
    pub event: Value,
}

/// An event's place in the chain.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub number: u64,
    /// Null before the first event.
    pub hash: Option<EventHash>,
}

#[derive(Serialize, Deserialize)]
pub struct Head {
    pub format: u64,
    pub last: Position,
    pub size: u64,
    pub modified: i64,
    pub changed: i64,
}

impl Head {
    pub fn new(last: Position, log: &FileStat) -> Self {
        Self { format: FORMAT, last, size: log.size, modified: log.modified, changed: log.changed }
    }

    pub fn describes(&self, log: &FileStat) -> bool {
        (self.format, self.size, self.modified, self.changed) == (FORMAT, log.size, log.modified, log.changed)
    }
}

/// `state.json`, or `policy.json` with its summary.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub format: u64,
    /// The version that wrote it. Another version may fold the same events into another shape.
    pub planrail: String,
    pub last: Position,
    pub state: Value,
}

impl Saved {
    pub fn new(last: &Position, state: Value) -> Self {
        Self { format: FORMAT, planrail: VERSION.into(), last: last.clone(), state }
    }

    pub fn line(&self) -> String {
        seal(&json::encode(self)).0
    }

    /// None if another version wrote it.
    pub fn restore<T: DeserializeOwned>(self) -> Option<T> {
        (self.format == FORMAT && self.planrail == VERSION).then(|| json::read(&self.state).ok())?
    }
}

/// The line for an object, with its newline, and its hash: the SHA-256 of all that comes before `,"hash"`.
pub fn seal(object: &Value) -> (String, EventHash) {
    let mut line = object.to_string();
    line.pop();
    let hash = text::sha256(&line);
    line.extend([SEAL_OPENS, &hash, SEAL_CLOSES, "\n"]);
    (line, hash.into())
}

/// The object and its hash, if the line is as it was written.
pub fn unseal(line: &[u8]) -> Option<(Value, EventHash)> {
    let line = std::str::from_utf8(line).ok()?.trim_end();
    let (body, seal) = line.split_at_checked(line.len().checked_sub(SEAL_LENGTH)?)?;
    let hash = seal.strip_prefix(SEAL_OPENS)?.strip_suffix(SEAL_CLOSES)?;
    (text::sha256(body) == hash).then_some(())?;
    Some((serde_json::from_str(line).ok()?, hash.into()))
}

/// As [`unseal_as`], but the state, which may be large, is not copied.
pub fn unseal_saved(line: &[u8]) -> Option<Saved> {
    let (mut object, _) = unseal(line)?;
    let state = object.get_mut("state")?.take();
    Some(Saved { state, ..json::read(&object).ok()? })
}

pub fn unseal_as<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    json::decode(unseal(line)?.0, "").ok()
}
