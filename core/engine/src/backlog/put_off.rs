//! The work that a run leaves for later, noted as its plan changes.

use std::collections::BTreeSet;

use planrail_base::ids::StepId;
use serde::{Deserialize, Serialize};

use crate::run::{Contract, Event, Gate, ReviewFinding, Run, StepStatus, render};
use crate::sprints::CARRIED_OVER;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PutOff {
    /// Work that was on offer and is in no plan now. An approval files it in the backlog.
    pub cut: Vec<String>,
    /// The step titles of a plan that was sent back, to see what its revision leaves out.
    pub sent_back: Vec<String>,
}

fn titles(contract: &Contract) -> impl Iterator<Item = &String> {
    contract.plan.steps.iter().map(|step| &step.title)
}

impl Run {
    pub(crate) fn follow_in_backlog(&mut self, event: &Event) {
        match event {
            Event::Rejected(rejection) if rejection.gate == Gate::Plan => {
                self.put_off.sent_back = self.proposed.iter().flat_map(titles).cloned().collect();
            }
            Event::Proposed(contract) if self.approved.is_none() => self.note_cut_from_draft(contract),
            Event::Approved { gate: Gate::Amendment, .. } => self.note_cut_by_amendment(),
            _ => {}
        }
    }

    /// A revision that only leaves steps out cuts scope. One that words them anew is another way to do the same work.
    fn note_cut_from_draft(&mut self, contract: &Contract) {
        let mut offered = std::mem::take(&mut self.put_off.sent_back);
        offered.extend(self.proposed.iter().flat_map(titles).cloned());
        let kept: BTreeSet<&String> = titles(contract).collect();
        if kept.is_subset(&offered.iter().collect()) {
            self.put_off.cut.extend(offered);
        }
        self.put_off.cut.retain(|title| !kept.contains(title));
    }

    fn note_cut_by_amendment(&mut self) {
        let Some((old, new)) = self.approved.as_ref().zip(self.proposed.as_ref()) else { return };
        let kept_titles: BTreeSet<&String> = titles(new).collect();
        let old_titles: BTreeSet<&String> = titles(old).collect();
        // An id that now carries another old step's title was renumbered, not reworded.
        let reworded = new.plan.steps.iter().filter(|step| !old_titles.contains(&step.title));
        let reworded: BTreeSet<&StepId> = reworded.map(|step| &step.id).collect();
        let cut = old.plan.steps.iter().filter(|step| {
            !kept_titles.contains(&step.title)
                && !reworded.contains(&step.id)
                && self.step_status(&step.id) != StepStatus::Done
        });
        self.put_off.cut = cut.map(|step| step.title.clone()).collect();
    }

    /// What a finished run did not do: steps skipped or never begun, and findings left open.
    pub fn left_undone(&self) -> Vec<String> {
        let steps = self.approved.iter().flat_map(|contract| &contract.plan.steps).filter_map(|step| {
            match (self.step_status(&step.id), self.steps.get(&step.id).and_then(|progress| progress.reason.as_ref())) {
                (StepStatus::Done, _) => None,
                (_, Some(reason)) if self.sprint.is_some() && reason.starts_with(CARRIED_OVER) => None,
                (_, Some(reason)) => Some(format!("{} (skipped: {reason})", step.title)),
                (_, None) => Some(step.title.clone()),
            }
        });
        let findings = self.review.iter().flat_map(|review| &review.findings);
        steps
            .chain(findings.map(|finding| render::finding(&ReviewFinding { number: None, ..finding.clone() })))
            .collect()
    }
}
