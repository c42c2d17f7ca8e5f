//! Answering an agent's hook. A hook never fails: whatever goes wrong is said in the agent's own protocol.

#![forbid(unsafe_code)]

mod approval;
mod auto_mode;
mod commands;
mod plan_mode;
mod project;
mod session;
mod tickets;
mod tools;
mod turn;
mod wrapped_tool;

pub use approval::command_line_actor;
pub use wrapped_tool::{after_wrapped_tool, before_wrapped_tool};

use planrail_agents::files::home;
use planrail_agents::{Adapter, Agent, HookAnswer, HookEvent, HookReply};
use planrail_base::actor::{Actor, ActorKind, Channel};
use planrail_base::error::{Error, ErrorCode, Problem, Result};
use planrail_base::host::Host;
use planrail_base::{json, text};
use planrail_engine::guarding;
use planrail_engine::workspace::{Workspace, local};
use planrail_guard::{Situation, Verdict};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

/// Claude Code cuts a hook's text at 10,000 characters.
const MAX_CHARACTERS: usize = 9_000;

/// One event from an agent.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HookRequest {
    pub agent: Agent,
    pub event: HookEvent,
    /// What the agent sent: the object, or its JSON text.
    #[serde(default)]
    pub payload: Value,
    /// A folder of the project, for a payload that names none. The current folder, if left out.
    #[serde(default)]
    pub root: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("the hook's payload {0}")]
struct BadPayload(&'static str);

impl Problem for BadPayload {
    fn code(&self) -> ErrorCode {
        ErrorCode::InvalidInput
    }

    fn help(&self) -> String {
        "try the call again".into()
    }
}

struct Hook<'a> {
    agent: Agent,
    payload: &'a Value,
    workspace: &'a Workspace<'a>,
}

pub fn hook(host: &dyn Host, request: HookRequest) -> HookAnswer {
    let HookRequest { agent, event, payload, root } = request;
    let (payload, fault) = match read_payload(payload) {
        Ok(payload) => (payload, None),
        Err(error) => (Value::Null, Some(error)),
    };
    let borrower = Agent::ALL.into_iter().find(|other| other.adapter().borrows_hook(agent, &payload));
    let agent = borrower.unwrap_or(agent);
    let reply = match (project::find(host, &payload, root), fault) {
        (Err(error), _) => failed(event, &error, true),
        (Ok(workspace), None) if borrower.is_some() && has_own_hooks(&workspace, agent) => HookReply::SILENT,
        (Ok(workspace), fault) => {
            local::note_firing(&workspace, agent, event);
            let hook = Hook { agent, payload: &payload, workspace: &workspace };
            let reply = fault.map_or_else(|| hook.reply(event), Err);
            reply.unwrap_or_else(|error| failed(event, &error, is_guarding(&workspace)))
        }
    };
    HookAnswer { output: agent.adapter().answer(event, &payload, reply.map_text(fit)) }
}

impl Hook<'_> {
    fn reply(&self, event: HookEvent) -> Result<HookReply> {
        let may_follow_a_yes = matches!(event, HookEvent::PreTool | HookEvent::Prompt | HookEvent::Stop);
        let accepted = if may_follow_a_yes { self.waiting_plan_accepted(event)? } else { None };
        let reply = match event {
            HookEvent::PreTool => self.before_tool(),
            HookEvent::PostTool => self.after_tool(),
            HookEvent::Prompt => self.prompt(),
            HookEvent::SessionStart | HookEvent::PostCompact => self.restate(),
            HookEvent::PreCompact => self.before_compaction(),
            HookEvent::Stop => self.stop(),
        }?;
        Ok(reply.after(accepted.unwrap_or(HookReply::SILENT)))
    }

    fn adapter(&self) -> &'static dyn Adapter {
        self.agent.adapter()
    }

    /// The workspace with the person as its actor, for recording their approval. Paths start at the root.
    fn as_person(&self, via: Channel) -> Workspace<'_> {
        as_person(self.workspace, via)
    }
}

fn as_person<'h>(workspace: &Workspace<'h>, via: Channel) -> Workspace<'h> {
    let actor = Actor { kind: ActorKind::Person, name: None, via };
    Workspace { actor, folder: workspace.root.clone(), ..workspace.clone() }
}

fn read_payload(payload: Value) -> Result<Value> {
    let payload = match payload {
        Value::String(text) => json::parse(&text, "the hook's payload")?,
        payload => payload,
    };
    if payload.is_object() { Ok(payload) } else { Err(BadPayload("is not a JSON object").into()) }
}

fn is_guarding(workspace: &Workspace) -> bool {
    !guarding::policy(workspace).is_ok_and(|policy| policy.situation == Situation::NoRun { require_plan: false })
}

/// Only a tool call is ever blocked, and only while there is something to guard. The person can always go on talking.
fn failed(event: HookEvent, error: &Error, is_guarding: bool) -> HookReply {
    let cause = format!("{}; {}", error.message, error.help);
    match event {
        HookEvent::PreTool if is_guarding => HookReply::Block(format!(
            "planrail could not judge this call: {cause}. If this goes on, the person can run `planrail doctor`, or \
             `planrail pause` to set the run aside."
        )),
        _ => HookReply::to_both(format!("planrail's {} hook failed: {cause}.", event.name())),
    }
}

fn has_own_hooks(workspace: &Workspace, agent: Agent) -> bool {
    let command = format!("hook pre-tool --agent {}", agent.name());
    let folders = [Some(workspace.root.clone()), home(workspace.host).ok().flatten()].into_iter().flatten();
    let mut files = folders.flat_map(|folder| agent.profile().hook_settings.iter().map(move |file| folder.child(file)));
    files.any(|file| workspace.host.read_text(&file).is_ok_and(|hooks| hooks.contains(&command)))
}

fn explain(verdict: &Verdict) -> String {
    [format!("planrail: {}.", verdict.reason)]
        .into_iter()
        .chain(verdict.repair.iter().map(|step| format!("\n- {step}")))
        .collect()
}

/// Agents show this text in a terminal. Long text is cut in the middle, because its end says what to do.
fn fit(text: String) -> String {
    let text = text::printable(text.trim_end());
    let length = text.chars().count();
    if length <= MAX_CHARACTERS {
        return text.into_owned();
    }
    let (start, end) = (text.chars().take(MAX_CHARACTERS - 1000), text.chars().skip(length - 900));
    start.chain("\n[…]\n".chars()).chain(end).collect()
}
