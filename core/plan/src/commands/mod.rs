//! The checks of a plan whose format has no fixed place for them.
//!
//! Reading finds the candidates: `walk` goes through a document's `passages`, takes commands from its `sentences` and
//! `blocks`, and `outcome` says what each must do. Then `screen` keeps those that are checks and are safe to run.

mod blocks;
mod command;
mod headings;
mod outcome;
mod passages;
mod programs;
mod rebase;
mod screen;
mod sentences;
mod shell_line;
mod vocabulary;
mod walk;
mod wrappers;

use std::collections::{BTreeMap, BTreeSet};

use crate::read::checks::check_from_words;
use crate::read::markdown::Document;
use crate::reading::ParsedPlan;
use crate::source::Source;
use crate::types::{Check, CheckRole, Expectation};
use outcome::Outcome;
use programs::Purpose;
use sentences::{Setting, Spelled};
pub use shell_line::{Joiner, Part, ShellLine, unquoted};
use walk::{Owner, Role, Walk};
pub use wrappers::{PACKAGE_MANAGERS, WRAPPERS};

/// The candidate checks in prose that is all about testing, such as a task's test strategy.
pub(super) fn checks_in_prose(prose: &str) -> Vec<Check> {
    checks_in(prose, Setting::Verification)
}

/// The candidate checks that a task's own words say to run.
pub(super) fn checks_in_task(prose: &str) -> Vec<Check> {
    checks_in(prose, Setting::Work)
}

fn checks_in(prose: &str, setting: Setting) -> Vec<Check> {
    let commands = prose.lines().flat_map(|line| sentences::commands_in(line, setting));
    candidates(commands.map(|command| (Owner::Plan, command)).collect()).into_iter().map(|(_, check)| check).collect()
}

impl ParsedPlan {
    /// Adds the candidate checks of the document that is about to become the next of the sources.
    pub(super) fn read_commands(&mut self, source: &Source, document: &Document) {
        if self.format().is_exact() {
            return;
        }
        let file = self.sources.len();
        let role = if file == 0 && !self.lacks_task_list { Role::HoldsSteps } else { Role::Companion };
        let steps = self.steps.iter().enumerate().filter(|(_, read)| read.span.file == file);
        let steps: BTreeMap<usize, usize> = steps.map(|(position, read)| (read.span.start, position)).collect();
        for (owner, check) in candidates(Walk::through(&passages::passages(document, &source.text), &steps, role)) {
            if let Owner::Step(position) | Owner::StepAndPlan(position) = owner
                && let Some(read) = self.steps.get_mut(position)
            {
                read.step.checks.push(check.clone());
            }
            if !matches!(owner, Owner::Step(_)) {
                self.head.integration_checks.push(Check { role: None, ..check });
            }
        }
        self.prove_criteria_that_are_commands();
    }

    /// A command proves a criterion only if the criterion says no more than that the command passes.
    fn prove_criteria_that_are_commands(&mut self) {
        let found: BTreeSet<_> =
            self.head.integration_checks.iter().map(|check| (&check.command, &check.expect)).collect();
        for read in self.criteria.iter_mut().filter(|read| read.criterion.check.is_none()) {
            read.criterion.check =
                check_from_words(&read.criterion.text).filter(|check| found.contains(&(&check.command, &check.expect)));
        }
    }
}

/// A command that is expected to fail gives no check, and makes a probe of the next time that it is expected to pass.
fn candidates(commands: Vec<(Owner, Spelled)>) -> Vec<(Owner, Check)> {
    let mut checks: Vec<(Owner, String, Check)> = Vec::new();
    let mut still_failing: BTreeMap<String, Owner> = BTreeMap::new();
    for (owner, spelled) in commands {
        let Some(line) = ShellLine::parse(&spelled.command).map(ShellLine::trimmed) else { continue };
        let key = without_verbosity(&line);
        match outcome(&spelled, &line) {
            Outcome::Fails => drop(still_failing.insert(key, owner)),
            Outcome::Check(expect) => {
                let role = still_failing.remove(&key).map(|_| CheckRole::Probe);
                checks.push((owner, key, Check { role, ..Check::expecting(&spelled.command, expect) }));
            }
            Outcome::Unclear => {}
        }
    }
    // A step may see a command pass, and then end by making it fail.
    checks.retain(|(owner, key, _)| *owner == Owner::Plan || still_failing.get(key) != Some(owner));
    checks.into_iter().map(|(owner, _, check)| (owner, check)).collect()
}

fn without_verbosity(line: &ShellLine) -> String {
    line.words().filter(|word| !vocabulary::is_listed("-v -vv -q -x --verbose", word)).collect::<Vec<_>>().join(" ")
}

fn outcome(spelled: &Spelled, line: &ShellLine) -> Outcome {
    // These go on to the screen, which drops them, and says so of the ones that a person would miss.
    let for_the_screen = Outcome::Check(Expectation::default());
    let has_expectation = !spelled.said.expected.is_empty();
    match (line.purpose(), spelled.setting) {
        _ if spelled.said.is_a_record() => Outcome::Unclear,
        (Purpose::SetUp | Purpose::Work, Setting::Work | Setting::Manual) if line.parts.len() == 1 => Outcome::Unclear,
        (Purpose::NeverExits | Purpose::SetUp | Purpose::Work, _) => for_the_screen,
        (_, Setting::Manual) => Outcome::Unclear,
        // `ls a.ts` fails if the file is missing, but `ls | wc -l` never does.
        (Purpose::Display, Setting::Declared) if line.parts.iter().any(|part| part.joiner == Joiner::Pipe) => {
            Outcome::Unclear
        }
        (_, Setting::Declared) => for_the_screen,
        (Purpose::Unknown, _) if spelled.said.outcome(line) == Outcome::Unclear => Outcome::Unclear,
        (_, Setting::Verification) if line.has_placeholder() => for_the_screen,
        (Purpose::Unknown | Purpose::Program | Purpose::Display, Setting::Work) if !has_expectation => Outcome::Unclear,
        _ => spelled.said.outcome(line),
    }
}
