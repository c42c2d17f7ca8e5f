//! Deciding whether a shape or a piece of feedback may be recorded.

use planrail_base::error::Result;

use super::events::ShapingEvent;
use super::refusal::ShapingRefusal;
use super::shape::Shape;
use crate::run::{Command, Decision, Refusal, refuse, step_of};

#[derive(Debug, Clone, PartialEq)]
pub enum ShapingCommand {
    Shape(Box<Shape>),
    Feedback(String),
}

impl From<ShapingCommand> for Command {
    fn from(command: ShapingCommand) -> Self {
        Self::Shaping(command)
    }
}

impl Decision<'_> {
    pub(crate) fn handle_shaping_command(&mut self, command: ShapingCommand) -> Result<()> {
        match command {
            ShapingCommand::Shape(shape) => self.shape(shape)?,
            ShapingCommand::Feedback(text) => {
                refuse(self.run.shape_gap().or_else(|| self.run.feedback_gap()))?;
                self.emit(ShapingEvent::FeedbackGiven(text).into());
            }
        }
        Ok(())
    }

    fn shape(&mut self, shape: Box<Shape>) -> Result<()> {
        shape.check(self.run.shaping.shape.as_ref())?;
        for task in &shape.affects {
            self.run.shaping.feedback.as_ref().ok_or_else(|| ShapingRefusal::NotAffected(task.clone()))?;
            step_of(self.run.latest_contract().ok_or(Refusal::NoPlan)?, task)?;
        }
        self.emit(ShapingEvent::Shaped(shape).into());
        Ok(())
    }
}
