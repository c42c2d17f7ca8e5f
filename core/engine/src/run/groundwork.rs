//! What was thought through before the plan, as callers see it: the shape, the layers and the archive.

use planrail_base::text::{list, one_line};
use planrail_decision::Choice;
use schemars::JsonSchema;
use serde::Serialize;

use super::render::section;
use super::state::Run;
use crate::archive::{SavedDocument, Specification};
use crate::layers::{Layer, Layers};
use crate::shaping::{Lineage, Requirement, Shape};

/// What was thought through before the plan. All of it is optional in the default tier.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "DeepReport")]
pub struct Groundwork {
    pub shape: Option<Shape>,
    /// The latest feedback.
    pub feedback: Option<String>,
    pub requirements: Vec<Requirement>,
    pub lineage: Lineage,
    pub layers: Layers,
    /// The model's comparison, computed.
    pub choice: Option<Choice>,
    pub specification: Option<Specification>,
    pub documents: Vec<SavedDocument>,
}

impl Run {
    pub fn groundwork(&self) -> Groundwork {
        Groundwork {
            shape: self.shaping.shape.clone(),
            feedback: self.shaping.feedback.as_ref().map(|feedback| feedback.text.clone()),
            requirements: self.shaping.requirements.clone(),
            lineage: self.shaping.lineage.clone(),
            layers: self.layers.clone(),
            choice: self.layers.model.as_ref().and_then(|model| model.choice()),
            specification: self.archive.specification.clone(),
            documents: self.archive.documents.clone(),
        }
    }

    /// File names, and their Markdown. A withdrawn layer's file says so.
    pub fn groundwork_views(&self) -> Vec<(String, String)> {
        let was_reopened = !self.layers.reopened_by.is_empty();
        let withdrawn = || was_reopened.then(|| "This layer must be recorded again.\n".to_owned());
        let layers = Layer::ALL.map(|layer| (format!("{layer}.md"), self.layers.to_markdown(layer).or_else(withdrawn)));
        let others = [
            ("shape.md".into(), self.shaping.shape.as_ref().map(Shape::to_markdown)),
            ("specification.md".into(), self.archive.specification.as_ref().map(Specification::to_markdown)),
        ];
        layers.into_iter().chain(others).filter_map(|(name, text)| Some((name, text?))).collect()
    }
}

impl Groundwork {
    /// What an approver, a worker and a reviewer should know of it.
    pub fn text(&self) -> String {
        let shape = self.shape.iter().flat_map(|shape| {
            let pushback = shape.pushback.iter().map(|it| format!("Pushback: {it}"));
            [shape.understanding.clone()]
                .into_iter()
                .chain(pushback)
                .chain(shape.gaps.iter().map(|it| format!("Gap: {it}")))
        });
        let model = self.layers.model.iter().flat_map(|model| match &self.choice {
            Some(choice) => {
                let others = choice.candidates.iter().filter(|candidate| candidate.id != model.selected);
                let binding = (!choice.binding.is_empty()).then(|| format!("Binding: {}", list(&choice.binding)));
                let others = others.map(|candidate| format!("Not {}: {}", candidate.id, candidate.reason));
                [format!("Selected {}", model.selection())].into_iter().chain(others).chain(binding).collect()
            }
            None => vec!["Prose, in which nothing was computed: `planrail show model`".into()],
        });
        [
            self.lineage.continues.as_ref().map(|id| format!("Continues: {id}\n")).unwrap_or_default(),
            section("Shape", shape.map(|line| one_line(&line))),
            section("Decided by the person", self.requirements.iter().map(|it| one_line(&it.in_words()))),
            section("Model", model.map(|line| one_line(&line))),
        ]
        .concat()
    }
}
