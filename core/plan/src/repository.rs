//! Which files a repository has, for comparing a plan with it.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::{paths, text};

#[derive(Debug, Clone, Default)]
pub struct Repository {
    by_name: BTreeMap<String, Vec<String>>,
    by_folder: BTreeMap<String, BTreeSet<String>>,
    unlisted: BTreeSet<String>,
}

impl Repository {
    /// These files, and the folders that hold them.
    pub fn of_files(files: &[String]) -> Self {
        let mut repository = Self::default();
        for file in files {
            let is_new = |path: &&str| !path.is_empty() && !repository.has(path);
            let new: Vec<&str> = paths::ancestors(file).take_while(is_new).collect();
            new.into_iter().for_each(|path| repository.add(path));
        }
        repository
    }

    /// Adds a file or a folder.
    pub fn add(&mut self, path: &str) {
        let name = paths::file_name(path);
        self.by_name.entry(name.into()).or_default().push(path.into());
        self.by_folder.entry(paths::parent(path).unwrap_or_default().into()).or_default().insert(name.into());
    }

    /// Adds a folder whose contents are not known, so that nothing in it is ever called missing.
    pub fn add_unlisted(&mut self, path: &str) {
        self.add(path);
        self.unlisted.insert(path.into());
    }

    pub(super) fn has(&self, path: &str) -> bool {
        let names = self.by_folder.get(paths::parent(path).unwrap_or_default());
        names.is_some_and(|names| names.contains(paths::file_name(path)))
            || paths::ancestors(path).any(|folder| self.unlisted.contains(folder))
    }

    /// Many plans name a path from the package that they are about, or give only the file's name.
    pub(super) fn has_below_some_folder(&self, path: &str) -> bool {
        let tail = format!("/{path}");
        self.namesakes(path).iter().any(|found| found.ends_with(&tail))
    }

    pub(super) fn is_folder(&self, path: &str) -> bool {
        self.by_folder.contains_key(path)
    }

    /// Every file and folder.
    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.by_name.values().flatten().map(String::as_str)
    }

    /// All that has the same last name as this path.
    pub(super) fn namesakes(&self, path: &str) -> &[String] {
        self.by_name.get(paths::file_name(path)).map_or(&[], Vec::as_slice)
    }

    /// A file in the same folder with nearly this name.
    fn nearest_beside(&self, path: &str) -> Option<String> {
        let folder = paths::parent(path).unwrap_or_default();
        let name = text::nearest(paths::file_name(path), self.by_folder.get(folder)?.iter().map(String::as_str))?;
        Some(paths::join(folder, name))
    }

    /// The file that a missing path most likely means: one beside it, or one of its name elsewhere.
    pub(super) fn nearest(&self, path: &str) -> Option<String> {
        let beside = self.nearest_beside(path);
        let candidates = self.namesakes(path).iter().take(64).chain(&beside);
        candidates.min_by_key(|found| strsim::osa_distance(found, &text::clip(path, 256))).cloned()
    }
}
