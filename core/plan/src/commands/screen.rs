//! The one pass over all the commands of an inexact plan, after which only checks that can be run are left.

use std::collections::{BTreeMap, BTreeSet};

use super::programs::Purpose;
use super::rebase::AuthorsRoots;
use super::shell_line::ShellLine;
use crate::reading::ParsedPlan;
use crate::types::{Check, CheckRole, Expectation, LeftOut, LeftOutReason};

#[derive(Debug, Clone)]
enum Ruling {
    Run(String),
    LeaveOut(LeftOutReason),
    /// It is set-up or work, or it cannot be run from the root.
    NoCheck,
}

struct Screen<'a> {
    roots: AuthorsRoots,
    is_destructive: &'a dyn Fn(&str) -> bool,
    /// Plans repeat their commands, and each is judged and reported once.
    rulings: BTreeMap<String, Ruling>,
    left_out: Vec<LeftOut>,
}

impl ParsedPlan {
    /// Rebases each command on the root, and drops those that are no checks or must not be run. Until this is
    /// called, the checks of an inexact plan are only candidates.
    pub fn screen_commands(&mut self, root: Option<&str>, is_destructive: &dyn Fn(&str) -> bool) {
        if self.format().is_exact() {
            return;
        }
        let commands: Vec<&str> = self.checks().filter_map(|check| check.command.as_deref()).collect();
        // The files that a plan writes say best what is in the project. Failing those, any path in its text will do.
        let files = self.steps.iter().flat_map(|read| &read.files).map(|file| &file.path).chain(&self.head.files);
        let mut texts: Vec<&str> = files.map(String::as_str).collect();
        if texts.is_empty() {
            texts.extend(self.sources.iter().map(|source| source.text.as_str()));
        }
        let roots = AuthorsRoots::find(&commands, texts.into_iter(), root);
        let mut screen = Screen { roots, is_destructive, rulings: BTreeMap::new(), left_out: Vec::new() };
        for read in &mut self.criteria {
            read.criterion.check = read.criterion.check.take().and_then(|check| screen.check(check));
        }
        for checks in self.steps.iter_mut().map(|read| &mut read.step.checks).chain([&mut self.head.integration_checks])
        {
            *checks = distinct(std::mem::take(checks).into_iter().filter_map(|check| screen.check(check)).collect());
        }
        self.head.left_out = screen.left_out;
    }

    /// Those of the criteria, the steps and the whole plan.
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        let of_criteria = self.criteria.iter().filter_map(|read| read.criterion.check.as_ref());
        of_criteria.chain(self.steps.iter().flat_map(|read| &read.step.checks)).chain(&self.head.integration_checks)
    }
}

impl Screen<'_> {
    fn check(&mut self, check: Check) -> Option<Check> {
        let written = check.command.as_deref()?.trim();
        let written = written.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).unwrap_or(written);
        if !self.rulings.contains_key(written) {
            let ruling = self.rule_on(written);
            if let Ruling::LeaveOut(reason) = ruling {
                self.left_out.push(LeftOut { text: written.into(), reason });
            }
            self.rulings.insert(written.into(), ruling);
        }
        let Some(Ruling::Run(command)) = self.rulings.get(written) else { return None };
        let cannot_fail = check.expect == Expectation::Exits(0) && ShellLine::parse(command)?.always_succeeds();
        (!cannot_fail).then(|| Check { role: check.role, ..Check::expecting(command, check.expect) })
    }

    fn rule_on(&self, written: &str) -> Ruling {
        let Some(line) = ShellLine::parse(written).filter(ShellLine::is_shaped_like_a_command) else {
            return Ruling::NoCheck;
        };
        let trimmed = line.clone().trimmed();
        let rebased = self.roots.rebase(&trimmed);
        // The guard sees the whole line, with any set-up that is trimmed off.
        if (self.is_destructive)(&self.roots.rebase(&line).unwrap_or_else(|| written.into())) {
            return Ruling::LeaveOut(LeftOutReason::Destructive);
        }
        let has_placeholder =
            || rebased.as_deref().and_then(ShellLine::parse).as_ref().unwrap_or(&trimmed).has_placeholder();
        match trimmed.purpose() {
            Purpose::NeverExits => Ruling::LeaveOut(LeftOutReason::NeverExits),
            Purpose::SetUp | Purpose::Work | Purpose::Neutral => Ruling::NoCheck,
            _ if has_placeholder() => Ruling::LeaveOut(LeftOutReason::Placeholder),
            _ if trimmed.needs_more_than_sh() => Ruling::NoCheck,
            _ => rebased.map_or(Ruling::NoCheck, Ruling::Run),
        }
    }
}

/// Each check once. One that is a probe anywhere in the list stays a probe.
fn distinct(checks: Vec<Check>) -> Vec<Check> {
    let is_probe = |check: &&Check| check.role == Some(CheckRole::Probe);
    let probes: BTreeSet<String> = checks.iter().filter(is_probe).map(|check| check.text.clone()).collect();
    let mut seen = BTreeSet::new();
    let firsts = checks.into_iter().filter(|check| seen.insert(check.text.clone()));
    firsts
        .map(|check| Check { role: probes.contains(&check.text).then_some(CheckRole::Probe).or(check.role), ..check })
        .collect()
}

impl Check {
    /// A check that is worded from its command alone, so that rewording the prose around it amends nothing.
    pub(crate) fn expecting(command: &str, expect: Expectation) -> Self {
        Self { text: expect.in_words(command), command: Some(command.into()), expect, role: None }
    }
}
