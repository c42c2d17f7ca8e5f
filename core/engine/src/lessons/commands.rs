//! What a run can be told about the project's rules.

use super::{Deviation, LessonEvent};
use crate::run::Decision;

#[derive(Debug, Clone, PartialEq)]
pub enum LessonCommand {
    Deviate(Deviation),
}

impl Decision<'_> {
    pub(crate) fn handle_lesson_command(&mut self, command: LessonCommand) {
        match command {
            LessonCommand::Deviate(deviation) => self.emit(LessonEvent::Deviated(deviation).into()),
        }
    }
}
