//! What deep planning leaves open, and what to do about it.

use super::DeepRefusal;
use crate::frame::Shape;
use crate::model::Layer;
use crate::run::{Action, Next, Refusal, Run, Tier, words};
use crate::text::shell_word;

const SHAPING: &str = r#"Say what it is for, and name the finished tasks that it reshapes. Give two to four options that really differ, or `clear_cut` if it has one sensible reading:
  {"understanding": "…", "gaps": [], "pushback": [], "additions": [], "affects": ["TASK"], "recommendation": "a",
   "options": [{"id": "a", "summary": "…", "gains": "…", "costs": "…"}], "questions": [{"text": "…?", "recommended": "…"}]}"#;

const INTENT: &str = r#"Record what the person means. Ask only for decisions that are theirs. `planrail intent --help` lists the methods.
  {"method": "goal_anti_goal", "reason": "why this method", "goal": "…", "success": ["…"], "anti_goals": ["…"],
   "questions": [{"text": "…?", "class": "owner_decision", "recommended": "…", "answer": ""}]}"#;

const DISCOVERY: &str = r#"Inspect the repository with git, rg and ast-grep, and change nothing. `planrail discovery --help` lists the methods.
  {"method": "traceability_matrix", "reason": "why this method", "facts": [{"text": "…", "confidence": "high", "file": "path:line"}],
   "trace": [{"need": "a line of success", "files": [], "tests": []}], "inferences": [], "assumptions": [], "unknowns": [], "negative_searches": []}"#;

const MODEL: &str = r#"List the candidates, and let planrail choose. Rate with poor, fair, good or excellent. `planrail model --help` lists the methods.
  {"method": "lexicographic", "reason": "why this method", "objective": "…", "variables": [{"name": "…", "domain": ["…"], "chosen": "…"}],
   "comparison": {"constraints": [{"id": "k", "text": "…", "source": "explicit"}],
     "candidates": [{"id": "a", "summary": "…", "violates": [], "ratings": {"correctness": "good", "blast_radius": "fair"}}]},
   "files": ["…"], "commands": ["…"], "implications": ["…"], "risks": ["…"]}"#;

impl Next {
    /// For a shape that waits for its run.
    pub fn before_start(shape: &Shape) -> Self {
        if shape.is_open() { Self::ask_about(shape) } else { Self::without_run() }
    }

    fn ask_about(shape: &Shape) -> Self {
        let refusal = DeepRefusal::ShapeOpen;
        let asks = words::section("Put these to the person in one message", shape.asks());
        let choice = if shape.awaits_choice() { " --choose OPTION --quote WORDS" } else { "" };
        let answers = " --answer WORDS".repeat(shape.questions.iter().filter(|it| it.awaits_person()).count());
        Self::new(Action::AskUser, refusal.to_string(), asks, &format!("shape{choice}{answers}")).for_person()
    }
}

impl Run {
    pub(in crate::run) fn shape_gap(&self) -> Option<Refusal> {
        match (&self.deep.shape, &self.deep.feedback) {
            (Some(shape), _) => shape.is_open().then_some(DeepRefusal::ShapeOpen.into()),
            (None, feedback) => Some(DeepRefusal::FeedbackUnshaped(feedback.as_ref()?.text.clone()).into()),
        }
    }

    pub fn needs_guardrails(&self) -> bool {
        matches!(self.opening.tier, Tier::Run | Tier::Loop)
    }

    /// In the default tier the layers are optional, but one that was recorded must not be left blocked.
    pub(in crate::run) fn layer_gap(&self) -> Option<Refusal> {
        let layers = &self.deep.layers;
        let (layer, gaps) = layers.readiness(self.needs_guardrails()).blocked?;
        (self.opening.tier != Tier::Plan || layers.has(layer))
            .then(|| DeepRefusal::LayerNotReady { layer, gaps }.into())
    }

    pub(in crate::run) fn feedback_gap(&self) -> Option<Refusal> {
        let owed = &self.deep.feedback.as_ref()?.owed;
        (!owed.is_empty()).then(|| DeepRefusal::FeedbackOwed(owed.clone()).into())
    }

    /// A run of the model tier ends with its model, unless it is given a plan.
    pub fn is_model_only(&self) -> bool {
        self.opening.tier == Tier::Model && self.latest_contract().is_none()
    }

    pub(in crate::run) fn waits_for_answer(&self, refusal: &DeepRefusal) -> bool {
        match refusal {
            DeepRefusal::LayerNotReady { layer: Layer::Intent, .. } => {
                self.deep.layers.intent.iter().flat_map(|intent| &intent.questions).any(|it| it.awaits_person())
            }
            other => *other == DeepRefusal::ShapeOpen,
        }
    }

    pub(in crate::run) fn next_in_depth(&self, refusal: &DeepRefusal) -> Next {
        let next =
            |action, instruction: &str, command: &str| Next::new(action, refusal.to_string(), instruction, command);
        match (refusal, &self.deep.shape) {
            (DeepRefusal::ShapeOpen, Some(shape)) => Next::ask_about(shape),
            (DeepRefusal::FeedbackOwed(tasks), _) => {
                let task = shell_word(tasks.first().map_or("", String::as_str));
                next(
                    Action::Invalidate,
                    "Reopening it costs no repair cycle.",
                    &format!("invalidate {task} --feedback"),
                )
            }
            _ if self.waits_for_answer(refusal) => {
                let instruction = "Ask the person, then record the intent again with each `answer`.";
                next(Action::AskUser, instruction, "intent --file FILE").for_person()
            }
            (DeepRefusal::LayerNotReady { layer, .. }, _) => {
                let (action, instruction) = match layer {
                    Layer::Intent => (Action::Intent, INTENT),
                    Layer::Discovery => (Action::Discovery, DISCOVERY),
                    Layer::Model => (Action::Model, MODEL),
                };
                next(action, instruction, &format!("{layer} --file FILE"))
            }
            _ => next(Action::Shape, SHAPING, "shape FILE"),
        }
    }
}
