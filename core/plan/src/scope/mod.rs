//! From the files that a plan names to patterns from the repository's root.

mod folders;
mod names;
mod places;

pub(crate) use folders::is_whole_program;

use std::collections::BTreeSet;

use planrail_base::limits::MAX_GLOBS;
use planrail_base::paths;

use crate::reading::ParsedPlan;
use crate::repository::Repository;
use places::Places;

/// The files that adding a dependency may change.
const MANIFESTS: &str = "package.json Cargo.toml pyproject.toml requirements.txt go.mod Gemfile composer.json pubspec.yaml \
    pom.xml build.gradle build.gradle.kts gradle/libs.versions.toml";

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
    pub(super) adds_dependency: bool,
}

impl ParsedPlan {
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
        let mut vague = Vec::new();
        for path in worded {
            let is_vague = |found: &String| !self.listed.contains(path) && folders::is_folder(found, repository);
            let (folders, files): (Vec<String>, Vec<String>) = places.find(path).into_iter().partition(is_vague);
            vague.extend(folders);
            scope.extend(files);
        }
        let (folders, files): (Vec<String>, Vec<String>) =
            names::paths_named(self, repository, &places).into_iter().partition(|found| repository.is_folder(found));
        vague.extend(folders);
        scope.extend(files);
        let opened: Vec<String> =
            vague.iter().filter_map(|found| folders::opened_by(found, repository, &scope)).collect();
        scope.extend(opened);
        // A manifest alone would hold the work to a scope that the plan never gave.
        if self.adds_dependency && !scope.is_empty() {
            scope.extend(MANIFESTS.split(' ').flat_map(|name| places.with_busy_namesakes(name)));
        }
        // An env file that comes up in passing is no scope by itself, and git's own files count only in a list.
        let has_other_work = scope.iter().any(|path| !paths::is_blocked_by_default(path));
        let is_meant = |path: &String| {
            !paths::is_blocked_by_default(path)
                || self.listed.contains(path)
                || (has_other_work && paths::below(".git", path).is_none())
        };
        scope.into_iter().filter(is_meant).take(MAX_GLOBS).collect()
    }
}
