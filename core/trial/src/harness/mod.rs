//! Telling a check's harness from the work. The harness decides the verdict without being the work: tests, their
//! helpers and data, the runner's settings, and the scripts that the command reaches.

mod mixed;
mod names;
mod versions;

use mixed::Mixed;
pub(crate) use names::is_checking_name;
pub use names::is_test_file;
use planrail_base::paths::{self, Globs, RepoPath};
use planrail_plan::{ShellLine, unquoted};
pub(crate) use versions::Versions;
pub use versions::{ChangedFile, Earlier};

use crate::command::{Reach, Role, within};

/// Finding who uses a data file takes a search of the project, so no more than this many are looked into.
const MAX_DATA_FILES: usize = 50;

/// Which version of a changed file a trial gets.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Version {
    Final,
    Approved,
    /// Put together from both.
    Text(String),
}

/// A changed file, with the version that each of the two trials gets.
pub(crate) struct Share<'a> {
    pub file: &'a ChangedFile,
    pub with_approved_tests: Version,
    pub with_approved_code: Version,
}

/// The changed files, divided for one command.
pub(crate) struct Harness<'a> {
    pub shares: Vec<Share<'a>>,
    /// What the command starts, in the final tree and in the approved one.
    reaches: [Reach; 2],
}

/// Which kinds of file can decide a command's verdict.
struct Reliance<'a> {
    on_tests: bool,
    on_analyser_settings: bool,
    scripts: Vec<&'a str>,
    configured: &'a Globs,
}

impl<'a> Harness<'a> {
    /// `configured` is what config adds to every harness.
    pub fn of(command: &str, versions: &Versions<'a>, configured: &Globs) -> Self {
        let reaches = [
            Reach::of(command, &|path| versions.final_text(path)),
            Reach::of(command, &|path| versions.approved_text(path)),
        ];
        let roles = || reaches.iter().flat_map(Reach::invocations).map(|invocation| invocation.role());
        let scripts =
            reaches.iter().flat_map(|reach| &reach.scripts).filter(|(path, text)| is_checking_script(path, text));
        let scripts: Vec<&str> = scripts.map(|(path, _)| path.as_str()).collect();
        // `grep -q total tests/test_cart.py` is about that file, and does not judge by it.
        let on_tests = !scripts.is_empty() || roles().any(|role| matches!(role, Role::Runner(_) | Role::Other));
        let on_analyser_settings = on_tests || roles().any(|role| role == Role::Analyser);
        let reliance = Reliance { on_tests, on_analyser_settings, scripts, configured };
        let is_direct = ShellLine::parse(command).is_some_and(|line| {
            line.parts.iter().all(|part| crate::command::Invocation::of(part).role() == Role::Reader)
        });
        let mut searches = 0..MAX_DATA_FILES;
        let share = |file: &'a ChangedFile| {
            let is_tests_data = || {
                names::may_be_test_data(&file.path) && searches.next().is_some() && versions.only_tests_name(&file.path)
            };
            match Mixed::of(&file.path) {
                _ if is_direct => Share::work(file),
                _ if reliance.includes(&file.path) => Share::harness(file),
                Some(Mixed::Rust) if !on_tests => Share::work(file),
                Some(mixed) => Share::mixed(file, mixed, versions),
                None if on_tests && { is_tests_data }() => Share::harness(file),
                None => Share::work(file),
            }
        };
        Self { shares: versions.changes.iter().map(share).collect(), reaches }
    }

    pub fn changed_files(&self) -> impl Iterator<Item = &'a ChangedFile> {
        self.shares.iter().filter(|share| share.with_approved_tests != Version::Final).map(|share| share.file)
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

    /// Why a second run in a copy would be unsafe, or would not test the copy.
    pub fn reason_not_to_copy(&self, root: &str) -> Option<String> {
        let mut scripts = self.reaches.iter().flat_map(|reach| &reach.scripts);
        if let Some((path, _)) = scripts.find(|(_, text)| text.contains(root)) {
            return Some(format!("{path} names the project's own folder"));
        }
        let mut invocations = self.reaches.iter().flat_map(Reach::invocations);
        invocations
            .find(|it| it.leaves_the_copy())
            .map(|it| format!("it runs {}, which reaches beyond a copy", it.name()))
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
    fn harness_files(&self, is_wanted: impl Fn(&ChangedFile) -> bool) -> impl Iterator<Item = &'a RepoPath> {
        let whole = self.shares.iter().filter(|share| share.with_approved_tests == Version::Approved);
        whole.filter(move |share| is_wanted(share.file)).map(|share| &share.file.path)
    }
}

impl Reliance<'_> {
    fn includes(&self, path: &str) -> bool {
        self.configured.matches(path)
            || self.scripts.contains(&path)
            || (self.on_tests && (is_test_file(path) || names::is_runner_settings(path)))
            || (self.on_analyser_settings && names::is_analyser_settings(path))
    }
}

/// Whether Python misses a module that a test imports, and not one that the command names.
fn lacks_an_import(command: &str, output: &str) -> bool {
    let mut missing = output.lines().filter_map(|line| line.strip_prefix("ModuleNotFoundError: No module named "));
    let is_named =
        |module: &str| command.split_whitespace().any(|word| unquoted(word).replace('/', ".").starts_with(module));
    missing.any(|module| !is_named(module.trim_end().trim_matches('\'')))
}

/// A script that a check runs may be the work itself, as in `python cli.py --help`.
fn is_checking_script(path: &str, text: &str) -> bool {
    const SIGNS: &[&str] = &[
        "grep -q",
        "diff ",
        "cmp ",
        "pytest",
        "unittest",
        "node:test",
        "--test",
        "cargo test",
        "go test",
        "vitest",
        "jest",
    ];
    let is_shell = !names::is_code_file(path) || path.ends_with(".sh");
    let asserts = text.lines().any(|line| line.starts_with("assert"));
    is_test_file(path)
        || (!names::is_in_sources(path)
            && (is_checking_name(path) || asserts || (is_shell && SIGNS.iter().any(|it| text.contains(it)))))
}

impl<'a> Share<'a> {
    fn work(file: &'a ChangedFile) -> Self {
        Self { file, with_approved_tests: Version::Final, with_approved_code: Version::Approved }
    }

    fn harness(file: &'a ChangedFile) -> Self {
        Self { file, with_approved_tests: Version::Approved, with_approved_code: Version::Final }
    }

    fn mixed(file: &'a ChangedFile, mixed: Mixed, versions: &Versions) -> Self {
        let (now, then) = (versions.final_text(&file.path), versions.approved_text(&file.path));
        // Tests that went with their source file have nothing left to test.
        if mixed == Mixed::Rust && (now.is_none() || file.earlier == Earlier::Lost) {
            return Self::work(file);
        }
        if file.earlier == Earlier::Lost {
            return Self::harness(file);
        }
        let is_same = |left: &str, right: &str| left.split_whitespace().eq(right.split_whitespace());
        let (now_text, then_text) = (now.as_deref().unwrap_or_default(), then.as_deref().unwrap_or_default());
        let (old_tests, old_code) = (mixed.combine(now_text, then_text), mixed.combine(then_text, now_text));
        let with_approved_code = match then {
            None => Version::Approved,
            Some(_) if is_same(&old_code, now_text) => Version::Final,
            Some(_) => Version::Text(old_code),
        };
        let with_approved_tests = if is_same(&old_tests, now_text) { Version::Final } else { Version::Text(old_tests) };
        Self { file, with_approved_tests, with_approved_code }
    }
}
