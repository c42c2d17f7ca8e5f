//! The exceptions that a run has been granted, and what is holding it up.

use planrail_base::text::{count, one_line};
use planrail_base::time::Moment;
use planrail_base::{error, json};
use schemars::JsonSchema;
use serde::Serialize;

use super::graph::PhaseStatus;
use super::state::Escalation;
use crate::layers::Layer;
use crate::run::{Refusal, RunStatus, StepBasis, StepStatus, render};

const STALE_CLAIM_MINUTES: i64 = 30;

/// What deserves a second look in a run.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Diagnosis {
    /// Each place where a rule was set aside, with the reason given.
    pub exceptions: Vec<Symptom>,
    /// Each thing that will not move by itself.
    pub stalls: Vec<Symptom>,
}

/// The kinds of exception and stall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SymptomCode {
    Unrelated,
    SingleChunk,
    ProseLayer,
    ReopenedLayer,
    OverriddenChoice,
    NoProbe,
    UnprobedDefect,
    Skipped,
    WaivedProbe,
    AcceptedPath,
    SelfReview,
    LongClaim,
    Escalated,
    PlannedOnly,
    /// A refusal that holds the run up, under its own code.
    #[serde(untagged)]
    Obstacle(error::ErrorCode),
}

/// One exception or stall.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Symptom {
    /// A stable name for its kind.
    #[schemars(with = "String")]
    pub code: SymptomCode,
    /// The task, phase, layer or path, or else the run.
    pub subject: String,
    pub detail: String,
}

fn symptom(code: SymptomCode, subject: &str, detail: &str) -> Symptom {
    Symptom { code, subject: subject.into(), detail: one_line(detail) }
}

impl Diagnosis {
    pub fn text(&self) -> String {
        let line =
            |symptom: &Symptom| format!("[{}] {}: {}", json::wire_name(&symptom.code), symptom.subject, symptom.detail);
        let text = render::section("Exceptions", self.exceptions.iter().map(line))
            + &render::section("Stalls", self.stalls.iter().map(line));
        if text.is_empty() { "No exceptions, and no stalls.".into() } else { text }
    }
}

impl RunStatus<'_> {
    pub fn diagnosis(&self, now: Moment) -> Diagnosis {
        let stalls = if self.run.is_over() { Vec::new() } else { self.stalls(now) };
        Diagnosis { exceptions: self.exceptions(), stalls }
    }

    fn exceptions(&self) -> Vec<Symptom> {
        let run = self.run;
        let mut found = Vec::new();
        let mut add =
            |code, subject: &str, detail: Option<&str>| found.extend(detail.map(|it| symptom(code, subject, it)));
        let plan = run.shown_contract().map(|contract| &contract.plan);
        add(SymptomCode::Unrelated, run.id(), run.shaping.lineage.unrelated.as_deref());
        add(SymptomCode::SingleChunk, run.id(), plan.and_then(|plan| plan.single_chunk.as_deref()));
        for layer in Layer::ALL {
            let is_prose = run.layers.report(layer, false).is_some_and(|report| !report.computed);
            add(
                SymptomCode::ProseLayer,
                &layer.to_string(),
                is_prose.then_some("nothing in it was computed or checked"),
            );
        }
        for evidence in &run.layers.reopened_by {
            add(SymptomCode::ReopenedLayer, run.id(), Some(evidence));
        }
        if let Some((model, choice)) = run.layers.model.as_ref().and_then(|model| Some((model, model.choice()?))) {
            let is_overridden = !model.selected.is_empty() && !choice.winners.contains(&model.selected);
            add(SymptomCode::OverriddenChoice, &model.selected, is_overridden.then_some(&model.why));
        }
        for step in plan.into_iter().flat_map(|plan| &plan.steps) {
            let (history, progress) = (run.delegation.tasks.get(&step.id), run.steps.get(&step.id));
            add(
                SymptomCode::NoProbe,
                &step.id,
                step.no_probe.as_deref().or(history.and_then(|it| it.no_probe.as_deref())),
            );
            add(SymptomCode::UnprobedDefect, &step.id, history.and_then(|it| it.unprobed_defect.as_deref()));
            add(SymptomCode::Skipped, &step.id, progress.and_then(|it| it.reason.as_deref()));
            let is_waived = progress.is_some_and(|it| it.basis == Some(StepBasis::Waived));
            add(SymptomCode::WaivedProbe, &step.id, is_waived.then_some("its probe was never seen failing"));
        }
        for path in run.accepted.keys() {
            add(SymptomCode::AcceptedPath, path, Some("a person let it through, outside the guardrails"));
        }
        let is_self_review = run.review.as_ref().is_some_and(|review| review.self_review);
        add(SymptomCode::SelfReview, run.id(), is_self_review.then_some("the builder reviewed its own work"));
        found
    }

    fn stalls(&self, now: Moment) -> Vec<Symptom> {
        let run = self.run;
        let is_ordinary_work = |obstacle: &Refusal| {
            use Refusal::{NoPlan, NoTrack, NotReviewed, StepsOpen, Unattested, Unproven};
            matches!(obstacle, NoTrack | NoPlan | NotReviewed | StepsOpen(_) | Unattested(_) | Unproven(_))
        };
        let mut found = Vec::new();
        for obstacle in self.obstacles().into_iter().filter(|obstacle| !is_ordinary_work(obstacle)) {
            let task = if let Refusal::Stopped(stop) = &obstacle { stop.step.clone() } else { None };
            let error = error::Error::from(obstacle);
            let detail = format!("{}; {}", error.message, error.help);
            found.push(symptom(SymptomCode::Obstacle(error.code), task.as_deref().unwrap_or(run.id()), &detail));
        }
        // RFC 3339 times in UTC can be compared as text.
        let long_ago = Moment(now.0.saturating_sub(STALE_CLAIM_MINUTES * 60_000)).rfc3339();
        for (id, task) in run.delegation.tasks.iter().filter(|(id, _)| run.step_status(id) != StepStatus::Done) {
            let claim = task.worker.as_ref().zip(task.delegated.as_ref()).filter(|(_, since)| **since < long_ago);
            found.extend(claim.map(|(worker, since)| {
                symptom(SymptomCode::LongClaim, id, &format!("{worker} has held it since {since}"))
            }));
            if run.escalation(task) != Escalation::Routine {
                let cycles = count(task.repair_cycles as usize, "repair cycle", "repair cycles");
                found.push(symptom(
                    SymptomCode::Escalated,
                    id,
                    &format!("{cycles}: {}", json::wire_name(&run.escalation(task))),
                ));
            }
        }
        let phases = run.approved.iter().flat_map(|contract| run.phases(contract));
        let planned = phases.filter(|phase| phase.status == PhaseStatus::Planned);
        found.extend(
            planned
                .map(|phase| symptom(SymptomCode::PlannedOnly, &phase.name, "no task is left that would deliver it")),
        );
        found
    }
}
