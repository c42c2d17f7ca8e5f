//! Events as a reader sees them.

use planrail_base::actor::Stamp;
use planrail_base::json;
use planrail_base::text::{count, list};
use planrail_trial::Comparison;
use schemars::JsonSchema;
use serde::Serialize;

use super::contract::short_hash;
use super::event::{Event, NoteKind};
use super::render;
use super::review::FixLoop;
use crate::proof::parts_of_key;

/// What an event is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Run,
    Track,
    Plan,
    Approval,
    Step,
    Check,
    Evidence,
    Progress,
    Note,
    Drift,
    Stop,
    Review,
    Budget,
}

/// One event of a run, in words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct HistoryEntry {
    #[serde(flatten)]
    pub stamp: Stamp,
    pub topic: Topic,
    pub text: String,
}

fn with_note(text: String, note: Option<&String>) -> String {
    note.map_or(text.clone(), |note| format!("{text}: {note}"))
}

impl Event {
    pub fn describe(&self) -> (Topic, String) {
        match self {
            Self::Started(opening) => (
                Topic::Run,
                format!("started in tier {}, mode {}", json::wire_name(&opening.tier), json::wire_name(&opening.mode)),
            ),
            Self::TrackRecorded(track) => (Topic::Track, track.sentence()),
            Self::PlanVerified { revision, errors, .. } if errors.is_empty() => {
                (Topic::Plan, format!("revision {revision} is sound"))
            }
            Self::PlanVerified { revision, errors, .. } => {
                (Topic::Plan, format!("revision {revision} is unsound: {}", errors.join("; ")))
            }
            Self::Proposed(contract) => (Topic::Plan, format!("contract {} proposed", short_hash(&contract.hash))),
            Self::Restored(contract) => {
                (Topic::Plan, format!("the plan is again contract {}", short_hash(&contract.hash)))
            }
            Self::Approved { gate, automatic, note, .. } => {
                let how = if *automatic { " automatically" } else { "" };
                (Topic::Approval, with_note(format!("approved {}{how}", render::gate(*gate)), note.as_ref()))
            }
            Self::Rejected(it) => (Topic::Approval, format!("rejected {}: {}", render::gate(it.gate), it.reason)),
            Self::Project(event) => (Topic::Run, event.describe()),
            Self::Feature(event) => event.describe(),
            Self::Executing {} => (Topic::Run, "released for building".into()),
            Self::BaselineTaken { .. } => (Topic::Run, "took the tree's baseline".into()),
            Self::StepMoved { step, to } => {
                (Topic::Step, with_note(format!("step {step} is {}", json::wire_name(&to.status)), to.reason.as_ref()))
            }
            Self::Checked(proof) => (Topic::Check, proof.line()),
            Self::Compared { comparisons, .. } => {
                let line = |(key, comparison): (&String, &Comparison)| {
                    let (command, expect) = parts_of_key(key);
                    format!("{}: {}", render::expectation(command, &expect), comparison.in_words())
                };
                (Topic::Check, comparisons.iter().map(line).collect::<Vec<_>>().join("\n"))
            }
            Self::Waived { commands } => (Topic::Approval, format!("waived {}", render::commands(commands))),
            Self::EvidenceRecorded { criteria, steps, text, .. } => {
                let subjects: Vec<_> = criteria
                    .iter()
                    .map(ToString::to_string)
                    .chain(steps.iter().map(|id| format!("step {id}")))
                    .collect();
                (
                    Topic::Evidence,
                    if subjects.is_empty() { text.clone() } else { format!("for {}: {text}", list(subjects)) },
                )
            }
            Self::Noted { kind: NoteKind::Progress, text } => (Topic::Progress, text.clone()),
            Self::Noted { kind: NoteKind::Note, text } => (Topic::Note, text.clone()),
            Self::Noted { kind: NoteKind::Checkpoint, text } => (Topic::Run, format!("checkpoint: {text}")),
            Self::Accepted { paths } => (Topic::Approval, format!("accepted {}", list(paths.keys()))),
            Self::DriftReported { paths, .. } if paths.is_empty() => (Topic::Drift, "no drift is left".into()),
            Self::DriftReported { paths, .. } => (Topic::Drift, format!("drift in {}", list(paths.keys()))),
            Self::FoundUnguarded {} => (Topic::Run, "no hook was firing, so nothing was guarded".into()),
            Self::Stopped(stop) => (Topic::Stop, format!("stop {}: {}", stop.number, stop.reason)),
            Self::StopCleared { number, note } => {
                (Topic::Stop, with_note(format!("stop {number} cleared"), note.as_ref()))
            }
            Self::Reviewed(review) => {
                let findings: String = review.findings.iter().map(|it| format!("\n{}", render::finding(it))).collect();
                let total = count(review.findings.len(), "finding", "findings");
                (Topic::Review, format!("review: {}, {total}{findings}", json::wire_name(&review.verdict)))
            }
            Self::FixLoopMoved { to: FixLoop::Fixing } => (Topic::Review, "a fix round began".into()),
            Self::FixLoopMoved { .. } => (Topic::Review, "the findings went to the person".into()),
            Self::TokensUsed { total } => (Topic::Budget, format!("{total} tokens used so far")),
            Self::LimitsSet(limits) => (Topic::Budget, format!("limits: {}", json::encode(limits))),
            Self::Exhausted { resource } => (Topic::Budget, format!("all {} are used", json::wire_name(resource))),
            Self::Abandoned { reason } => (Topic::Run, format!("abandoned: {reason}")),
            Self::Finished(_) => (Topic::Run, "done".into()),
        }
    }
}
