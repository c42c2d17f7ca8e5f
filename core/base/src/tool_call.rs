//! A tool call, as an agent or a harness reports it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A tool call that an agent is about to make.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ToolCall {
    pub tool: String,
    #[serde(default)]
    pub input: Value,
    /// Where the call runs. The root, if left out.
    #[serde(default)]
    pub cwd: Option<String>,
}
