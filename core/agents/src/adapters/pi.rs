//! pi. A payload is the extension's event, with the `cwd`.

use planrail_base::tool_call::ToolCall;
use serde_json::Value;

use super::{Adapter, HookReply, plugin, text, tool_call};
use crate::files::{Commands, InSubfolder, Layout, Place, Reach};
use crate::{HookEvent, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "pi",
    title: "pi",
    program: "pi",
    project_variable: None,
    shell_markers: &["PI_CODING_AGENT"],
    editor_markers: &[],
    hook_settings: &[".pi/extensions", ".pi/agent/extensions"],
    plan_folders: &[],
    home_notes: &[],
    moved_folders: &[("PI_CODING_AGENT_DIR", ".pi/agent")],
    skill_folders: &[],
    fills_skill_arguments: false,
};

pub(super) struct Pi;

impl Adapter for Pi {
    fn layout(&self, place: &Place) -> Layout {
        let folder = place.movable("PI_CODING_AGENT_DIR", if place.reach == Reach::User { ".pi/agent" } else { ".pi" });
        let beside = place.instructions_folder(&folder);
        Layout {
            hooks_file: folder.child("extensions/planrail.js"),
            hooks: plugin::source(place, include_str!("../plugins/pi.js")),
            instructions: vec![beside.child("AGENTS.md"), beside.child("CLAUDE.md")],
            skills: place.path(".agents/skills"),
            commands: Commands::MarkdownIn(folder.child("prompts")),
            mcp: vec![folder.child("mcp.json")],
            trust: "pi loads a project's extensions when it next starts, once you have trusted the project.",
        }
    }

    fn in_subfolder(&self, place: &Place) -> InSubfolder {
        if place.reach == Reach::User {
            return InSubfolder::Works;
        }
        InSubfolder::Fails("Start pi at the project's root: in a subfolder it loads only hooks of `--scope user`.")
    }

    fn answer(&self, _event: HookEvent, _payload: &Value, reply: HookReply) -> Value {
        plugin::answer(reply)
    }

    fn call(&self, payload: &Value) -> Option<ToolCall> {
        tool_call(payload, "/toolName", "/input", "/cwd")
    }

    fn call_id<'p>(&self, payload: &'p Value) -> Option<&'p str> {
        text(payload, "/toolCallId")
    }

    fn can_ask(&self, payload: &Value) -> bool {
        plugin::can_ask(payload)
    }

    fn typed_prompt<'p>(&self, payload: &'p Value) -> Option<&'p str> {
        text(payload, "/text").filter(|_| matches!(text(payload, "/source"), Some("interactive" | "rpc")))
    }
}
