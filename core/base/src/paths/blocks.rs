//! The patterns that every run blocks, and the patterns that could never block anything.

use super::{below, file_name, is_secret_file};

/// Blocked in every plan and every run, until a person names the file.
pub const DEFAULT_BLOCKED: [&str; 2] = [".git/**", ENV_FILES];
pub const ENV_FILES: &str = "**/.env*";
/// As kkt spells it.
const ENV_FILES_BY_NAME: &str = ".env*";

/// Whether a pattern is one of the default blocks, whoever wrote it down.
pub fn is_default_block(pattern: &str) -> bool {
    DEFAULT_BLOCKED.contains(&pattern) || pattern == ENV_FILES_BY_NAME
}

/// Whether a path is an env file, or is git's own.
pub fn is_blocked_by_default(path: &str) -> bool {
    below(".git", path).is_some() || (file_name(path).starts_with(".env") && is_secret_file(path))
}

/// Whether a blocked pattern is the default one for env files, and the path is a template, which holds no secret.
pub fn is_spared_by_default(pattern: &str, path: &str) -> bool {
    matches!(pattern, ENV_FILES | ENV_FILES_BY_NAME) && file_name(path).starts_with(".env") && !is_secret_file(path)
}

/// Why a pattern can match nothing, as the end of a sentence about it.
pub fn fault_of_pattern(pattern: &str) -> Option<&'static str> {
    if pattern.trim().is_empty() {
        Some("is empty")
    } else if pattern.starts_with("~/") || pattern.split('/').any(|name| name == "..") {
        Some("leads out of the project")
    } else {
        pattern.starts_with('!').then_some("starts with `!`, but a pattern cannot be negated")
    }
}

/// The same for a blocked pattern, which people often copy from a `.gitignore`.
pub fn fault_of_block(pattern: &str) -> Option<&'static str> {
    let name = file_name(pattern);
    let has_class = name.starts_with("*.") && name.contains('[') && name.contains(']');
    let class = "has brackets, which match only themselves: for `*.py[co]`, write `*.py{c,o}`";
    fault_of_pattern(pattern).or(has_class.then_some(class))
}
