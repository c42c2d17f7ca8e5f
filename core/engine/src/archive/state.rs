//! The documents that a run has archived.

use planrail_base::ids::BlobId;
use planrail_base::page::Page;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Archive {
    pub documents: Vec<SavedDocument>,
    pub specification: Option<Specification>,
}

/// A document archived with the run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SavedDocument {
    pub name: String,
    /// The SHA-256 of its text, under which the run keeps it.
    pub blob: BlobId,
    pub bytes: usize,
}

/// The specification of larger work.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Specification {
    pub problem: String,
    pub solution: String,
    pub acceptance_criteria: Vec<String>,
    pub user_stories: Vec<String>,
    pub interfaces: Vec<String>,
    pub implementation_decisions: Vec<String>,
    pub testing: Vec<String>,
    pub exclusions: Vec<String>,
}

impl Specification {
    pub fn to_markdown(&self) -> String {
        let mut page = Page::titled("Specification");
        page.section("Problem", &self.problem);
        page.section("Solution", &self.solution);
        page.list("Acceptance criteria", &self.acceptance_criteria);
        page.list("User stories", &self.user_stories);
        page.list("Interfaces", &self.interfaces);
        page.list("Implementation decisions", &self.implementation_decisions);
        page.list("Testing", &self.testing);
        page.list("Exclusions", &self.exclusions);
        page.finish()
    }
}
