//! Judging one run of a check: by what the plan expects, and by what the test runner itself reported.

use planrail_base::host::{CheckEnding, CheckResult};
use planrail_base::text::{self, unstyled};
use planrail_plan::{Expectation, Joiner, ShellLine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::command::{Invocation, Reach, Read, Role};
use crate::summary::{self, Lines, Tally, TestCounts, TestRunner};

/// These exit 1 to say "no match" or "different", which is an answer and not a failure.
const SEARCHES: &[&str] = &["grep", "egrep", "fgrep", "rg", "git", "diff", "cmp", "pgrep"];
/// A check that expects one of these words expects a failure.
const FAILURE_WORDS: &[&str] = &[
    "error",
    "fail",
    "usage",
    "invalid",
    "not ",
    "no such",
    "cannot",
    "can't",
    "unknown",
    "denied",
    "refus",
    "missing",
    "required",
    "must",
    "exception",
    "unsupported",
];

/// What a run of a check showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckOutcome {
    Met,
    Unmet,
    /// It could not be judged: a missing program, a syntax error, a time limit, or a test run with no tests.
    Error,
}

/// Who ran the command. A caller's own runner need not hand back the output, so its silence shows nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RunBy {
    Planrail,
    Caller,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Judged {
    pub outcome: CheckOutcome,
    /// How it ended, in words.
    pub detail: String,
    pub tests: Option<TestCounts>,
    /// What a reader should know before relying on a pass.
    pub caveat: Option<String>,
}

impl Judged {
    pub(crate) fn ran_no_test(&self) -> bool {
        self.tests.as_ref().is_some_and(|tests| tests.passed == 0 && tests.failed == 0)
    }
}

/// `read` gives the text of a repository path, so that scripts can be followed to the runner that they start.
pub fn judge(command: &str, expect: &Expectation, result: &CheckResult, by: RunBy, read: Read) -> Judged {
    let ended = |outcome, detail: &str| Judged { outcome, detail: detail.into(), tests: None, caveat: None };
    let code = match (result.ending, result.exit_code) {
        (CheckEnding::Exited, Some(code)) => code,
        (CheckEnding::TimedOut, _) => return ended(CheckOutcome::Error, "it ran past its time limit, and was ended"),
        (CheckEnding::NotStarted, _) => return ended(CheckOutcome::Error, "it could not be started"),
        _ => return ended(CheckOutcome::Error, "a signal ended it"),
    };
    let output = unstyled(&result.output);
    let reach = Reach::of(command, read);
    let report = Report::read(&output, &reach, read, by, result.omitted_bytes == 0);
    let mut judged = Judged { tests: summary::total(&report.tallies), ..ended(as_expected(expect, code, result), "") };
    let objection = match judged.outcome {
        CheckOutcome::Met if expects_failure(command, expect) => None,
        CheckOutcome::Met if matches!(expect, Expectation::Prints(_)) && code != 0 && !is_an_answer(command, code) => {
            Some((CheckOutcome::Unmet, "it printed that, but failed".into()))
        }
        CheckOutcome::Met => report.objection(&judged),
        CheckOutcome::Unmet | CheckOutcome::Error => None,
    };
    judged.detail = format!("exit {code}");
    match objection {
        Some((outcome, reason)) => (judged.outcome, judged.detail) = (outcome, format!("exit {code}: {reason}")),
        None if judged.outcome != CheckOutcome::Met => {}
        None if judged.tests.is_none() && reach.runners().next().is_some() => {
            judged.caveat = Some("its runner printed no summary, so only the exit code was judged".into());
        }
        None => judged.caveat = cannot_fail(command, expect).then(|| "it passes whatever it finds".into()),
    }
    judged
}

fn as_expected(expect: &Expectation, code: i32, result: &CheckResult) -> CheckOutcome {
    let output = &result.output;
    let is_met = match expect {
        Expectation::Exits(wanted) => code == *wanted,
        // A check that asks for a terminal code is about the codes.
        Expectation::Prints(wanted) if wanted.contains('\x1b') => output.contains(wanted),
        Expectation::Prints(wanted) => prints(&unstyled(output), wanted),
    };
    let shell_gave_up = match code {
        126 | 127 => true,
        2 => output.lines().any(|line| line.contains("sh: ") && line.to_ascii_lowercase().contains("syntax error")),
        _ => false,
    };
    // The shell's own complaint quotes the command, and so may hold the wanted text by chance.
    match (is_met, shell_gave_up) {
        (true, true) if matches!(expect, Expectation::Exits(126 | 127)) => CheckOutcome::Met,
        (_, true) => CheckOutcome::Error,
        (true, false) => CheckOutcome::Met,
        (false, false) => CheckOutcome::Unmet,
    }
}

/// Whole words and whole numbers only, so that `prints 0` is met by neither "10" nor "0.4s".
fn prints(output: &str, wanted: &str) -> bool {
    fn runs_on(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
        match (edge, beyond.next()) {
            (Some(edge), Some('.' | ',' | ':')) if edge.is_ascii_digit() => {
                beyond.next().is_some_and(|it| it.is_ascii_digit())
            }
            (Some(edge), Some(next)) => edge.is_ascii_alphanumeric() && next.is_ascii_alphanumeric(),
            _ => false,
        }
    }
    output.match_indices(wanted).any(|(start, found)| {
        let (before, after) =
            (output.get(..start).unwrap_or_default(), output.get(start + found.len()..).unwrap_or_default());
        !runs_on(wanted.chars().next(), before.chars().rev()) && !runs_on(wanted.chars().next_back(), after.chars())
    })
}

/// Whether the check is met by a failure, as a test-first step's is.
pub fn expects_failure(command: &str, expect: &Expectation) -> bool {
    match expect {
        Expectation::Exits(0) => command.trim_start().starts_with("! "),
        Expectation::Exits(_) => true,
        Expectation::Prints(wanted) => {
            let wanted = format!(" {}", wanted.to_ascii_lowercase());
            let is_denied = |word: &str| [" 0 ", " no "].iter().any(|none| wanted.contains(&format!("{none}{word}")));
            let counts_none = wanted.ends_with(" 0") || wanted.ends_with("=0");
            !counts_none && FAILURE_WORDS.iter().any(|word| wanted.contains(word) && !is_denied(word))
        }
    }
}

fn is_an_answer(command: &str, code: i32) -> bool {
    let searches = |line: ShellLine| line.parts.iter().any(|part| SEARCHES.contains(&Invocation::of(part).name()));
    code == 1 && !crate::command::runs_tests(command) && ShellLine::parse(command).is_some_and(searches)
}

/// `grep old src || echo none` could mean either outcome, so it is run as written.
fn cannot_fail(command: &str, expect: &Expectation) -> bool {
    let Some(ShellLine { parts, .. }) = ShellLine::parse(command).filter(|_| *expect == Expectation::Exits(0)) else {
        return false;
    };
    let only_reads = parts.iter().all(|part| Invocation::of(part).role() == Role::Reader);
    only_reads
        && parts.last().is_some_and(|last| last.joiner == Joiner::Or && ["true", ":", "echo"].contains(&last.program()))
}

/// What the runners said, and which of them should have said more.
struct Report {
    tallies: Vec<(TestRunner, Tally)>,
    has_ended_early: bool,
}

impl Report {
    fn read(output: &str, reach: &Reach, read: Read, by: RunBy, is_whole: bool) -> Self {
        let lines = Lines::of(output);
        let started: Vec<(TestRunner, bool)> = reach.runners().collect();
        let (mut tallies, mut has_ended_early) = (Vec::new(), false);
        for runner in TestRunner::ALL {
            let mut tally = runner.read(&lines);
            let is_started = started.iter().any(|(it, _)| *it == runner);
            let has_own_reporter =
                || runner.reporter_settings().iter().filter_map(|file| read(file)).any(|it| it.contains("reporter"));
            let must_sum_up = started.contains(&(runner, true)) && !has_own_reporter();
            // A build that only mentions skipped tests on its way was not asked to run any.
            if matches!(runner, TestRunner::Maven | TestRunner::Gradle)
                && !is_started
                && tally.counts == TestCounts::default()
            {
                continue;
            }
            let silent_files =
                tally.whole_files.iter().filter(|file| read(file).is_some_and(|it| it.contains("node:test"))).count();
            tally.counts.passed = tally.counts.passed.saturating_sub(u32::try_from(silent_files).unwrap_or(u32::MAX));
            let is_filtered = || {
                reach
                    .invocations()
                    .any(|it| it.has_option(&["--test-name-pattern", "--test-skip-pattern", "--test-only"]))
            };
            // `| head` may cut the summary off, and so may the limit on output.
            let is_all_seen =
                is_whole && reach.programs.iter().all(|it| !matches!(it.invocation.name(), "head" | "grep"));
            let lacks_summary = (is_all_seen && (must_sum_up || !is_started) && tally.starts > tally.summaries)
                || (must_sum_up && by == RunBy::Planrail && tally.summaries == 0);
            has_ended_early |=
                tally.is_cut_short || (lacks_summary && !tally.is_finished) || (silent_files > 0 && !is_filtered());
            tallies.push((runner, tally));
        }
        Self { tallies, has_ended_early }
    }

    /// Why a run that ended as expected is still no proof.
    fn objection(&self, judged: &Judged) -> Option<(CheckOutcome, String)> {
        match &judged.tests {
            Some(tests) if tests.failed > 0 => {
                Some((CheckOutcome::Unmet, format!("{} failed", text::count(tests.failed as usize, "test", "tests"))))
            }
            _ if self.has_ended_early => Some((CheckOutcome::Error, "the tests ended before their summary".into())),
            _ => judged.ran_no_test().then(|| (CheckOutcome::Error, "no test ran".into())),
        }
    }
}
