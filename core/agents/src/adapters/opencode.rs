//! OpenCode 1 and 2. A payload is the plugin handler's arguments, with the project's `directory`.

use planrail_base::tool_call::ToolCall;
use serde_json::Value;

use super::{Adapter, HookReply, plugin, text, tool_call};
use crate::files::{Commands, Layout, Place, Reach};
use crate::{HookEvent, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "opencode",
    title: "OpenCode",
    program: "opencode",
    project_variable: None,
    shell_markers: &["OPENCODE"],
    editor_markers: &[],
    hook_settings: &[".opencode/plugins", ".opencode/plugin", ".config/opencode/plugins", ".config/opencode/plugin"],
    plan_folders: &[".opencode/plans", ".local/share/opencode/plans"],
    home_notes: &[],
    moved_folders: &[("XDG_CONFIG_HOME", ".config"), ("XDG_DATA_HOME", ".local/share")],
    skill_folders: &[],
    fills_skill_arguments: false,
};

pub(super) struct Opencode;

const BUILT_IN_SUBAGENTS: [&str; 2] = ["general", "explore"];

impl Adapter for Opencode {
    fn layout(&self, place: &Place) -> Layout {
        let folder = match place.reach {
            Reach::User => place.movable("XDG_CONFIG_HOME", ".config").child("opencode"),
            Reach::Shared | Reach::Local => place.path(".opencode"),
        };
        let beside = place.instructions_folder(&folder);
        Layout {
            hooks_file: folder.child("plugins/planrail.js"),
            hooks: plugin::source(place, include_str!("../plugins/opencode.js")),
            instructions: vec![beside.child("AGENTS.md"), beside.child("CLAUDE.md")],
            skills: place.path(".agents/skills"),
            commands: Commands::MarkdownIn(folder.child("commands")),
            mcp: vec![beside.child("opencode.json"), beside.child("opencode.jsonc")],
            trust: "OpenCode loads the plugin when it next starts, unless it is given `--pure`.",
        }
    }

    fn answer(&self, _event: HookEvent, _payload: &Value, reply: HookReply) -> Value {
        plugin::answer(reply)
    }

    fn call(&self, payload: &Value) -> Option<ToolCall> {
        let arguments = if payload.pointer("/output/args").is_some() { "/output/args" } else { "/input/args" };
        let version_2 = tool_call(payload, "/tool", "/input", "/directory");
        version_2.or_else(|| tool_call(payload, "/input/tool", arguments, "/directory"))
    }

    fn call_id<'p>(&self, payload: &'p Value) -> Option<&'p str> {
        text(payload, "/id").or(text(payload, "/input/callID"))
    }

    fn can_ask(&self, payload: &Value) -> bool {
        plugin::can_ask(payload)
    }

    /// The model's prompt to a subagent looks like a person's, but its session has a parent.
    fn typed_prompt<'p>(&self, payload: &'p Value) -> Option<&'p str> {
        let is_subagent = payload.get("has_parent").and_then(Value::as_bool) == Some(true)
            || text(payload, "/input/agent").is_some_and(|agent| BUILT_IN_SUBAGENTS.contains(&agent));
        let is_synthetic = payload.pointer("/output/parts/0/synthetic") == Some(&Value::Bool(true));
        let prompt = text(payload, "/prompt/text").or(text(payload, "/output/parts/0/text"));
        prompt.filter(|_| !is_subagent && !is_synthetic)
    }

    fn calls_after_compaction(&self) -> bool {
        false
    }
}
