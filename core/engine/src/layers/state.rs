//! The layers in order: each rests on the one before, and only new evidence reopens one.

use planrail_base::error::Result;
use planrail_base::json::wire_name;
use planrail_base::page::Page;
use planrail_decision::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::discovery::Discovery;
use super::error::LayerError;
use super::intent::Intent;
use super::model::DecisionModel;
use crate::shaping::{Question, is_given};

/// One of the three layers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Intent,
    Discovery,
    Model,
}

impl Layer {
    pub const ALL: [Self; 3] = [Self::Intent, Self::Discovery, Self::Model];
}

impl std::fmt::Display for Layer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&wire_name(self))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LayerRecord {
    Intent(Box<Intent>),
    Discovery(Box<Discovery>),
    Model(Box<DecisionModel>),
}

/// The layers that stand now.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Layers {
    pub intent: Option<Intent>,
    pub discovery: Option<Discovery>,
    pub model: Option<DecisionModel>,
    /// Each piece of evidence that has reopened a layer.
    pub reopened_by: Vec<String>,
}

/// A layer as it stands.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct LayerReport {
    pub layer: Layer,
    pub method: String,
    /// False for prose, in which nothing is computed or checked.
    pub computed: bool,
    /// Whether what follows this layer can begin.
    pub ready: bool,
    /// Why not.
    pub blocker: Option<String>,
    pub warnings: Vec<String>,
    pub choice: Option<Choice>,
    /// The layer as Markdown, with its tables drawn.
    pub document: String,
}

/// What stands between the layers and execution.
#[derive(Debug, Default)]
pub struct Readiness {
    /// The first layer that needs work, and what it needs.
    pub blocked: Option<(Layer, Vec<String>)>,
    pub warnings: Vec<String>,
}

/// What every layer records.
struct Head<'a> {
    method: String,
    reason: &'a str,
    text: &'a str,
    evidence: &'a str,
    is_prose: bool,
    blocker: Option<String>,
}

impl LayerRecord {
    pub fn layer(&self) -> Layer {
        match self {
            Self::Intent(_) => Layer::Intent,
            Self::Discovery(_) => Layer::Discovery,
            Self::Model(_) => Layer::Model,
        }
    }

    pub fn evidence(&self) -> &str {
        match self {
            Self::Intent(intent) => intent.evidence.trim(),
            Self::Discovery(discovery) => discovery.evidence.trim(),
            Self::Model(model) => model.evidence.trim(),
        }
    }
}

impl Layers {
    pub fn is_empty(&self) -> bool {
        Layer::ALL.iter().all(|&layer| !self.has(layer))
    }

    pub fn has(&self, layer: Layer) -> bool {
        match layer {
            Layer::Intent => self.intent.is_some(),
            Layer::Discovery => self.discovery.is_some(),
            Layer::Model => self.model.is_some(),
        }
    }

    /// The record as it is to be stored. `is_approved` says whether an approval rests on the layers.
    pub fn admit(&self, mut record: LayerRecord, is_approved: bool) -> Result<LayerRecord> {
        let layer = record.layer();
        for earlier in Layer::ALL.into_iter().filter(|&earlier| earlier < layer) {
            if let Some(cause) = self.obstacle(earlier) {
                return Err(LayerError::Early { layer, earlier, cause }.into());
            }
        }
        let mut is_relied_on = (is_approved && self.has(layer)) || !self.resting_on(layer).is_empty();
        match &mut record {
            LayerRecord::Intent(intent) => intent.check()?,
            LayerRecord::Discovery(discovery) => discovery.check()?,
            LayerRecord::Model(model) => {
                model.settle()?;
                let is_overturned = |old: &&DecisionModel| is_given(&old.selected) && old.selected != model.selected;
                if let Some(old) = self.model.as_ref().filter(is_overturned) {
                    if old.comparison.is_some() && old.comparison == model.comparison && is_given(&model.selected) {
                        return Err(LayerError::Preference(model.selected.clone()).into());
                    }
                    is_relied_on = true;
                }
            }
        }
        let evidence = record.evidence();
        if is_relied_on && (evidence.is_empty() || self.reopened_by.iter().any(|used| used == evidence)) {
            return Err(LayerError::NoNewEvidence(layer).into());
        }
        Ok(record)
    }

    /// The later layers that recording `layer` would withdraw.
    pub fn resting_on(&self, layer: Layer) -> Vec<Layer> {
        Layer::ALL.into_iter().filter(|&later| later > layer && self.has(later)).collect()
    }

    pub fn record(&mut self, record: &LayerRecord) {
        if self.has(record.layer()) && is_given(record.evidence()) {
            self.reopened_by.push(record.evidence().into());
        }
        match record.clone() {
            LayerRecord::Intent(intent) => (self.intent, self.discovery, self.model) = (Some(*intent), None, None),
            LayerRecord::Discovery(discovery) => (self.discovery, self.model) = (Some(*discovery), None),
            LayerRecord::Model(model) => self.model = Some(*model),
        }
    }

    fn head(&self, layer: Layer) -> Option<Head<'_>> {
        let stated = |blocker: &String| is_given(blocker).then(|| blocker.clone());
        Some(match layer {
            Layer::Intent => {
                let intent @ Intent { method, reason, text, blocker, evidence, .. } = self.intent.as_ref()?;
                let asks: Vec<String> = intent.questions.iter().filter_map(Question::ask).collect();
                let open = (!asks.is_empty()).then(|| format!("the person has not answered: {}", asks.join("; ")));
                let (is_prose, blocker) = (intent.is_prose(), stated(blocker).or(open));
                Head { method: wire_name(method), reason, text, evidence, is_prose, blocker }
            }
            Layer::Discovery => {
                let discovery @ Discovery { method, reason, text, blocker, evidence, .. } = self.discovery.as_ref()?;
                let (is_prose, blocker) = (discovery.is_prose(), stated(blocker));
                Head { method: wire_name(method), reason, text, evidence, is_prose, blocker }
            }
            Layer::Model => {
                let model @ DecisionModel { method, reason, text, blocker, evidence, .. } = self.model.as_ref()?;
                let (is_prose, blocker) = (model.comparison.is_none(), stated(blocker).or_else(|| model.unselected()));
                Head { method: wire_name(method), reason, text, evidence, is_prose, blocker }
            }
        })
    }

    /// Why nothing can rest on a layer yet.
    fn obstacle(&self, layer: Layer) -> Option<String> {
        match self.head(layer) {
            Some(head) => head.blocker.map(|blocker| format!("the {layer} is blocked: {blocker}")),
            None => Some(format!("the {layer} is not recorded")),
        }
    }

    fn warnings(&self, layer: Layer, head: &Head) -> Vec<String> {
        let mut warnings = Vec::new();
        if head.is_prose {
            warnings.push(format!("the {layer} is prose, so nothing in it was computed or checked"));
        }
        if !is_given(head.reason) {
            warnings.push(format!("the {layer} gives no `reason` for using `{}`", head.method));
        }
        if let Some(discovery) = self.discovery.as_ref().filter(|_| layer == Layer::Discovery) {
            warnings.extend(discovery.warnings(self.intent.as_ref()));
        }
        warnings
    }

    /// A computed model must have every part of the selected-plan contract. In prose, a missing part is a warning,
    /// since only its name can be looked for.
    pub fn readiness(&self, needs_guardrails: bool) -> Readiness {
        let mut readiness = Readiness::default();
        for layer in Layer::ALL {
            readiness.warnings.extend(self.head(layer).map(|head| self.warnings(layer, &head)).unwrap_or_default());
            if let Some(obstacle) = self.obstacle(layer) {
                readiness.blocked = Some((layer, vec![obstacle]));
                return readiness;
            }
        }
        let Some(model) = &self.model else { return readiness };
        let missing = model.missing_parts(needs_guardrails).into_iter().map(|part| format!("the model lacks {part}"));
        match model.comparison {
            Some(_) => {
                readiness.blocked = Some((Layer::Model, missing.collect::<Vec<_>>())).filter(|(_, all)| !all.is_empty())
            }
            None => readiness.warnings.extend(missing),
        }
        readiness
    }

    pub fn report(&self, layer: Layer, needs_guardrails: bool) -> Option<LayerReport> {
        let head = self.head(layer)?;
        let incomplete = self.readiness(needs_guardrails).blocked.filter(|(blocked, _)| *blocked == layer);
        let blocker = head.blocker.clone().or(incomplete.map(|(_, missing)| missing.join("; ")));
        Some(LayerReport {
            layer,
            computed: !head.is_prose,
            ready: blocker.is_none(),
            blocker,
            warnings: self.warnings(layer, &head),
            choice: self.model.as_ref().filter(|_| layer == Layer::Model).and_then(DecisionModel::choice),
            document: self.to_markdown(layer)?,
            method: head.method,
        })
    }

    pub fn to_markdown(&self, layer: Layer) -> Option<String> {
        let head = self.head(layer)?;
        let mut page = Page::titled(&format!("The {layer}, by {}", head.method));
        page.paragraph(head.reason);
        page.section("Prose, in which nothing was computed", head.text);
        match layer {
            Layer::Intent => self.intent.as_ref()?.write(&mut page),
            Layer::Discovery => self.discovery.as_ref()?.write(&mut page),
            Layer::Model => self.model.as_ref()?.write(&mut page),
        }
        page.section("Reopened by", head.evidence);
        page.section("Blocked", &head.blocker.unwrap_or_default());
        Some(page.finish())
    }
}
