//! What a run's page takes from its log: its events, its failed checks, and the versions of a plan that waits.

use planrail_base::error::Result;
use planrail_engine::proof::{CheckOutcome, Proof};
use planrail_engine::run::{self, Contract, ContractChange, Event, HistoryEntry, Run, short_hash};
use planrail_engine::workspace::Workspace;

/// The latest failed runs keep their stored output. Earlier ones keep only its last lines.
const FAILURES_IN_FULL: usize = 20;
/// The characters that are shown from each end of long output.
const OUTPUT_START: usize = 4_000;
const OUTPUT_END: usize = 8_000;

#[derive(Default)]
pub struct Past {
    pub history: Vec<HistoryEntry>,
    /// The latest first.
    pub failures: Vec<Failure>,
    /// The latest first.
    pub revisions: Vec<Revision>,
}

pub struct Failure {
    pub event: u64,
    pub time: String,
    pub proof: Proof,
}

/// A change to a contract while it waited for approval.
pub struct Revision {
    pub from: String,
    pub to: String,
    pub changes: Vec<ContractChange>,
}

impl Past {
    /// `run` may be ahead of its log, by an edit to the plan's file that no command has recorded yet.
    pub fn of(workspace: &Workspace, run: &Run) -> Result<Self> {
        let (mut past, mut versions) = (Self::default(), Vec::<Contract>::new());
        for record in workspace.log(run.id()).records()? {
            let (topic, text) = record.event.describe();
            match record.event {
                Event::Proposed(contract) => versions.push(*contract),
                Event::Approved { .. } | Event::Rejected(_) | Event::Restored(_) => versions.clear(),
                Event::Checked(proof) if proof.outcome != CheckOutcome::Met => {
                    let (event, time) = (record.stamp.number, record.stamp.time.clone());
                    past.failures.push(Failure { event, time, proof: *proof });
                }
                _ => {}
            }
            past.history.push(HistoryEntry { stamp: record.stamp, topic, text });
        }
        past.failures.reverse();
        for (position, Failure { proof, .. }) in past.failures.iter_mut().enumerate() {
            *proof =
                if position < FAILURES_IN_FULL { with_stored_output(workspace, run, proof) } else { excerpted(proof) };
        }
        if let Some(waiting) = &run.proposed {
            versions.push(waiting.clone());
            versions.dedup_by(|later, earlier| later.hash == earlier.hash);
            past.revisions = versions.iter().zip(versions.iter().skip(1)).rev().map(revision).collect();
        }
        Ok(past)
    }
}

fn revision((old, new): (&Contract, &Contract)) -> Revision {
    Revision { from: short_hash(&old.hash).into(), to: short_hash(&new.hash).into(), changes: run::changes(old, new) }
}

/// A proof itself holds only the last lines of its output.
pub fn with_stored_output(workspace: &Workspace, run: &Run, proof: &Proof) -> Proof {
    let Some(blob) = &proof.log else { return proof.clone() };
    let log = workspace.log(run.id());
    let Ok(bytes) = log.blob(blob) else { return excerpted(proof) };
    let stored = String::from_utf8_lossy(&bytes);
    let left_out = stored.chars().count().saturating_sub(OUTPUT_START + OUTPUT_END);
    if left_out == 0 {
        return Proof { output: stored.into(), ..proof.clone() };
    }
    let mut characters = stored.chars();
    let start: String = characters.by_ref().take(OUTPUT_START).collect();
    let end: String = characters.skip(left_out).collect();
    let place = workspace.relative(&log.blob_path(blob));
    Proof { output: format!("{start}\n\n[The output is cut here. More of it is in {place}]\n\n{end}"), ..proof.clone() }
}

fn excerpted(proof: &Proof) -> Proof {
    let note = if proof.output.is_empty() { "" } else { "[The output may be cut. These are its last lines]\n" };
    Proof { output: format!("{note}{}", proof.output), ..proof.clone() }
}
