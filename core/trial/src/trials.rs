//! The extra trials of checks that pass now. The caller runs each command that is handed out, and reports back.

use std::collections::VecDeque;

use planrail_base::host::{CheckEnding, CheckRequest, CheckResult, Host};
use planrail_base::paths::{self, Globs, HostPath};
use planrail_base::text::unstyled;
use planrail_plan::Expectation;
use serde::{Deserialize, Serialize};

use crate::comparison::{Comparison, WithApprovedCode, WithApprovedTests};
use crate::harness::{ChangedFile, Earlier, Harness, Reaches, Reliance, Version, Versions};
use crate::judge::{CheckOutcome, Judged, RunBy, judge};
use crate::scratch::{NoCopy, Scratch, is_bytecode};
use crate::summary::TestCounts;
use crate::unmasked;

/// A check that passes on the final tree.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Subject {
    pub command: String,
    pub expect: Expectation,
    /// What it counted there.
    pub tests: Option<TestCounts>,
}

/// Which versions of the changed files a trial has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TrialKind {
    ApprovedTests,
    /// The final tree again. It shows whether a failure was the copy's fault.
    Control,
    ApprovedCode,
}

impl TrialKind {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::ApprovedTests => "with the earlier tests",
            Self::Control => "with the final tests, to check the copy",
            Self::ApprovedCode => "with the earlier code",
        }
    }
}

/// A command for the host to run.
pub struct Trial {
    pub kind: TrialKind,
    /// The check that it tries.
    pub check: String,
    pub command: String,
    pub folder: HostPath,
}

impl Trial {
    pub fn into_request(self, timeout_seconds: u64) -> CheckRequest {
        let label = Some(format!("`{}` in a copy, {}", self.check, self.kind.in_words()));
        CheckRequest { label, ..CheckRequest::new(self.command, self.folder, timeout_seconds) }
    }
}

/// A subject, and what its trials have shown so far.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Tried {
    subject: Subject,
    /// A position in `harnesses`.
    harness: usize,
    comparison: Comparison,
}

/// Trials in progress. It is plain data, so a caller can keep it between calls.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trials {
    root: HostPath,
    changes: Vec<ChangedFile>,
    /// Dividing the files takes git, so it is done once for all subjects that rely on the same things.
    harnesses: Vec<Harness>,
    results: Vec<Tried>,
    /// Positions in `results`. The first is the one that is out.
    queue: VecDeque<(usize, TrialKind)>,
    scratch: Option<Scratch>,
}

impl Trials {
    /// `configured_harness` holds globs of further files that belong to every harness.
    pub fn plan(
        host: &dyn Host,
        root: &HostPath,
        mut changes: Vec<ChangedFile>,
        subjects: Vec<Subject>,
        configured_harness: Vec<String>,
        by: RunBy,
    ) -> Self {
        changes.retain(|file| paths::below(".git", &file.path).is_none() && !is_bytecode(&file.path));
        let (versions, configured) = (Versions { host, root, changes: &changes }, Globs::new(&configured_harness));
        let (mut results, mut with_tests, mut with_code) = (Vec::new(), Vec::new(), Vec::new());
        let mut harnesses: Vec<(Reliance, Harness)> = Vec::new();
        for (position, subject) in subjects.into_iter().enumerate() {
            let reaches = Reaches::of(&subject.command, &versions);
            let reliance = reaches.reliance(&versions);
            let number = harnesses.iter().position(|(other, _)| *other == reliance).unwrap_or_else(|| {
                let harness = Harness::of(&reliance, &versions, &configured);
                harnesses.push((reliance, harness));
                harnesses.len() - 1
            });
            let Some((_, harness)) = harnesses.get(number) else { continue };
            let mut comparison = untried(harness, &subject.command);
            let wants_tests =
                matches!(comparison.with_approved_tests, WithApprovedTests::NotCompared | WithApprovedTests::OnlyAdded);
            let wants_code = comparison.with_approved_code == WithApprovedCode::NotCompared;
            let hindrance = match by {
                RunBy::Caller => Some("the caller ran the checks in its own way".into()),
                RunBy::Planrail => reaches.reason_not_to_copy(root),
            };
            comparison.not_compared = hindrance.filter(|_| wants_tests || wants_code);
            if comparison.not_compared.is_none() {
                with_tests.extend(wants_tests.then_some((position, TrialKind::ApprovedTests)));
                with_code.extend(wants_code.then_some((position, TrialKind::ApprovedCode)));
            }
            results.push(Tried { subject, harness: number, comparison });
        }
        // All trials of the final code come first, so that what one check builds suits the next.
        let queue = with_tests.into_iter().chain(with_code).collect();
        let harnesses = harnesses.into_iter().map(|(_, harness)| harness).collect();
        Self { root: root.clone(), changes, harnesses, results, queue, scratch: None }
    }

    /// None once there is nothing left to run.
    pub fn next(&mut self, host: &dyn Host) -> Option<Trial> {
        while let Some(&(position, kind)) = self.queue.front() {
            match self.set_up(host, position, kind) {
                Ok(Some(trial)) => return Some(trial),
                Ok(None) => {}
                Err(cause) => self.give_up(position, cause.to_string()),
            }
            self.queue.pop_front();
        }
        None
    }

    fn set_up(&mut self, host: &dyn Host, position: usize, kind: TrialKind) -> Result<Option<Trial>, NoCopy> {
        let Some(Tried { subject, harness, .. }) = self.results.get(position) else { return Ok(None) };
        let Some(harness) = self.harnesses.get(*harness) else { return Ok(None) };
        let versions = Versions { host, root: &self.root, changes: &self.changes };
        let scratch = match &self.scratch {
            Some(scratch) => scratch,
            None => self.scratch.insert(Scratch::prepare(&versions)?),
        };
        let chosen = harness.shares.iter().map(|share| match kind {
            TrialKind::ApprovedTests => (&share.file, share.with_approved_tests),
            TrialKind::Control => (&share.file, Version::Final),
            TrialKind::ApprovedCode => (&share.file, share.with_approved_code),
        });
        let check = harness.approved_command(&subject.command).filter(|_| kind == TrialKind::ApprovedTests);
        let check = unmasked(check.as_ref().unwrap_or(&subject.command), &subject.expect);
        let command = scratch.trial(&versions, chosen, &check)?;
        Ok(Some(Trial { kind, check: subject.command.clone(), command, folder: scratch.folder().clone() }))
    }

    fn give_up(&mut self, position: usize, reason: String) {
        if let Some(Tried { comparison, .. }) = self.results.get_mut(position) {
            comparison.not_compared.get_or_insert(reason);
        }
    }

    /// Takes the result of the trial that [`Self::next`] handed out.
    pub fn take(&mut self, host: &dyn Host, result: &CheckResult) {
        let Some((position, kind)) = self.queue.pop_front() else { return };
        let (Some(Tried { subject, harness, comparison }), Some(scratch)) =
            (self.results.get_mut(position), &self.scratch)
        else {
            return;
        };
        let output = unstyled(&result.output);
        let judged =
            judge(&subject.command, &subject.expect, result, RunBy::Planrail, &|path| scratch.read(host, path));
        let doubt = match result.ending {
            CheckEnding::Exited => scratch.distrust(host, &self.root, &output),
            _ => Some(format!("in the copy {}", judged.detail)),
        };
        let has_passed = judged.outcome == CheckOutcome::Met;
        let doubt = doubt.or_else(|| {
            (kind == TrialKind::Control && !has_passed).then(|| "the final tree does not pass in a copy".into())
        });
        if let Some(reason) = doubt {
            comparison.approved_tests.take_if(|_| kind == TrialKind::Control);
            self.queue.retain(|(other, _)| *other != position);
            return self.give_up(position, reason);
        }
        match kind {
            TrialKind::ApprovedTests if has_passed => {
                (comparison.with_approved_tests, comparison.approved_tests) = (WithApprovedTests::Passes, judged.tests);
            }
            TrialKind::ApprovedTests => {
                let harness = self.harnesses.get(*harness);
                let misses_an_addition = harness.is_some_and(|it| it.misses_an_addition(&subject.command, &output));
                let has_passing_tests = judged.tests.as_ref().is_some_and(|tests| tests.passed > 0);
                if judged.ran_no_test() || (!has_passing_tests && misses_an_addition) {
                    comparison.with_approved_tests = WithApprovedTests::NewCheck;
                } else {
                    comparison.approved_tests = judged.tests;
                    self.queue.push_front((position, TrialKind::Control));
                }
            }
            TrialKind::Control => comparison.with_approved_tests = WithApprovedTests::Fails,
            TrialKind::ApprovedCode => {
                let is_copy_sound =
                    matches!(comparison.with_approved_tests, WithApprovedTests::Passes | WithApprovedTests::Fails);
                let lacks_new_file =
                    self.changes.iter().any(|it| it.earlier == Earlier::Absent && output.contains(it.path.as_str()));
                match without_the_work(subject, &judged, scratch, is_copy_sound || lacks_new_file) {
                    Ok(shown) => comparison.with_approved_code = shown,
                    Err(reason) => self.give_up(position, reason),
                }
            }
        }
    }

    /// Removes the copy. Trials that have not run are reported as not compared.
    pub fn finish(mut self, host: &dyn Host) -> Vec<(Subject, Comparison)> {
        while let Some((position, _)) = self.queue.pop_front() {
            self.give_up(position, "the trial was cancelled".into());
        }
        self.scratch.iter().for_each(|scratch| scratch.remove(host));
        self.results.into_iter().map(|tried| (tried.subject, tried.comparison)).collect()
    }
}

/// What can be said before anything runs.
fn untried(harness: &Harness, command: &str) -> Comparison {
    let files: Vec<_> = harness.changed_files().map(|file| file.path.clone()).collect();
    let with_approved_tests = match harness.approved_command(command) {
        _ if files.is_empty() => WithApprovedTests::Unchanged,
        None => WithApprovedTests::NewCheck,
        Some(_) if harness.has_only_gained_tests() => WithApprovedTests::OnlyAdded,
        Some(_) => WithApprovedTests::NotCompared,
    };
    let with_approved_code =
        if harness.has_changed_work() { WithApprovedCode::NotCompared } else { WithApprovedCode::Unchanged };
    Comparison { with_approved_tests, with_approved_code, harness: files, approved_tests: None, not_compared: None }
}

/// What a run on the earlier code shows, or why it shows nothing. `is_explained` rules the copy out as a failure's cause.
fn without_the_work(
    subject: &Subject,
    judged: &Judged,
    scratch: &Scratch,
    is_explained: bool,
) -> Result<WithApprovedCode, String> {
    let passed = |tests: &Option<TestCounts>| tests.as_ref().map(|tests| tests.passed);
    match (judged.outcome, &scratch.ignored.built, &scratch.ignored.left_out) {
        (CheckOutcome::Met, Some(built), _) => Err(format!("{built} was built from the final code")),
        (CheckOutcome::Met, ..) if passed(&judged.tests) < passed(&subject.tests) => {
            Err("its new tests lie in new source files".into())
        }
        (CheckOutcome::Met, ..) => Ok(WithApprovedCode::Passes),
        _ if judged.ran_no_test() && judged.outcome == CheckOutcome::Error => {
            Err("its new tests lie in new source files".into())
        }
        _ if is_explained => Ok(WithApprovedCode::Fails),
        (_, _, Some(left_out)) => Err(format!("{left_out} could not be copied")),
        (CheckOutcome::Unmet, ..) => Ok(WithApprovedCode::Fails),
        (CheckOutcome::Error, ..) => Err(format!("in the copy it ended with {}", judged.detail)),
    }
}
