//! A tool call, as an agent or a harness reports it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A tool call that an agent is about to make.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ToolCall {
    pub tool: String,
    #[serde(default)]
    pub input: Value,
    /// Where the call runs. The root, if left out.
    #[serde(default)]
    pub cwd: Option<String>,
    /// How to read the input of a tool of your own. It takes the place of what planrail knows by the tool's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub declared: Option<DeclaredTool>,
}

/// What a tool does, by the keys of its input. A key such as `edits.path` leads into objects, and through lists.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DeclaredTool {
    /// The keys that hold files which it creates or changes.
    pub writes: Vec<String>,
    /// The keys that hold files or folders which it deletes.
    pub deletes: Vec<String>,
    /// The key that holds a unified diff, or a patch in the `*** Begin Patch` format.
    pub patch: Option<String>,
    /// The key that holds a command line, or a list of them.
    pub command: Option<String>,
    /// The key that holds a program and its arguments, as a list.
    pub argv: Option<String>,
    /// The key that holds the folder in which it works.
    pub cwd: Option<String>,
    /// Whether it writes nothing, unless its input has one of the keys above.
    pub read_only: bool,
}
