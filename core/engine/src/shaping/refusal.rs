//! Why a run says no over its shape or its feedback.

use planrail_base::error::{Error, ErrorCode};
use planrail_base::ids::{RunId, StepId};
use planrail_base::text::{clip, list};

use crate::run::Refusal;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ShapingRefusal {
    #[error("the shape is open, and waits for the person's answer")]
    ShapeOpen,
    #[error("there is no shape to answer")]
    NoShape,
    #[error("the feedback has not been shaped: {}", clip(.0, 200))]
    FeedbackUnshaped(String),
    #[error("the feedback reshapes tasks that have not been reopened: {}", list(.0))]
    FeedbackOwed(Vec<StepId>),
    #[error("no feedback's shape names task {0}")]
    NotAffected(StepId),
    #[error("task {0} has already been reopened for this feedback")]
    AlreadyReopened(StepId),
    #[error("the request largely repeats run {id} ({percent}% of its words)")]
    Repeats { id: RunId, percent: u32 },
}

impl From<ShapingRefusal> for Refusal {
    fn from(refusal: ShapingRefusal) -> Self {
        Self::Shaping(refusal)
    }
}

impl From<ShapingRefusal> for Error {
    fn from(refusal: ShapingRefusal) -> Self {
        Refusal::from(refusal).into()
    }
}

impl ShapingRefusal {
    pub(crate) fn code(&self) -> ErrorCode {
        match self {
            Self::ShapeOpen => ErrorCode::ShapeOpen,
            Self::NoShape => ErrorCode::NoShape,
            Self::FeedbackUnshaped(_) => ErrorCode::FeedbackUnshaped,
            Self::FeedbackOwed(_) => ErrorCode::FeedbackOpen,
            Self::NotAffected(_) | Self::AlreadyReopened(_) => ErrorCode::NotInFeedback,
            Self::Repeats { .. } => ErrorCode::RepeatsRun,
        }
    }

    pub(crate) fn help(&self) -> String {
        match self {
            Self::ShapeOpen => "put `planrail show shape` to them, then record what they say: \
                `planrail shape --choose OPTION --quote WORDS`, and `--answer WORDS` for each question"
                .into(),
            Self::NoShape | Self::FeedbackUnshaped(_) => "think it through, then run `planrail shape FILE`".into(),
            Self::FeedbackOwed(_) => "for each, run `planrail invalidate TASK --feedback`".into(),
            Self::NotAffected(_) | Self::AlreadyReopened(_) => {
                "record `planrail feedback TEXT`, and name the task in its shape's `affects`; for a defect, give a reason".into()
            }
            Self::Repeats { id, .. } => format!(
                "to keep its criteria and decisions, add `--continues {id}` to `planrail start`; \
                 if the likeness is chance, add `--unrelated REASON`"
            ),
        }
    }
}
