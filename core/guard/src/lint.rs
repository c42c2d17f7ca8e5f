//! Mistakes in a set of guardrails.

use std::cell::LazyCell;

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

/// kkt blocks it in every project, whether or not it exists.
const BUILD_OUTPUT: &str = "dist/**";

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
    let blocked: Globs = blocked_paths.iter().map(|pattern| Glob::of_block(pattern)).collect();
    let existing = Listing::of(root, view);
    for pattern in allowed_paths {
        let unmatched = || unmatched(&Glob::new(pattern), &existing, root, view);
        let invalid = invalid(pattern, paths::fault_of_pattern(pattern));
        findings.extend(invalid.or_else(|| shadowed(pattern, &blocked)).or_else(unmatched));
    }
    for glob in blocked.iter().filter(|glob| !paths::is_default_block(glob.as_str()) && glob.as_str() != BUILD_OUTPUT) {
        let invalid = invalid(glob.as_str(), paths::fault_of_block(glob.as_str()));
        findings.extend(invalid.or_else(|| unmatched(glob, &existing, root, view)));
    }
    GuardrailsReport { valid: findings.iter().all(|finding| finding.severity != Severity::Error), findings }
}

/// Refuses the first pattern that could never match.
pub fn check_patterns(guardrails: &Guardrails) -> Result<(), GuardrailsError> {
    let allowed = guardrails.allowed_paths.iter().map(|pattern| (pattern, paths::fault_of_pattern(pattern)));
    let blocked = guardrails.blocked_paths.iter().map(|pattern| (pattern, paths::fault_of_block(pattern)));
    let first = allowed.chain(blocked).find_map(|(pattern, fault)| Some((pattern.clone(), fault?)));
    first.map_or(Ok(()), |(pattern, fault)| Err(GuardrailsError::BadPattern { pattern, fault }))
}

/// Refuses the first blocked name that exists only below the root, where a `.gitignore` would find it.
pub fn check_depths(blocked: &[String], root: &str, view: &dyn View) -> Result<(), GuardrailsError> {
    let existing = LazyCell::new(|| Listing::of(root, view));
    let mut absent = blocked.iter().filter(|pattern| is_absent_name(pattern, root, view));
    absent.find_map(|pattern| only_deeper(pattern, &existing)).map_or(Ok(()), Err)
}

/// Makes each such name count at any depth, for patterns that whoever begins a run may not mend.
pub fn deepen(blocked: &mut [String], root: &str, view: &dyn View) {
    let existing = LazyCell::new(|| Listing::of(root, view));
    for pattern in blocked {
        if is_absent_name(pattern, root, view) && only_deeper(pattern, &existing).is_some() {
            pattern.insert_str(0, "**/");
        }
    }
}

fn is_absent_name(pattern: &str, root: &str, view: &dyn View) -> bool {
    let is_name = Glob::new(pattern).is_literal() && !pattern.trim_end_matches('/').contains('/');
    is_name && view.entry(&paths::join(root, pattern)).is_none()
}

fn only_deeper(pattern: &str, existing: &Listing) -> Option<GuardrailsError> {
    let found = existing.paths.iter().find(|path| paths::file_name(path) == pattern.trim_end_matches('/'))?;
    Some(GuardrailsError::OnlyDeeper { pattern: pattern.into(), found: found.clone() })
}

fn invalid(pattern: &str, fault: Option<&'static str>) -> Option<GuardrailsFinding> {
    let error = GuardrailsError::BadPattern { pattern: pattern.into(), fault: fault? };
    Some(finding(LintCode::InvalidPattern, Severity::Error, pattern, error.to_string(), &error.help()))
}

fn shadowed(pattern: &str, blocked: &Globs) -> Option<GuardrailsFinding> {
    let allowed = Glob::of_files(pattern);
    let covers = |block: &&Glob| block.contains(&allowed) && !paths::is_default_block(block.as_str());
    let block = blocked.candidates(&allowed).map(|(_, block)| block).find(covers)?.as_str().to_owned();
    let message = format!("`{pattern}` allows nothing, because `{block}` blocks all of it");
    Some(finding(LintCode::ShadowedPattern, Severity::Warning, pattern, message, "remove it, or narrow the block"))
}

fn unmatched(glob: &Glob, existing: &Listing, root: &str, view: &dyn View) -> Option<GuardrailsFinding> {
    let pattern = glob.as_str();
    let is_there = || view.entry(&paths::join(root, pattern.trim_end_matches("/**"))).is_some();
    if !existing.is_whole || is_there() || existing.paths.iter().any(|path| glob.matches(path)) {
        return None;
    }
    let nearest = || text::nearest(pattern.trim_end_matches("/**"), existing.paths.iter().map(String::as_str));
    let help = match only_deeper(pattern, existing) {
        Some(error) => error.help(),
        None => match nearest() {
            Some(near) => format!("`{near}` exists; if the work creates this path, all is well"),
            None => "check its spelling; if the work creates this path, all is well".into(),
        },
    };
    Some(finding(LintCode::UnmatchedPattern, Severity::Warning, pattern, format!("`{pattern}` matches nothing"), &help))
}

/// The project's paths, without what lies inside ignored folders.
struct Listing {
    paths: Vec<String>,
    /// False if there were too many to list.
    is_whole: bool,
}

impl Listing {
    fn of(root: &str, view: &dyn View) -> Self {
        let repository = Repository::new(view, root);
        let mut paths = Vec::new();
        let is_whole = Files::new(view, root).walk(root, &mut |path, kind| {
            paths.push(path.to_owned());
            kind == EntryKind::Folder && path != ".git" && !repository.rules_ignore(path, true)
        });
        Self { paths, is_whole }
    }
}
