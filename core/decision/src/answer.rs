//! What the six methods give.

use planrail_base::json::wire_name;
use planrail_base::page::Page;
use schemars::JsonSchema;
use serde::Serialize;

use crate::comparison::ModelMethod;
use crate::{figure, quoted};

/// A computed choice, with its reasons.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Choice {
    pub method: ModelMethod,
    pub outcome: ChoiceOutcome,
    /// The winner, or the candidates that are tied, shortlisted or still open.
    pub winners: Vec<String>,
    pub candidates: Vec<RankedCandidate>,
    /// The hard constraints that rule out a candidate which would otherwise have led, or which was not rated.
    pub binding: Vec<String>,
    /// The smallest single change that alters `winners`. Null if there is none.
    pub sensitivity: Option<Sensitivity>,
    /// The question whose answer would help most.
    pub next_question: Option<String>,
    /// The priorities' weights, as given or as derived from pairwise judgements.
    pub weights: Vec<PriorityWeight>,
    /// For `pairwise_ahp`: the largest ratio among its matrices.
    pub consistency_ratio: Option<f64>,
}

/// How far a method could decide.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceOutcome {
    Winner,
    #[default]
    Tie,
    Shortlist,
    /// An answer is missing: see `next_question`.
    Open,
}

/// Where one candidate ended, and why.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct RankedCandidate {
    pub id: String,
    pub standing: CandidateStanding,
    pub reason: String,
    /// A route's cost, an AHP priority, or contests won less contests lost. Other methods have no number.
    pub value: Option<f64>,
}

/// Whether a candidate can be chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CandidateStanding {
    Leads,
    Lost,
    Infeasible,
}

/// A change that alters the result.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Sensitivity {
    /// In words.
    pub change: String,
    /// The priority, question or transition to change.
    pub subject: String,
    /// The weight or cost at which the result turns, the priority's new place, or how many answers must differ.
    pub threshold: f64,
    /// Who leads after the change.
    pub winners: Vec<String>,
}

/// How much one priority counts.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct PriorityWeight {
    pub id: String,
    pub weight: f64,
}

impl Choice {
    pub(super) fn rank(&mut self, id: &str, leads: bool, reason: String, value: Option<f64>) {
        let standing = if leads { CandidateStanding::Leads } else { CandidateStanding::Lost };
        self.candidates.push(RankedCandidate { id: id.into(), standing, reason, value });
        if leads {
            self.winners.push(id.into());
        }
    }

    pub(super) fn exclude(&mut self, id: &str, violated: &[String], value: Option<f64>) {
        let reason = format!("violates {}", quoted(violated));
        self.candidates.push(RankedCandidate { id: id.into(), standing: CandidateStanding::Infeasible, reason, value });
    }

    pub fn to_markdown(&self) -> String {
        let mut page = Page::titled(&format!("Choice by {}", wire_name(&self.method)));
        self.write(&mut page);
        page.finish()
    }

    pub fn write(&self, page: &mut Page) {
        let row = |RankedCandidate { id, standing, reason, value }: &RankedCandidate| {
            let value = value.map(|value| format!(" ({})", figure(value))).unwrap_or_default();
            vec![id.clone(), wire_name(standing) + &value, reason.clone()]
        };
        page.table(
            "Candidates",
            &["Candidate", "Standing", "Why"],
            &self.candidates.iter().map(row).collect::<Vec<_>>(),
        );
        let weights = self.weights.iter().map(|each| format!("{} {}", each.id, figure(each.weight)));
        let sensitivity =
            self.sensitivity.as_ref().map_or("no single change alters the result".into(), |sensitivity| {
                format!("{}, and the result is {}", sensitivity.change, quoted(&sensitivity.winners))
            });
        let is_open = self.outcome == ChoiceOutcome::Open;
        let outcome = match self.outcome {
            ChoiceOutcome::Winner => "Winner",
            ChoiceOutcome::Tie => "Tied",
            ChoiceOutcome::Shortlist => "Shortlist",
            ChoiceOutcome::Open => "Still open",
        };
        let lines = [
            (outcome, quoted(&self.winners)),
            ("Binding constraints", if self.binding.is_empty() { "none".into() } else { quoted(&self.binding) }),
            ("Weights", weights.collect::<Vec<_>>().join(", ")),
            ("Consistency ratio", self.consistency_ratio.map(figure).unwrap_or_default()),
            ("Sensitivity", if is_open { String::new() } else { sensitivity }),
            ("Next question", self.next_question.clone().unwrap_or_default()),
        ];
        let lines = lines.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("{name}: {value}"));
        page.list("Result", &lines.collect::<Vec<_>>());
    }
}
