//! Which layer a run still lacks, and what to do about it.

use super::refusal::LayerRefusal;
use super::state::Layer;
use crate::run::{Action, Next, Refusal, Run, Tier};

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

impl Run {
    pub fn needs_guardrails(&self) -> bool {
        matches!(self.opening.tier, Tier::Run | Tier::Loop)
    }

    /// In the default tier the layers are optional, but one that was recorded must not be left blocked.
    pub(crate) fn layer_gap(&self) -> Option<Refusal> {
        let layers = &self.layers;
        let (layer, gaps) = layers.readiness(self.needs_guardrails()).blocked?;
        (self.opening.tier != Tier::Plan || layers.has(layer))
            .then(|| LayerRefusal::LayerNotReady { layer, gaps }.into())
    }

    /// A run of the model tier ends with its model, unless it is given a plan.
    pub fn is_model_only(&self) -> bool {
        self.opening.tier == Tier::Model && self.latest_contract().is_none()
    }

    /// Whether the layer is held up by a question that only the person can answer.
    pub(crate) fn layer_awaits_person(&self, layer: Layer) -> bool {
        let mut questions = self.layers.intent.iter().flat_map(|intent| &intent.questions);
        layer == Layer::Intent && questions.any(|question| question.awaits_person())
    }

    pub(crate) fn next_for_layer(&self, layer: Layer, reason: String) -> Next {
        if self.layer_awaits_person(layer) {
            let instruction = "Ask the person, then record the intent again with each `answer`.";
            return Next::new(Action::AskUser, reason, instruction, "intent --file FILE").for_person();
        }
        let (action, instruction) = match layer {
            Layer::Intent => (Action::Intent, INTENT),
            Layer::Discovery => (Action::Discovery, DISCOVERY),
            Layer::Model => (Action::Model, MODEL),
        };
        Next::new(action, reason, instruction, &format!("{layer} --file FILE"))
    }
}
