//! The files that a plan names and the repository lacks. Two rules report on them.

use std::collections::BTreeSet;

use planrail_base::file_names::is_one_file;
use planrail_base::paths;

use super::scope::leaves_repository;
use crate::reading::{FileAction, NamedFile, ParsedPlan};
use crate::repository::Repository;
use crate::types::Step;

/// A file that is not there, at the first step that names it.
pub(super) struct Absent<'a> {
    pub step: &'a Step,
    pub file: &'a NamedFile,
    /// Whether an earlier step writes a file of this name, giving its whole path.
    pub is_written_earlier: bool,
    /// Whether every step that may create it is ticked.
    pub is_due: bool,
}

pub(super) fn absent_files<'a>(reading: &'a ParsedPlan, repository: &Repository) -> Vec<Absent<'a>> {
    let files = || reading.steps.iter().flat_map(|read| read.files.iter().map(move |file| (&read.step, file)));
    let paths_where = |is_wanted: fn(&Step, FileAction) -> bool| -> BTreeSet<&str> {
        files()
            .filter(|(step, file)| is_wanted(step, file.action))
            .map(|(_, file)| file.path.trim_end_matches('/'))
            .collect()
    };
    let removed = paths_where(|_, action| action == FileAction::Remove);
    let still_to_create = paths_where(|step, action| !step.done && action == FileAction::Create);
    let (mut seen, mut written_names, mut absent) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for (step, file) in files().filter(|(_, file)| is_one_file(&file.path) && !leaves_repository(&file.path)) {
        let path = file.path.as_str();
        let exists = || repository.has(path) || (!reading.is_own_format() && may_be_spelt_loosely(path, repository));
        if seen.insert(path) && !exists() && !paths::ancestors(path).any(|path| removed.contains(path)) {
            let is_due = step.done && file.action != FileAction::Change && !still_to_create.contains(path);
            absent.push(Absent { step, file, is_written_earlier: written_names.contains(path), is_due });
        }
        if file.action != FileAction::Change {
            written_names.insert(paths::file_name(path));
        }
    }
    absent
}

/// Plans shorten paths with `...`, add `:function`, and start them at a package or at the repository's own name.
fn may_be_spelt_loosely(path: &str, repository: &Repository) -> bool {
    let from_second_folder = path.split_once('/').filter(|(first, rest)| rest.contains('/') && !repository.has(first));
    path.contains(['…', ':', '<'])
        || path.contains("...")
        || repository.has_below_some_folder(path)
        || from_second_folder.is_some_and(|(_, rest)| repository.has(rest))
}
