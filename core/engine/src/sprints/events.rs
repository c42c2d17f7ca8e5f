//! What ties a run to its sprint.

use planrail_base::paths::ProjectPath;
use serde::{Deserialize, Serialize};

use crate::run::{Event, ProjectEvent, Run};

/// Starts the reason for skipping a step that the next sprint takes up.
pub const CARRIED_OVER: &str = "carried over";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SprintLink {
    pub scope: String,
    pub number: u32,
    pub file: ProjectPath,
}

/// These are stored for ever: a new field needs a default, and nothing is renamed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SprintEvent {
    SprintBegun(SprintLink),
}

impl From<SprintEvent> for Event {
    fn from(event: SprintEvent) -> Self {
        Self::Project(ProjectEvent::Sprint(event))
    }
}

impl SprintEvent {
    pub fn describe(&self) -> String {
        match self {
            Self::SprintBegun(link) => format!("this is sprint {} of {}", link.number, link.scope),
        }
    }
}

impl Run {
    pub(crate) fn apply_sprint_event(&mut self, event: SprintEvent) {
        match event {
            SprintEvent::SprintBegun(link) => self.sprint = Some(link),
        }
    }
}
