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

use super::Workspace;
use super::runs::Observed;
use crate::error::Result;
use crate::redact;
use crate::run::{Command, DeepCommand};

impl Workspace<'_> {
    fn execute_deep(&self, command: DeepCommand) -> Result<Observed> {
        Ok(self.afterwards(self.execute(Command::Deep(command))?))
    }
}

fn without_secrets<T: Serialize + DeserializeOwned>(record: &T) -> Result<T> {
    redact::each_text(record, &redact::secrets)
}
