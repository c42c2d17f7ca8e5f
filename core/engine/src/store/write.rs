//! Appending a batch of events, and bringing the other files up to date.

use planrail_base::actor::Actor;
use planrail_base::error::Result;
use planrail_base::host::{HostResult, WriteMode};
use planrail_base::json;

use super::format::{FORMAT, Head, Line, Position, Saved, seal, unseal_as};
use super::lock::Lock;
use super::read::LogRead;
use super::{EVENTS, HEAD, LOCK, Log, LogError, Projection, SNAPSHOT, SUMMARY, VerifyDepth};

/// Says what happens next, given the state so far.
type Decide<'a, S> = dyn FnMut(Option<&S>) -> Result<Vec<<S as Projection>::Event>> + 'a;

impl<S: Projection> Log<'_, S> {
    /// Appends all the events that `decide` returns, or none. On success they are on disk. A refusal or an empty
    /// batch leaves the disk as it was.
    pub fn update(&self, scrutiny: VerifyDepth, actor: &Actor, decide: &mut Decide<S>) -> Result<S> {
        let is_new = !self.host.exists(&self.folder)?;
        let outcome = self.lock().and_then(|lock| self.append(&lock, scrutiny, actor, decide));
        if is_new && outcome.is_err() {
            // Only an empty folder can be removed, so a rival's log is safe.
            let _ = self.host.remove(&self.folder);
        }
        outcome
    }

    pub(super) fn lock(&self) -> Result<Lock<'_>> {
        Lock::acquire(self.host, &self.path(LOCK))
    }

    fn append(&self, lock: &Lock, scrutiny: VerifyDepth, actor: &Actor, decide: &mut Decide<S>) -> Result<S> {
        let mut reading = self.read(scrutiny)?;
        if let Some(damage) = reading.chain.damage.take() {
            return Err(self.damaged(damage).into());
        }
        let events = decide(reading.state.as_ref())?;

        let time = self.host.now()?.rfc3339();
        let (mut state, mut last, mut batch) = (reading.state.take(), reading.chain.last.clone(), String::new());
        for (index, event) in events.iter().enumerate() {
            let (number, more) = (last.number + 1, index + 1 < events.len());
            let (time, actor, event) = (time.clone(), actor.clone(), json::encode(event));
            let line = Line { format: FORMAT, number, time, actor, previous: last.hash, more, event };
            let (text, hash) = seal(&json::encode(&line));
            // Folding the line as it will be read back makes the state equal to the replay, and keeps out an event
            // that could not be read back at all.
            let line = unseal_as(text.as_bytes()).ok_or(json::JsonError::TooDeep { name: "the event".into() })?;
            state = Some(self.fold(state, line)?);
            batch.push_str(&text);
            last = Position { number, hash: Some(hash) };
        }
        let state = state.ok_or_else(|| LogError::Empty(self.folder.clone()))?;
        if batch.is_empty() {
            return Ok(state);
        }

        lock.confirm()?;
        self.cut_to_chain(&reading)?;
        let log = self.path(EVENTS);
        self.host.write(&log, batch.as_bytes(), WriteMode::Append)?;
        self.host.sync(&log)?;
        if reading.recorded.number == 0 {
            // The log, its folder and the two above that may all be new names.
            self.folder.ancestors().take(4).try_for_each(|folder| self.host.sync(&folder))?;
        }
        // The events are stored by now. Reporting a failure would make the caller record them twice, and the next
        // reader or writer does without these files.
        let _ = self.publish(&state, last);
        Ok(state)
    }

    /// Drops whatever follows the trusted events, and leaves the log ending in a newline.
    pub(super) fn cut_to_chain(&self, reading: &LogRead<S>) -> HostResult<()> {
        let Some(bytes) = &reading.bytes else { return Ok(()) };
        let mut kept = bytes.get(..reading.chain.length).unwrap_or(bytes).to_vec();
        if kept.last().is_some_and(|&byte| byte != b'\n') {
            kept.push(b'\n');
        }
        if kept == *bytes { Ok(()) } else { self.host.replace_file(&self.path(EVENTS), &kept) }
    }

    /// Writes the snapshot, the summary, the head and the views.
    pub(super) fn publish(&self, state: &S, last: Position) -> HostResult<()> {
        let snapshot = self.swap_in(SNAPSHOT, &Saved::new(&last, json::encode(state)).line());
        let summary = self.swap_in(SUMMARY, &Saved::new(&last, json::encode(&state.summary())).line());
        if let Some(log) = self.host.stat(&self.path(EVENTS))? {
            self.swap_in(HEAD, &seal(&json::encode(&Head::new(last, &log))).0)?;
        }
        for (name, text) in state.views() {
            if self.read_file(&name)?.is_none_or(|bytes| bytes != text.as_bytes()) {
                self.swap_in(&name, &text)?;
            }
        }
        snapshot.and(summary)
    }

    /// Not synced: these files can be rebuilt, and a torn head or snapshot fails its hash. Under the lock one name
    /// serves for every draft, so crashes leave no pile of them.
    fn swap_in(&self, name: &str, text: &str) -> HostResult<()> {
        let draft = self.path("draft.tmp");
        let written = self.host.write(&draft, text.as_bytes(), WriteMode::Replace);
        written
            .and_then(|()| self.host.rename(&draft, &self.path(name)))
            .inspect_err(|_| drop(self.host.remove(&draft)))
    }
}
