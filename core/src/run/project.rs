//! What ties a run to the project around it: its sprint, where it was imported from, the rules that it departed
//! from, and the work that it leaves for later.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Contract, Event, Gate, Run, Spent, StepStatus, words};

/// Starts the reason for skipping a step that the next sprint takes up.
pub const CARRIED_OVER: &str = "carried over";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProjectRecord {
    pub sprint: Option<SprintLink>,
    pub imported: Option<Provenance>,
    pub deviations: Vec<Deviation>,
    /// Work that was on offer and is in no plan now. An approval files it in the backlog.
    pub cut: Vec<String>,
    /// The step titles of a plan that was sent back, to see what its revision leaves out.
    pub sent_back: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SprintLink {
    pub scope: String,
    pub number: u32,
    /// The repository path of the sprint's file.
    pub file: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The repository path of the other workflow's folder or file.
    pub origin: String,
    /// Tells apart runs that were kept at one path in turn.
    pub started: String,
    /// Of the files that were read, to notice a later change to them.
    pub digest: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deviation {
    pub rule: String,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProjectEvent {
    SprintBegun(SprintLink),
    Imported { from: Provenance, spent: Spent, suggestions: Vec<String> },
    Deviated(Deviation),
}

impl ProjectEvent {
    pub fn describe(&self) -> String {
        match self {
            Self::SprintBegun(link) => format!("this is sprint {} of {}", link.number, link.scope),
            Self::Imported { from, .. } => format!("imported from {}", from.origin),
            Self::Deviated(Deviation { rule, reason }) => format!("deviated from {rule}: {reason}"),
        }
    }
}

fn titles(contract: &Contract) -> impl Iterator<Item = &String> {
    contract.plan.steps.iter().map(|step| &step.title)
}

impl Run {
    /// Sees each event before the rest of the run does.
    pub(super) fn apply_to_project(&mut self, event: &Event) {
        match event {
            Event::Project(ProjectEvent::SprintBegun(link)) => self.project.sprint = Some(link.clone()),
            Event::Project(ProjectEvent::Imported { from, spent, suggestions }) => {
                (self.project.imported, self.spent) = (Some(from.clone()), *spent);
                self.project.cut.clone_from(suggestions);
            }
            Event::Project(ProjectEvent::Deviated(deviation)) => self.project.deviations.push(deviation.clone()),
            Event::Rejected(rejection) if rejection.gate == Gate::Plan => {
                self.project.sent_back = self.proposed.iter().flat_map(titles).cloned().collect();
            }
            Event::Proposed(contract) if self.approved.is_none() => self.note_cut_from_draft(contract),
            Event::Approved { gate: Gate::Amendment, .. } => self.note_cut_by_amendment(),
            _ => {}
        }
    }

    /// A revision that only leaves steps out cuts scope. One that words them anew is another way to do the same work.
    fn note_cut_from_draft(&mut self, contract: &Contract) {
        let mut offered = std::mem::take(&mut self.project.sent_back);
        offered.extend(self.proposed.iter().flat_map(titles).cloned());
        let kept: BTreeSet<&String> = titles(contract).collect();
        if kept.is_subset(&offered.iter().collect()) {
            self.project.cut.extend(offered);
        }
        self.project.cut.retain(|title| !kept.contains(title));
    }

    fn note_cut_by_amendment(&mut self) {
        let Some((old, new)) = self.approved.as_ref().zip(self.proposed.as_ref()) else { return };
        let kept_titles: BTreeSet<&String> = titles(new).collect();
        let old_titles: BTreeSet<&String> = titles(old).collect();
        // An id that now carries another old step's title was renumbered, not reworded.
        let reworded = new.plan.steps.iter().filter(|step| !old_titles.contains(&step.title));
        let reworded: BTreeSet<&String> = reworded.map(|step| &step.id).collect();
        let cut = old.plan.steps.iter().filter(|step| {
            !kept_titles.contains(&step.title)
                && !reworded.contains(&step.id)
                && self.step_status(&step.id) != StepStatus::Done
        });
        self.project.cut = cut.map(|step| step.title.clone()).collect();
    }

    /// What a finished run did not do: steps skipped or never begun, and findings left open.
    pub fn left_undone(&self) -> Vec<String> {
        let steps = self.approved.iter().flat_map(|contract| &contract.plan.steps).filter_map(|step| {
            match (self.step_status(&step.id), self.steps.get(&step.id).and_then(|progress| progress.reason.as_ref())) {
                (StepStatus::Done, _) => None,
                (_, Some(reason)) if self.project.sprint.is_some() && reason.starts_with(CARRIED_OVER) => None,
                (_, Some(reason)) => Some(format!("{} (skipped: {reason})", step.title)),
                (_, None) => Some(step.title.clone()),
            }
        });
        let findings = self.review.iter().flat_map(|review| &review.findings);
        steps
            .chain(findings.map(|finding| words::finding(&super::ReviewFinding { number: None, ..finding.clone() })))
            .collect()
    }

    /// The earlier runs that this one builds on.
    pub fn rests_on(&self) -> impl Iterator<Item = &str> {
        self.deep.lineage.continues.as_deref().into_iter()
    }
}
