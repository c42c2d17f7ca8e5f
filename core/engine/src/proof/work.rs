//! What a person weighs at the last gate: what needs attention, the changed files, the checks, and what was left out.
//! The agent's dialog, the terminal and the certificate all show this one summary.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::json;
use planrail_base::paths::RepoPath;
use planrail_base::text::{self, one_line};
use planrail_changes::{ChangeKind, LineCounts};
use planrail_plan::Expectation;
use planrail_trial::{Comparison, TestCounts};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::outcome::{ProofStatus, key};
use crate::run::render::{self, section};
use crate::run::{Contract, RunStatus, StepStatus, Subject};

/// More changed files than this are summed up, so that the checks stay on the same screen.
const MAX_LISTED_FILES: usize = 15;

/// The work, as it stands against its plan.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct WorkSummary {
    /// What a person should look at before anything else.
    pub attention: Vec<String>,
    pub files: Vec<WorkFile>,
    /// Each check that must hold on the final tree, once.
    pub checks: Vec<WorkCheck>,
    /// Skipped steps, each with its reason.
    pub skipped: Vec<String>,
}

/// A file that differs from the baseline.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct WorkFile {
    pub path: RepoPath,
    pub kind: ChangeKind,
    pub ring: Ring,
    /// Null for a binary file, and until the checks pass.
    pub lines: Option<LineCounts>,
    /// Whether git ignores it, so that no commit will hold it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_ignored: bool,
}

/// How a changed file stands to the plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ring {
    Blocked,
    Outside,
    /// It lies outside the plan, and a person let it stand.
    Accepted,
    Near,
    Planned,
}

/// A check, with what its runs showed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct WorkCheck {
    pub command: String,
    pub expect: Expectation,
    /// The criteria and steps that it is for.
    pub subjects: Vec<String>,
    pub status: ProofStatus,
    pub tests: Option<TestCounts>,
    pub caveat: Option<String>,
    pub comparison: Option<Comparison>,
}

impl<'a> RunStatus<'a> {
    pub fn work_summary(&self) -> WorkSummary {
        let Some(contract) = &self.run.approved else { return WorkSummary::default() };
        let checks = self.work_checks(contract);
        let skipped = contract
            .plan
            .steps
            .iter()
            .filter(|step| self.run.step_status(&step.id) == StepStatus::Skipped)
            .map(|step| {
                let reason =
                    self.run.steps.get(&step.id).and_then(|progress| progress.reason.as_deref()).unwrap_or_default();
                one_line(&format!("{} {}: {reason}", step.id, step.title))
            });
        WorkSummary {
            attention: self.attention(&checks),
            files: self.facts.changed.clone(),
            checks,
            skipped: skipped.collect(),
        }
    }

    fn work_checks(&self, contract: &'a Contract) -> Vec<WorkCheck> {
        let mut all: Vec<_> = self.final_checks(contract).collect();
        all.sort_by_key(|(subject, _)| matches!(subject, Subject::Step(_)));
        let (mut checks, mut positions) = (Vec::<WorkCheck>::new(), BTreeMap::new());
        for (subject, check) in all {
            let Some(command) = &check.command else { continue };
            let position = *positions.entry(key(command, &check.expect)).or_insert_with(|| {
                let status = self.check_status(check);
                let proof = self.proof(check).filter(|proof| self.facts.is_tree(&proof.tree));
                checks.push(WorkCheck {
                    command: command.clone(),
                    expect: check.expect.clone(),
                    subjects: Vec::new(),
                    status,
                    tests: proof.and_then(|proof| proof.tests.clone()),
                    caveat: proof.and_then(|proof| proof.caveat.clone()),
                    comparison: proof
                        .filter(|_| status == ProofStatus::Proven)
                        .and_then(|proof| proof.comparison.clone()),
                });
                checks.len() - 1
            });
            checks.get_mut(position).into_iter().for_each(|it| it.subjects.extend(subject.id().map(String::from)));
        }
        checks
    }

    fn attention(&self, checks: &[WorkCheck]) -> Vec<String> {
        let facts = self.facts;
        let about_tests =
            checks.iter().filter_map(|check| check.comparison.as_ref()?.concern(&check.name(), check.tests.as_ref()));
        let drift = facts.drift.iter().map(|drift| one_line(&render::drift(drift)));
        let missing = facts.missing.iter().filter(|(step, _)| self.run.step_status(step) == StepStatus::Done);
        let missing =
            missing.map(|(step, path)| one_line(&format!("step {step} is finished, but {path} does not exist")));
        let ignored = facts.changed.iter().filter(|file| file.is_ignored && file.ring == Ring::Planned);
        let ignored = ignored.map(|file| one_line(&format!("git ignores {}, so no commit will hold it", file.path)));
        let idle = (facts.is_measured && facts.changed.is_empty()).then(|| "the run changed no file".into());
        about_tests.chain(drift).chain(missing).chain(ignored).chain(idle).collect()
    }
}

impl WorkCheck {
    pub fn name(&self) -> String {
        render::expectation(&self.command, &self.expect)
    }

    pub fn line(&self) -> String {
        let subjects = if self.subjects.is_empty() { "required".into() } else { text::list(&self.subjects) };
        let notes = [
            self.tests.as_ref().map(TestCounts::in_words),
            self.comparison.as_ref().map(Comparison::in_words),
            self.caveat.clone(),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
        let notes = if notes.is_empty() { notes } else { format!(": {}", one_line(&notes)) };
        format!("{:6}  {} ({}){notes}", json::wire_name(&self.status), self.name(), one_line(&subjects))
    }
}

impl WorkFile {
    /// How it changed and where it stands, if that is worth saying.
    pub fn notes(&self) -> String {
        let kind = match self.kind {
            ChangeKind::Created => Some("new"),
            ChangeKind::Deleted => Some("deleted"),
            ChangeKind::ModeChanged => Some("mode changed"),
            ChangeKind::Modified => None,
        };
        let ring = match self.ring {
            Ring::Blocked => Some("blocked"),
            Ring::Outside => Some("outside the plan"),
            Ring::Accepted => Some("accepted by a person"),
            Ring::Near => Some("near the plan"),
            Ring::Planned => None,
        };
        kind.into_iter().chain(ring).collect::<Vec<_>>().join(", ")
    }

    fn line(&self, width: usize) -> String {
        let notes = self.notes();
        let size = self.lines.map(LineCounts::in_words).unwrap_or_default();
        format!("{:width$}  {size:5}  {notes}", one_line(&self.path)).trim_end().into()
    }
}

impl WorkSummary {
    pub fn text(&self) -> String {
        [
            section("Needs attention", self.attention.iter().cloned()),
            self.files_text(),
            section("Checks", self.checks.iter().map(WorkCheck::line)),
            section("Skipped", self.skipped.iter().cloned()),
        ]
        .concat()
    }

    /// Only planned files are ever left out of the list.
    fn files_text(&self) -> String {
        let unplanned = self.files.iter().filter(|file| file.ring != Ring::Planned).count();
        let mut room = 0..MAX_LISTED_FILES.saturating_sub(unplanned);
        let listed: Vec<_> =
            self.files.iter().filter(|file| file.ring != Ring::Planned || room.next().is_some()).collect();
        let width = listed.iter().map(|file| file.path.chars().count()).max().unwrap_or_default().min(60);
        let left_out = self.files.len() - listed.len();
        let more =
            (left_out > 0).then(|| format!("and {}", text::count(left_out, "more planned file", "more planned files")));
        let total = self.files.iter().filter_map(|file| file.lines).reduce(LineCounts::plus);
        let total =
            total.map(LineCounts::in_words).filter(|it| !it.is_empty()).map(|it| format!(", {it}")).unwrap_or_default();
        let heading = format!("Changed ({}{total})", text::count(self.files.len(), "file", "files"));
        section(&heading, listed.iter().map(|file| file.line(width)).chain(more))
    }

    /// The changed tests and settings whose effect no trial could show.
    pub fn uncompared_harness(&self) -> BTreeSet<&RepoPath> {
        let comparisons = self.checks.iter().filter_map(|check| check.comparison.as_ref());
        comparisons.filter(|it| it.needs_person() && it.not_compared.is_some()).flat_map(|it| &it.harness).collect()
    }
}
