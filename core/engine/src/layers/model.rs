//! The model layer: the choice, and the parts that a selected plan must state.

use planrail_base::error::Result;
use planrail_base::json::wire_name;
use planrail_base::page::Page;
use planrail_decision::{CandidateStanding, Choice, Comparison, ModelMethod, compare, quoted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::LayerError;
use super::state::Layer;
use crate::shaping::is_given;

/// The decision model. Give `text` alone to record prose. Write `none` for a part that does not apply.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DecisionModel {
    pub method: ModelMethod,
    /// Why this method suits the choice.
    pub reason: String,
    pub text: String,
    /// Why the work cannot begin, with the smallest change that would let it.
    pub blocker: String,
    /// The new evidence that reopens this layer.
    pub evidence: String,
    /// What the best plan does best.
    pub objective: String,
    pub variables: Vec<DecisionVariable>,
    pub comparison: Option<Comparison>,
    /// A candidate's id. The winner, if left out.
    pub selected: String,
    /// Why that one. Needed when it is not the sole winner.
    pub why: String,
    /// The paths and patterns that the work will write. They become the guardrails' allowed paths.
    pub files: Vec<String>,
    /// What else it changes: interfaces, data, operations.
    pub surfaces: Vec<String>,
    /// They become the guardrails' blocked paths.
    pub blocked_paths: Vec<String>,
    /// They become the guardrails' required commands.
    pub commands: Vec<String>,
    /// The proof needed, beyond those commands.
    pub validation: Vec<String>,
    /// What the choice means for how the work is done.
    pub implications: Vec<String>,
    /// What validation will not prove.
    pub risks: Vec<String>,
}

/// One thing that the implementer may choose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DecisionVariable {
    pub name: String,
    /// The values allowed.
    pub domain: Vec<String>,
    pub chosen: String,
}

impl DecisionModel {
    /// None for prose.
    pub fn choice(&self) -> Option<Choice> {
        compare(self.method, self.comparison.as_ref()?).ok()
    }

    /// Checks the record, and selects the winner if nothing is selected.
    pub(super) fn settle(&mut self) -> Result<()> {
        for DecisionVariable { name, domain, chosen } in &self.variables {
            let fault = format!("sets `{name}` to `{chosen}`, which is outside its domain");
            Layer::Model.need(domain.contains(chosen), &fault, "choose a value from its `domain`")?;
        }
        let Some(comparison) = &self.comparison else {
            return Layer::Model.need(is_given(&self.text), "compares nothing", "give `comparison`, or prose");
        };
        let choice = compare(self.method, comparison)?;
        if !is_given(&self.selected) {
            self.selected = if let [winner] = choice.winners.as_slice() { winner.clone() } else { String::new() };
            return Ok(());
        }
        let id = &self.selected;
        let Some(selected) = choice.candidates.iter().find(|candidate| candidate.id == *id) else {
            let ids: Vec<&str> = choice.candidates.iter().map(|candidate| candidate.id.as_str()).collect();
            let help = format!("select one of {}", quoted(&ids));
            return Layer::Model.need(false, &format!("selects `{id}`, which is not among its candidates"), &help);
        };
        // In a decision tree, what the facts rule out is as infeasible as what a constraint does.
        let is_ruled_out = self.method == ModelMethod::DecisionTree && selected.standing == CandidateStanding::Lost;
        if selected.standing == CandidateStanding::Infeasible || is_ruled_out {
            let (id, reason) = (id.clone(), selected.reason.clone());
            return Err(LayerError::InfeasibleChoice { id, reason, feasible: quoted(&choice.winners) }.into());
        }
        let fault = format!("selects `{id}`, but the comparison gives {}", quoted(&choice.winners));
        Layer::Model.need(choice.winners == [id.as_str()] || is_given(&self.why), &fault, "say `why`")
    }

    pub(super) fn unselected(&self) -> Option<String> {
        let choice = self.choice().filter(|_| !is_given(&self.selected))?;
        Some(match choice.next_question {
            Some(question) => format!("no candidate is selected until this is answered: {question}"),
            None => format!("no candidate is selected from {}: give `selected` and `why`", quoted(&choice.winners)),
        })
    }

    /// The parts of the selected-plan contract that it lacks. Prose has a part if it names it.
    pub(super) fn missing_parts(&self, needs_guardrails: bool) -> Vec<&'static str> {
        let constraints =
            self.comparison.as_ref().map(|comparison| comparison.constraints.as_slice()).unwrap_or_default();
        let has_sources = !constraints.is_empty() && constraints.iter().all(|constraint| constraint.source.is_some());
        let is_computed = self.comparison.is_some();
        let has_files = !self.files.is_empty();
        let parts: [(&str, bool, &[&str]); 11] = [
            ("the objective (`objective`)", is_given(&self.objective), &["objective"]),
            ("constraints, each with its `source` (`comparison.constraints`)", has_sources, &["constraint"]),
            ("decision variables (`variables`)", !self.variables.is_empty(), &["variable"]),
            (
                "affected files or surfaces (`files`, `surfaces`)",
                has_files || !self.surfaces.is_empty(),
                &["files", "surface"],
            ),
            ("feasible and rejected candidates (`comparison`)", is_computed, &["candidate", "feasib"]),
            ("the selected plan (`selected`)", is_given(&self.selected), &["selected"]),
            ("binding constraints (`comparison`)", is_computed, &["binding"]),
            ("validation (`commands`, `validation`)", self.commands.len() + self.validation.len() > 0, &["validation"]),
            ("execution implications (`implications`)", !self.implications.is_empty(), &["implication"]),
            ("guardrail variables (`files`)", has_files || !needs_guardrails, &["guardrail", "allowed"]),
            ("residual risk (`risks`)", !self.risks.is_empty(), &["risk"]),
        ];
        let prose = if is_computed { String::new() } else { self.text.to_lowercase() };
        let missing =
            parts.into_iter().filter(|(_, has, words)| !has && !words.iter().any(|word| prose.contains(word)));
        missing.map(|(part, ..)| part).collect()
    }

    /// The hard constraints, in words.
    pub fn constraints(&self) -> Vec<String> {
        let constraints = self.comparison.iter().flat_map(|comparison| &comparison.constraints);
        constraints
            .map(|constraint| if is_given(&constraint.text) { &constraint.text } else { &constraint.id })
            .cloned()
            .collect()
    }

    /// The selected candidate, what it is, and why it was chosen.
    pub fn selection(&self) -> String {
        let candidates = self.comparison.iter().flat_map(|comparison| &comparison.candidates);
        let summary =
            candidates.filter(|each| each.id == self.selected).map(|each| each.summary.as_str()).collect::<String>();
        let selected = [self.selected.as_str(), &summary, &self.why].into_iter().filter(|part| is_given(part));
        selected.collect::<Vec<_>>().join(": ")
    }

    pub(super) fn write(&self, page: &mut Page) {
        page.section("Objective", &self.objective);
        let constraints = self.comparison.iter().flat_map(|comparison| &comparison.constraints);
        let rows = constraints.map(|each| vec![each.id.clone(), each.text.clone(), wire_name(&each.source)]);
        page.table("Hard constraints", &["Id", "Constraint", "Source"], &rows.collect::<Vec<_>>());
        let rows =
            self.variables.iter().map(|each| vec![each.name.clone(), each.domain.join(", "), each.chosen.clone()]);
        page.table("Decision variables", &["Variable", "Domain", "Chosen"], &rows.collect::<Vec<_>>());
        if let Some(choice) = self.choice() {
            choice.write(page);
        }
        page.section("Selected plan", &self.selection());
        page.list("Affected files and surfaces", &[self.files.as_slice(), &self.surfaces].concat());
        page.list("Blocked paths", &self.blocked_paths);
        page.list("Validation", &[self.commands.as_slice(), &self.validation].concat());
        page.list("Execution implications", &self.implications);
        page.list("Residual risk", &self.risks);
    }
}
