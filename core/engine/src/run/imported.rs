//! Where a run came from, if another workflow began it.

use serde::{Deserialize, Serialize};

use super::event::Event;
use super::features::ProjectEvent;
use super::settings::Spent;
use super::state::Run;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The repository path of the other workflow's folder or file.
    pub origin: String,
    /// Tells apart runs that were kept at one path in turn.
    pub started: String,
    /// Of the files that were read, to notice a later change to them.
    pub digest: String,
}

/// These are stored for ever: a new field needs a default, and nothing is renamed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportEvent {
    Imported { from: Provenance, spent: Spent, suggestions: Vec<String> },
}

impl From<ImportEvent> for Event {
    fn from(event: ImportEvent) -> Self {
        Self::Project(ProjectEvent::Import(event))
    }
}

impl ImportEvent {
    pub fn describe(&self) -> String {
        match self {
            Self::Imported { from, .. } => format!("imported from {}", from.origin),
        }
    }
}

impl Run {
    pub(crate) fn apply_import_event(&mut self, event: ImportEvent) {
        match event {
            ImportEvent::Imported { from, spent, suggestions } => {
                (self.imported, self.spent, self.put_off.cut) = (Some(from), spent, suggestions);
            }
        }
    }
}
