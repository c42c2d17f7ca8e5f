//! How many lines each change adds and removes.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::ids::CommitId;
use planrail_base::paths::RepoPath;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::git::records;
use crate::{Change, ChangeKind, Tree};

/// New files are read to count their lines, so there are limits to how many and how large.
const MAX_READ_FILES: usize = 500;
const MAX_READ_BYTES: usize = 1024 * 1024;
/// Git holds each name against every file of the index, so more names than this cost more than they save.
const MAX_NAMED_FILES: usize = 5;

/// The size of a change to a text file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LineCounts {
    pub added: usize,
    pub removed: usize,
}

impl LineCounts {
    pub fn plus(self, other: Self) -> Self {
        Self { added: self.added + other.added, removed: self.removed + other.removed }
    }

    /// `+3 -1`
    pub fn in_words(self) -> String {
        let signed = [('+', self.added), ('-', self.removed)].into_iter().filter(|(_, count)| *count > 0);
        signed.map(|(sign, count)| format!("{sign}{count}")).collect::<Vec<_>>().join(" ")
    }
}

impl Tree<'_> {
    /// Leaves out binary files, and those whose earlier text no commit holds.
    pub fn sizes(&self, changes: &[Change]) -> Result<BTreeMap<RepoPath, LineCounts>> {
        let mut sizes = BTreeMap::new();
        let (created, edited): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.kind == ChangeKind::Created);
        for commit in edited.iter().filter_map(|change| change.earlier_commit.as_ref()).collect::<BTreeSet<_>>() {
            let from_it = edited.iter().copied().filter(|change| change.earlier_commit.as_ref() == Some(commit));
            let from_it: Vec<&Change> = from_it.collect();
            let listing = self.numstat(commit, &from_it)?;
            let counted: BTreeMap<_, _> = records(&listing).filter_map(read_numstat).collect();
            sizes.extend(from_it.iter().filter_map(|it| Some((it.path.clone(), *counted.get(it.path.as_str())?))));
        }
        for change in created.into_iter().take(MAX_READ_FILES) {
            let bytes = self.host.read(&self.path(&change.path), 0, MAX_READ_BYTES + 1).ok();
            let text = bytes.filter(|bytes| bytes.len() <= MAX_READ_BYTES && !bytes.contains(&0));
            let added = text.map(|text| text.split_inclusive(|byte| *byte == b'\n').count());
            sizes.extend(added.map(|added| (change.path.clone(), LineCounts { added, removed: 0 })));
        }
        Ok(sizes)
    }

    /// Counts at least these files, and where it can without having git look at the whole tree.
    fn numstat(&self, commit: &CommitId, changes: &[&Change]) -> Result<Vec<u8>> {
        const COUNTS: [&str; 3] = ["--numstat", "-z", "--no-renames"];
        if changes.iter().all(|change| change.is_committed) {
            return self.git(&[&["diff-tree", "-r"], COUNTS.as_slice(), &[commit, "HEAD", "--"]].concat(), b"");
        }
        let named = changes.iter().filter(|_| changes.len() <= MAX_NAMED_FILES).map(|change| change.path.as_str());
        let named: Vec<&str> = named.collect();
        self.git(&[&["diff-index"], COUNTS.as_slice(), &[commit, "--"], &named].concat(), b"")
    }
}

fn read_numstat(record: &[u8]) -> Option<(&str, LineCounts)> {
    let mut fields = str::from_utf8(record).ok()?.splitn(3, '\t');
    let (added, removed) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    Some((fields.next()?, LineCounts { added, removed }))
}
