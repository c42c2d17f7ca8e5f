//! What shaping records, and how that changes a run.

use serde::{Deserialize, Serialize};

use super::shape::{Requirement, Shape};
use super::state::{Feedback, Lineage};
use crate::run::{Event, FeatureEvent, Run, Topic};

/// These are stored for ever: a new field needs a default, and nothing is renamed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShapingEvent {
    Shaped(Box<Shape>),
    FeedbackGiven(String),
    /// A requirement that was settled elsewhere.
    Decided(Requirement),
    Descended(Lineage),
}

impl From<ShapingEvent> for Event {
    fn from(event: ShapingEvent) -> Self {
        Self::Feature(FeatureEvent::Shaping(event))
    }
}

impl ShapingEvent {
    pub fn describe(&self) -> (Topic, String) {
        match self {
            Self::Shaped(shape) => {
                let state = if shape.is_open() { "open" } else { "settled" };
                (Topic::Plan, format!("shape ({state}): {}", shape.understanding))
            }
            Self::FeedbackGiven(text) => (Topic::Review, format!("feedback: {text}")),
            Self::Decided(requirement) => (Topic::Plan, format!("requirement: {}", requirement.in_words())),
            Self::Descended(Lineage { continues: Some(id), .. }) => (Topic::Run, format!("continues {id}")),
            Self::Descended(Lineage { unrelated, .. }) => {
                (Topic::Run, format!("unrelated to earlier runs: {}", unrelated.as_deref().unwrap_or_default()))
            }
        }
    }
}

impl Run {
    pub(crate) fn apply_shaping_event(&mut self, event: ShapingEvent) {
        match event {
            ShapingEvent::Shaped(shape) => self.take_shape(*shape),
            ShapingEvent::FeedbackGiven(text) => {
                (self.shaping.shape, self.shaping.feedback) = (None, Some(Feedback { text, ..Feedback::default() }));
            }
            ShapingEvent::Decided(requirement) => self.shaping.require(requirement),
            ShapingEvent::Descended(lineage) => self.shaping.lineage = lineage,
        }
    }

    fn take_shape(&mut self, shape: Shape) {
        // Choosing again among the same options replaces the first choice, however the question is worded now.
        let is_revised = |old: &Shape| shape.chosen.is_some() && old.chosen.is_some() && old.offers_the_same(&shape);
        if let Some(old) = self.shaping.shape.take().filter(is_revised) {
            self.shaping.requirements.retain(|requirement| requirement.question != old.understanding);
        }
        shape.requirements().into_iter().for_each(|requirement| self.shaping.require(requirement));
        let finished: Vec<_> = shape.affects.iter().filter(|id| self.step_status(id).is_settled()).cloned().collect();
        if let Some(feedback) = &mut self.shaping.feedback {
            feedback.owed = finished.into_iter().filter(|id| !feedback.reopened.contains(id)).collect();
        }
        self.shaping.shape = Some(shape);
    }
}
