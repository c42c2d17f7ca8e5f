//! The brief for the worker on one task.

use planrail_base::text::{list, one_line, shell_word};
use planrail_plan::{CheckRole, Step};

use super::ownership::Ownership;
use crate::proof::proof_key;
use crate::run::render::{self, section};
use crate::run::{Contract, Run, RunReport, quoted};

impl Run {
    /// `guidance` holds the title and text of each skill and reference.
    pub fn worker_brief(&self, contract: &Contract, step: &Step, guidance: &[(String, String)]) -> String {
        let id = shell_word(&step.id);
        let history = self.delegation.tasks.get(&step.id).cloned().unwrap_or_default();
        let criteria = step.serves.iter().filter_map(|id| contract.criterion(id));
        let probes = step.checks.iter().filter(|check| check.role == Some(CheckRole::Probe));
        let is_unseen = probes.filter_map(proof_key).any(|probe| !self.seen_failing.contains(&probe));
        let finish = match (step.checks.is_empty(), step.checks.iter().any(|check| check.command.is_none())) {
            (true, _) => format!("task done {id}"),
            (false, true) => format!("evidence --step {id} TEXT"),
            (false, false) => format!("validate --run --step {id}"),
        };
        let rules = [
            Some(format!(
                "Work with PLANRAIL_TASK={id} set. Write only the files that you own: other workers own the rest."
            )),
            is_unseen.then(|| {
                format!("Before you change anything, see the probe fail: `planrail validate --run --step {id}`.")
            }),
            step.vendor
                .then(|| "Take the vendor's code and set-up only from the references below, never from memory.".into()),
            Some(format!(
                "If the task is unclear, or needs a file or a source that you lack, stop: `planrail ask QUESTION --task {id}`."
            )),
            Some(format!(
                "Finish with `planrail {finish}`. In a worktree of your own, then commit and report back: the task finishes once it is merged."
            )),
        ];
        let mut brief = [
            format!("Task {} of run {}: {}\n", step.id, self.id(), one_line(&step.title)),
            step.goal.as_ref().map(|goal| format!("Goal: {}\n", one_line(goal))).unwrap_or_default(),
            section("Request", quoted(&self.opening.request)),
            format!("Track: {}\n", contract.track.sentence()),
            self.groundwork().text(),
            section("Criteria", criteria.map(|criterion| format!("{} {}", criterion.id, render::criterion(criterion)))),
            section("Constraints", contract.guardrails.constraints.iter().map(|constraint| one_line(constraint))),
            section("You own", Ownership::files(step).iter().map(|pattern| one_line(pattern))),
            format!("Blocked: {}\n", list(&contract.guardrails.blocked_paths)),
            section("Checks", step.checks.iter().map(render::check)),
            section("Earlier attempts and answers", history.notes.iter().map(|note| one_line(note))),
            section("How to work", rules.into_iter().flatten()),
        ]
        .concat();
        for (title, text) in guidance {
            brief += &format!("{}:\n{}\n", one_line(title), quoted(text).collect::<Vec<_>>().join("\n"));
        }
        brief
    }
}

impl RunReport {
    /// For the reviewer.
    pub(crate) fn vendor_text(&self) -> String {
        let tasks = self.steps.iter().map(|report| &report.step).filter(|step| step.vendor);
        let heading =
            "Vendor code. Raise a high finding for any that has no source in the workspace or in these references";
        section(heading, tasks.map(|step| one_line(&format!("{}: {}", step.id, step.references.join(", ")))))
    }
}
