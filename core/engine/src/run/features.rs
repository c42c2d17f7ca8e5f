//! Where features plug into a run's events. Each feature defines its own, and this file only dispatches.
//!
//! The log does not name the feature, so an event's name must be unique within its group.

use planrail_base::actor::Stamp;
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::history::Topic;
use super::imported::ImportEvent;
use super::state::Run;
use crate::archive::ArchiveEvent;
use crate::delegation::DelegationEvent;
use crate::layers::LayerEvent;
use crate::lessons::LessonEvent;
use crate::shaping::ShapingEvent;
use crate::sprints::SprintEvent;

/// Events of the features that prepare and share out the work.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum FeatureEvent {
    Shaping(ShapingEvent),
    Layer(LayerEvent),
    Delegation(DelegationEvent),
    Archive(ArchiveEvent),
}

/// Events that tie a run to the project around it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ProjectEvent {
    Sprint(SprintEvent),
    Import(ImportEvent),
    Lesson(LessonEvent),
}

impl FeatureEvent {
    pub fn describe(&self) -> (Topic, String) {
        match self {
            Self::Shaping(event) => event.describe(),
            Self::Layer(event) => event.describe(),
            Self::Delegation(event) => event.describe(),
            Self::Archive(event) => event.describe(),
        }
    }
}

impl ProjectEvent {
    pub fn describe(&self) -> String {
        match self {
            Self::Sprint(event) => event.describe(),
            Self::Import(event) => event.describe(),
            Self::Lesson(event) => event.describe(),
        }
    }
}

impl Run {
    /// Features see each event before the rest of the run does.
    pub(crate) fn apply_to_features(&mut self, event: &Event, stamp: &Stamp) {
        match event {
            Event::Feature(event) => match event.clone() {
                FeatureEvent::Shaping(event) => self.apply_shaping_event(event),
                FeatureEvent::Layer(event) => self.apply_layer_event(event),
                FeatureEvent::Delegation(event) => self.apply_delegation_event(event, stamp),
                FeatureEvent::Archive(event) => self.apply_archive_event(event),
            },
            Event::Project(event) => match event.clone() {
                ProjectEvent::Sprint(event) => self.apply_sprint_event(event),
                ProjectEvent::Import(event) => self.apply_import_event(event),
                ProjectEvent::Lesson(event) => self.apply_lesson_event(event),
            },
            _ => {
                self.follow_in_backlog(event);
                self.follow_in_delegation(event);
            }
        }
    }
}
