//! An append-only log of events, and the state that they fold into.
//!
//! Only `events.jsonl` is truth, and a batch counts once it is whole there. `head`, `state.json` and `policy.json`
//! follow it, so that a reader can skip the replay and notice a log that has lost its end.

mod blobs;
mod chain;
mod format;
mod lock;
mod read;
mod recovery;
mod repair;
mod write;

pub use chain::Damage;
pub use lock::Lock;
pub(crate) use recovery::lost_baseline;
pub use recovery::{RepairReport, RepairRequest, ReplayReport, ReplayRequest, repair, replay};

use std::marker::PhantomData;

use planrail_base::actor::Stamp;
use planrail_base::error::{ErrorCode, ErrorKind, Problem};
use planrail_base::host::{Host, HostResult, optional};
use planrail_base::json::JsonError;
use planrail_base::paths::HostPath;
use planrail_base::text;
use serde::Serialize;
use serde::de::DeserializeOwned;

const EVENTS: &str = "events.jsonl";
const HEAD: &str = "head";
const SNAPSHOT: &str = "state.json";
const SUMMARY: &str = "policy.json";
const LOCK: &str = "write.lock";

/// A state that is a fold of events.
pub trait Projection: Serialize + DeserializeOwned + Clone {
    type Event: Serialize + DeserializeOwned;
    /// The small part of the state that is read most often.
    type Summary: Serialize + DeserializeOwned;

    /// None if the event makes no sense here, as when a log does not begin with its opening event.
    fn evolve(state: Option<Self>, event: &Self::Event, stamp: &Stamp) -> Option<Self>;

    fn summary(&self) -> Self::Summary;

    /// Files to keep beside the log, by name.
    fn views(&self) -> Vec<(String, String)>;
}

#[derive(Debug, Clone)]
pub struct Loaded<S> {
    /// Under damage, the latest state that can still be vouched for, if there is one.
    pub state: Option<S>,
    /// The last event in `state`.
    pub number: u64,
    pub damage: Option<Damage>,
}

#[derive(Debug, Clone)]
pub struct Verified<S> {
    pub loaded: Loaded<S>,
    /// Those of the snapshot and the summary that do not hold just what the replay gives.
    pub stale: Vec<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Record<E> {
    pub stamp: Stamp,
    pub event: E,
}

/// How hard a writer looks at the log first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VerifyDepth {
    /// Trust the snapshot while the log's size and times match the head.
    Snapshot,
    WholeChain,
}

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error("the log of run {run} is damaged: {damage}")]
    Damaged { run: String, damage: Damage },
    #[error("{path} has format {format}, and this planrail reads format {}", format::FORMAT)]
    NewerFormat { path: String, format: u64 },
    #[error("event {number} of {path} is intact, but this planrail cannot use it: {cause}")]
    Unreadable { path: String, number: u64, cause: String },
    #[error("nothing has been recorded in {0}")]
    Empty(HostPath),
    #[error("{0} is missing or was altered")]
    LostBlob(HostPath),
}

impl LogError {
    fn unreadable(path: &str, number: u64, cause: &JsonError) -> Self {
        Self::Unreadable { path: path.into(), number, cause: text::clip(&cause.to_string(), 200) }
    }
}

impl Problem for LogError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Damaged { .. } | Self::LostBlob(_) => ErrorCode::StateDamaged,
            Self::NewerFormat { .. } | Self::Unreadable { .. } => ErrorCode::NewerFormat,
            Self::Empty(_) => ErrorCode::NotFound,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::Damaged { .. } => "run `planrail repair`: it keeps every intact event, and the damaged copy",
            Self::NewerFormat { .. } | Self::Unreadable { .. } => "upgrade planrail to the version that wrote it",
            Self::Empty(_) => "start a run with `planrail start`",
            Self::LostBlob(_) => {
                "`planrail repair` replaces a lost baseline, and `planrail validate --run` a check's output"
            }
        }
        .into()
    }

    fn kind(&self) -> ErrorKind {
        if matches!(self, Self::Damaged { .. } | Self::LostBlob(_)) { ErrorKind::Refused } else { ErrorKind::Invalid }
    }
}

/// The log in one folder. It holds nothing in memory.
pub struct Log<'h, S> {
    host: &'h dyn Host,
    folder: HostPath,
    state: PhantomData<S>,
}

impl<'h, S> Log<'h, S> {
    pub fn new(host: &'h dyn Host, folder: HostPath) -> Self {
        Self { host, folder, state: PhantomData }
    }

    /// The refusal for a write to this log.
    pub fn damaged(&self, damage: Damage) -> LogError {
        LogError::Damaged { run: self.folder.file_name().into(), damage }
    }

    /// In bytes. It grows with each event, so it tells cheaply whether any was recorded.
    pub fn size(&self) -> HostResult<u64> {
        Ok(self.host.stat(&self.path(EVENTS))?.map_or(0, |log| log.size))
    }

    fn path(&self, name: &str) -> HostPath {
        self.folder.child(name)
    }

    /// The limit on input does not apply: what planrail wrote, it must be able to read.
    fn read_file(&self, name: &str) -> HostResult<Option<Vec<u8>>> {
        optional(self.host.read(&self.path(name), 0, i32::MAX.unsigned_abs() as usize))
    }
}
