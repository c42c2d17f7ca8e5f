//! How much a folder opens when a plan names it only in passing.

use std::collections::BTreeSet;

use crate::paths;
use crate::plan::Repository;

/// Folders that hold a whole program, or all of a project's packages.
const SOURCE_ROOTS: &str =
    "src source sources lib app apps packages crates pkg internal main java kotlin frontend backend client server";

/// The folder that a path or pattern covers without naming any file: `src` for `src/` and for `src/**/*.ts`.
pub(super) fn covered_by<'a>(found: &'a str, repository: &Repository) -> Option<&'a str> {
    let names_no_file = |path: &&str| {
        let name = paths::file_name(path);
        name.is_empty() || name.split('.').next().is_some_and(|stem| matches!(stem, "*" | "**"))
    };
    let folder = paths::ancestors(found).find(|path| !names_no_file(path)).unwrap_or_default();
    (folder != found || repository.is_folder(found)).then_some(folder)
}

/// All of a new folder, and the files directly in an old one. A pattern such as `styles/*.css` stays as it is.
/// Nothing, if the folder holds a whole program or the plan says which of its files it means.
pub(super) fn opened_by(found: &str, repository: &Repository, files: &BTreeSet<String>) -> Option<String> {
    let folder = covered_by(found, repository)?;
    let name = paths::file_name(folder).to_lowercase();
    let inside = format!("{folder}/");
    if folder.is_empty() || SOURCE_ROOTS.split(' ').any(|root| root == name) {
        None
    } else if paths::file_name(found).starts_with("*.") {
        Some(found.into())
    } else if repository.is_folder(folder) {
        let names_its_files = files.range(inside.clone()..).next().is_some_and(|path| path.starts_with(&inside));
        (!names_its_files).then(|| inside + "*")
    } else {
        Some(inside)
    }
}
