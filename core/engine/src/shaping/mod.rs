//! Thinking a request or a piece of feedback through before planning, and what a run inherits from earlier ones.

mod commands;
mod events;
mod lineage;
mod next;
mod overlap;
mod question;
mod refusal;
mod shape;
mod state;
mod verbs;

pub use commands::ShapingCommand;
pub use events::ShapingEvent;
pub use lineage::{FromModelRequest, opening_events, run_from_model};
pub use overlap::repeat_share;
pub(crate) use overlap::subject_words;
pub use question::{Ambiguity, Question};
pub(crate) use question::{check_questions, read_questions, write_questions};
pub use refusal::ShapingRefusal;
pub(crate) use shape::is_given;
pub use shape::{ChosenOption, Requirement, Shape};
pub use state::{Lineage, ShapingState};
pub use verbs::{
    FeedbackRequest, ShapeAnswer, WAITING_SHAPE, answer_shape, discard_shape, feedback, forget_waiting_shape,
    next_for_waiting_shape, shape,
};
