//! Claude Code and the Claude Agent SDK.

use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::paths::{self, HostPath};
use serde_json::{Value, json};

use super::transcript::Transcript;
use super::{
    Adapter, HookReply, OffSwitch, Opening, ProposedPlan, TIME_LIMIT, fields, is_plan_in, read_settings, text,
};
use crate::files::hook_line::{HookLine, Root};
use crate::files::settings::HookSettings;
use crate::files::{Commands, Content, InSubfolder, Layout, Place, Program, Reach, home};
use crate::{Agent, HookEvent, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "claude",
    title: "Claude Code",
    program: "claude",
    project_variable: Some("CLAUDE_PROJECT_DIR"),
    shell_markers: &["CLAUDECODE", "CLAUDE_CODE_CHILD_SESSION"],
    editor_markers: &["CLAUDECODE"],
    hook_settings: &[".claude/settings.json", ".claude/settings.local.json"],
    plan_folders: &[".claude/plans"],
    home_notes: &[".claude/projects/*/memory"],
    moved_folders: &[("CLAUDE_CONFIG_DIR", ".claude")],
    skill_folders: &[".claude/skills"],
    fills_skill_arguments: true,
};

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
            Reach::Shared => ("settings.json", vec![place.path("CLAUDE.md"), folder.child("CLAUDE.md")]),
            Reach::Local => ("settings.local.json", vec![place.path("CLAUDE.local.md")]),
            Reach::User => ("settings.json", vec![folder.child("CLAUDE.md")]),
        };
        let events = EVENTS.into_iter().chain([AFTER_FAILURE]);
        Layout {
            hooks_file: folder.child(settings),
            hooks: grouped_hooks(events, &place.program, "$CLAUDE_PROJECT_DIR", None, Agent::Claude),
            instructions,
            skills: folder.child("skills"),
            commands: Commands::Skills,
            mcp: vec![place.path(if place.reach == Reach::User { ".claude.json" } else { ".mcp.json" })],
            trust: "Claude Code runs hooks once you have trusted the folder. Start a new session to load them.",
        }
    }

    /// From a subfolder it reads the root's local settings, but not the shared ones. A hook that is in both runs once.
    fn in_subfolder(&self, place: &Place) -> InSubfolder {
        if place.reach != Reach::Shared {
            return InSubfolder::Works;
        }
        InSubfolder::Needs {
            file: place.path(".claude/settings.local.json"),
            content: self.layout(place).hooks,
            is_harmless: true,
            otherwise: "Start Claude Code at the project's root: in a subfolder it loads no hooks.",
        }
    }

    fn off_switch(&self, host: &dyn Host, hooks_file: &HostPath) -> Option<OffSwitch> {
        let is_off = *read_settings(host, hooks_file)?.get("disableAllHooks")? == true;
        is_off.then(|| OffSwitch { file: hooks_file.clone(), setting: "disableAllHooks" })
    }

    fn answer(&self, event: HookEvent, payload: &Value, reply: HookReply) -> Value {
        let usual = EVENTS.iter().find(|known| known.1 == event).map_or("PostCompact", |known| known.0);
        let after_failure = event == HookEvent::PostTool && text(payload, "/hook_event_name") == Some(AFTER_FAILURE.0);
        let name = if after_failure { AFTER_FAILURE.0 } else { usual };
        let decide = |decision: &str, reason: String, input: Option<&Value>| {
            json!({ "hookSpecificOutput": fields([
                ("hookEventName", Some(name.into())),
                ("permissionDecision", Some(decision.into())),
                ("permissionDecisionReason", Some(reason.into())),
                ("updatedInput", input.cloned()),
            ]) })
        };
        match reply {
            HookReply::Block(reason) => decide("deny", reason, None),
            // The plan dialog shows the reason only if the hook hands the input back too.
            HookReply::Ask(question) => {
                decide("ask", question, payload.get("tool_input").filter(|_| presents_plan(payload)))
            }
            HookReply::KeepGoing(reason) => json!({ "decision": "block", "reason": reason }),
            HookReply::Pass { model, person } => match event {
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
        if !presents_plan(payload) || text(payload, "/agent_id").is_some() {
            return Ok(None);
        }
        let inline = |pointer| text(payload, pointer).map(|plan| Ok(plan.to_owned()));
        let in_file = |pointer| text(payload, pointer).map(|path| host.read_text(&HostPath::new(path)));
        // The person may have edited the plan before accepting it, so the response comes first.
        let plan = inline("/tool_response/plan")
            .or_else(|| in_file("/tool_response/filePath").filter(Result::is_ok))
            .or_else(|| inline("/tool_input/plan"))
            .or_else(|| in_file("/tool_input/planFilePath"));
        let is_accepted = text(payload, "/hook_event_name") != Some(AFTER_FAILURE.0)
            && payload.pointer("/tool_response/awaitingLeaderApproval") != Some(&Value::Bool(true));
        let file = text(payload, "/tool_response/filePath").or(text(payload, "/tool_input/planFilePath"));
        Ok(plan.transpose()?.map(|text| ProposedPlan {
            text,
            file: file.map(|file| HostPath::new(paths::normalise(file))),
            is_accepted,
        }))
    }

    fn is_planning(&self, _host: &dyn Host, _event: HookEvent, payload: &Value) -> bool {
        is_in_plan_mode(payload) && text(payload, "/agent_id").is_none()
    }

    fn plan_file_written(&self, host: &dyn Host, root: &HostPath, payload: &Value) -> Option<HostPath> {
        let is_write = matches!(text(payload, "/tool_name"), Some("Write" | "Edit" | "MultiEdit"));
        let file = text(payload, "/tool_input/file_path").filter(|_| is_write && is_in_plan_mode(payload))?;
        let file = text(payload, "/cwd").map_or_else(|| root.clone(), HostPath::new).join(file);
        is_plan_in(&plans_folder(host, root)?, &file).then_some(file)
    }

    /// A no in the dialog reaches no hook, but the transcript has it as the call's result.
    fn has_call_failed(&self, host: &dyn Host, payload: &Value, call_id: &str) -> bool {
        let is_failure = |block: &Value| {
            text(block, "/tool_use_id") == Some(call_id) && block.get("is_error") == Some(&Value::Bool(true))
        };
        let holds_failure = |entry: Value| {
            entry.pointer("/message/content").and_then(Value::as_array).is_some_and(|it| it.iter().any(is_failure))
        };
        Transcript::end(host, payload).entries_with(call_id).any(holds_failure)
    }

    fn opening(&self, host: &dyn Host, payload: &Value) -> Option<Opening> {
        let transcript = Transcript::start(host, payload);
        let first = transcript.entries_with("\"user\"").find(|entry| text(entry, "/type") == Some("user"))?;
        Some(text(&first, "/planContent").map_or(Opening::Other, |plan| Opening::Plan(plan.into())))
    }
}

fn presents_plan(payload: &Value) -> bool {
    text(payload, "/tool_name") == Some("ExitPlanMode")
}

fn is_in_plan_mode(payload: &Value) -> bool {
    text(payload, "/permission_mode") == Some("plan")
}

/// The folder that the `plansDirectory` setting names.
fn plans_folder(host: &dyn Host, root: &HostPath) -> Option<HostPath> {
    let variable = |name| host.env(name).ok().flatten().filter(|value| !value.is_empty());
    let project = variable("CLAUDE_PROJECT_DIR").map_or_else(|| root.clone(), HostPath::new);
    let user = variable("CLAUDE_CONFIG_DIR").map(HostPath::new).or_else(|| Some(home(host).ok()??.child(".claude")));
    let in_project = ["settings.local.json", "settings.json"].map(|name| project.child(".claude").child(name));
    in_project.into_iter().chain(user.map(|folder| folder.child("settings.json"))).find_map(|file| {
        let settings = read_settings(host, &file)?;
        Some(project.join(text(&settings, "/plansDirectory")?))
    })
}

pub(super) fn pass(event: &str, model: Option<String>, person: Option<String>) -> Value {
    let context = model.map(|text| json!({ "hookEventName": event, "additionalContext": text }));
    fields([("hookSpecificOutput", context), ("systemMessage", person.map(Into::into))])
}

pub(super) fn grouped_hooks(
    events: impl Iterator<Item = (&'static str, HookEvent)>,
    program: &Program,
    root: &str,
    powershell_root: Option<&str>,
    agent: Agent,
) -> Content {
    let entry = |(name, event)| {
        // A guard that cannot run must not wave writes through, unless it is known not to be there yet.
        let fails_closed = event == HookEvent::PreTool && *program != Program::Missing;
        let line = HookLine { program, agent, event, no_opinion: None };
        let handler = fields([
            ("type", Some("command".into())),
            ("command", Some(line.for_sh(Root::Expanded(root)).into())),
            ("commandWindows", powershell_root.map(|root| line.for_powershell(root).into())),
            ("timeout", Some(TIME_LIMIT.into())),
            ("onFailure", fails_closed.then(|| "block".into())),
        ]);
        (name, json!({ "hooks": [handler] }))
    };
    Content::Hooks(HookSettings { entries: events.map(entry).collect(), version: None })
}
