//! Gemini CLI. Its ask hangs a headless run, and no payload says whether anyone is there, so it is never used.

use serde_json::{Value, json};

use super::claude::pass;
use super::{Adapter, ProposedPlan, Reply, TIME_LIMIT, hook_command, persons_prompt, text, tool_call};
use crate::agents::install::jsonc::Document;
use crate::agents::install::program::Program;
use crate::agents::install::settings::HookSettings;
use crate::agents::install::site::{Commands, Content, Layout, Place};
use crate::agents::{Agent, HookEvent};
use crate::error::Result;
use crate::guard::ToolCall;
use crate::host::Host;
use crate::paths;

pub(super) struct Gemini;

const EVENTS: [(&str, HookEvent); 6] = [
    ("BeforeTool", HookEvent::PreTool),
    ("AfterTool", HookEvent::PostTool),
    ("BeforeAgent", HookEvent::Prompt),
    ("SessionStart", HookEvent::SessionStart),
    ("PreCompress", HookEvent::PreCompact),
    ("AfterAgent", HookEvent::Stop),
];

impl Adapter for Gemini {
    fn layout(&self, place: &Place) -> Layout {
        let folder = format!("{}/.gemini", place.movable("GEMINI_CLI_HOME", "."));
        let settings = format!("{folder}/settings.json");
        let program = match &place.program {
            // Gemini substitutes the folder already quoted.
            Program::InProject(path) => format!("$GEMINI_PROJECT_DIR/{path}"),
            other => other.word(""),
        };
        let entry = |(name, event): (_, HookEvent)| {
            let handler = json!({
                "name": format!("planrail-{}", event.name()),
                "type": "command",
                "command": hook_command(&program, event, Agent::Gemini),
                "timeout": TIME_LIMIT * 1000,
            });
            (name, json!({ "hooks": [handler] }))
        };
        let names = context_file(place.host, &settings).into_iter().chain(["GEMINI.md".into()]);
        Layout {
            instructions: names.map(|name| paths::join(place.instructions_folder(&folder), &name)).collect(),
            hooks_file: settings.clone(),
            hooks: Content::Hooks(HookSettings { entries: EVENTS.map(entry).into(), version: None }),
            skills: place.path(".agents/skills"),
            commands: Commands::TomlIn(format!("{folder}/commands")),
            mcp: vec![settings],
            trust: "Gemini CLI runs a project's hooks only in a trusted folder, and `--skip-trust` skips them.",
        }
    }

    fn answer(&self, event: HookEvent, _payload: &Value, reply: Reply) -> Value {
        let name = EVENTS.iter().find(|known| known.1 == event).map_or("", |known| known.0);
        match reply {
            Reply::Block(reason) | Reply::Ask(reason) => json!({ "decision": "deny", "reason": reason }),
            Reply::KeepGoing(reason) => json!({ "decision": "block", "reason": reason }),
            Reply::Pass { model, person } => match event {
                HookEvent::PostTool | HookEvent::Prompt | HookEvent::SessionStart => pass(name, model, person),
                _ => pass(name, None, person),
            },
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
        let folder = host.env("GEMINI_PLANS_DIR")?.or(text(payload, "/cwd").map(Into::into)).unwrap_or_default();
        let is_accepted = text(payload, "/tool_response/llmContent").is_some_and(|it| it.starts_with("Plan approved"));
        Ok(Some(ProposedPlan { text: host.read_text(&paths::join(&folder, file))?, is_accepted }))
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

/// The name that the settings give to the instruction file.
fn context_file(host: &dyn Host, settings: &str) -> Option<String> {
    let settings = Document::parse(host.read_text(settings).ok()?, settings).ok()?.value;
    let name = text(&settings, "/context/fileName").or(text(&settings, "/context/fileName/0"))?;
    (!name.contains(['/', '\\'])).then(|| name.into())
}
