//! What tools keep from earlier runs. They make it again, and some would take it for the results of the copy's code.

use planrail_base::paths::STATE_FOLDER;

const BYTECODE_FOLDER: &str = "__pycache__";
#[rustfmt::skip]
const NAMES: &[&str] = &[
    STATE_FOLDER, BYTECODE_FOLDER, ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox", ".gradle",
    ".turbo", ".nx", ".cache", ".next", ".vite", ".vite-temp", ".vitest", ".tmp", "coverage", "htmlcov", ".idea", ".DS_Store",
];
const ENDINGS: &[&str] = &[".pyc", ".tsbuildinfo"];

/// Whether a file or folder stays out of the copy, if git ignores it. One that git tracks may be a source.
pub(super) fn is_cache_name(name: &str) -> bool {
    NAMES.contains(&name) || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Python's bytecode stays out even if git does not ignore it. Python takes it for current if the source has the same
/// size and was written in the same second, so the final code would run in place of the earlier.
pub(crate) fn is_bytecode(path: &str) -> bool {
    path.split('/').any(|name| name == BYTECODE_FOLDER)
}
