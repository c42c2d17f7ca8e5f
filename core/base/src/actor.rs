//! Who did something, and how that reached planrail.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{json, text};

/// Who is calling.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    pub kind: ActorKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default)]
    pub via: Channel,
}

/// Only a person approves, accepts or raises a limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActorKind {
    #[default]
    Person,
    Agent,
}

/// How a call arrived.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    #[default]
    Library,
    CommandLine,
    Hook,
    /// A yes in the agent's own confirmation dialog.
    Dialog,
    /// A prompt that named the contract's hash.
    Prompt,
    /// The agent's plan mode.
    PlanMode,
}

impl Actor {
    pub fn is_person(&self) -> bool {
        self.kind == ActorKind::Person
    }

    /// `a person (command line)`
    pub fn describe(&self) -> String {
        let unnamed = if self.is_person() { "a person" } else { "an agent" };
        let who = self.name.as_deref().map_or_else(|| unnamed.into(), text::one_line);
        format!("{who} ({})", json::wire_name(&self.via).replace('_', " "))
    }
}

/// When an event was recorded, and by whom.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Stamp {
    /// Its place in the log, from 1.
    pub number: u64,
    /// RFC 3339, in UTC.
    pub time: String,
    pub actor: Actor,
}
