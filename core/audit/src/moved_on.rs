//! Telling whether the files are still as the branch's records left them.

use std::collections::BTreeSet;

use planrail_base::diagnostic::{AuditRule, Finding};
use planrail_base::error::Result;
use planrail_base::ids::Content;
use planrail_base::paths::RepoPath;
use planrail_base::text;
use planrail_changes::EditSum;
use planrail_engine::proof::{Ring, RunRecord, WorkFile};

use crate::branch::Branch;
use crate::report;

/// `records` has the oldest first. A file that is blocked or outside the plan has a finding already.
pub(crate) fn finding(branch: &Branch, records: &[RunRecord], files: &[WorkFile]) -> Result<Option<Finding>> {
    if records.is_empty() {
        return Ok(None);
    }
    let versions = |path| records.iter().filter_map(move |record| record.files.get::<RepoPath>(path));
    let is_as_left = |path, now: &Content| versions(path).next_back().is_some_and(|left| left.content == *now);
    let is_reported = |path: &RepoPath| files.iter().any(|file| file.path == *path && file.ring <= Ring::Outside);
    let is_plans_own = |path: &RepoPath| records.iter().any(|record| record.contract.plan_files.contains(path));
    let differing = branch.changes.iter().filter(|change| !is_as_left(&change.path, &change.content));
    let differing: Vec<_> =
        differing.filter(|change| !is_reported(&change.path) && !is_plans_own(&change.path)).collect();

    let changed: BTreeSet<&RepoPath> = branch.changes.iter().map(|change| &change.path).collect();
    let recorded = records.iter().flat_map(|record| record.files.keys());
    let as_at_base: Vec<&RepoPath> = recorded.filter(|path| !changed.contains(path)).collect();
    let in_doubt = differing.iter().map(|change| &change.path).chain(as_at_base.iter().copied());
    let earlier = branch.earlier_files(&in_doubt.map(RepoPath::as_str).collect::<Vec<_>>())?;

    // Where the base has changed a file too, it is enough that the branch still adds and removes the same lines.
    let edits = branch.tree.edit_sums(differing.iter().copied())?;
    let is_only_rebased = |path| {
        let recorded: Option<Vec<&EditSum>> = versions(path).map(|file| file.edit.as_ref()).collect();
        let has_base_moved = versions(path).all(|file| file.before.as_ref() != earlier.get(path));
        let recorded = recorded.filter(|sums| !sums.is_empty()).and_then(EditSum::total);
        has_base_moved && recorded.is_some_and(|sum| edits.get(path) == Some(&sum))
    };
    let edited = differing.iter().map(|change| &change.path).filter(|path| !is_only_rebased(*path));

    let undone =
        as_at_base.into_iter().filter(|path| !is_as_left(*path, earlier.get(*path).unwrap_or(&Content::Absent)));
    let moved: BTreeSet<&RepoPath> = edited.chain(undone).collect();
    let message = format!("the tree has moved on since its record, in {}", text::list(&moved));
    Ok(moved.first().map(|first| report::finding(&AuditRule::TREE_MOVED_ON, first, first, message)))
}
