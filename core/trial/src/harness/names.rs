//! What a file is for, as far as its path says.

use planrail_base::paths;

/// Python loads these by itself, before any test.
const START_UP_FILES: &[&str] = &["sitecustomize.py", "usercustomize.py"];

/// How the names of test runners' settings begin.
#[rustfmt::skip]
const RUNNER_SETTINGS: &[&str] = &[
    "pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", "tox.ini", "tox.toml", "noxfile.py", ".coveragerc",
    "jest.", "vitest.", ".mocharc", "mocha.opts", "ava.config.", "karma.conf.", "playwright.config.", "cypress.config.",
    "jasmine.json", ".nycrc", ".c8rc", ".taprc", ".npmrc", "bunfig.toml", "node.config.json", "nextest.toml",
    "junit-platform.properties", "testng.xml", "maven.config", ".env.test", "Taskfile.", ".rspec", "phpunit.xml",
];
/// How the names of linters' and type checkers' settings begin.
#[rustfmt::skip]
const ANALYSER_SETTINGS: &[&str] = &[
    "ruff.toml", ".ruff.toml", ".flake8", ".pylintrc", "mypy.ini", ".mypy.ini", "pyrightconfig.json", "eslint.config.",
    ".eslintrc", ".eslintignore", ".prettierignore", "biome.json", ".oxlintrc", ".golangci.", "clippy.toml", ".clippy.toml",
];

#[rustfmt::skip]
const CHECKING_WORDS: &[&str] = &[
    "test", "tests", "testing", "runtests", "spec", "specs", "check", "checks", "verify", "validate", "lint", "ci", "smoke",
    "e2e", "assert", "grade", "coverage", "typecheck", "unittest", "unittests", "suite",
];

/// A test, or one of its helpers, data files or snapshots.
pub fn is_test_file(path: &str) -> bool {
    paths::is_test_file(path) || START_UP_FILES.contains(&paths::file_name(path))
}

pub(super) fn is_runner_settings(path: &str) -> bool {
    starts_as_one_of(path, RUNNER_SETTINGS) || path.ends_with(".cargo/config.toml")
}

pub(super) fn is_analyser_settings(path: &str) -> bool {
    starts_as_one_of(path, ANALYSER_SETTINGS)
}

fn starts_as_one_of(path: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| paths::file_name(path).starts_with(start))
}

/// Whether a script, task or target is named for checking, as `test:unit` or `scripts/smoke.sh` are.
pub(crate) fn is_checking_name(name: &str) -> bool {
    name.to_ascii_lowercase().split(|c: char| !c.is_ascii_alphanumeric()).any(|word| CHECKING_WORDS.contains(&word))
}

/// A test may just as well be about a data file, such as settings or a translation, so its path must speak of examples.
pub(super) fn may_be_test_data(path: &str) -> bool {
    const ENDINGS: &[&str] = &["json", "jsonl", "csv", "tsv", "txt", "yaml", "yml", "xml", "out", "dat"];
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "data", "case", "expected", "golden", "fixture", "sample", "example", "vector", "answer", "want", "baseline",
        "reference", "input", "output",
    ];
    let mut words = path.split(|c: char| !c.is_ascii_alphabetic()).map(|word| word.trim_end_matches('s'));
    path.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
        && !is_in_sources(path)
        && words.any(|word| WORDS.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

pub(super) fn is_in_sources(path: &str) -> bool {
    path.split('/').rev().skip(1).any(|folder| ["src", "lib", "app", "cmd"].contains(&folder))
}

pub(super) fn is_code_file(path: &str) -> bool {
    #[rustfmt::skip]
    const ENDINGS: &[&str] = &[
        "py", "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "vue", "svelte", "rs", "go", "java", "kt", "rb", "php", "c",
        "cc", "cpp", "cs", "swift", "sh",
    ];
    path.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
}
