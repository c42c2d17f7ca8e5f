//! Shaping a request or a piece of feedback. A shape that is made before its run waits for `start`.

use planrail_base::error::{self, Result};
use planrail_base::host::optional;
use planrail_base::ids::RunId;
use planrail_base::json;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::commands::ShapingCommand;
use super::refusal::ShapingRefusal;
use super::shape::{ChosenOption, Requirement, Shape, ShapeRoute};
use crate::run::{self, Next};
use crate::workspace::{EmptyRequest, Reply, Workspace, storable, without_secrets};

pub const WAITING_SHAPE: &str = "local/shape.json";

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
    pub run: Option<RunId>,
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

fn has_active_run(workspace: &Workspace) -> Result<bool> {
    Ok(workspace.current()?.is_some_and(|current| current.is_active()))
}

pub fn waiting_shape(workspace: &Workspace) -> Result<Option<Shape>> {
    let Some(text) = workspace.host.read_optional_text(&workspace.state_path(WAITING_SHAPE))? else { return Ok(None) };
    let shape = json::from_text(&text, WAITING_SHAPE).map_err(error::Error::from);
    shape.map(Some).map_err(|error| error::Error { help: "run `planrail shape --discard`".into(), ..error })
}

pub fn next_for_waiting_shape(workspace: &Workspace) -> Option<Next> {
    waiting_shape(workspace).ok()?.as_ref().map(Next::before_start)
}

pub fn shape(workspace: &Workspace, shape: Shape) -> Result<ShapeReply> {
    let shape = without_secrets(&shape)?;
    let (requirements, run, next) = if has_active_run(workspace)? {
        let observed = workspace.execute_and_observe(ShapingCommand::Shape(Box::new(shape.clone())))?;
        (
            observed.run.shaping.requirements.clone(),
            Some(observed.run.id().clone()),
            run::next_for(workspace, &observed),
        )
    } else {
        shape.check(waiting_shape(workspace)?.as_ref())?;
        if let Some(task) = shape.affects.first() {
            return Err(ShapingRefusal::NotAffected(task.clone()).into());
        }
        workspace.prepare()?;
        workspace.host.replace_file(&workspace.state_path(WAITING_SHAPE), json::pretty(&shape).as_bytes())?;
        (shape.requirements(), None, Next::before_start(&shape))
    };
    let (open, route, asks, document) = (shape.is_open(), shape.route(), shape.asks(), shape.to_markdown());
    Ok(ShapeReply { open, route, asks, requirements, document, run, next })
}

pub fn answer_shape(workspace: &Workspace, answer: ShapeAnswer) -> Result<ShapeReply> {
    let shape =
        if has_active_run(workspace)? { workspace.active_run()?.shaping.shape } else { waiting_shape(workspace)? };
    self::shape(workspace, shape.ok_or(ShapingRefusal::NoShape)?.answered(answer.chosen, &answer.answers)?)
}

/// Only a shape that still waits for `start`.
pub fn discard_shape(workspace: &Workspace, _: EmptyRequest) -> Result<Next> {
    optional(workspace.host.remove(&workspace.state_path(WAITING_SHAPE)))?.ok_or(ShapingRefusal::NoShape)?;
    run::next(workspace, EmptyRequest {})
}

pub fn feedback(workspace: &Workspace, request: FeedbackRequest) -> Result<Reply> {
    let command = ShapingCommand::Feedback(storable(&request.text, "the feedback")?);
    workspace.perform(command.into(), "The feedback is recorded. Shape it before anything else.")
}

/// The run holds the shape by now, so failing to remove the file must not read as a failure to start.
pub fn forget_waiting_shape(workspace: &Workspace) {
    drop(workspace.host.remove(&workspace.state_path(WAITING_SHAPE)));
}
