//! The verbs of deep planning.

mod delegation;
mod documents;
mod layers;
mod lineage;
mod shaping;
mod workers;

pub use delegation::*;
pub use documents::*;
pub use layers::*;
pub use lineage::*;
pub use shaping::*;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Workspace;
use super::runs::Observed;
use crate::error::Result;
use crate::run::{Command, DeepCommand};
use crate::{json, redact};

impl Workspace<'_> {
    fn execute_deep(&self, command: DeepCommand) -> Result<Observed> {
        Ok(self.afterwards(self.execute(Command::Deep(command))?))
    }
}

fn without_secrets<T: Serialize + DeserializeOwned>(record: &T) -> Result<T> {
    let mut value = json::encode(record);
    redact_all(&mut value);
    Ok(json::decode(value, "the record")?)
}

fn redact_all(value: &mut Value) {
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match value {
            Value::String(text) => *text = redact::secrets(text),
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values_mut()),
            _ => {}
        }
    }
}
