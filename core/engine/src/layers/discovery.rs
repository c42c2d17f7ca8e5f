//! The discovery layer: what the repository shows, kept apart from what is inferred, assumed or unknown.

use planrail_base::error::Result;
use planrail_base::json::wire_name;
use planrail_base::page::Page;
use planrail_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::coupling::{self, Coupling};
use super::error::LayerError;
use super::intent::Intent;
use super::mentions;
use super::sources::{self, Sources};
use super::state::Layer;
use crate::shaping::is_given;

/// A way to inspect the repository.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DiscoveryMethod {
    /// Search and read, where the change is plainly local. Needs `facts`.
    Naive,
    /// Map each part of the intent to files and tests. Needs `trace`.
    #[default]
    TraceabilityMatrix,
    /// Find callers, state owners and downstream contracts. Needs `couplings`.
    CouplingMap,
    /// A dependency matrix, where the blast radius is unclear. Needs `couplings`.
    DsmLite,
    /// Search by syntax, where text would mislead. Needs `facts` that name their `tool`.
    Structural,
}

/// What was found. Give `text` alone to record prose.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Discovery {
    pub method: DiscoveryMethod,
    /// Why this method suits the request.
    pub reason: String,
    pub text: String,
    /// Why modelling cannot begin, with the smallest change that would let it.
    pub blocker: String,
    /// The new evidence that reopens this layer.
    pub evidence: String,
    /// Only what was observed.
    pub facts: Vec<ObservedFact>,
    pub inferences: Vec<String>,
    pub assumptions: Vec<String>,
    pub unknowns: Vec<String>,
    /// Tools that were wanted and not available.
    pub missing_tools: Vec<String>,
    /// What was looked for and not found.
    pub negative_searches: Vec<String>,
    /// The commands and tests that could prove the work.
    pub validation_paths: Vec<String>,
    pub trace: Vec<TraceRow>,
    pub couplings: Vec<Coupling>,
    /// The path of an earlier plan. Its verified claims join the facts, and the rest the assumptions.
    pub prior_plan: String,
}

/// Something observed. A citation is checked against the repository.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ObservedFact {
    pub text: String,
    pub confidence: Confidence,
    /// A path, or `path:line`.
    #[serde(default)]
    pub file: String,
    /// Words that the file holds.
    #[serde(default)]
    pub quote: String,
    /// The tool that showed it.
    #[serde(default)]
    pub tool: String,
}

/// How sure a fact is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Confidence {
    Low,
    Medium,
    High,
}

/// One row of a traceability matrix.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TraceRow {
    /// A line of the intent's `success`, or another need.
    pub need: String,
    /// The existing files or patterns that it touches.
    #[serde(default)]
    pub files: Vec<String>,
    /// The existing test files that cover it.
    #[serde(default)]
    pub tests: Vec<String>,
}

impl Discovery {
    pub(super) fn is_prose(&self) -> bool {
        self.facts.is_empty() && self.trace.is_empty() && self.couplings.is_empty()
    }

    pub(super) fn check(&self) -> Result<()> {
        coupling::check(&self.couplings)?;
        for fact in &self.facts {
            Layer::Discovery.need(is_given(&fact.text), "has a fact with no text", "say what was observed")?;
            let fault = format!("credits a fact to `{}`, which it lists as missing", fact.tool);
            let help = "name the tool that was really used";
            Layer::Discovery.need(!self.missing_tools.contains(&fact.tool), &fault, help)?;
        }
        let (holds, field) = match self.method {
            DiscoveryMethod::Naive => (!self.facts.is_empty(), "`facts`"),
            DiscoveryMethod::TraceabilityMatrix => (!self.trace.is_empty(), "`trace`"),
            DiscoveryMethod::CouplingMap | DiscoveryMethod::DsmLite => (!self.couplings.is_empty(), "`couplings`"),
            DiscoveryMethod::Structural => {
                (self.facts.iter().any(|fact| is_given(&fact.tool)), "a fact that names its `tool`")
            }
        };
        let fault = format!("uses `{}` without {field}", wire_name(&self.method));
        Layer::Discovery.need(holds || is_given(&self.text), &fault, "add that, name another method, or give prose")
    }

    /// Refuses a citation that the repository does not bear out, and gives the warnings.
    pub fn check_against(&self, sources: &dyn Sources) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for fact in self.facts.iter().filter(|fact| is_given(&fact.file)) {
            warnings.extend(fact.check_citation(sources)?);
        }
        for row in &self.trace {
            for path in row.files.iter().chain(&row.tests) {
                let fault = format!("traces \"{}\" to {path}, which does not exist", text::clip(&row.need, 60));
                let help = "trace only to what is there; files to create belong in the model";
                Layer::Discovery.need(sources::has(sources, path)?, &fault, help)?;
            }
        }
        Ok(warnings)
    }

    pub(super) fn warnings(&self, intent: Option<&Intent>) -> Vec<String> {
        let mut warnings = coupling::warnings(&self.couplings);
        for row in &self.trace {
            let gaps = [(row.files.is_empty(), "file"), (row.tests.is_empty(), "test")];
            let gaps = gaps.into_iter().filter(|(is_empty, _)| *is_empty);
            warnings.extend(gaps.map(|(_, gap)| format!("\"{}\" is traced to no {gap}", row.need)));
        }
        let needs = intent.iter().filter(|_| !self.trace.is_empty()).flat_map(|intent| &intent.success);
        let untraced = needs.filter(|need| !self.trace.iter().any(|row| row.need.eq_ignore_ascii_case(need)));
        warnings.extend(untraced.map(|need| format!("the matrix has no row for \"{need}\"")));
        let is_text_search =
            |fact: &&ObservedFact| matches!(fact.tool.as_str(), "rg" | "ripgrep" | "grep" | "git grep");
        let overclaimed = self.facts.iter().filter(is_text_search).filter(|fact| fact.confidence == Confidence::High);
        if self.method == DiscoveryMethod::Structural {
            warnings.extend(overclaimed.map(|fact| format!("text search alone cannot make \"{}\" certain", fact.text)));
        }
        warnings
    }

    pub(super) fn write(&self, page: &mut Page) {
        let fact = |fact: &ObservedFact| {
            vec![fact.text.clone(), wire_name(&fact.confidence), format!("{} {}", fact.file, fact.tool)]
        };
        page.table("Facts", &["Fact", "Confidence", "Source"], &self.facts.iter().map(fact).collect::<Vec<_>>());
        let row = |row: &TraceRow| vec![row.need.clone(), row.files.join(", "), row.tests.join(", ")];
        page.table("Traceability", &["Need", "Files", "Tests"], &self.trace.iter().map(row).collect::<Vec<_>>());
        coupling::write(page, &self.couplings, self.method == DiscoveryMethod::DsmLite);
        page.list("Inferences", &self.inferences);
        page.list("Assumptions", &self.assumptions);
        page.list("Unknowns", &self.unknowns);
        page.list("Missing tools", &self.missing_tools);
        page.list("Negative searches", &self.negative_searches);
        page.list("Validation paths", &self.validation_paths);
    }
}

impl ObservedFact {
    fn check_citation(&self, sources: &dyn Sources) -> Result<Option<String>> {
        let fact = text::clip(&self.text, 60);
        let refuse = |fault: String| {
            Err(LayerError::FalseCitation { fact: fact.clone(), file: self.file.clone(), fault }.into())
        };
        let (path, line) = mentions::split_line(&self.file);
        let Some(path) = sources::inside(path) else { return refuse("which is not a path from the root".into()) };
        if !sources::has(sources, &path)? {
            return refuse("which does not exist".into());
        }
        let content = sources.text(&path)?.unwrap_or_default();
        let lines = content.lines().count();
        if line.is_some_and(|line| line > lines) {
            return refuse(format!("which has {}", text::count(lines, "line", "lines")));
        }
        if !text::one_line(&content).contains(&text::one_line(&self.quote)) {
            return refuse(format!("which does not say \"{}\"", text::clip(&self.quote, 60)));
        }
        let kind = sources::second_hand(&path, &content);
        Ok(kind.map(|kind| format!("\"{fact}\" rests on {path}, which is {kind}: cite its source if you can")))
    }
}
