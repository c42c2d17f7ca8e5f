//! Which kinds of file can decide a command's verdict, going by what the command starts.

use planrail_base::paths::RepoPath;
use planrail_plan::ShellLine;

use super::names::{self, is_checking_name, is_test_file};
use super::versions::Versions;
use crate::command::{Invocation, Reach, Role};

/// What a command starts, in the final tree and in the approved one.
pub(crate) struct Reaches<'c> {
    command: &'c str,
    both: [Reach; 2],
}

/// Commands that rely on the same things have the same harness.
#[derive(PartialEq, Eq)]
pub(crate) struct Reliance {
    /// `grep -q total tests/test_cart.py` is about that file, and does not judge by it.
    pub(super) only_reads: bool,
    pub(super) on_tests: bool,
    on_analyser_settings: bool,
    changed_scripts: Vec<RepoPath>,
}

impl<'c> Reaches<'c> {
    pub fn of(command: &'c str, versions: &Versions) -> Self {
        let both = [
            Reach::of(command, &|path| versions.final_text(path)),
            Reach::of(command, &|path| versions.approved_text(path)),
        ];
        Self { command, both }
    }

    pub fn reliance(&self, versions: &Versions) -> Reliance {
        let roles = || self.both.iter().flat_map(Reach::invocations).map(|invocation| invocation.role());
        let scripts = self.both.iter().flat_map(|it| &it.scripts).filter(|(path, text)| is_checking_script(path, text));
        let scripts: Vec<&str> = scripts.map(|(path, _)| path.as_str()).collect();
        let on_tests = !scripts.is_empty() || roles().any(|role| matches!(role, Role::Runner(_) | Role::Other));
        let changed = versions.changes.iter().map(|file| &file.path);
        Reliance {
            only_reads: ShellLine::parse(self.command)
                .is_some_and(|line| line.parts.iter().all(|part| Invocation::of(part).role() == Role::Reader)),
            on_tests,
            on_analyser_settings: on_tests || roles().any(|role| role == Role::Analyser),
            changed_scripts: changed.filter(|path| scripts.contains(&path.as_str())).cloned().collect(),
        }
    }

    /// Why a second run in a copy would be unsafe, or would not test the copy.
    pub fn reason_not_to_copy(&self, root: &str) -> Option<String> {
        let mut scripts = self.both.iter().flat_map(|reach| &reach.scripts);
        if let Some((path, _)) = scripts.find(|(_, text)| text.contains(root)) {
            return Some(format!("{path} names the project's own folder"));
        }
        let mut invocations = self.both.iter().flat_map(Reach::invocations);
        invocations
            .find(|it| it.leaves_the_copy())
            .map(|it| format!("it runs {}, which reaches beyond a copy", it.name()))
    }
}

impl Reliance {
    pub(super) fn includes(&self, path: &RepoPath) -> bool {
        self.changed_scripts.contains(path)
            || (self.on_tests && (is_test_file(path) || names::is_runner_settings(path)))
            || (self.on_analyser_settings && names::is_analyser_settings(path))
    }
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
