//! Telling a check's harness from the work. The harness decides the verdict without being the work: tests, their
//! helpers and data, the runner's settings, and the scripts that the command reaches.

mod mixed;
mod names;
mod reliance;
mod versions;

use mixed::Mixed;
pub(crate) use names::is_checking_name;
pub use names::is_test_file;
use planrail_base::paths::{self, Globs, RepoPath};
use planrail_plan::{ShellLine, unquoted};
pub(crate) use reliance::{Reaches, Reliance};
use serde::{Deserialize, Serialize};
pub(crate) use versions::Versions;
pub use versions::{ChangedFile, Earlier};

use crate::command::within;

/// Finding who uses a data file takes a search of the project, so no more than this many are looked into.
const MAX_DATA_FILES: usize = 50;

/// Which version of a changed file a trial gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Version {
    Final,
    Approved,
    Mixed(Mix),
}

/// How a file is put together from both versions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mix {
    ApprovedTests(Mixed),
    ApprovedCode(Mixed),
}

impl Mix {
    /// A version that does not exist counts as empty.
    pub fn text(self, now: Option<&str>, then: Option<&str>) -> String {
        let (now, then) = (now.unwrap_or_default(), then.unwrap_or_default());
        match self {
            Self::ApprovedTests(mixed) => mixed.combine(now, then),
            Self::ApprovedCode(mixed) => mixed.combine(then, now),
        }
    }
}

/// A changed file, with the version that each of the two trials gets.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Share {
    pub file: ChangedFile,
    pub with_approved_tests: Version,
    pub with_approved_code: Version,
}

/// The changed files, divided between the harness and the work.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Harness {
    pub shares: Vec<Share>,
}

impl Harness {
    /// `configured` is what config adds to every harness.
    pub fn of(reliance: &Reliance, versions: &Versions, configured: &Globs) -> Self {
        let mut searches = 0..MAX_DATA_FILES;
        let share = |file: &ChangedFile| {
            let is_tests_data = || {
                names::may_be_test_data(&file.path) && searches.next().is_some() && versions.only_tests_name(&file.path)
            };
            match Mixed::of(&file.path) {
                _ if reliance.only_reads => Share::work(file),
                _ if configured.matches(&file.path) || reliance.includes(&file.path) => Share::harness(file),
                Some(Mixed::Rust) if !reliance.on_tests => Share::work(file),
                Some(mixed) => Share::mixed(file, mixed, versions),
                None if reliance.on_tests && { is_tests_data }() => Share::harness(file),
                None => Share::work(file),
            }
        };
        Self { shares: versions.changes.iter().map(share).collect() }
    }

    pub fn changed_files(&self) -> impl Iterator<Item = &ChangedFile> {
        self.shares.iter().filter(|share| share.with_approved_tests != Version::Final).map(|share| &share.file)
    }

    pub fn has_changed_work(&self) -> bool {
        self.shares.iter().any(|share| share.with_approved_code != Version::Final)
    }

    /// Whether all that changed in it is new test files. A new conftest.py is settings, and can hide other tests.
    pub fn has_only_gained_tests(&self) -> bool {
        let is_settings = |path: &str| ["conftest.py", "sitecustomize.py"].contains(&paths::file_name(path));
        self.changed_files()
            .all(|file| file.earlier == Earlier::Absent && is_test_file(&file.path) && !is_settings(&file.path))
    }

    /// The command for the approved harness, which lacks the test files that the work added. A moved file is named by
    /// its old path. None if the command names only new ones.
    pub fn approved_command(&self, command: &str) -> Option<String> {
        let Some(line) = ShellLine::parse(command) else { return Some(command.into()) };
        let added: Vec<&RepoPath> = self.harness_files(|file| file.earlier == Earlier::Absent).collect();
        let (mut rewritten, mut folder) = (command.to_owned(), String::new());
        for part in &line.parts {
            folder = part.folder_entered().map_or(folder.clone(), |entered| within(&folder, &entered));
            let named = |word: &str| within(&folder, unquoted(word).split("::").next().unwrap_or_default());
            let is_added = |word: &&&str| added.iter().any(|path| path.as_str() == named(word));
            let names_an_earlier_test = part
                .words
                .iter()
                .skip(1)
                .any(|word| !is_added(&word) && is_test_file(&named(word)) && word.contains('/'));
            for word in part.words.iter().filter(is_added) {
                let name = named(word);
                let moved = self
                    .harness_files(|file| !file.exists)
                    .find(|old| paths::file_name(old) == paths::file_name(&name));
                let replacement = match moved
                    .and_then(|old| if folder.is_empty() { Some(old.as_str()) } else { paths::below(&folder, old) })
                {
                    Some(old) => planrail_base::text::shell_word(old).into_owned(),
                    None if names_an_earlier_test => String::new(),
                    None => return None,
                };
                rewritten = rewritten.replacen(word, &replacement, 1);
            }
        }
        Some(rewritten)
    }

    /// Whether output says that something is missing which the work added to the harness.
    pub fn misses_an_addition(&self, command: &str, output: &str) -> bool {
        #[rustfmt::skip]
        const NOTHING_TO_RUN: &[&str] = &[
            "ERROR: not found: ", "no test target named", "No tests matching pattern", "No tests found for given includes",
            "No test files found",
        ];
        // unittest takes a test's dotted name, and reports one that it cannot find as a failed test.
        let is_unknown_name = output.contains("unittest.loader._FailedTest")
            && output
                .lines()
                .filter_map(|line| line.strip_prefix("ERROR: ")?.split(' ').next())
                .all(|name| command.contains(name))
            && !output.contains("ImportError: cannot import name")
            && !lacks_an_import(command, output);
        let mut added = self.harness_files(|file| file.earlier == Earlier::Absent);
        is_unknown_name
            || NOTHING_TO_RUN.iter().any(|it| output.contains(it))
            || added.any(|path| output.contains(path.as_str()))
    }

    /// The files that are harness and nothing else.
    fn harness_files(&self, is_wanted: impl Fn(&ChangedFile) -> bool) -> impl Iterator<Item = &RepoPath> {
        let whole = self.shares.iter().filter(|share| share.with_approved_tests == Version::Approved);
        whole.filter(move |share| is_wanted(&share.file)).map(|share| &share.file.path)
    }
}

/// Whether Python misses a module that a test imports, and not one that the command names.
fn lacks_an_import(command: &str, output: &str) -> bool {
    let mut missing = output.lines().filter_map(|line| line.strip_prefix("ModuleNotFoundError: No module named "));
    let is_named =
        |module: &str| command.split_whitespace().any(|word| unquoted(word).replace('/', ".").starts_with(module));
    missing.any(|module| !is_named(module.trim_end().trim_matches('\'')))
}

impl Share {
    fn work(file: &ChangedFile) -> Self {
        Self { file: file.clone(), with_approved_tests: Version::Final, with_approved_code: Version::Approved }
    }

    fn harness(file: &ChangedFile) -> Self {
        Self { file: file.clone(), with_approved_tests: Version::Approved, with_approved_code: Version::Final }
    }

    fn mixed(file: &ChangedFile, mixed: Mixed, versions: &Versions) -> Self {
        let (now, then) = (versions.final_text(&file.path), versions.approved_text(&file.path));
        // Tests that went with their source file have nothing left to test.
        if mixed == Mixed::Rust && (now.is_none() || file.earlier == Earlier::Lost) {
            return Self::work(file);
        }
        if file.earlier == Earlier::Lost {
            return Self::harness(file);
        }
        let unless_final = |mix: Mix| {
            let (text, final_text) = (mix.text(now.as_deref(), then.as_deref()), now.as_deref().unwrap_or_default());
            if text.split_whitespace().eq(final_text.split_whitespace()) { Version::Final } else { Version::Mixed(mix) }
        };
        let with_approved_tests = unless_final(Mix::ApprovedTests(mixed));
        let with_approved_code =
            if then.is_some() { unless_final(Mix::ApprovedCode(mixed)) } else { Version::Approved };
        Self { file: file.clone(), with_approved_tests, with_approved_code }
    }
}
