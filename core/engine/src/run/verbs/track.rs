//! Recording a track, and inferring one with the caller's model.

use planrail_base::error::Result;
use planrail_base::redact;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::run::brief::quoted;
use crate::run::command::Command;
use crate::run::track::{QUESTIONS, Track};
use crate::workspace::{Reply, Workspace, storable, storable_if_given};

/// Records or corrects the track. What is left out stays as it was, except that a question is closed.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TrackRequest {
    /// What will exist when the work is finished.
    pub deliverable: Option<String>,
    /// The condition that counts as done.
    pub done: Option<String>,
    /// The failure that this work must not have.
    pub wrong: Option<String>,
    /// A free name for the kind of work. Several make a mix.
    pub labels: Option<Vec<String>>,
    /// The words of the request that this was read from.
    pub quotes: Option<Vec<String>>,
    /// One question about the outcome, if the request leaves it open.
    pub question: Option<String>,
}

impl TrackRequest {
    pub fn over(self, earlier: Option<Track>) -> Track {
        let earlier = earlier.unwrap_or_default();
        let answer = |given: Option<String>, earlier| given.map_or(earlier, |given| redact::secrets(given.trim()));
        let all = |given: Option<Vec<String>>, earlier| {
            given.map_or(earlier, |it| it.iter().map(|text| redact::secrets(text)).collect())
        };
        Track {
            deliverable: answer(self.deliverable, earlier.deliverable),
            done: answer(self.done, earlier.done),
            wrong: answer(self.wrong, earlier.wrong),
            labels: all(self.labels, earlier.labels),
            quotes: all(self.quotes, earlier.quotes),
            question: storable_if_given(self.question),
        }
    }
}

/// One turn of inferring a track.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InferTrackRequest {
    /// The person's request. If left out, the current run's is used, and the track is recorded there.
    pub request: Option<String>,
    /// The model's answer to the last prompt.
    pub reply: Option<Value>,
    /// How many times the model has answered.
    pub attempt: Option<u32>,
    pub max_attempts: Option<u32>,
}

/// What to ask a model.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TrackPrompt {
    pub text: String,
    /// The JSON Schema of the answer.
    pub schema: Value,
}

/// Either a prompt for the model, or the track.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct InferTrackStep {
    pub prompt: Option<TrackPrompt>,
    pub track: Option<Track>,
}

const DEFAULT_ATTEMPTS: u32 = 3;

pub fn track(workspace: &Workspace, request: TrackRequest) -> Result<Reply> {
    let executed = workspace.execute(Command::RecordTrack(request.over(workspace.active_run()?.track)))?;
    let observed = workspace.afterwards(executed);
    let report = observed.status().report();
    Ok(Reply {
        changes: report.changes.clone(),
        ..workspace.reply(&observed, report.track_text() + &report.changes_text())
    })
}

pub fn infer_track(workspace: &Workspace, turn: InferTrackRequest) -> Result<InferTrackStep> {
    let request = match &turn.request {
        Some(request) => storable(request, "the request")?,
        None => workspace.active_run()?.opening.request,
    };
    let attempt = turn.attempt.unwrap_or(u32::from(turn.reply.is_some()));
    let faults = match (attempt > 0 || turn.reply.is_some())
        .then(|| Track::from_reply(turn.reply.unwrap_or_default(), &request))
    {
        None => String::new(),
        Some(Ok(track)) if turn.request.is_some() => {
            return Ok(InferTrackStep { prompt: None, track: Some(track) });
        }
        Some(Ok(track)) => {
            let Track { deliverable, done, wrong, labels, quotes, question } = track;
            let (deliverable, done, wrong) = (Some(deliverable), Some(done), Some(wrong));
            let track = TrackRequest { deliverable, done, wrong, labels: Some(labels), quotes: Some(quotes), question };
            return Ok(InferTrackStep {
                prompt: None,
                track: workspace.execute(Command::RecordTrack(track.over(None)))?.run.track,
            });
        }
        Some(Err(invalid)) if attempt >= turn.max_attempts.unwrap_or(DEFAULT_ATTEMPTS) => {
            return Err(invalid.into());
        }
        Some(Err(invalid)) => {
            let faults: String = invalid.0.iter().map(|fault| format!("\n- {fault}")).collect();
            format!("\n\nYour last answer was refused:{faults}")
        }
    };
    let request = quoted(&request).collect::<Vec<_>>().join("\n");
    let form = "Answer with one JSON object that has the keys deliverable, done, wrong, labels and quotes, and question if you must ask.";
    let text = format!("{QUESTIONS}\n{form}\n\nThe request:\n{request}{faults}");
    Ok(InferTrackStep { prompt: Some(TrackPrompt { text, schema: Track::schema() }), track: None })
}
