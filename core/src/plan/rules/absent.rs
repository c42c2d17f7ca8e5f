//! The files that a plan names and the repository lacks. Two rules report on them.

use std::collections::BTreeSet;

use super::leaves_repository;
use crate::paths;
use crate::plan::graph::is_one_file;
use crate::plan::reading::{FileAction, NamedFile};
use crate::plan::{Reading, Repository, Step};

pub(super) struct Absent<'a> {
    pub step: &'a Step,
    pub file: &'a NamedFile,
    pub is_written_earlier: bool,
}

pub(super) fn absent_files<'a>(reading: &'a Reading, repository: &Repository) -> Vec<Absent<'a>> {
    let files = || reading.steps.iter().flat_map(|read| read.files.iter().map(move |file| (&read.step, file)));
    let removed = files().filter(|(_, file)| file.action == FileAction::Remove);
    let removed: BTreeSet<&str> = removed.map(|(_, file)| file.path.trim_end_matches('/')).collect();
    let mut written: BTreeSet<&str> = BTreeSet::new();
    let mut absent = Vec::new();
    for (step, file) in files().filter(|(_, file)| is_one_file(&file.path) && !leaves_repository(&file.path)) {
        let path = file.path.as_str();
        let exists = repository.has(path) || (!reading.is_own_format() && repository.has_below_some_folder(path));
        if !exists && !paths::ancestors(path).any(|path| removed.contains(path)) {
            absent.push(Absent { step, file, is_written_earlier: written.contains(path) });
        }
        if file.action != FileAction::Change {
            written.extend([path, paths::file_name(path)]);
        }
    }
    absent
}
