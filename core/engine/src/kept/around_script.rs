//! A script may destroy any file. So all that git does not hold goes on the shelf before it, and what it then replaces
//! stays there.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::ids::Content;
use planrail_base::paths::{self, RepoPath};
use planrail_base::text;
use planrail_changes::Baseline;
use planrail_guard::{Ruling, Verdict};

use super::before_call::{listed, notice};
use super::shelf::{CallNote, Shelf, Version};
use super::store::{self, KeptCopy};
use crate::run::{Decision, Event, Run};
use crate::workspace::{Attachment, Workspace};

/// A larger file that only grows, as a database does, is kept once a day and not once a script.
const MAX_BYTES_KEPT_EACH_TIME: u64 = 1024 * 1024;

/// `changed` is what the files that differ from the baseline hold.
pub(crate) fn shelve_before_script(
    workspace: &Workspace,
    run: &Run,
    key: &str,
    changed: &BTreeMap<RepoPath, Content>,
) -> Result<()> {
    let Some(shelf) = Shelf::of(workspace) else { return Ok(()) };
    let baseline = workspace.baseline(run)?;
    let known = baseline.iter().flat_map(Baseline::uncommitted).chain(changed);
    let contents: BTreeMap<_, _> =
        known.filter_map(|(path, content)| Some((path.clone(), content.id()?.clone()))).collect();
    let ignored = workspace.plain_tree().irreplaceable_ignored_files()?;
    let paths = ignored.into_iter().chain(contents.keys().cloned());
    let files: BTreeMap<_, _> = paths.filter_map(|path| Version::of(workspace, &path).map(|it| (path, it))).collect();
    if files.is_empty() {
        return Ok(());
    }
    shelf.begin_call(workspace, key, &CallNote { time: workspace.host.now()?.rfc3339(), files, contents })
}

/// What a script took that no other copy holds, and that someone should hear of.
#[derive(Default)]
pub(crate) struct Taken {
    copied: Vec<KeptCopy>,
    lost: Vec<RepoPath>,
}

pub(crate) fn keep_what_a_script_took(workspace: &Workspace, key: &str) -> Taken {
    let mut taken = Taken::default();
    let Some(shelf) = Shelf::of(workspace) else { return taken };
    let Some(note) = shelf.note(key) else { return taken };
    let (find_copy, mut is_all_kept) = (store::copy_finder(workspace), true);
    for (path, before) in note.replaced(workspace) {
        if note.contents.get(path).is_some_and(|content| find_copy(path, content).is_some()) {
            continue;
        }
        let size = Version::of(workspace, path).map(|now| now.size);
        let Some(kept) = shelf.copy_of(path, before, &note.time) else {
            taken.lost.extend(size.is_none().then(|| path.clone()));
            continue;
        };
        let has_only_grown = before.size > MAX_BYTES_KEPT_EACH_TIME && size >= Some(before.size);
        let is_same = || {
            let bytes = |file| workspace.host.read_bytes(&workspace.locate(file)).ok();
            size == Some(before.size) && bytes(&kept.path) == bytes(&kept.copy)
        };
        if (has_only_grown && shelf.index().iter().any(|other| other.is_of_same_file_and_day(&kept))) || is_same() {
            continue;
        }
        is_all_kept &= shelf.keep_for_good(&kept).is_ok();
        // Tools rewrite ignored files all day, so only a removal or a changed secret is worth a word.
        taken.copied.extend((size.is_none() || paths::is_secret_file(path)).then_some(kept));
    }
    if is_all_kept {
        shelf.end_call(key);
    }
    taken
}

impl Taken {
    pub fn add_to(self, mut verdict: Verdict) -> Verdict {
        let copied = self.copied.iter().filter_map(|kept| kept.path.inside());
        if self.copied.is_empty() && self.lost.is_empty() {
            return verdict;
        }
        let files = text::clip(&listed(copied.chain(&self.lost)), 300);
        let news = format!("this call removed or replaced {files}, which git does not hold");
        verdict.reason = if verdict.verdict == Ruling::Allow { news } else { format!("{}; {news}", verdict.reason) };
        verdict.verdict = verdict.verdict.max(Ruling::Warn);
        verdict.repair.extend(notice(&self.copied));
        if !self.lost.is_empty() {
            let files = text::clip(&listed(&self.lost), 300);
            verdict.repair.push(format!("planrail could keep no copy of {files}: tell the person"));
        }
        verdict
    }
}

/// The shelf's copies: those that are kept for good, and those of files that a call which never ended has replaced.
pub(super) fn shelved_copies(workspace: &Workspace) -> Vec<KeptCopy> {
    let Some(shelf) = Shelf::of(workspace) else { return Vec::new() };
    let mut copies = shelf.index();
    for note in shelf.open_notes().values() {
        copies.extend(note.replaced(workspace).filter_map(|(path, version)| shelf.copy_of(path, version, &note.time)));
    }
    copies
}

/// Clears the shelf of mere precautions once a run is over.
pub struct ShelfAttachment;

impl Attachment for ShelfAttachment {
    fn before_storing(&self, _: &Workspace, _: &Decision) -> Result<()> {
        Ok(())
    }

    /// The next sweep makes up for whatever is missed here.
    fn after_storing(&self, workspace: &Workspace, _: &Run, _: &[Event], run: &Run) -> Result<()> {
        let Some(shelf) = run.is_over().then(|| Shelf::of(workspace)).flatten() else { return Ok(()) };
        for (key, note) in shelf.open_notes() {
            if note.files.keys().all(|path| Version::of(workspace, path).is_some()) {
                shelf.end_call(&key);
            }
        }
        let _ = shelf.sweep().and_then(|()| shelf.sweep_idle_neighbours());
        Ok(())
    }
}
