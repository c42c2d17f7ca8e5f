//! Mistakes in a set of guardrails.

use std::cell::{Cell, LazyCell};
use std::collections::{BTreeMap, BTreeSet};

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
/// Finding the path that a pattern may have meant compares it with every path.
const MAX_SUGGESTIONS: usize = 50;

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
    let allowed = Globs::new(allowed_paths);
    let (used_allowed, used_blocked) = (existing.matched_by(&allowed), existing.matched_by(&blocked));
    for pattern in allowed_paths {
        let unmatched = || unmatched(pattern, &used_allowed, &existing, root, view);
        let invalid = invalid(pattern, paths::fault_of_pattern(pattern));
        findings.extend(invalid.or_else(|| shadowed(pattern, &blocked)).or_else(unmatched));
    }
    for glob in blocked.iter().filter(|glob| !paths::is_default_block(glob.as_str()) && glob.as_str() != BUILD_OUTPUT) {
        let invalid = invalid(glob.as_str(), paths::fault_of_block(glob.as_str()));
        findings.extend(invalid.or_else(|| unmatched(glob.as_str(), &used_blocked, &existing, root, view)));
    }
    GuardrailsReport { valid: findings.iter().all(|finding| finding.severity != Severity::Error), findings }
}

/// Refuses the first pattern that could never match.
pub fn check_patterns(guardrails: &Guardrails) -> Result<(), GuardrailsError> {
    refuse_first(&guardrails.allowed_paths, paths::fault_of_pattern)?;
    refuse_first(&guardrails.blocked_paths, paths::fault_of_block)
}

pub(super) fn refuse_first(
    patterns: &[String],
    fault_of: fn(&str) -> Option<&'static str>,
) -> Result<(), GuardrailsError> {
    let first = patterns.iter().find_map(|pattern| Some((pattern.clone(), fault_of(pattern)?)));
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

/// Whether a pattern is a plain name that the root does not hold.
pub(super) fn is_absent_name(pattern: &str, root: &str, view: &dyn View) -> bool {
    let is_name = !pattern.trim_end_matches('/').contains('/') && Glob::new(pattern).is_literal();
    is_name && view.entry(&paths::join(root, pattern)).is_none()
}

fn only_deeper(pattern: &str, existing: &Listing) -> Option<GuardrailsError> {
    let found = existing.paths.get(*existing.first_named.get(pattern.trim_end_matches('/'))?)?;
    Some(GuardrailsError::OnlyDeeper { pattern: pattern.into(), found: found.clone() })
}

fn invalid(pattern: &str, fault: Option<&'static str>) -> Option<GuardrailsFinding> {
    let error = GuardrailsError::BadPattern { pattern: pattern.into(), fault: fault? };
    Some(finding(LintCode::InvalidPattern, Severity::Error, pattern, error.to_string(), &error.help()))
}

fn shadowed(pattern: &str, blocked: &Globs) -> Option<GuardrailsFinding> {
    let allowed = Glob::of_files(pattern);
    let mut blocks = blocked.containing(&allowed).map(|(_, block)| block.as_str());
    let block = blocks.find(|block| !paths::is_default_block(block))?;
    let message = format!("`{pattern}` allows nothing, because `{block}` blocks all of it");
    Some(finding(LintCode::ShadowedPattern, Severity::Warning, pattern, message, "remove it, or narrow the block"))
}

fn unmatched(
    pattern: &str,
    used: &BTreeSet<&str>,
    existing: &Listing,
    root: &str,
    view: &dyn View,
) -> Option<GuardrailsFinding> {
    let is_there = || view.entry(&paths::join(root, pattern.trim_end_matches("/**"))).is_some();
    if !existing.is_whole || used.contains(pattern) || is_there() {
        return None;
    }
    let help = match only_deeper(pattern, existing) {
        Some(error) => error.help(),
        None => match existing.nearest(pattern.trim_end_matches("/**")) {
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
    /// For each file name, where in `paths` it first comes.
    first_named: BTreeMap<String, usize>,
    suggestions_left: Cell<usize>,
}

impl Listing {
    fn of(root: &str, view: &dyn View) -> Self {
        let repository = Repository::new(view, root);
        let mut paths = Vec::new();
        let is_whole = Files::new(view, root).walk(root, &mut |path, kind| {
            paths.push(path.to_owned());
            kind == EntryKind::Folder && path != ".git" && !repository.rules_ignore(path, true)
        });
        let first_named =
            paths.iter().enumerate().rev().map(|(at, path)| (paths::file_name(path).into(), at)).collect();
        Self { paths, is_whole, first_named, suggestions_left: Cell::new(MAX_SUGGESTIONS) }
    }

    /// The patterns that match some path.
    fn matched_by<'g>(&self, globs: &'g Globs) -> BTreeSet<&'g str> {
        let mut used = BTreeSet::new();
        used.extend(self.paths.iter().flat_map(|path| globs.matching(path)).map(Glob::as_str));
        used
    }

    fn nearest(&self, path: &str) -> Option<&str> {
        self.suggestions_left.set(self.suggestions_left.get().checked_sub(1)?);
        text::nearest(path, self.paths.iter().map(String::as_str))
    }
}
