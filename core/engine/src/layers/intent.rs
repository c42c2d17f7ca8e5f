//! The intent layer: what the person means, before the repository is consulted.

use planrail_base::error::Result;
use planrail_base::json::wire_name;
use planrail_base::page::Page;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::state::Layer;
use crate::shaping::{Ambiguity, Question, check_questions, is_given, read_questions, write_questions};

/// A way to draw out what the person means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum IntentMethod {
    /// The outcome wanted, and what is not wanted. Needs `anti_goals`.
    #[default]
    GoalAntiGoal,
    /// Ask why until the real objective shows. Needs `whys`.
    WhyHow,
    /// Name the readings that would be unacceptable. Needs `obstacles`.
    ObstacleQuestions,
    /// Rule out a wrong reading by example. Needs `examples` and `counterexamples`.
    ExampleCounterexample,
    /// Settle priorities that compete. Needs two `priorities`.
    PairwiseQuestions,
    /// Sort the unknowns by who can settle them. Needs `questions`.
    OwnerDecisionFilter,
}

/// What the person means. Give `text` alone to record prose.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Intent {
    pub method: IntentMethod,
    /// Why this method suits the request.
    pub reason: String,
    pub text: String,
    /// Why discovery cannot begin, with the smallest change that would let it.
    pub blocker: String,
    /// The new evidence that reopens this layer.
    pub evidence: String,
    pub goal: String,
    /// What should happen.
    pub behaviour: String,
    /// What the person will see when it works.
    pub success: Vec<String>,
    /// Where the work ends.
    pub scope: String,
    pub anti_goals: Vec<String>,
    /// Each answers "why?" of the one before, starting from the goal.
    pub whys: Vec<String>,
    pub obstacles: Vec<String>,
    pub examples: Vec<String>,
    pub counterexamples: Vec<String>,
    /// Most important first.
    pub priorities: Vec<String>,
    /// Only those that the person stated.
    pub constraints: Vec<String>,
    #[serde(deserialize_with = "read_questions")]
    pub questions: Vec<Question>,
    pub ambiguity: Ambiguity,
}

impl Intent {
    pub(super) fn is_prose(&self) -> bool {
        !is_given(&self.goal)
    }

    pub(super) fn check(&self) -> Result<()> {
        check_questions(&self.questions, self.ambiguity)?;
        if self.is_prose() {
            return Layer::Intent.need(is_given(&self.text), "has no goal", "give `goal` and `success`, or prose");
        }
        Layer::Intent.need(!self.success.is_empty(), "does not say what success looks like", "give `success`")?;
        let (holds, fields) = match self.method {
            IntentMethod::GoalAntiGoal => (!self.anti_goals.is_empty(), "`anti_goals`"),
            IntentMethod::WhyHow => (!self.whys.is_empty(), "`whys`"),
            IntentMethod::ObstacleQuestions => (!self.obstacles.is_empty(), "`obstacles`"),
            IntentMethod::ExampleCounterexample => {
                (!self.examples.is_empty() && !self.counterexamples.is_empty(), "`examples` and `counterexamples`")
            }
            IntentMethod::PairwiseQuestions => (self.priorities.len() > 1, "two `priorities`"),
            IntentMethod::OwnerDecisionFilter => (!self.questions.is_empty(), "`questions`"),
        };
        let fault = format!("uses `{}` without {fields}", wire_name(&self.method));
        Layer::Intent.need(holds, &fault, "add them, or name another method")
    }

    pub(super) fn write(&self, page: &mut Page) {
        page.section("Goal", &self.goal);
        page.section("Behaviour", &self.behaviour);
        page.list("Success", &self.success);
        page.section("Scope", &self.scope);
        page.list("Anti-goals", &self.anti_goals);
        page.list("Why", &self.whys);
        page.list("Unacceptable readings", &self.obstacles);
        page.list("Examples", &self.examples);
        page.list("Counterexamples", &self.counterexamples);
        page.list("Priorities", &self.priorities);
        page.list("Stated constraints", &self.constraints);
        write_questions(page, &self.questions);
    }
}
