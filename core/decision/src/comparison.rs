//! What the six methods take. Each reads the constraints and the parts that it needs.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A way to choose among feasible candidates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ModelMethod {
    /// The priorities are clear, and a higher one always outranks a lower.
    #[default]
    Lexicographic,
    /// Facts about the repository rule paths out.
    DecisionTree,
    /// A staged change, with states, costs and forbidden states.
    ShortestPath,
    /// Comparable options that differ in several ways.
    OrdinalMcda,
    /// The priorities are unclear, and the person can compare them two at a time.
    PairwiseAhp,
    /// No option dominates, and a shortlist is more honest than a winner.
    Outranking,
}

/// A choice to be computed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Comparison {
    /// The hard constraints. Soft ones are priorities.
    pub constraints: Vec<HardConstraint>,
    /// The options. `shortest_path` finds its own: they are routes.
    pub candidates: Vec<Candidate>,
    /// What the candidates are rated on, most important first. If left out: `request`, `correctness`,
    /// `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
    pub priorities: Vec<Priority>,
    /// For `pairwise_ahp`.
    pub judgements: Vec<PairJudgement>,
    /// For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds,
    /// if left out.
    pub concordance: Option<f64>,
    /// For `decision_tree`. The first question is the root.
    pub tree: Vec<TreeQuestion>,
    /// For `shortest_path`: the state that the system is in.
    pub start: String,
    /// For `shortest_path`: the state to reach.
    pub goal: String,
    /// For `shortest_path`.
    pub transitions: Vec<Transition>,
}

/// Something that no chosen plan may violate.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HardConstraint {
    pub id: String,
    #[serde(default)]
    pub text: String,
    /// A run's model must give it.
    #[serde(default)]
    pub source: Option<ConstraintSource>,
    /// For `shortest_path`: the states that it forbids.
    #[serde(default)]
    pub forbids: Vec<String>,
}

/// How a constraint came to be known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConstraintSource {
    Explicit,
    Discovered,
    Inferred,
    Assumed,
}

/// One option.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Candidate {
    pub id: String,
    #[serde(default)]
    pub summary: String,
    /// The ids of the hard constraints that it breaks.
    #[serde(default)]
    pub violates: Vec<String>,
    /// By priority: a label from its scale, true or false, or a measurement.
    #[serde(default)]
    pub ratings: BTreeMap<String, Value>,
}

/// One respect in which candidates differ.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Priority {
    pub id: String,
    /// Its labels, worst first. If left out: `poor`, `fair`, `good`, `excellent`.
    #[serde(default)]
    pub scale: Vec<String>,
    /// Which end is better, when the ratings are measurements.
    #[serde(default)]
    pub prefer: Option<Preference>,
    /// Only a weight that the person gave. Give every priority one, or none.
    #[serde(default)]
    pub weight: Option<f64>,
    /// For `outranking`: a candidate that trails by this many labels or units cannot outrank.
    #[serde(default)]
    pub veto: Option<f64>,
}

/// The better end of a measurement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Preference {
    Higher,
    Lower,
}

/// The answer to one pairwise question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PairJudgement {
    pub prefer: String,
    pub over: String,
    /// From 1 (equal) to 9 (extremely).
    pub times: f64,
    /// The priority on which two candidates are compared. Left out, two priorities are compared.
    #[serde(default)]
    pub on: Option<String>,
}

/// A fork in a decision tree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TreeQuestion {
    pub id: String,
    pub text: String,
    /// For each answer, the id of the next question or of a candidate.
    pub branches: BTreeMap<String, String>,
    /// What discovery found. Left out, every branch stays open.
    #[serde(default)]
    pub answer: Option<String>,
}

/// One move between states.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Transition {
    pub from: String,
    pub to: String,
    /// A real cost, in one unit throughout.
    pub cost: f64,
    /// The ids of the hard constraints that it breaks.
    #[serde(default)]
    pub violates: Vec<String>,
}
