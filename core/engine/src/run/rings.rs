//! The near ring: files that work on a plan ordinarily touches although the plan does not name them.

use std::collections::BTreeSet;

use planrail_base::file_names::is_one_file;
use planrail_base::paths::{self, Glob};
use planrail_plan::Plan;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const DOCS: &[&str] = &["**/docs", "doc", "**/*.{md,mdx,rst,adoc}"];
const BARRELS: &[&str] = &["**/index.{js,mjs,ts}", "**/mod.rs", "**/__init__.py"];

/// Each manifest, and the files that its package managers write when it changes.
const LOCK_FILES: &[(&str, &str)] = &[
    ("package.json", "{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,deno.lock}"),
    ("pnpm-workspace.yaml", "pnpm-lock.yaml"),
    ("deno.json", "deno.lock"),
    ("pyproject.toml", "{uv.lock,poetry.lock,pdm.lock,pixi.lock,pylock.toml}"),
    ("Pipfile", "Pipfile.lock"),
    ("pixi.toml", "pixi.lock"),
    ("Cargo.toml", "Cargo.lock"),
    ("go.mod", "{go.sum,go.work.sum}"),
    ("Gemfile", "Gemfile.lock"),
    ("composer.json", "composer.lock"),
    ("mix.exs", "mix.lock"),
    ("pubspec.yaml", "pubspec.lock"),
    ("Package.swift", "Package.resolved"),
    ("Podfile", "Podfile.lock"),
    ("build.gradle", "gradle.lockfile"),
    ("build.gradle.kts", "gradle.lockfile"),
    ("Directory.Packages.props", "packages.lock.json"),
    ("flake.nix", "flake.lock"),
    ("Chart.yaml", "Chart.lock"),
];

/// One kind of file in the near ring.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct NearPaths {
    pub kind: NearKind,
    pub patterns: Vec<String>,
}

/// Why a file is near the plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NearKind {
    LockFiles,
    Snapshots,
    Tests,
    Docs,
    Barrels,
    Records,
    Neighbours,
}

impl NearKind {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::LockFiles => "lock files of planned manifests",
            Self::Snapshots => "snapshots of planned tests",
            Self::Tests => "tests",
            Self::Docs => "docs",
            Self::Barrels => "barrel files",
            Self::Records => "the workflow's records",
            Self::Neighbours => "files beside a planned one",
        }
    }
}

/// Empty for a plan with no planned paths, since it may write anywhere.
pub(crate) fn near_ring(plan: &Plan, planned: &[String]) -> Vec<NearPaths> {
    if planned.is_empty() {
        return Vec::new();
    }
    let files = || planned.iter().filter(|path| is_one_file(path) && Glob::new(path).is_literal());
    let fixed = |patterns: &[&str]| patterns.iter().map(|pattern| (*pattern).to_owned()).collect();
    let mut ring: Vec<(NearKind, BTreeSet<String>)> = vec![
        (NearKind::LockFiles, planned.iter().flat_map(|pattern| lock_files(pattern)).collect()),
        (NearKind::Snapshots, files().flat_map(|file| snapshots(file)).collect()),
    ];
    if !plan.format.is_exact() {
        ring.extend([
            (NearKind::Tests, paths::test_file_globs().into_iter().collect()),
            (NearKind::Docs, fixed(DOCS)),
            (NearKind::Barrels, fixed(BARRELS)),
            (NearKind::Records, plan.records.iter().cloned().collect()),
            (NearKind::Neighbours, files().filter_map(|file| neighbours(file)).collect()),
        ]);
    }
    ring.retain(|(_, patterns)| !patterns.is_empty());
    ring.into_iter().map(|(kind, patterns)| NearPaths { kind, patterns: patterns.into_iter().collect() }).collect()
}

/// A workspace keeps one lock file at its top, so every folder above the manifest counts.
fn lock_files(pattern: &str) -> Vec<String> {
    let name = paths::file_name(pattern);
    if !name.contains(char::is_alphabetic) {
        return Vec::new();
    }
    let name = Glob::new(name);
    let locks = LOCK_FILES.iter().filter(|(manifest, _)| name.matches(manifest));
    let folders = || paths::ancestors(pattern).skip(1);
    locks.flat_map(|(_, locks)| folders().map(|folder| paths::join(folder, locks))).collect()
}

/// Where Jest, Vitest, Playwright, syrupy, insta and Go's golden files keep a test's expected output.
fn snapshots(file: &str) -> Vec<String> {
    let (folder, name) = (paths::parent(file).unwrap_or_default(), paths::file_name(file));
    let places = match name.rsplit_once('.') {
        // Any Rust file may hold tests.
        Some((_, "rs")) => vec!["snapshots/*.{snap,snap.new}".to_owned()],
        _ if !paths::is_test_file(file) => Vec::new(),
        Some((_, "go")) => vec!["testdata/**/*.golden".to_owned()],
        Some((stem, "py")) => vec![format!("__snapshots__/{stem}.ambr"), format!("__snapshots__/{stem}/")],
        Some((_, "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts")) => {
            vec![format!("__snapshots__/{name}.snap"), format!("{name}-snapshots/"), format!("{name}.snapshot")]
        }
        _ => Vec::new(),
    };
    places.iter().map(|place| paths::join(folder, place)).collect()
}

/// The root holds a project's settings, which have nothing to do with each other.
fn neighbours(file: &str) -> Option<String> {
    paths::parent(file).filter(|folder| !folder.is_empty()).map(|folder| format!("{folder}/*"))
}
