//! A scope: work too large for one run, done as one sprint at a time. Its folder is the truth, so that a fresh clone
//! can carry on from it.

mod as_run;
mod debt;
mod next;
mod reentry;
mod report;
mod roadmap;
mod sprint;
mod sprint_edits;
mod task;

pub use as_run::{carry_on, check_words, progress_of, stop, task_id};
pub use debt::{DebtItem, DebtStatus, sprint_name};
pub use reentry::HandoffNotes;
pub use report::{ScopeReport, debt_line};
pub use roadmap::{Roadmap, RoadmapSprint, ScopeFinding, SprintStatus, SprintType, readme_markdown};
pub use sprint::{DispositionAction, Sprint, sprint_number};
pub use sprint_edits::{TaskProgress, sprint_markdown};
pub use task::{SprintTask, TaskMark};

use std::collections::BTreeMap;

use crate::document::{Document, ProjectError, first_number, words};
use planrail_base::paths::RepoPath;

#[derive(Debug, Clone)]
pub struct Scope {
    pub name: String,
    pub folder: RepoPath,
    pub readme: Option<Document>,
    pub roadmap: Roadmap,
    pub findings: Vec<ScopeFinding>,
    /// In order of number.
    pub sprints: Vec<Sprint>,
    /// Debt that has been open for more sprints than this is aged.
    pub aged_after: u32,
}

/// `extra` is more lines of YAML.
fn front_matter(title: &str, scope: &str, kind: &str, date: &str, extra: &str) -> String {
    let (title, scope) = (serde_json::Value::from(title), serde_json::Value::from(scope));
    format!("---\ntitle: {title}\ndate: \"{date}\"\nscope: {scope}\ntype: \"{kind}\"\nstatus: \"active\"\n{extra}---\n")
}

impl Scope {
    pub fn sprint(&self, number: u32) -> Option<&Sprint> {
        self.sprints.iter().find(|sprint| sprint.number == number)
    }

    pub fn sprint_mut(&mut self, number: u32) -> Result<&mut Sprint, ProjectError> {
        let unknown = || ProjectError::Unknown { kind: "sprint", name: number.to_string(), listed_by: "scope status" };
        self.sprints.iter_mut().find(|sprint| sprint.number == number).ok_or_else(unknown)
    }

    /// The newest sprint, unless it is closed.
    pub fn open_sprint(&self) -> Option<&Sprint> {
        self.sprints.last().filter(|sprint| !sprint.is_closed())
    }

    pub fn open_sprint_mut(&mut self) -> Result<&mut Sprint, ProjectError> {
        let (why, help) =
            (format!("{} has no open sprint", self.name), format!("run `{}`", self.command("sprint start")));
        self.sprints.last_mut().filter(|sprint| !sprint.is_closed()).ok_or(ProjectError::SprintNotReady { why, help })
    }

    /// 0 before the first sprint.
    pub fn newest_number(&self) -> u32 {
        self.sprints.last().map_or(0, |sprint| sprint.number)
    }

    /// The first sprint of the roadmap that is newer than every generated one.
    pub fn next_planned(&self) -> Option<&RoadmapSprint> {
        self.roadmap.sprints.iter().find(|planned| planned.number > self.newest_number())
    }

    pub fn status_of(&self, number: u32) -> SprintStatus {
        match self.sprint(number) {
            Some(sprint) if sprint.is_closed() || number < self.newest_number() => SprintStatus::Completed,
            Some(_) => SprintStatus::InProgress,
            None => SprintStatus::Pending,
        }
    }

    pub fn recommendations_for(&self, number: u32) -> Vec<String> {
        self.sprints.iter().rfind(|earlier| earlier.number < number).map(Sprint::recommendations).unwrap_or_default()
    }

    pub fn undisposed(&self, sprint: &Sprint) -> Vec<(u32, String)> {
        sprint.undisposed(self.recommendations_for(sprint.number))
    }

    /// Every debt table, oldest first, with its sprint's number and its file.
    fn debt_tables(&self) -> impl Iterator<Item = (u32, &Document, &[(DebtItem, usize)])> {
        let sprints = self.sprints.iter().map(|sprint| (sprint.number, &sprint.document, sprint.debt.as_slice()));
        [(0, &self.roadmap.document, self.roadmap.debt.as_slice())].into_iter().chain(sprints)
    }

    /// The debt as it stands in sprint `now`. A row that was dropped from a later table is still owed.
    pub fn debt_at(&self, now: u32) -> Vec<DebtItem> {
        let mut debt = BTreeMap::<u32, (DebtItem, u32)>::new();
        for (sprint, _, rows) in self.debt_tables() {
            for (item, _) in rows {
                let stated = first_number(&item.origin).filter(|_| words(&item.origin).starts_with("sprint"));
                let since = debt.get(&item.number).map_or(stated.unwrap_or(sprint).min(sprint), |(_, since)| *since);
                debt.insert(item.number, (item.clone(), since.max(1)));
            }
        }
        let age = |(item, since): (DebtItem, u32)| DebtItem {
            aged: item.status.is_open() && now.saturating_sub(since) > self.aged_after,
            ..item
        };
        debt.into_values().map(age).collect()
    }

    pub fn debt(&self) -> Vec<DebtItem> {
        self.debt_at(self.newest_number())
    }

    /// Adds or changes a row of the current table.
    pub fn write_debt(&mut self, item: &DebtItem) -> Result<(), ProjectError> {
        match self.sprints.last_mut() {
            Some(sprint) => {
                debt::write_debt(&mut sprint.document, item);
                sprint.reread()
            }
            None => {
                debt::write_debt(&mut self.roadmap.document, item);
                Roadmap::read(self.roadmap.document.clone()).map(|roadmap| self.roadmap = roadmap)
            }
        }
    }

    /// Brings the status columns of the roadmap and the README in line with the sprints' own files.
    pub fn update_statuses(&mut self) {
        for planned in self.roadmap.sprints.clone() {
            let status = self.status_of(planned.number);
            if status != SprintStatus::Pending {
                self.roadmap.set_status(planned.number, status);
            }
            if let Some(readme) = self.readme.as_mut().filter(|_| status != SprintStatus::Pending) {
                roadmap::map_sprint(readme, &planned, status);
            }
        }
    }

    /// The files that people edit. The sprints come first, since the others follow from them.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.sprints.iter().map(|sprint| &sprint.document).chain([&self.roadmap.document]).chain(&self.readme)
    }
}
