//! Deciding to archive a document.

use planrail_base::error::Result;

use super::events::ArchiveEvent;
use super::state::{SavedDocument, Specification};
use crate::run::{Command, Decision};

#[derive(Debug, Clone, PartialEq)]
pub enum ArchiveCommand {
    Save(SavedDocument),
    Specify(Box<Specification>),
}

impl From<ArchiveCommand> for Command {
    fn from(command: ArchiveCommand) -> Self {
        Self::Archive(command)
    }
}

impl Decision<'_> {
    pub(crate) fn handle_archive_command(&mut self, command: ArchiveCommand) -> Result<()> {
        match command {
            ArchiveCommand::Save(document) => self.emit(ArchiveEvent::Saved(document).into()),
            ArchiveCommand::Specify(specification) => self.emit(ArchiveEvent::Specified(specification).into()),
        }
        Ok(())
    }
}
