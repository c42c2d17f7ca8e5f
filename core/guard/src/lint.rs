//! Mistakes in a set of guardrails.

use planrail_base::diagnostic::Severity;
use planrail_base::error::Problem;
use planrail_base::paths::{self, Glob, Globs};
use planrail_base::text;
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::Files;
use crate::guardrails::Guardrails;
use crate::ignore::Repository;
use crate::kkt::GuardrailsError;
use crate::view::{EntryKind, View};

/// Blocked as a precaution, whether or not they exist.
const PRECAUTIONS: [&str; 4] = [".git/**", "**/.env*", ".env*", "dist/**"];

/// The kinds of mistake that guardrails can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LintCode {
    EmptyAllowedPaths,
    EmptyConstraints,
    InvalidPattern,
    ShadowedPattern,
    UnmatchedPattern,
}

/// One thing that is wrong with the guardrails.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct GuardrailsFinding {
    /// `empty-allowed-paths`, `empty-constraints`, `invalid-pattern`, `shadowed-pattern` or `unmatched-pattern`.
    #[schemars(with = "String")]
    pub code: LintCode,
    pub severity: Severity,
    /// The pattern or the key that the finding is about.
    pub subject: String,
    pub message: String,
    pub help: String,
}

/// What `guardrails validate` found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct GuardrailsReport {
    /// Whether no finding is an error.
    pub valid: bool,
    pub findings: Vec<GuardrailsFinding>,
}

fn finding(code: LintCode, severity: Severity, subject: &str, message: String, help: &str) -> GuardrailsFinding {
    GuardrailsFinding { code, severity, subject: subject.into(), message, help: help.into() }
}

/// `needs_bounds` is for tiers run and loop.
pub fn lint(guardrails: &Guardrails, needs_bounds: bool, root: &str, view: &dyn View) -> GuardrailsReport {
    let Guardrails { allowed_paths, blocked_paths, constraints, .. } = guardrails;
    let mut findings = Vec::new();
    let required = [
        (LintCode::EmptyAllowedPaths, "allowed_paths", allowed_paths),
        (LintCode::EmptyConstraints, "constraints", constraints),
    ];
    for (code, key, _) in required.into_iter().filter(|(.., list)| needs_bounds && list.is_empty()) {
        let message = format!("`{key}` is empty, and tiers run and loop cannot start without it");
        findings.push(finding(code, Severity::Error, key, message, "add them with `planrail guardrails set`"));
    }
    let blocked = Globs::new(blocked_paths);
    let existing = existing_paths(root, view);
    let allowed = allowed_paths.iter().map(|pattern| (pattern, Some(&blocked)));
    let chosen = blocked_paths.iter().filter(|pattern| !PRECAUTIONS.contains(&pattern.as_str()));
    for (pattern, blocked) in allowed.chain(chosen.map(|pattern| (pattern, None))) {
        let unmatched = || unmatched(pattern, existing.as_deref()?, root, view);
        findings.extend(invalid(pattern).or_else(|| shadowed(pattern, blocked?)).or_else(unmatched));
    }
    GuardrailsReport { valid: findings.iter().all(|finding| finding.severity != Severity::Error), findings }
}

/// Refuses the first pattern that could never match.
pub fn check_patterns(guardrails: &Guardrails) -> Result<(), GuardrailsError> {
    guardrails
        .allowed_paths
        .iter()
        .chain(&guardrails.blocked_paths)
        .find_map(|pattern| fault_of(pattern))
        .map_or(Ok(()), Err)
}

fn fault_of(pattern: &str) -> Option<GuardrailsError> {
    let leaves_root = pattern.starts_with("~/") || pattern.split('/').any(|name| name == "..");
    let fault = match pattern.trim() {
        "" => "is empty",
        _ if leaves_root => "leads out of the project",
        _ if pattern.starts_with('!') => "starts with `!`, but a pattern cannot be negated",
        _ => return None,
    };
    Some(GuardrailsError::BadPattern { pattern: pattern.into(), fault })
}

fn invalid(pattern: &str) -> Option<GuardrailsFinding> {
    fault_of(pattern)
        .map(|error| finding(LintCode::InvalidPattern, Severity::Error, pattern, error.to_string(), &error.help()))
}

fn shadowed(pattern: &str, blocked: &Globs) -> Option<GuardrailsFinding> {
    let allowed = Glob::of_files(pattern);
    let covers = |block: &&Glob| block.contains(&allowed) && !paths::is_spared_by_default(block.as_str(), pattern);
    let block = blocked.candidates(&allowed).map(|(_, block)| block).find(covers)?.as_str().to_owned();
    let message = format!("`{pattern}` allows nothing, because `{block}` blocks all of it");
    Some(finding(LintCode::ShadowedPattern, Severity::Warning, pattern, message, "remove it, or narrow the block"))
}

fn unmatched(pattern: &str, existing: &[String], root: &str, view: &dyn View) -> Option<GuardrailsFinding> {
    let glob = Glob::new(pattern);
    let is_there = || view.entry(&paths::join(root, pattern.trim_end_matches("/**"))).is_some();
    if is_there() || existing.iter().any(|path| glob.matches(path)) {
        return None;
    }
    let help = match text::nearest(pattern.trim_end_matches("/**"), existing.iter().map(String::as_str)) {
        Some(near) => format!("`{near}` exists; if the work creates this path, all is well"),
        None => "check its spelling; if the work creates this path, all is well".into(),
    };
    Some(finding(LintCode::UnmatchedPattern, Severity::Warning, pattern, format!("`{pattern}` matches nothing"), &help))
}

/// The project's paths, without what lies inside ignored folders. None if there are too many to list.
fn existing_paths(root: &str, view: &dyn View) -> Option<Vec<String>> {
    let repository = Repository::new(view, root);
    let mut found = Vec::new();
    let is_whole = Files::new(view, root).walk(root, &mut |path, kind| {
        found.push(path.to_owned());
        kind == EntryKind::Folder && path != ".git" && !repository.rules_ignore(path, true)
    });
    is_whole.then_some(found)
}
