//! What recording a layer does to a run.

use planrail_guard::Guardrails;
use serde::{Deserialize, Serialize};

use super::state::{LayerRecord, Layers};
use crate::run::{Event, FeatureEvent, Gate, Run, Topic};

/// These are stored for ever: a new field needs a default, and nothing is renamed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LayerEvent {
    LayerRecorded(LayerRecord),
    ApprovalWithdrawn {},
}

impl From<LayerEvent> for Event {
    fn from(event: LayerEvent) -> Self {
        Self::Feature(FeatureEvent::Layer(event))
    }
}

impl LayerEvent {
    pub fn describe(&self) -> (Topic, String) {
        match self {
            Self::LayerRecorded(record) => match record.evidence() {
                "" => (Topic::Plan, format!("recorded the {}", record.layer())),
                evidence => (Topic::Plan, format!("reopened the {}: {evidence}", record.layer())),
            },
            Self::ApprovalWithdrawn {} => {
                (Topic::Approval, "the approval went with the layer that it rested on".into())
            }
        }
    }
}

impl Run {
    pub(crate) fn apply_layer_event(&mut self, event: LayerEvent) {
        match event {
            LayerEvent::LayerRecorded(record) => {
                let old = self.layers.clone();
                self.layers.record(&record);
                self.shelved = follow_model(std::mem::take(&mut self.shelved), &old, &self.layers);
            }
            LayerEvent::ApprovalWithdrawn {} => {
                self.approvals.retain(|gate, _| *gate == Gate::Analysis);
                self.withdrawn = self.approved.take();
                self.proposed = self.proposed.take().or_else(|| self.withdrawn.clone());
            }
        }
    }
}

/// `guardrails`, with what the old model put there exchanged for what the new one does.
pub fn follow_model(mut guardrails: Guardrails, old: &Layers, new: &Layers) -> Guardrails {
    let of = |layers: &Layers| {
        layers.model.as_ref().map_or_else(Guardrails::default, |model| Guardrails {
            allowed_paths: model.files.clone(),
            blocked_paths: model.blocked_paths.clone(),
            required_commands: model.commands.clone(),
            constraints: model.constraints(),
            ..Guardrails::default()
        })
    };
    let gone = of(old);
    guardrails.allowed_paths.retain(|it| !gone.allowed_paths.contains(it));
    guardrails.blocked_paths.retain(|it| !gone.blocked_paths.contains(it));
    guardrails.required_commands.retain(|it| !gone.required_commands.contains(it));
    guardrails.constraints.retain(|it| !gone.constraints.contains(it));
    guardrails.merged(of(new))
}
