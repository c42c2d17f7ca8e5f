//! The scratch copy in which trials run. It lies in the temp folder, and the project is only ever read.
//!
//! The core runs no command itself, so it writes a shell script for each trial, and the host runs that like a check.

mod caches;
mod ignored;
mod script;

pub(crate) use caches::is_bytecode;
use ignored::{Ignored, Layout};
use planrail_base::host::{Host, HostError, WriteMode};
use planrail_base::paths::{self, HostPath, RepoPath};
use serde::{Deserialize, Serialize};

use crate::harness::Versions;

const PREFIX: &str = "planrail-trial-";
/// A copy whose process is gone is removed after this long. Sooner, it could be that of another container.
const ABANDONED_AFTER_MICROSECONDS: i64 = 15 * 60 * 1_000_000;
/// Holds the machine's name, if the process that made the copy also runs its trials. The copy is then of no use once
/// that process is gone. Other callers make each call from a new process.
const RUN_BY_MAKER: &str = "run-by-maker";
/// The first line of output when the copy could not be made.
const SETUP_FAILED: &str = "planrail could not set up the copy:";

/// Why there is no copy to try a check in.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoCopy {
    #[error("the project is not in git")]
    NoGit,
    #[error("copies are not made on Windows")]
    Windows,
    #[error("the temp folder lies inside the project")]
    TempInProject,
    #[error("the earlier version of {0} was never committed, and no copy of it was kept")]
    Lost(RepoPath),
    #[error("{0} changed between a file and a folder")]
    ChangedKind(RepoPath),
    #[error("the copy could not be written: {0}")]
    Host(#[from] HostError),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Scratch {
    folder: HostPath,
    /// It has the project's own name, which some tools read.
    copy: HostPath,
    /// The folder of the outermost Cargo.toml, if there is one.
    cargo_folder: Option<RepoPath>,
    pub ignored: Ignored,
}

impl Scratch {
    /// Lists what goes into the copy. The first trial's script does the copying.
    pub fn prepare(versions: &Versions) -> Result<Self, NoCopy> {
        let Versions { host, root, .. } = *versions;
        if !root.starts_with('/') {
            return Err(NoCopy::Windows);
        }
        let list = |options: &[&str]| {
            let listing =
                versions.git(&[&["ls-files", "-z", "--exclude-standard"], options].concat()).ok_or(NoCopy::NoGit)?;
            Ok::<_, NoCopy>(
                String::from_utf8_lossy(&listing).split_terminator('\0').map(String::from).collect::<Vec<_>>(),
            )
        };
        if !host.exists(&root.child(".git"))? {
            return Err(NoCopy::NoGit);
        }
        let files = present_files(&list(&["-t", "--cached", "--others", "--deleted"])?);
        let ignored = list(&["--others", "--ignored", "--directory"])?;
        let layout = Layout::of(host, root, ignored_themselves(&ignored))?;

        let temp = host.env("TMPDIR")?.as_deref().and_then(HostPath::parse).unwrap_or_else(|| HostPath::new("/tmp"));
        if temp.relative_to(root).is_some() {
            return Err(NoCopy::TempInProject);
        }
        remove_abandoned(host, &temp);
        let folder = temp.child(&format!("{PREFIX}{}-{}", host.process()?.pid, host.now()?.0));
        let manifests = files.iter().filter(|path| paths::file_name(path) == "Cargo.toml");
        let cargo_folder =
            manifests.min_by_key(|path| path.len()).map(|path| path.trim_end_matches("Cargo.toml").into());
        let copy = folder.child("copy").child(root.file_name());
        let scratch = Self { folder, copy, cargo_folder, ignored: layout.ignored.clone() };
        scratch.write_setup(host, root, &files, &layout).inspect_err(|_| scratch.remove(host))?;
        Ok(scratch)
    }

    pub fn remove(&self, host: &dyn Host) {
        let _ = host.remove_tree(&self.folder);
    }

    pub fn folder(&self) -> &HostPath {
        &self.folder
    }

    pub fn read(&self, host: &dyn Host, path: &str) -> Option<String> {
        host.read_text(&self.copy.join(path)).ok()
    }

    /// Why this run says nothing about the copy's code, if so.
    pub fn distrust(&self, host: &dyn Host, root: &HostPath, output: &str) -> Option<String> {
        if let Some(cause) = output.strip_prefix(SETUP_FAILED) {
            return Some(format!("the copy could not be made: {}", planrail_base::text::clip(cause, 200)));
        }
        let root_folder = format!("{root}/");
        let mut mentioned = output.match_indices(&root_folder).filter_map(|(at, found)| output.get(at + found.len()..));
        let is_shared = |rest: &str| self.ignored.shared.iter().any(|shared| rest.starts_with(shared.as_str()));
        let has_strayed =
            host.remove(&self.folder.child("python/strayed")).is_ok() || mentioned.any(|rest| !is_shared(rest));
        has_strayed.then(|| "the copy ran code from the project itself".into())
    }

    fn write(&self, host: &dyn Host, name: &str, text: &str) -> Result<HostPath, HostError> {
        let path = self.folder.child(name);
        host.write(&path, text.as_bytes(), WriteMode::Replace).map(|()| path)
    }
}

/// Each line of `git ls-files -t` starts with a tag. `R` is a deleted file, and `S` one that is not checked out.
fn present_files(tagged: &[String]) -> Vec<RepoPath> {
    let entries = || tagged.iter().filter_map(|entry| entry.split_once(' '));
    let missing: std::collections::BTreeSet<&str> =
        entries().filter(|(tag, _)| ["R", "S"].contains(tag)).map(|(_, path)| path).collect();
    let present: std::collections::BTreeSet<&str> =
        entries().map(|(_, path)| path).filter(|path| !missing.contains(path)).collect();
    // A name that ends in a slash is another repository.
    present.into_iter().filter(|path| !path.ends_with('/') && !is_bytecode(path)).map(RepoPath::from).collect()
}

/// Git also lists a folder that is not ignored itself, when all that it holds is. What it holds is listed too.
fn ignored_themselves(listed: &[String]) -> impl Iterator<Item = RepoPath> {
    let holds_next = |position: usize, entry: &str| {
        entry.ends_with('/') && listed.get(position + 1).is_some_and(|next| next.starts_with(entry))
    };
    let own = listed.iter().enumerate().filter(move |(position, entry)| !holds_next(*position, entry));
    own.map(|(_, entry)| entry.trim_end_matches('/'))
        .filter(|entry| paths::below(paths::STATE_FOLDER, entry).is_none())
        .map(RepoPath::from)
}

/// What a killed process left behind.
fn remove_abandoned(host: &dyn Host, temp: &HostPath) {
    let now = host.now().map_or(0, |now| now.0.saturating_mul(1000));
    for entry in host.entries(temp).unwrap_or_default() {
        let Some(pid) = entry.name.strip_prefix(PREFIX).and_then(|rest| rest.split('-').next()?.parse().ok()) else {
            continue;
        };
        let folder = temp.child(&entry.name);
        let is_old = host
            .stat(&folder)
            .is_ok_and(|stat| stat.is_some_and(|it| now - it.modified > ABANDONED_AFTER_MICROSECONDS));
        let is_from_this_machine =
            || Some(host.read_text(&folder.child(RUN_BY_MAKER)).ok()? == host.process().ok()?.machine);
        if (is_old || is_from_this_machine() == Some(true)) && host.is_running(pid) == Ok(false) {
            let _ = host.remove_tree(&folder);
        }
    }
}
