//! Claude Code and the Claude Agent SDK.

use serde_json::{Value, json};

use super::{Adapter, ProposedPlan, Reply, TIME_LIMIT, fields, hook_command, text};
use crate::agents::install::program::Program;
use crate::agents::install::settings::HookSettings;
use crate::agents::install::site::{Commands, Content, Layout, Place, Reach};
use crate::agents::{Agent, HookEvent};
use crate::error::Result;
use crate::host::Host;

pub(super) struct Claude;

/// Session start fires again after a compaction, so that needs no hook of its own.
pub(super) const EVENTS: [(&str, HookEvent); 6] = [
    ("PreToolUse", HookEvent::PreTool),
    ("PostToolUse", HookEvent::PostTool),
    ("UserPromptSubmit", HookEvent::Prompt),
    ("SessionStart", HookEvent::SessionStart),
    ("PreCompact", HookEvent::PreCompact),
    ("Stop", HookEvent::Stop),
];

/// A script that fails may have written files first.
const AFTER_FAILURE: (&str, HookEvent) = ("PostToolUseFailure", HookEvent::PostTool);

impl Adapter for Claude {
    fn layout(&self, place: &Place) -> Layout {
        let folder = place.movable("CLAUDE_CONFIG_DIR", ".claude");
        let (settings, instructions) = match place.reach {
            Reach::Shared => ("settings.json", vec![place.path("CLAUDE.md"), format!("{folder}/CLAUDE.md")]),
            Reach::Local => ("settings.local.json", vec![place.path("CLAUDE.local.md")]),
            Reach::User => ("settings.json", vec![format!("{folder}/CLAUDE.md")]),
        };
        let events = EVENTS.into_iter().chain([AFTER_FAILURE]);
        Layout {
            hooks_file: format!("{folder}/{settings}"),
            hooks: grouped_hooks(events, &place.program, "$CLAUDE_PROJECT_DIR", Agent::Claude),
            instructions,
            skills: format!("{folder}/skills"),
            commands: Commands::Skills,
            mcp: vec![place.path(if place.reach == Reach::User { ".claude.json" } else { ".mcp.json" })],
            trust: "Claude Code runs hooks once you have trusted the folder. Start a new session to load them.",
        }
    }

    fn answer(&self, event: HookEvent, payload: &Value, reply: Reply) -> Value {
        let usual = EVENTS.iter().find(|known| known.1 == event).map_or("PostCompact", |known| known.0);
        let after_failure = event == HookEvent::PostTool && text(payload, "/hook_event_name") == Some(AFTER_FAILURE.0);
        let name = if after_failure { AFTER_FAILURE.0 } else { usual };
        let decide = |decision: &str, reason: String| {
            json!({ "hookSpecificOutput": {
                "hookEventName": name, "permissionDecision": decision, "permissionDecisionReason": reason,
            } })
        };
        match reply {
            Reply::Block(reason) => decide("deny", reason),
            Reply::Ask(question) => decide("ask", question),
            Reply::KeepGoing(reason) => json!({ "decision": "block", "reason": reason }),
            Reply::Pass { model, person } => match event {
                HookEvent::PreCompact | HookEvent::PostCompact | HookEvent::Stop => {
                    pass(name, None, person.or(model.filter(|_| event == HookEvent::PostCompact)))
                }
                _ => pass(name, model, person),
            },
        }
    }

    fn can_ask(&self, payload: &Value) -> bool {
        // This mode turns every ask into a refusal, which would not tell the model how the person can approve.
        text(payload, "/permission_mode") != Some("dontAsk")
    }

    fn proposed_plan(&self, host: &dyn Host, payload: &Value) -> Result<Option<ProposedPlan>> {
        if text(payload, "/tool_name") != Some("ExitPlanMode") || text(payload, "/agent_id").is_some() {
            return Ok(None);
        }
        let inline = |pointer| text(payload, pointer).map(|plan| Ok(plan.to_owned()));
        let in_file = |pointer| text(payload, pointer).map(|path| host.read_text(path));
        // The person may have edited the plan before accepting it, so the response comes first.
        let plan = inline("/tool_response/plan")
            .or_else(|| in_file("/tool_response/filePath").filter(Result::is_ok))
            .or_else(|| inline("/tool_input/plan"))
            .or_else(|| in_file("/tool_input/planFilePath"));
        let is_accepted = text(payload, "/hook_event_name") != Some(AFTER_FAILURE.0)
            && payload.pointer("/tool_response/awaitingLeaderApproval") != Some(&Value::Bool(true));
        Ok(plan.transpose()?.map(|text| ProposedPlan { text, is_accepted }))
    }
}

pub(super) fn pass(event: &str, model: Option<String>, person: Option<String>) -> Value {
    let context = model.map(|text| json!({ "hookEventName": event, "additionalContext": text }));
    fields([("hookSpecificOutput", context), ("systemMessage", person.map(Into::into))])
}

pub(super) fn grouped_hooks(
    events: impl Iterator<Item = (&'static str, HookEvent)>,
    program: &Program,
    root: &str,
    agent: Agent,
) -> Content {
    let entry = |(name, event)| {
        // A guard that cannot run must not wave writes through, unless it is known not to be there yet.
        let fails_closed = event == HookEvent::PreTool && *program != Program::Missing;
        let handler = fields([
            ("type", Some("command".into())),
            ("command", Some(hook_command(&program.word(root), event, agent).into())),
            ("timeout", Some(TIME_LIMIT.into())),
            ("onFailure", fails_closed.then(|| "block".into())),
        ]);
        (name, json!({ "hooks": [handler] }))
    };
    Content::Hooks(HookSettings { entries: events.map(entry).collect(), version: None })
}
