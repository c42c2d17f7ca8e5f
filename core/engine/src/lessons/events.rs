//! The rules that a run departed from.

use serde::{Deserialize, Serialize};

use crate::run::{Event, ProjectEvent, Run};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deviation {
    pub rule: String,
    pub reason: String,
}

/// These are stored for ever: a new field needs a default, and nothing is renamed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LessonEvent {
    Deviated(Deviation),
}

impl From<LessonEvent> for Event {
    fn from(event: LessonEvent) -> Self {
        Self::Project(ProjectEvent::Lesson(event))
    }
}

impl LessonEvent {
    pub fn describe(&self) -> String {
        match self {
            Self::Deviated(Deviation { rule, reason }) => format!("deviated from {rule}: {reason}"),
        }
    }
}

impl Run {
    pub(crate) fn apply_lesson_event(&mut self, event: LessonEvent) {
        match event {
            LessonEvent::Deviated(deviation) => self.deviations.push(deviation),
        }
    }
}
