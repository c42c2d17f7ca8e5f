//! The moments at which an agent calls planrail.

use schemars::JsonSchema;
use serde::Deserialize;

/// A moment at which an agent calls its hook.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HookEvent {
    PreTool,
    PostTool,
    Prompt,
    SessionStart,
    PreCompact,
    PostCompact,
    Stop,
}

impl HookEvent {
    pub const ALL: [Self; 7] = [
        Self::PreTool,
        Self::PostTool,
        Self::Prompt,
        Self::SessionStart,
        Self::PreCompact,
        Self::PostCompact,
        Self::Stop,
    ];

    /// As `planrail hook` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::PreTool => "pre-tool",
            Self::PostTool => "post-tool",
            Self::Prompt => "prompt",
            Self::SessionStart => "session-start",
            Self::PreCompact => "pre-compact",
            Self::PostCompact => "post-compact",
            Self::Stop => "stop",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|event| event.name() == name)
    }
}
