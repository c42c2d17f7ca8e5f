//! The schema of each record that `next` asks a model to write.

use planrail_plan::formats::JsonPlan;
use schemars::schema_for;
use serde_json::Value;

use super::next::Next;
use super::verbs::ReviewRequest;
use crate::layers::{DecisionModel, Discovery, Intent};
use crate::shaping::Shape;

impl Next {
    /// The record is the one that its command takes.
    pub(crate) fn with_schema(self) -> Self {
        let words: Vec<&str> = self.command.iter().flat_map(|command| command.split(' ')).skip(1).collect();
        let schema = match words.as_slice() {
            ["intent", ..] => schema_for!(Intent).to_value(),
            ["discovery", ..] => schema_for!(Discovery).to_value(),
            ["model", ..] => schema_for!(DecisionModel).to_value(),
            ["shape", "FILE"] => schema_for!(Shape).to_value(),
            ["plan", ..] => JsonPlan::schema_for_a_model(),
            ["review", ..] => review_schema(),
            _ => return self,
        };
        Self { schema: Some(schema), ..self }
    }
}

/// Without the keys that are the caller's to fill in.
fn review_schema() -> Value {
    let mut schema = schema_for!(ReviewRequest);
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.retain(|key, _| !matches!(key.as_str(), "text" | "reviewer" | "self_review"));
    }
    schema.to_value()
}
