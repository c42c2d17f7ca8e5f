//! Cursor. Some of its modes answer an ask with nobody there, and no payload says which is on, so it is never used.

use planrail_base::json;
use planrail_base::tool_call::ToolCall;
use serde_json::{Value, json};

use super::{Adapter, HookReply, TIME_LIMIT, fields, text};
use crate::files::hook_line::HookLine;
use crate::files::settings::HookSettings;
use crate::files::{Commands, Content, Layout, Place, Reach};
use crate::{Agent, HookEvent, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "cursor",
    title: "Cursor",
    program: "cursor-agent",
    project_variable: Some("CURSOR_PROJECT_DIR"),
    shell_markers: &["CURSOR_AGENT"],
    editor_markers: &[],
    hook_settings: &[".cursor/hooks.json"],
    plan_folders: &[".cursor/plans"],
    home_notes: &[],
    moved_folders: &[],
    skill_folders: &[".cursor/skills"],
    fills_skill_arguments: false,
};

pub(super) struct Cursor;

const EVENTS: [(&str, HookEvent); 10] = [
    ("preToolUse", HookEvent::PreTool),
    ("beforeShellExecution", HookEvent::PreTool),
    ("beforeMCPExecution", HookEvent::PreTool),
    ("postToolUse", HookEvent::PostTool),
    ("postToolUseFailure", HookEvent::PostTool),
    ("afterMCPExecution", HookEvent::PostTool),
    ("beforeSubmitPrompt", HookEvent::Prompt),
    ("sessionStart", HookEvent::SessionStart),
    ("preCompact", HookEvent::PreCompact),
    ("stop", HookEvent::Stop),
];

/// Shell and MCP calls are left to their own events.
const FILE_TOOLS: &str = "Write|Delete|Edit|StrReplace|ApplyPatch";

impl Adapter for Cursor {
    fn layout(&self, place: &Place) -> Layout {
        let entry = |(name, event)| {
            let line = HookLine { program: &place.program, agent: Agent::Cursor, event, no_opinion: None };
            let entry = fields([
                ("command", Some(line.bare().into())),
                ("matcher", (name == "preToolUse").then(|| FILE_TOOLS.into())),
                ("timeout", Some(TIME_LIMIT.into())),
            ]);
            (name, entry)
        };
        Layout {
            hooks_file: place.path(".cursor/hooks.json"),
            hooks: Content::Hooks(HookSettings { entries: EVENTS.map(entry).into(), version: Some(1) }),
            instructions: (place.reach != Reach::User).then(|| place.path("AGENTS.md")).into_iter().collect(),
            skills: place.path(".agents/skills"),
            commands: Commands::Skills,
            mcp: vec![place.path(".cursor/mcp.json")],
            trust: "Cursor runs a project's hooks only in a trusted workspace.",
        }
    }

    /// Cursor also runs the hooks in Claude Code's settings.
    fn borrows_hook(&self, owner: Agent, payload: &Value) -> bool {
        owner == Agent::Claude && text(payload, "/cursor_version").is_some()
    }

    fn answer(&self, event: HookEvent, _payload: &Value, reply: HookReply) -> Value {
        match reply {
            HookReply::Block(reason) | HookReply::Ask(reason) => {
                json!({ "permission": "deny", "user_message": reason, "agent_message": reason })
            }
            HookReply::KeepGoing(reason) => json!({ "followup_message": reason }),
            HookReply::Pass { model, person } => {
                let person = ("user_message", person.map(Value::from));
                match event {
                    // Cursor documents no neutral answer.
                    HookEvent::PreTool => fields([("permission", Some("allow".into())), person]),
                    HookEvent::Prompt => fields([("continue", Some(true.into())), person]),
                    HookEvent::PreCompact => fields([person]),
                    HookEvent::Stop => Value::Null,
                    _ => fields([("additional_context", model.map(Into::into))]),
                }
            }
        }
    }

    fn call(&self, payload: &Value) -> Option<ToolCall> {
        let cwd = text(payload, "/cwd").or(text(payload, "/workspace_roots/0")).map(Into::into);
        let input = match payload.get("tool_input") {
            Some(Value::String(encoded)) => json::parse(encoded, "").unwrap_or_else(|_| encoded.as_str().into()),
            input => input.cloned().unwrap_or_default(),
        };
        let (tool, input) = match (text(payload, "/hook_event_name"), text(payload, "/tool_name")) {
            (Some("beforeMCPExecution" | "afterMCPExecution"), Some(tool)) => {
                (format!("mcp__{}__{tool}", text(payload, "/mcp_server_name").unwrap_or("server")), input)
            }
            (_, Some(tool)) => (tool.into(), input),
            (Some("afterFileEdit"), None) => ("Write".into(), json!({ "file_path": text(payload, "/file_path")? })),
            (_, None) => ("Shell".into(), json!({ "command": text(payload, "/command")? })),
        };
        Some(ToolCall { tool, input, cwd, declared: None })
    }

    /// The shell and MCP events carry no id, so it could not pair a call with its result.
    fn call_id<'p>(&self, _payload: &'p Value) -> Option<&'p str> {
        None
    }

    fn must_stop(&self, payload: &Value) -> Option<bool> {
        let was_cut_short = text(payload, "/status").is_some_and(|status| status != "completed");
        if was_cut_short { Some(true) } else { Some(payload.get("loop_count")?.as_u64()? > 0) }
    }

    fn calls_after_compaction(&self) -> bool {
        false
    }
}
