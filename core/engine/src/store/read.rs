//! Reading takes no lock and writes nothing.
//!
//! A writer goes log, snapshot, head, and a reader goes the other way. So the log that a reader sees is never behind
//! the head or the snapshot that it saw, unless it is damaged.

use planrail_base::actor::Stamp;
use planrail_base::error::Result;
use planrail_base::json;

use super::chain::{self, Chain};
use super::format::{Head, Line, Position, Saved, unseal_as, unseal_saved};
use super::{EVENTS, HEAD, Loaded, Log, LogError, Projection, Record, SNAPSHOT, SUMMARY, Verified, VerifyDepth};

/// What one look at the folder found.
pub(super) struct LogRead<S> {
    /// The fold of `chain`.
    pub state: Option<S>,
    pub chain: Chain,
    /// The log's bytes, if it was replayed.
    pub bytes: Option<Vec<u8>>,
    /// The last event known to have been written.
    pub recorded: Position,
    saved: Option<Saved>,
}

impl<S: Projection> LogRead<S> {
    fn loaded(self) -> Option<Loaded<S>> {
        let Chain { last, damage, .. } = self.chain;
        if damage.is_none() && self.state.is_none() {
            return None;
        }
        let later = self.saved.filter(|saved| saved.last.number > last.number);
        Some(match later.and_then(|saved| Some((saved.last.number, saved.restore()?))) {
            Some((number, state)) => Loaded { state: Some(state), number, damage },
            None => Loaded { state: self.state, number: last.number, damage },
        })
    }
}

impl<S: Projection> Log<'_, S> {
    /// None if nothing has been recorded. While the head matches the log, the cost does not grow with the log.
    pub fn load(&self) -> Result<Option<Loaded<S>>> {
        Ok(self.read(VerifyDepth::Snapshot)?.loaded())
    }

    /// None unless the summary is whole, and is of the log as it stands. [`Self::load`] then gives the answer.
    pub fn summary(&self) -> Option<S::Summary> {
        let head = unseal_as::<Head>(&self.read_file(HEAD).ok()??)?;
        let saved = unseal_saved(&self.read_file(SUMMARY).ok()??)?;
        let log = self.host.stat(&self.path(EVENTS)).ok()??;
        (saved.last == head.last && head.describes(&log)).then(|| saved.restore())?
    }

    /// Like [`Self::load`], but always checks and replays every event.
    pub fn verify(&self) -> Result<Option<Verified<S>>> {
        let reading = self.read(VerifyDepth::WholeChain)?;
        let summary = self.read_file(SUMMARY)?.and_then(|bytes| unseal_saved(&bytes));
        let expected = |state| Some(Saved::new(&reading.chain.last, state));
        let checked = [
            (SNAPSHOT, reading.saved == expected(json::encode(&reading.state))),
            (SUMMARY, summary == expected(json::encode(&reading.state.as_ref().map(S::summary)))),
        ];
        let stale = checked.into_iter().filter(|(_, matches)| !matches).map(|(name, _)| name).collect();
        Ok(reading.loaded().map(|loaded| Verified { loaded, stale }))
    }

    /// Every event, up to any damage.
    pub fn records(&self) -> Result<Vec<Record<S::Event>>> {
        let mut records = Vec::new();
        chain::read(&self.path(EVENTS), self.read_file(EVENTS)?.as_deref(), &Position::default(), &mut |line| {
            self.record(line).map(|record| records.push(record))
        })?;
        Ok(records)
    }

    pub(super) fn read(&self, scrutiny: VerifyDepth) -> Result<LogRead<S>> {
        let head = self.read_file(HEAD)?.and_then(|bytes| unseal_as::<Head>(&bytes));
        let mut saved = self.read_file(SNAPSHOT)?.and_then(|bytes| unseal_saved(&bytes));
        let witnesses = saved.iter().map(|saved| &saved.last).chain(head.iter().map(|head| &head.last));
        let recorded = witnesses.max_by_key(|last| last.number).cloned().unwrap_or_default();

        if let Some(head) = head.filter(|head| scrutiny == VerifyDepth::Snapshot && head.last == recorded)
            && self.host.stat(&self.path(EVENTS))?.is_some_and(|log| head.describes(&log))
            && let Some(state) = saved.take_if(|saved| saved.last == head.last).and_then(Saved::restore)
        {
            let chain = Chain { last: head.last, ..Chain::default() };
            return Ok(LogRead { state: Some(state), chain, bytes: None, recorded, saved });
        }

        let (bytes, mut state) = (self.read_file(EVENTS)?, None);
        let chain = chain::read(&self.path(EVENTS), bytes.as_deref(), &recorded, &mut |line| {
            state = Some(self.fold(state.take(), line)?);
            Ok(())
        })?;
        Ok(LogRead { state, chain, bytes, recorded, saved })
    }

    pub(super) fn fold(&self, state: Option<S>, line: Line) -> Result<S, LogError> {
        let Record { stamp, event } = self.record(line)?;
        S::evolve(state, &event, &stamp).ok_or_else(|| LogError::Unreadable {
            path: self.path(EVENTS).into(),
            number: stamp.number,
            cause: "it cannot follow the events before it".into(),
        })
    }

    fn record(&self, Line { number, time, actor, event, .. }: Line) -> Result<Record<S::Event>, LogError> {
        let event =
            json::decode(event, "it").map_err(|cause| LogError::unreadable(&self.path(EVENTS), number, &cause))?;
        Ok(Record { stamp: Stamp { number, time, actor }, event })
    }
}
