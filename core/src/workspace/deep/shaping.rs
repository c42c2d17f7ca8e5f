//! Shaping a request or a piece of feedback. A shape that is made before its run waits for `start`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::without_secrets;
use crate::error::Result;
use crate::frame::{ChosenOption, Requirement, Shape, ShapeRoute};
use crate::host::optional;
use crate::json;
use crate::run::{Command, DeepCommand, DeepRefusal, Next};
use crate::workspace::Workspace;
use crate::workspace::runs::{EmptyRequest, Reply, storable};

pub(crate) const WAITING_SHAPE: &str = "local/shape.json";

/// A shape, as it stands.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ShapeReply {
    /// While it is open, nothing is planned, amended, invalidated or delegated.
    pub open: bool,
    pub route: ShapeRoute,
    /// What to put to the person, the recommended option first.
    pub asks: Vec<String>,
    /// All that the person has settled so far.
    pub requirements: Vec<Requirement>,
    /// The shape as Markdown.
    pub document: String,
    /// Null while the shape waits for `start`.
    pub run: Option<String>,
    pub next: Next,
}

/// The person's reply to an open shape.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShapeAnswer {
    pub chosen: Option<ChosenOption>,
    /// Their words on each open question, in order.
    pub answers: Vec<String>,
}

/// A person's reaction to the work.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FeedbackRequest {
    /// Word for word.
    pub text: String,
}

impl Workspace<'_> {
    fn has_active_run(&self) -> Result<bool> {
        Ok(self.current()?.is_some_and(|current| current.is_active()))
    }

    pub fn waiting_shape(&self) -> Result<Option<Shape>> {
        let Some(text) = self.host.read_optional_text(&self.state_path(WAITING_SHAPE))? else { return Ok(None) };
        let shape = json::from_text(&text, WAITING_SHAPE).map_err(crate::error::Error::from);
        shape.map(Some).map_err(|error| crate::error::Error { help: "run `planrail shape --discard`".into(), ..error })
    }

    pub fn next_for_waiting_shape(&self) -> Option<Next> {
        self.waiting_shape().ok()?.as_ref().map(Next::before_start)
    }

    pub fn shape(&self, shape: Shape) -> Result<ShapeReply> {
        let shape = without_secrets(&shape)?;
        let (requirements, run, next) = if self.has_active_run()? {
            let observed = self.execute_deep(DeepCommand::Shape(Box::new(shape.clone())))?;
            (observed.run.deep.requirements.clone(), Some(observed.run.id().into()), self.next_for(&observed))
        } else {
            shape.check(self.waiting_shape()?.as_ref())?;
            if let Some(task) = shape.affects.first() {
                return Err(DeepRefusal::NotAffected(task.clone()).into());
            }
            self.prepare()?;
            self.host.replace_file(&self.state_path(WAITING_SHAPE), json::pretty(&shape).as_bytes())?;
            (shape.requirements(), None, Next::before_start(&shape))
        };
        let (open, route, asks, document) = (shape.is_open(), shape.route(), shape.asks(), shape.to_markdown());
        Ok(ShapeReply { open, route, asks, requirements, document, run, next })
    }

    pub fn answer_shape(&self, answer: ShapeAnswer) -> Result<ShapeReply> {
        let shape = if self.has_active_run()? { self.active_run()?.deep.shape } else { self.waiting_shape()? };
        self.shape(shape.ok_or(DeepRefusal::NoShape)?.answered(answer.chosen, &answer.answers)?)
    }

    /// Only a shape that still waits for `start`.
    pub fn discard_shape(&self, _: EmptyRequest) -> Result<Next> {
        optional(self.host.remove(&self.state_path(WAITING_SHAPE)))?.ok_or(DeepRefusal::NoShape)?;
        self.next(EmptyRequest {})
    }

    pub fn feedback(&self, request: FeedbackRequest) -> Result<Reply> {
        let command = DeepCommand::Feedback(storable(&request.text, "the feedback")?);
        self.perform(Command::Deep(command), "The feedback is recorded. Shape it before anything else.")
    }

    /// The run holds the shape by now, so failing to remove the file must not read as a failure to start.
    pub fn forget_waiting_shape(&self) {
        drop(self.host.remove(&self.state_path(WAITING_SHAPE)));
    }
}
