//! Gemini CLI. Its ask hangs a headless run, and no payload says whether anyone is there, so it is never used.

use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::paths::HostPath;
use planrail_base::tool_call::ToolCall;
use planrail_base::{paths, text};
use serde_json::{Value, json};

use super::claude::pass;
use super::{
    Adapter, HookReply, OffSwitch, ProposedPlan, TIME_LIMIT, is_plan_in, persons_prompt, read_settings, text, tool_call,
};
use crate::files::hook_line::{HookLine, Root};
use crate::files::settings::HookSettings;
use crate::files::{Commands, Content, InSubfolder, Layout, Place, Reach};
use crate::{Agent, HookEvent, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "gemini",
    title: "Gemini CLI",
    program: "gemini",
    project_variable: Some("GEMINI_PROJECT_DIR"),
    shell_markers: &["GEMINI_CLI"],
    editor_markers: &[],
    hook_settings: &[".gemini/settings.json"],
    plan_folders: &[".gemini/tmp"],
    home_notes: &[],
    moved_folders: &[("GEMINI_PLANS_DIR", ".gemini/tmp"), ("GEMINI_CLI_HOME", "")],
    skill_folders: &[".gemini/skills"],
    fills_skill_arguments: false,
};

pub(super) struct Gemini;

const EVENTS: [(&str, HookEvent); 6] = [
    ("BeforeTool", HookEvent::PreTool),
    ("AfterTool", HookEvent::PostTool),
    ("BeforeAgent", HookEvent::Prompt),
    ("SessionStart", HookEvent::SessionStart),
    ("PreCompress", HookEvent::PreCompact),
    ("AfterAgent", HookEvent::Stop),
];

const ROOT: &str = "$GEMINI_PROJECT_DIR";

impl Adapter for Gemini {
    fn layout(&self, place: &Place) -> Layout {
        let folder = place.movable("GEMINI_CLI_HOME", ".").child(".gemini");
        let settings = folder.child("settings.json");
        let entry = |(name, event): (_, HookEvent)| {
            // With nothing on standard output, Gemini would take the shell's complaint for the answer.
            let line = HookLine { program: &place.program, agent: Agent::Gemini, event, no_opinion: Some("{}") };
            let root = Root::Quoted(ROOT);
            let command = if place.may_serve_windows() { line.for_both(root, ROOT) } else { line.for_sh(root) };
            let handler = json!({
                "name": format!("planrail-{}", event.name()),
                "type": "command",
                "command": command,
                "timeout": TIME_LIMIT * 1000,
            });
            (name, json!({ "hooks": [handler] }))
        };
        let names = context_file(place.host, &settings).into_iter().chain(["GEMINI.md".into()]);
        Layout {
            instructions: names.map(|name| place.instructions_folder(&folder).join(&name)).collect(),
            hooks_file: settings.clone(),
            hooks: Content::Hooks(HookSettings { entries: EVENTS.map(entry).into(), version: None }),
            skills: place.path(".agents/skills"),
            commands: Commands::TomlIn(folder.child("commands")),
            mcp: vec![settings],
            trust: "Gemini CLI runs a project's hooks only in a trusted folder, and `--skip-trust` skips them.",
        }
    }

    fn off_switch(&self, host: &dyn Host, hooks_file: &HostPath) -> Option<OffSwitch> {
        let settings = read_settings(host, hooks_file)?;
        let setting = if settings.pointer("/hooksConfig/enabled") == Some(&Value::Bool(false)) {
            "hooksConfig.enabled"
        } else if settings.pointer("/hooksConfig/disabled")?.to_string().contains("planrail") {
            "hooksConfig.disabled"
        } else {
            return None;
        };
        Some(OffSwitch { file: hooks_file.clone(), setting })
    }

    fn in_subfolder(&self, place: &Place) -> InSubfolder {
        if place.reach == Reach::User {
            return InSubfolder::Works;
        }
        InSubfolder::Fails(
            "Start Gemini CLI at the project's root: in a subfolder it loads only hooks of `--scope user`.",
        )
    }

    fn answer(&self, event: HookEvent, _payload: &Value, reply: HookReply) -> Value {
        let name = EVENTS.iter().find(|known| known.1 == event).map_or("", |known| known.0);
        match reply {
            HookReply::Block(reason) | HookReply::Ask(reason) => json!({ "decision": "deny", "reason": reason }),
            HookReply::KeepGoing(reason) => json!({ "decision": "block", "reason": reason }),
            HookReply::Pass { model, person } => {
                let reaches_model = matches!(event, HookEvent::PostTool | HookEvent::Prompt | HookEvent::SessionStart);
                pass(name, model.filter(|_| reaches_model), person.as_deref().map(verbatim))
            }
        }
    }

    fn call(&self, payload: &Value) -> Option<ToolCall> {
        let call = tool_call(payload, "/tool_name", "/tool_input", "/cwd")?;
        // Gemini's own name for an MCP tool cannot be split into server and tool.
        Some(match text(payload, "/mcp_context/server_name").zip(text(payload, "/mcp_context/tool_name")) {
            Some((server, tool)) => ToolCall { tool: format!("mcp__{server}__{tool}"), ..call },
            None => call,
        })
    }

    fn proposed_plan(&self, host: &dyn Host, payload: &Value) -> Result<Option<ProposedPlan>> {
        let file = text(payload, "/tool_input/plan_filename").or(text(payload, "/tool_input/plan_path"));
        let file = file.filter(|_| text(payload, "/tool_name") == Some("exit_plan_mode"));
        let Some(file) = file else { return Ok(None) };
        let folder =
            plans_folder(host).or_else(|| project_folder(payload)).map_or_else(|| host.current_folder(), Ok)?;
        let file = in_plans_folder(&folder, payload, file);
        // The dialog never leads to YOLO mode. A headless run does, as it approves its own plan.
        let is_persons_yes =
            |result: &str| result.starts_with("Plan approved") && !result.contains("Switching to YOLO");
        let is_accepted = text(payload, "/tool_response/llmContent").is_some_and(is_persons_yes);
        Ok(Some(ProposedPlan { text: host.read_text(&file)?, file: Some(file), is_accepted }))
    }

    /// No payload names the mode, so only plan mode's own tools and file show it.
    fn is_planning(&self, host: &dyn Host, _event: HookEvent, payload: &Value) -> bool {
        matches!(text(payload, "/tool_name"), Some("enter_plan_mode" | "exit_plan_mode"))
            || plan_file_written(host, payload).is_some_and(|file| host.exists(&file) == Ok(true))
    }

    fn plan_file_written(&self, host: &dyn Host, _root: &HostPath, payload: &Value) -> Option<HostPath> {
        plan_file_written(host, payload)
    }

    /// A headless run puts what the session's start hook said before the person's words.
    fn typed_prompt<'p>(&self, payload: &'p Value) -> Option<&'p str> {
        let prompt = persons_prompt(payload)?;
        let context = prompt.strip_prefix("<hook_context>").and_then(|rest| rest.split_once("</hook_context>"));
        Some(context.map_or(prompt, |(_, typed)| typed))
    }

    fn may_not_compact(&self, payload: &Value) -> bool {
        text(payload, "/trigger") == Some("auto")
    }

    fn calls_after_compaction(&self) -> bool {
        false
    }
}

/// Gemini shows each line of a message as Markdown, in which `a/**, b/**` loses its stars. A code span keeps them.
fn verbatim(message: &str) -> String {
    let shown = |line: &str| {
        let indent = line.strip_suffix(line.trim_start()).unwrap_or_default();
        let has_markup = line.contains(['*', '_', '~', '[', '<', '$', '\\']);
        if has_markup { format!("{indent}{}", text::code_span(line)) } else { line.into() }
    };
    message.lines().map(shown).collect::<Vec<_>>().join("\n")
}

/// In plan mode a bare file name lands in the plans folder, and otherwise in the project. A name that the project
/// does not have is taken for a plan. If it was not one, it is found as drift.
fn plan_file_written(host: &dyn Host, payload: &Value) -> Option<HostPath> {
    let is_write = matches!(text(payload, "/tool_name"), Some("write_file" | "replace"));
    let name = text(payload, "/tool_input/file_path").filter(|_| is_write)?;
    let folder = plans_folder(host)?;
    let (file, in_project) = (in_plans_folder(&folder, payload, name), project_folder(payload)?.join(name));
    let may_be_the_projects = file != in_project && host.exists(&in_project) != Ok(false);
    (is_plan_in(&folder, &file) && !name.starts_with('@') && !may_be_the_projects).then_some(file)
}

fn plans_folder(host: &dyn Host) -> Option<HostPath> {
    host.env("GEMINI_PLANS_DIR")
        .ok()?
        .filter(|folder| !folder.is_empty())
        .map(|folder| HostPath::new(paths::normalise(&folder)))
}

fn project_folder(payload: &Value) -> Option<HostPath> {
    text(payload, "/cwd").map(HostPath::new)
}

/// A plan is named from the project if that leads into the plans folder, and otherwise from that folder.
fn in_plans_folder(folder: &HostPath, payload: &Value, name: &str) -> HostPath {
    let from_project = project_folder(payload).map(|project| project.join(name));
    from_project.filter(|path| path.relative_to(folder).is_some()).unwrap_or_else(|| folder.join(name))
}

/// The name that the settings give to the instruction file.
fn context_file(host: &dyn Host, settings: &HostPath) -> Option<String> {
    let settings = read_settings(host, settings)?;
    let name = text(&settings, "/context/fileName").or(text(&settings, "/context/fileName/0"))?;
    (!name.contains(['/', '\\'])).then(|| name.into())
}
