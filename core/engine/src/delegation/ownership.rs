//! Which tasks could write the same path. Case is ignored, since many disks ignore it.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::file_names::has_known_extension;
use planrail_base::paths::{self, Glob, Globs};
use planrail_plan::{Step, StepKind};

/// The distinct patterns of a set of tasks, by number.
pub(super) struct Ownership {
    globs: Globs,
    numbers: BTreeMap<String, usize>,
}

impl Ownership {
    /// A code task that names no files could write any.
    pub fn files(step: &Step) -> Vec<String> {
        if step.files.is_empty() && step.kind == StepKind::Code { vec!["**".into()] } else { step.files.clone() }
    }

    fn patterns(step: &Step) -> impl Iterator<Item = String> {
        Self::files(step).into_iter().map(|pattern| pattern.to_lowercase())
    }

    pub fn new(steps: &[&Step]) -> Self {
        let patterns: BTreeSet<String> = steps.iter().flat_map(|step| Self::patterns(step)).collect();
        let folders: BTreeSet<&str> = patterns.iter().flat_map(|pattern| paths::ancestors(pattern).skip(1)).collect();
        // A plain name owns its subtree, but `cart.py` has none unless some task writes below it.
        let glob = |pattern: &String| match has_known_extension(pattern) && !folders.contains(pattern.as_str()) {
            true => Glob::of_files(pattern),
            false => Glob::new(pattern),
        };
        let globs = patterns.iter().map(glob).collect();
        Self { globs, numbers: patterns.into_iter().zip(0..).collect() }
    }

    pub fn of(&self, step: &Step) -> Vec<usize> {
        Self::patterns(step).filter_map(|pattern| self.numbers.get(&pattern).copied()).collect()
    }

    pub fn pattern_count(&self) -> usize {
        self.numbers.len()
    }

    /// The patterns that share a path with one, itself included.
    pub fn rivals(&self, pattern: usize) -> Vec<usize> {
        let Some(glob) = self.globs.iter().nth(pattern) else { return Vec::new() };
        let rivals = self.globs.candidates(glob).filter(|(_, other)| glob.intersection(other).is_some());
        rivals.map(|(number, _)| number).collect()
    }

    pub fn shared_path(step: &Step, other: &Step) -> Option<String> {
        let ownership = Self::new(&[step, other]);
        let globs: Vec<&Glob> = ownership.globs.iter().collect();
        let of = |step| ownership.of(step).into_iter().filter_map(|number| globs.get(number).copied());
        let theirs: Globs = of(other).cloned().collect();
        of(step).find_map(|glob| theirs.candidates(glob).find_map(|(_, other)| glob.intersection(other)))
    }
}
