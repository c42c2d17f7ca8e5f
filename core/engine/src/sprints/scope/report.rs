//! Where a scope stands, and what in its files is inconsistent.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::paths::{ProjectPath, RepoPath};
use planrail_base::text;
use schemars::JsonSchema;
use serde::Serialize;

use super::Scope;
use super::debt::{DebtItem, DebtStatus};
use super::roadmap::{ScopeFinding, SprintStatus};
use super::task::{SprintTask, TaskMark};
use crate::document::{first_number, words};

/// Past this, a sprint's file takes too much of an agent's context.
const MAX_SPRINT_LINES: usize = 500;

/// One sprint of a scope, generated or only foreseen.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct SprintReport {
    pub number: u32,
    pub title: String,
    pub status: SprintStatus,
    /// The repository path of its file, once it has one.
    pub file: Option<ProjectPath>,
    /// The run that last worked on it. That may have been in another clone.
    pub run: Option<String>,
    pub tasks: Vec<SprintTask>,
    /// The rules that it saved, the estimates that a rule adjusted, and its deviations from rules.
    pub learned: Vec<String>,
    /// For the next sprint.
    pub recommendations: Vec<String>,
}

/// A scope's progress and debt.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ScopeReport {
    pub name: String,
    /// The repository path of its folder.
    pub folder: RepoPath,
    pub findings: Vec<ScopeFinding>,
    pub sprints: Vec<SprintReport>,
    pub debt: Vec<DebtItem>,
    /// Debt that is open or in progress.
    pub open_debt: usize,
    /// One line for a status display.
    pub summary: String,
    /// What in its files is inconsistent, each with its place.
    pub problems: Vec<String>,
}

impl Scope {
    pub fn report(&self) -> ScopeReport {
        let (sprints, debt) = (self.sprint_reports(), self.debt());
        ScopeReport {
            name: self.name.clone(),
            folder: self.folder.clone(),
            findings: self.findings.clone(),
            open_debt: debt.iter().filter(|item| item.status.is_open()).count(),
            summary: format!("{}; {}", self.progress_line(&sprints), debt_line(&debt)),
            problems: self.problems(),
            sprints,
            debt,
        }
    }

    pub(super) fn sprint_reports(&self) -> Vec<SprintReport> {
        let mut reports = BTreeMap::new();
        for planned in &self.roadmap.sprints {
            let (number, title) = (planned.number, planned.title.clone());
            reports.insert(number, SprintReport { number, title, ..SprintReport::default() });
        }
        for sprint in &self.sprints {
            let report = SprintReport {
                number: sprint.number,
                title: sprint.title(),
                status: self.status_of(sprint.number),
                file: Some(sprint.document.name.clone()),
                run: sprint.run(),
                tasks: sprint.tasks().cloned().collect(),
                learned: sprint.learned(),
                recommendations: sprint.recommendations(),
            };
            reports.insert(sprint.number, report);
        }
        reports.into_values().collect()
    }

    fn progress_line(&self, sprints: &[SprintReport]) -> String {
        let completed = sprints.iter().filter(|sprint| sprint.status == SprintStatus::Completed).count();
        let current = self.open_sprint().map(|sprint| {
            format!(", sprint {} has {} of {} tasks done", sprint.number, sprint.done_count(), sprint.tasks.len())
        });
        format!(
            "{completed} of {} completed{}",
            text::count(sprints.len(), "sprint", "sprints"),
            current.unwrap_or_default()
        )
    }

    pub fn problems(&self) -> Vec<String> {
        let mut problems = self.roadmap.problems.clone();
        for sprint in &self.sprints {
            problems.extend(sprint.problems.iter().cloned());
            let (name, lines) = (&sprint.document.name, sprint.document.all().len());
            if lines > MAX_SPRINT_LINES {
                problems.push(format!(
                    "{name}: {lines} lines is more than {MAX_SPRINT_LINES}; move detail to a file of its own"
                ));
            }
            if !sprint.is_closed() && sprint.number < self.newest_number() {
                problems.push(format!("{name}: a later sprint was generated before this one was closed"));
            }
            let unexplained = sprint
                .tasks
                .iter()
                .filter(|placed| placed.task.mark == TaskMark::Skipped && placed.task.reason.is_none());
            problems.extend(unexplained.map(|placed| {
                format!(
                    "{}: {} is skipped without a reason; add `(skipped: why)`",
                    sprint.document.place(placed.line()),
                    placed.task.id
                )
            }));
        }
        let mut numbers = BTreeSet::new();
        let repeated = self
            .findings
            .iter()
            .filter(|finding| first_number(&finding.file).is_some_and(|number| !numbers.insert(number)));
        problems.extend(
            repeated
                .map(|finding| format!("{}/findings/{}: another finding has this number", self.folder, finding.file)),
        );
        problems.extend(self.debt_problems());
        problems
    }

    fn debt_problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        let mut earlier = BTreeMap::<u32, &DebtItem>::new();
        for (sprint, document, rows) in self.debt_tables() {
            let is_current = sprint == self.newest_number();
            for (item, line) in rows {
                let before = earlier.insert(item.number, item);
                let is = |status| is_current && item.status == status;
                let faults = [
                    (
                        before.is_some_and(|before| before.status == DebtStatus::Resolved)
                            && item.status != DebtStatus::Resolved,
                        "was resolved in an earlier sprint, and is not here",
                    ),
                    (
                        before.is_some_and(|before| {
                            words(&before.item) != words(&item.item) && words(&before.origin) != words(&item.origin)
                        }),
                        "is a different item in an earlier sprint, and numbers are never reused",
                    ),
                    (
                        is(DebtStatus::Resolved) && item.resolved_in.is_none(),
                        "is resolved, but does not say in which sprint",
                    ),
                    (
                        is_current && !is(DebtStatus::Resolved) && item.resolved_in.is_some(),
                        "names the sprint that resolved it, but is not resolved",
                    ),
                    (is(DebtStatus::Deferred) && item.target.is_none(), "is deferred without a sprint to target"),
                    (is(DebtStatus::Deferred) && item.reason.is_none(), "is deferred without a reason"),
                ];
                let faults = faults.into_iter().filter(|(applies, _)| *applies);
                problems
                    .extend(faults.map(|(_, fault)| format!("{}: D{} {fault}", document.place(*line), item.number)));
            }
            if is_current {
                let present: BTreeSet<u32> = rows.iter().map(|(item, _)| item.number).collect();
                let dropped = earlier.keys().filter(|number| !present.contains(number));
                problems.extend(dropped.map(|number| {
                    format!("{}: D{number} is missing from the debt table, and debt is never deleted", document.name)
                }));
            }
        }
        // A row that was deleted from the only table that had it leaves a gap in the numbers.
        let numbers = || earlier.keys().copied();
        let gaps = [0].into_iter().chain(numbers()).zip(numbers()).filter(|&(before, number)| number - before > 1);
        problems.extend(gaps.map(|(before, _)| {
            format!("{}: D{} is in no debt table, and debt is never deleted", self.folder, before + 1)
        }));
        problems
    }
}

/// `debt: 2 open (1 in progress, 1 aged), 1 deferred, 1 resolved`
pub fn debt_line(debt: &[DebtItem]) -> String {
    let count = |test: &dyn Fn(&DebtItem) -> bool| debt.iter().filter(|item| test(item)).count();
    let with = |status| count(&|item| item.status == status);
    let notes = [(with(DebtStatus::InProgress), "in progress"), (count(&|item| item.aged), "aged")];
    let notes: Vec<String> =
        notes.iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!("{number} {what}")).collect();
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
    let open = count(&|item| item.status.is_open());
    format!(
        "debt: {open} open{notes}, {} deferred, {} resolved",
        with(DebtStatus::Deferred),
        with(DebtStatus::Resolved)
    )
}
