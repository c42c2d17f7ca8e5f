//! How much a folder opens when a plan names it only in passing.

use std::collections::BTreeSet;

use planrail_base::paths;

use crate::repository::Repository;

/// Folders that hold a whole program, or all of a project's packages.
const SOURCE_ROOTS: &str =
    "src source sources lib app apps packages crates pkg internal main java kotlin frontend backend client server";

/// The part of a path or pattern before any last names that are only wildcards: `src` for `src/` and `src/**/*.ts`.
fn named_part(pattern: &str) -> &str {
    let is_named = |path: &&str| {
        let name = paths::file_name(path);
        !matches!(name, "" | "..." | "…") && !matches!(name.split('.').next(), Some("*" | "**"))
    };
    paths::ancestors(pattern).find(is_named).unwrap_or_default()
}

pub(super) fn is_folder(found: &str, repository: &Repository) -> bool {
    named_part(found) != found || repository.is_folder(found)
}

/// Whether a path or pattern names no more than a folder such as `src`.
pub(crate) fn is_whole_program(pattern: &str) -> bool {
    let name = paths::file_name(named_part(pattern)).to_lowercase();
    name.is_empty() || SOURCE_ROOTS.split(' ').any(|root| root == name)
}

/// All of a new folder, and the files directly in an old one. A pattern such as `styles/*.css` stays as it is.
/// Nothing, if the folder holds a whole program or the plan says which of its files it means.
pub(super) fn opened_by(found: &str, repository: &Repository, files: &BTreeSet<String>) -> Option<String> {
    let folder = named_part(found);
    let inside = format!("{folder}/");
    if is_whole_program(found) {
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
