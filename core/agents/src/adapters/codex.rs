//! Codex. It speaks Claude Code's protocol, but takes an ask for a failed hook.

use planrail_base::host::Host;
use planrail_base::paths::{self, HostPath};
use planrail_base::tool_call::ToolCall;
use serde_json::Value;

use super::claude::{Claude, EVENTS, grouped_hooks};
use super::transcript::Transcript;
use super::{Acceptance, Adapter, HookReply, OffSwitch, text, tool_call};
use crate::files::hook_line::POWERSHELL_CHECKOUT;
use crate::files::{Commands, Content, InSubfolder, Layout, Place, Reach, home, toml_lines};
use crate::{Agent, HookEvent, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "codex",
    title: "Codex",
    program: "codex",
    project_variable: None,
    shell_markers: &["CODEX_THREAD_ID"],
    editor_markers: &[],
    hook_settings: &[".codex/hooks.json", ".codex/config.toml"],
    plan_folders: &[],
    home_notes: &[],
    moved_folders: &[("CODEX_HOME", ".codex")],
    skill_folders: &[".codex/skills"],
    fills_skill_arguments: false,
};

pub(super) struct Codex;

/// Codex names the project's folder in no variable, and may be started below it.
const ROOT: &str = "$(git rev-parse --show-toplevel 2>/dev/null || pwd)";

const WRITABLE_STATE: &str = "\
# Lets Codex's sandbox write planrail's state when Codex is started in a subfolder.
# .git/info/exclude hides this file from git.
[sandbox_workspace_write]
writable_roots = [\"../.planrail\"]
";
const ADD_FOLDER: &str = "In a subfolder, Codex's sandbox cannot write the root's .planrail folder: start Codex at the \
     root, or give it that folder with `--add-dir`.";

impl Adapter for Codex {
    fn layout(&self, place: &Place) -> Layout {
        let folder = place.movable("CODEX_HOME", ".codex");
        let beside = place.instructions_folder(&folder);
        let overriding = Some(beside.child("AGENTS.override.md")).filter(|path| place.has(path));
        let powershell_root = place.may_serve_windows().then_some(POWERSHELL_CHECKOUT);
        Layout {
            hooks_file: folder.child("hooks.json"),
            hooks: grouped_hooks(EVENTS.into_iter(), &place.program, ROOT, powershell_root, Agent::Codex),
            instructions: overriding.into_iter().chain([beside.child("AGENTS.md")]).collect(),
            skills: place.path(".agents/skills"),
            commands: Commands::Skills,
            mcp: vec![folder.child("config.toml")],
            trust: "Codex skips hooks in silence until you trust the project and accept each one under `/hooks`.",
        }
    }

    fn in_subfolder(&self, place: &Place) -> InSubfolder {
        if place.reach == Reach::User {
            return InSubfolder::Fails(ADD_FOLDER);
        }
        let moved = place.host.env("CODEX_HOME").ok().flatten().and_then(|path| HostPath::parse(&path));
        let folder = moved.or_else(|| Some(home(place.host).ok()??.child(".codex")));
        let users = folder.and_then(|folder| place.host.read_text(&folder.child("config.toml")).ok());
        InSubfolder::Needs {
            file: place.path(".codex/config.toml"),
            content: Content::Whole(WRITABLE_STATE.into()),
            // A project's list replaces the user's.
            is_harmless: !users.is_some_and(|config| config.contains("writable_roots")),
            otherwise: ADD_FOLDER,
        }
    }

    fn off_switch(&self, host: &dyn Host, hooks_file: &HostPath) -> Option<OffSwitch> {
        let file = hooks_file.join("../config.toml");
        let config = host.read_text(&file).ok()?;
        let is_off = toml_lines(&config).any(|line| line.starts_with("features.") && line.contains("hooks=false"));
        is_off.then_some(OffSwitch { file, setting: "features.hooks" })
    }

    /// Its shell tool is called `Bash` on Windows too, where it runs PowerShell.
    fn call(&self, payload: &Value) -> Option<ToolCall> {
        let mut call = tool_call(payload, "/tool_name", "/tool_input", "/cwd")?;
        let on_windows = call.cwd.as_deref().is_some_and(|cwd| paths::is_absolute(cwd) && !cwd.starts_with('/'));
        if call.tool == "Bash" && on_windows {
            call.tool = "PowerShell".into();
        }
        Some(call)
    }

    fn answer(&self, event: HookEvent, payload: &Value, reply: HookReply) -> Value {
        Claude.answer(event, payload, reply)
    }

    /// Only the transcript names the mode, and reading it once a turn is enough.
    fn is_planning(&self, host: &dyn Host, event: HookEvent, payload: &Value) -> bool {
        let mode = || latest_in_turn(host, payload, "collaboration_mode_kind", "/payload/collaboration_mode_kind");
        event == HookEvent::Prompt && text(payload, "/agent_id").is_none() && mode().as_deref() == Some("plan")
    }

    /// Codex cuts the plan out of the message that it hands to the hook, and keeps it in the transcript.
    fn plan_in_reply(&self, host: &dyn Host, payload: &Value) -> Option<String> {
        let in_message = || {
            let mut lines = text(payload, "/last_assistant_message")?.lines();
            lines.find(|line| line.trim() == "<proposed_plan>")?;
            Some(lines.take_while(|line| line.trim() != "</proposed_plan>").map(|line| format!("{line}\n")).collect())
        };
        latest_in_turn(host, payload, r#""type":"Plan""#, "/payload/item/text").or_else(in_message)
    }

    fn acceptance_in_prompt(&self, host: &dyn Host, payload: &Value) -> Option<Acceptance> {
        let prompt = self.typed_prompt(payload)?.trim();
        let acceptance = if prompt == "Implement the plan." {
            Acceptance::AsShown
        } else {
            let file = prompt.strip_prefix("Read the approved plan at ")?.strip_suffix(" and implement it.")?;
            Acceptance::Of(host.read_text(&HostPath::new(file)).ok()?)
        };
        (!self.is_planning(host, HookEvent::Prompt, payload)).then_some(acceptance)
    }
}

/// The text at `pointer` in this turn's last transcript entry that holds `mark`.
fn latest_in_turn(host: &dyn Host, payload: &Value, mark: &str, pointer: &str) -> Option<String> {
    let turn = text(payload, "/turn_id")?;
    let transcript = Transcript::end(host, payload);
    let mut entries = transcript.entries_with(mark).filter(|entry| text(entry, "/payload/turn_id") == Some(turn));
    text(&entries.next_back()?, pointer).map(Into::into)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn its_shell_is_powershell_only_on_windows() {
        let tool_in = |cwd| Codex.call(&json!({ "tool_name": "Bash", "cwd": cwd })).map(|call| call.tool);
        assert_eq!(tool_in(r"C:\shop").as_deref(), Some("PowerShell"));
        assert_eq!(tool_in("/shop").as_deref(), Some("Bash"));
    }
}
