//! A file per agent: its [`Profile`], how to read its payloads, how to answer it, and where its files go.

mod claude;
mod codex;
mod cursor;
mod gemini;
mod opencode;
mod pi;
mod plugin;
mod transcript;

use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::paths::{self, HostPath};
use planrail_base::tool_call::ToolCall;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::files::{Document, InSubfolder, Layout, Place};
use crate::names::HookEvent;
use crate::profile::Profile;

/// Declares [`Agent`] from a list of adapters. Each adapter's module also holds its `PROFILE`.
macro_rules! agents {
    ($($module:ident::$agent:ident,)*) => {
        /// A coding agent.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[schemars(rename = "CodingAgent")]
        pub enum Agent {
            $($agent,)*
        }

        impl Agent {
            pub const ALL: [Self; [$(Agent::$agent),*].len()] = [$(Self::$agent),*];

            pub fn profile(self) -> &'static Profile {
                match self {
                    $(Self::$agent => &$module::PROFILE,)*
                }
            }

            pub fn adapter(self) -> &'static dyn Adapter {
                match self {
                    $(Self::$agent => &$module::$agent,)*
                }
            }
        }
    };
}

agents! {
    claude::Claude,
    codex::Codex,
    gemini::Gemini,
    cursor::Cursor,
    opencode::Opencode,
    pi::Pi,
}

/// Seconds that an agent waits for a hook.
const TIME_LIMIT: u32 = 60;

/// What planrail has to say, before it is put in an agent's words.
#[derive(Debug, Clone, PartialEq)]
pub enum HookReply {
    /// No opinion, with perhaps a word for the model or the person.
    Pass {
        model: Option<String>,
        person: Option<String>,
    },
    Block(String),
    Ask(String),
    /// An objection to stopping.
    KeepGoing(String),
}

impl HookReply {
    pub const SILENT: Self = Self::Pass { model: None, person: None };

    pub fn map_text(self, change: fn(String) -> String) -> Self {
        match self {
            Self::Pass { model, person } => Self::Pass { model: model.map(change), person: person.map(change) },
            Self::Block(reason) => Self::Block(change(reason)),
            Self::Ask(question) => Self::Ask(change(question)),
            Self::KeepGoing(reason) => Self::KeepGoing(change(reason)),
        }
    }

    /// With an earlier reply's words put first. An ask is read by the person, and a block by the model.
    pub fn after(self, earlier: Self) -> Self {
        let join = |first: Option<String>, second| first.into_iter().chain(second).reduce(|a, b| format!("{a}\n\n{b}"));
        match (earlier, self) {
            (Self::Pass { model: told, person: shown }, Self::Pass { model, person }) => {
                Self::Pass { model: join(told, model), person: join(shown, person) }
            }
            (Self::Pass { person: Some(shown), .. }, Self::Ask(question)) => Self::Ask(format!("{shown}\n{question}")),
            (Self::Pass { model: Some(told), .. }, Self::Block(reason)) => Self::Block(format!("{told}\n{reason}")),
            (_, reply) => reply,
        }
    }

    pub fn to_both(text: String) -> Self {
        Self::Pass { model: Some(text.clone()), person: Some(text) }
    }
}

/// A hook's answer, in the agent's own protocol.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct HookAnswer {
    /// The JSON to print or return. Null means no opinion: print nothing.
    pub output: Value,
}

/// A plan that the agent's own plan mode puts before the person.
pub struct ProposedPlan {
    pub text: String,
    /// Where the agent keeps it.
    pub file: Option<HostPath>,
    /// Whether the payload reports the person's yes.
    pub is_accepted: bool,
}

/// What the person said yes to in plan mode.
pub enum Acceptance {
    /// The plan that was last put before them.
    AsShown,
    /// This text, which has any edits that they made.
    Of(String),
}

/// A session's first message.
pub enum Opening {
    /// The plan that the person accepted as they cleared the context.
    Plan(String),
    Other,
}

/// A setting that keeps an agent from running hooks.
pub struct OffSwitch {
    pub file: HostPath,
    pub setting: &'static str,
}

/// The defaults follow Claude Code, whose protocol the others mostly borrow.
pub trait Adapter {
    fn layout(&self, place: &Place) -> Layout;

    fn answer(&self, event: HookEvent, payload: &Value, reply: HookReply) -> Value;

    fn in_subfolder(&self, _place: &Place) -> InSubfolder {
        InSubfolder::Works
    }

    /// The setting that turns off the hooks in this file, if one is set.
    fn off_switch(&self, _host: &dyn Host, _hooks_file: &HostPath) -> Option<OffSwitch> {
        None
    }

    /// Whether this agent sent the payload, through a hook that was installed for `owner`.
    fn borrows_hook(&self, _owner: Agent, _payload: &Value) -> bool {
        false
    }

    fn call(&self, payload: &Value) -> Option<ToolCall> {
        tool_call(payload, "/tool_name", "/tool_input", "/cwd")
    }

    fn call_id<'p>(&self, payload: &'p Value) -> Option<&'p str> {
        text(payload, "/tool_use_id")
    }

    /// Whether an earlier call of this chat is known to have been refused, or to have failed.
    fn has_call_failed(&self, _host: &dyn Host, _payload: &Value, _call_id: &str) -> bool {
        false
    }

    fn starts_subagent(&self, call: &ToolCall) -> bool {
        ["Agent", "Task", "task", "subagent"].contains(&call.tool.as_str())
    }

    /// Whether the agent would put an ask before a person.
    fn can_ask(&self, _payload: &Value) -> bool {
        false
    }

    /// The prompt, unless the payload shows that no person typed it.
    fn typed_prompt<'p>(&self, payload: &'p Value) -> Option<&'p str> {
        persons_prompt(payload)
    }

    fn proposed_plan(&self, _host: &dyn Host, _payload: &Value) -> Result<Option<ProposedPlan>> {
        Ok(None)
    }

    /// Whether the event shows that the session, and not a subagent, is in plan mode.
    fn is_planning(&self, _host: &dyn Host, _event: HookEvent, _payload: &Value) -> bool {
        false
    }

    /// Where the call puts plan mode's own file, if that is all that it does.
    fn plan_file_written(&self, _host: &dyn Host, _root: &HostPath, _payload: &Value) -> Option<HostPath> {
        None
    }

    /// The plan that ended the turn, where plan mode has no tool to present one.
    fn plan_in_reply(&self, _host: &dyn Host, _payload: &Value) -> Option<String> {
        None
    }

    /// The yes in the prompt that the agent's plan dialog sends.
    fn acceptance_in_prompt(&self, _host: &dyn Host, _payload: &Value) -> Option<Acceptance> {
        None
    }

    /// None if the session may have been handed a plan with no prompt, and its first message cannot be seen.
    fn opening(&self, _host: &dyn Host, _payload: &Value) -> Option<Opening> {
        Some(Opening::Other)
    }

    /// Whether an objection to this stop would be one too many. None if the payload does not say.
    fn must_stop(&self, payload: &Value) -> Option<bool> {
        payload.get("stop_hook_active")?.as_bool()
    }

    /// Whether the turn ends only to wait for work that goes on in the background.
    fn awaits_background_work(&self, payload: &Value) -> bool {
        let mut tasks = payload.get("background_tasks").and_then(Value::as_array).into_iter().flatten();
        tasks.any(|task| matches!(text(task, "/status"), None | Some("running" | "pending")))
    }

    /// Whether this pre-compact call is one that the agent makes on every turn, in case it will compact.
    fn may_not_compact(&self, _payload: &Value) -> bool {
        false
    }

    /// Whether the agent calls again after a compaction, and passes the answer to the model.
    fn calls_after_compaction(&self) -> bool {
        true
    }
}

/// The text at a JSON pointer, unless it is empty.
pub fn text<'p>(payload: &'p Value, pointer: &str) -> Option<&'p str> {
    payload.pointer(pointer)?.as_str().filter(|text| !text.is_empty())
}

fn tool_call(payload: &Value, tool: &str, input: &str, cwd: &str) -> Option<ToolCall> {
    let input = payload.pointer(input).cloned().unwrap_or_default();
    Some(ToolCall { tool: text(payload, tool)?.into(), input, cwd: text(payload, cwd).map(Into::into), declared: None })
}

/// None if the file is missing or cannot be parsed.
fn read_settings(host: &dyn Host, file: &HostPath) -> Option<Value> {
    Some(Document::parse(host.read_text(file).ok()?, file).ok()?.value)
}

/// Whether the path is a Markdown file directly in the folder.
fn is_plan_in(folder: &str, path: &str) -> bool {
    path.ends_with(".md") && paths::parent(path) == Some(folder)
}

/// An object of the fields that have a value, or null if none has.
fn fields<const N: usize>(fields: [(&str, Option<Value>); N]) -> Value {
    let present = fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    let object: serde_json::Map<_, _> = present.collect();
    if object.is_empty() { Value::Null } else { object.into() }
}

fn persons_prompt(payload: &Value) -> Option<&str> {
    let is_typed = text(payload, "/source").is_none_or(|source| source == "user");
    text(payload, "/prompt").filter(|_| is_typed && text(payload, "/agent_id").is_none())
}
