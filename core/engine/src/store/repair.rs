//! Putting a log's folder right: after a crash, after damage, or just to write its views again.

use planrail_base::error::Result;
use planrail_base::host::optional;
use planrail_base::paths::HostPath;

use super::chain::Damage;
use super::read::LogRead;
use super::{EVENTS, HEAD, Log, LogError, Projection, SNAPSHOT, VerifyDepth};

/// What a repair saves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Salvage {
    pub damage: Option<Damage>,
    /// How many events are intact.
    pub kept: u64,
    /// How many were recorded after those. Each may rest on the damaged one, so none can be used.
    pub lost: u64,
    /// The folder that now holds the damaged files.
    pub copy: Option<HostPath>,
}

impl<S: Projection> Log<'_, S> {
    /// Cuts a damaged log back to its last whole batch, after copying it aside, and rebuilds the other files.
    pub fn repair(&self, dry_run: bool) -> Result<Salvage> {
        if dry_run || !self.host.exists(&self.folder)? {
            return Ok(salvage(&self.read(VerifyDepth::WholeChain)?));
        }
        let _lock = self.lock()?;
        let reading = self.read(VerifyDepth::WholeChain)?;
        let mut salvage = salvage(&reading);
        if salvage.damage.is_some() {
            salvage.copy = Some(self.copy_aside()?);
        }
        // Until both the head and the snapshot are replaced the log still reads as damaged, so a repair that is
        // interrupted can be run again.
        self.cut_to_chain(&reading)?;
        match &reading.state {
            Some(state) => self.publish(state, reading.chain.last.clone())?,
            None => {
                for name in [EVENTS, SNAPSHOT, HEAD] {
                    optional(self.host.remove(&self.path(name)))?;
                }
            }
        }
        self.host.sync(&self.folder)?;
        Ok(salvage)
    }

    /// Replays the log and writes the snapshot, the head and the views again. Refuses on damage.
    pub fn rebuild(&self) -> Result<()> {
        let _lock = self.lock()?;
        let mut reading = self.read(VerifyDepth::WholeChain)?;
        if let Some(damage) = reading.chain.damage.take() {
            return Err(self.damaged(damage).into());
        }
        let state = reading.state.take().ok_or_else(|| LogError::Empty(self.folder.clone()))?;
        self.cut_to_chain(&reading)?;
        Ok(self.publish(&state, reading.chain.last)?)
    }

    fn copy_aside(&self) -> Result<HostPath> {
        let mut number = 1;
        while self.host.exists(&self.path(&format!("damaged-{number}")))? {
            number += 1;
        }
        let copy = self.path(&format!("damaged-{number}"));
        for name in [EVENTS, SNAPSHOT, HEAD] {
            if let Some(bytes) = self.read_file(name)? {
                self.host.replace_file(&copy.child(name), &bytes)?;
            }
        }
        self.host.sync(&self.folder)?;
        Ok(copy)
    }
}

fn salvage<S>(reading: &LogRead<S>) -> Salvage {
    let (kept, damage) = (reading.chain.last.number, reading.chain.damage.clone());
    let mut recorded = reading.recorded.number;
    if recorded == 0 && damage.is_some() {
        recorded = reading.bytes.iter().flatten().filter(|&&byte| byte == b'\n').count() as u64;
    }
    Salvage { damage, kept, lost: recorded.saturating_sub(kept), copy: None }
}
