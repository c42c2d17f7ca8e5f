//! What shaping leaves open, and what to do about it.

use planrail_base::ids::StepId;
use planrail_base::text::shell_word;

use super::refusal::ShapingRefusal;
use super::shape::Shape;
use crate::run::{Action, Next, Refusal, Run, render};

const SHAPING: &str = r#"Say what it is for, and name the finished tasks that it reshapes. Give two to four options that really differ, or `clear_cut` if it has one sensible reading:
  {"understanding": "…", "gaps": [], "pushback": [], "additions": [], "affects": ["TASK"], "recommendation": "a",
   "options": [{"id": "a", "summary": "…", "gains": "…", "costs": "…"}], "questions": [{"text": "…?", "recommended": "…"}]}"#;

impl Next {
    /// For a shape that waits for its run.
    pub fn before_start(shape: &Shape) -> Self {
        if shape.is_open() { Self::ask_about(shape) } else { Self::without_run() }
    }

    fn ask_about(shape: &Shape) -> Self {
        let refusal = ShapingRefusal::ShapeOpen;
        let asks = render::section("Put these to the person in one message", shape.asks());
        let choice = if shape.awaits_choice() { " --choose OPTION --quote WORDS" } else { "" };
        let answers = " --answer WORDS".repeat(shape.questions.iter().filter(|it| it.awaits_person()).count());
        Self::new(Action::AskUser, refusal.to_string(), asks, &format!("shape{choice}{answers}")).for_person()
    }
}

impl Run {
    pub(crate) fn shape_gap(&self) -> Option<Refusal> {
        match (&self.shaping.shape, &self.shaping.feedback) {
            (Some(shape), _) => shape.is_open().then_some(ShapingRefusal::ShapeOpen.into()),
            (None, feedback) => Some(ShapingRefusal::FeedbackUnshaped(feedback.as_ref()?.text.clone()).into()),
        }
    }

    pub(crate) fn feedback_gap(&self) -> Option<Refusal> {
        let owed = &self.shaping.feedback.as_ref()?.owed;
        (!owed.is_empty()).then(|| ShapingRefusal::FeedbackOwed(owed.clone()).into())
    }

    pub(crate) fn next_in_shaping(&self, refusal: &ShapingRefusal) -> Next {
        match (refusal, &self.shaping.shape) {
            (ShapingRefusal::ShapeOpen, Some(shape)) => Next::ask_about(shape),
            (ShapingRefusal::FeedbackOwed(tasks), _) => {
                let task = shell_word(tasks.first().map_or("", StepId::as_str));
                let command = format!("invalidate {task} --feedback");
                Next::new(Action::Invalidate, refusal.to_string(), "Reopening it costs no repair cycle.", &command)
            }
            _ => Next::new(Action::Shape, refusal.to_string(), SHAPING, "shape FILE"),
        }
    }
}
