//! From the files that a plan names to patterns from the repository's root.

mod names;
mod places;

use std::collections::BTreeSet;

use places::Places;

use super::{Reading, Repository};
use crate::limits::MAX_GLOBS;
use crate::paths::{self, DEFAULT_BLOCKED, Glob};

/// All that a plan says it writes, in its own words.
#[derive(Debug, Clone, Default)]
pub struct Mentions {
    /// Paths under a label or in a list of files. A folder here means all that is in it.
    pub(super) listed: BTreeSet<String>,
    /// Paths in sentences, trees and commands. A folder here may only say roughly where the work is.
    pub(super) in_passing: BTreeSet<String>,
    /// Classes and modules, which count if a file is named after them.
    pub(super) names: BTreeSet<String>,
    /// Those of the names that the plan says it creates.
    pub(super) new_classes: BTreeSet<String>,
}

impl Reading {
    /// Empty for a format whose steps give exact files.
    pub fn mentions(&self) -> Mentions {
        if self.format().is_exact() {
            return Mentions::default();
        }
        let mut mentions = self.mentions.clone();
        mentions.listed.extend(self.head.files.iter().cloned());
        mentions.in_passing.extend(self.step_files().map(String::from));
        mentions
    }

    fn step_files(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().flat_map(|step| &step.files).map(|file| file.path.as_str())
    }

    /// The paths that the plan writes, and that no step has as its own.
    pub(super) fn plan_wide_files(&self) -> Vec<String> {
        if self.format().is_exact() {
            return self.head.files.clone();
        }
        let of_steps: BTreeSet<&str> = self.step_files().collect();
        let Mentions { listed, in_passing, .. } = &self.mentions;
        let all: BTreeSet<&String> = self.head.files.iter().chain(listed).chain(in_passing).collect();
        all.into_iter().filter(|path| !of_steps.contains(path.as_str())).cloned().collect()
    }
}

impl Mentions {
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.in_passing.is_empty() && self.names.is_empty()
    }

    /// Sorted patterns. `root` is the repository's host path.
    pub fn resolve(&self, repository: &Repository, root: &str) -> Vec<String> {
        let worded: Vec<&str> = self.listed.union(&self.in_passing).map(String::as_str).take(MAX_GLOBS).collect();
        let places = Places::new(repository, root, &worded);
        let mut scope = BTreeSet::new();
        let mut folders = Vec::new();
        for path in worded {
            for found in places.find(path) {
                match places.as_folder(&found) {
                    Some(folder) if !self.listed.contains(path) => folders.push(folder.to_owned()),
                    Some(folder) => drop(scope.insert(format!("{folder}/"))),
                    None => drop(scope.insert(found)),
                }
            }
        }
        scope.extend(names::files_named(self, repository, &places));
        let folders: Vec<String> =
            folders.iter().filter_map(|folder| part_of_folder(folder, repository, &scope)).collect();
        scope.extend(folders);
        let blocked = DEFAULT_BLOCKED.map(Glob::new);
        let is_blocked = |path: &str| {
            blocked.iter().any(|glob| glob.matches(path) && !paths::is_spared_by_default(glob.as_str(), path))
        };
        scope.into_iter().filter(|pattern| !is_blocked(pattern)).take(MAX_GLOBS).collect()
    }
}

/// Folders that hold a whole program, or all of a project's packages.
const SOURCE_ROOTS: [&str; 17] = [
    "src", "source", "sources", "lib", "app", "apps", "packages", "crates", "pkg", "internal", "main", "java",
    "kotlin", "frontend", "backend", "client", "server",
];

/// How much a folder that is named in passing opens: all of a new one, and the files directly in an old one.
/// It opens nothing if it holds a whole program, or if the plan says which of its files it means.
fn part_of_folder(folder: &str, repository: &Repository, scope: &BTreeSet<String>) -> Option<String> {
    let inside = format!("{folder}/");
    let names_its_files = scope.range(inside.clone()..).next().is_some_and(|path| path.starts_with(&inside));
    let is_source_root = SOURCE_ROOTS.contains(&paths::file_name(folder).to_lowercase().as_str());
    match repository.is_folder(folder) {
        true => (!names_its_files && !is_source_root).then(|| inside + "*"),
        false => (!folder.contains('*') || !is_source_root).then_some(inside),
    }
}
