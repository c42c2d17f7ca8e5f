//! One writer at a time, on any host that can create a file exclusively and list a folder.
//!
//! A lock is a folder. A contender creates a claim in it and then lists it: if no other claim is there, it holds the
//! lock; otherwise it withdraws and tries again. Of two rivals the later lister sees the other's claim, so at most one
//! goes on. A claim's name says all there is to say about its holder, so it is never half-written, and removing a
//! dead writer's claim can never remove a live one.

use planrail_base::error::{ErrorCode, Problem, Result};
use planrail_base::host::{Host, HostErrorKind, HostResult, WriteMode, optional};
use planrail_base::paths::HostPath;
use planrail_base::text;

/// How long to wait for one holder.
const PATIENCE_MS: u32 = 30_000;
/// When the claim of a running process lapses, in case its number has passed to another program.
const LEASE_MS: u64 = 120_000;
/// When a lock held from another machine expires. We cannot ask that machine whether the process is still running.
const REMOTE_LEASE_MS: u64 = 20_000;
const LONGEST_PAUSE_MS: u32 = 48;

#[derive(Debug, thiserror::Error)]
pub enum LockError {
    #[error("process {pid} has held {path} for more than 30 seconds")]
    Busy { path: String, pid: u32 },
    #[error("this command stalled for so long that another writer took {0}; nothing was recorded")]
    Lost(String),
}

impl Problem for LockError {
    fn code(&self) -> ErrorCode {
        ErrorCode::Locked
    }

    fn help(&self) -> String {
        match self {
            Self::Busy { .. } => "try again; the lock is freed when that process ends, or after two minutes",
            Self::Lost(_) => "try again",
        }
        .into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    since: u64,
    pid: u32,
    machine: String,
}

impl Claim {
    fn parse(name: &str) -> Option<Self> {
        let (since, rest) = name.split_once('-')?;
        let (pid, machine) = rest.split_once('-')?;
        let claim = Self { since: since.parse().ok()?, pid: pid.parse().ok()?, machine: machine.into() };
        (claim.name() == name).then_some(claim)
    }

    fn name(&self) -> String {
        format!("{}-{}-{}", self.since, self.pid, self.machine)
    }

    fn is_abandoned(&self, host: &dyn Host, observer: &Self) -> HostResult<bool> {
        let age = observer.since.abs_diff(self.since);
        if self.machine != observer.machine {
            return Ok(age > REMOTE_LEASE_MS);
        }
        Ok(age > LEASE_MS || !host.is_running(self.pid)?)
    }
}

/// Held until it is dropped.
pub struct Lock<'h> {
    host: &'h dyn Host,
    folder: HostPath,
    claim: HostPath,
}

impl<'h> Lock<'h> {
    /// Blocks until the lock is free. `path` exists only while the lock is in use; end it in `.lock`, which git
    /// ignores.
    pub fn acquire(host: &'h dyn Host, path: &HostPath) -> Result<Self> {
        let process = host.process()?;
        let machine = text::sha256(&process.machine).chars().take(12).collect();
        let mut claim = Claim { since: 0, pid: process.pid, machine };
        let (mut blocker, mut waited, mut pause) = (None, 0, 2);
        loop {
            claim.since = host.now()?.0.unsigned_abs();
            let mut rivals = live_claims(host, path, &claim)?;
            if rivals.is_empty()
                && let Some(lock) = Self::stake(host, path, &claim)?
            {
                rivals = live_claims(host, path, &claim)?;
                if rivals == [claim.clone()] {
                    return Ok(lock);
                }
                rivals.retain(|rival| *rival != claim);
            }
            let oldest = rivals.into_iter().min();
            if oldest != blocker {
                (blocker, waited) = (oldest, 0);
            }
            if waited > PATIENCE_MS {
                let pid = blocker.map_or(process.pid, |blocker| blocker.pid);
                return Err(LockError::Busy { path: path.to_string(), pid }.into());
            }
            // Rivals that met must not meet again, so each draws its own pause.
            let draw = text::sha256(claim.name()).bytes().map(u32::from).sum::<u32>();
            let nap = 1 + draw % pause;
            host.sleep(nap)?;
            (waited, pause) = (waited + nap, LONGEST_PAUSE_MS.min(pause * 2));
        }
    }

    /// None if a rival removed the folder on its way out, or is a thread with the same claim.
    fn stake(host: &'h dyn Host, folder: &HostPath, claim: &Claim) -> HostResult<Option<Self>> {
        let claim = folder.child(&claim.name());
        let lock = || Self { host, folder: folder.clone(), claim: claim.clone() };
        match host.make_folder(folder).and_then(|()| host.write(&claim, b"", WriteMode::CreateNew)) {
            Ok(()) => Ok(Some(lock())),
            Err(error) if matches!(error.kind, HostErrorKind::NotFound | HostErrorKind::AlreadyExists) => Ok(None),
            Err(error) => {
                drop(lock());
                Err(error)
            }
        }
    }

    /// Fails if the claim lapsed while this process stood still. Call it just before the write that counts.
    pub fn confirm(&self) -> Result<()> {
        if self.host.exists(&self.claim)? { Ok(()) } else { Err(LockError::Lost(self.folder.to_string()).into()) }
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        // A lock file left behind by a live process blocks other writers until it expires, so removal is tried twice.
        let _ = optional(self.host.remove(&self.claim)).or_else(|_| optional(self.host.remove(&self.claim)));
        // This fails, as it should, if a rival's claim is in the folder.
        let _ = self.host.remove(&self.folder);
    }
}

/// Clears away the abandoned ones.
fn live_claims(host: &dyn Host, folder: &HostPath, observer: &Claim) -> HostResult<Vec<Claim>> {
    let mut live = Vec::new();
    for claim in host.entries(folder)?.iter().filter_map(|entry| Claim::parse(&entry.name)) {
        if claim != *observer && claim.is_abandoned(host, observer)? {
            optional(host.remove(&folder.child(&claim.name())))?;
        } else {
            live.push(claim);
        }
    }
    Ok(live)
}
