//! Codex. It speaks Claude Code's protocol, but takes an ask for a failed hook.

use serde_json::Value;

use super::claude::{Claude, EVENTS, grouped_hooks};
use super::{Adapter, Reply};
use crate::agents::install::site::{Commands, Layout, Place};
use crate::agents::{Agent, HookEvent};

pub(super) struct Codex;

/// Codex names the project's folder in no variable, and may be started below it.
const ROOT: &str = "$(git rev-parse --show-toplevel 2>/dev/null || pwd)";

impl Adapter for Codex {
    fn layout(&self, place: &Place) -> Layout {
        let folder = place.movable("CODEX_HOME", ".codex");
        let beside = place.instructions_folder(&folder);
        let overriding = Some(format!("{beside}/AGENTS.override.md")).filter(|path| place.has(path));
        Layout {
            hooks_file: format!("{folder}/hooks.json"),
            hooks: grouped_hooks(EVENTS.into_iter(), &place.program, ROOT, Agent::Codex),
            instructions: overriding.into_iter().chain([format!("{beside}/AGENTS.md")]).collect(),
            skills: place.path(".agents/skills"),
            commands: Commands::Skills,
            mcp: vec![format!("{folder}/config.toml")],
            trust: "Codex skips hooks in silence until you trust the project and accept each one under `/hooks`.",
        }
    }

    fn answer(&self, event: HookEvent, payload: &Value, reply: Reply) -> Value {
        Claude.answer(event, payload, reply)
    }
}
