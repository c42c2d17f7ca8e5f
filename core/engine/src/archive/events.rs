//! What archiving records, and how that changes a run.

use serde::{Deserialize, Serialize};

use super::state::{SavedDocument, Specification};
use crate::run::{Event, FeatureEvent, Run, Topic};

/// These are stored for ever: a new field needs a default, and nothing is renamed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ArchiveEvent {
    Saved(SavedDocument),
    Specified(Box<Specification>),
}

impl From<ArchiveEvent> for Event {
    fn from(event: ArchiveEvent) -> Self {
        Self::Feature(FeatureEvent::Archive(event))
    }
}

impl ArchiveEvent {
    pub fn describe(&self) -> (Topic, String) {
        match self {
            Self::Saved(document) => (Topic::Note, format!("saved {} as {}", document.name, document.blob)),
            Self::Specified(_) => (Topic::Note, "saved the specification".into()),
        }
    }
}

impl Run {
    pub(crate) fn apply_archive_event(&mut self, event: ArchiveEvent) {
        match event {
            ArchiveEvent::Saved(document) => {
                self.archive.documents.retain(|earlier| earlier.name != document.name);
                self.archive.documents.push(document);
            }
            ArchiveEvent::Specified(specification) => self.archive.specification = Some(*specification),
        }
    }
}
