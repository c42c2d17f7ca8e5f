//! Before and after a tool that a harness has wrapped. The harness asks the person and runs the tool.

use planrail_base::actor::Channel;
use planrail_base::error::Result;
use planrail_base::json;
use planrail_base::text::{printable, sha256};
use planrail_base::tool_call::ToolCall;
use planrail_engine::guarding::{self, FinishedCall};
use planrail_engine::workspace::Workspace;
use planrail_guard::{Checkpoint, Ruling, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::tools::may_have_written;
use crate::{approval, as_person, explain};

/// A call that a wrapped tool is about to make.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BeforeToolRequest {
    pub call: ToolCall,
    /// Whether there is a person to ask.
    #[serde(default)]
    pub can_ask: bool,
    #[serde(default)]
    pub answered: Option<AnsweredQuestion>,
}

/// What the person said about a call.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AnsweredQuestion {
    pub question: String,
    pub allowed: bool,
}

/// What to do with a call.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum ToolStep {
    /// Run the tool, and add the notes to what it says.
    Run { notes: Vec<String> },
    /// Ask the person, and send the call again with their answer.
    Ask { question: String, verdict: Verdict },
    /// Give the model this text instead.
    Refuse { text: String },
}

/// A call that a wrapped tool has made.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AfterToolRequest {
    pub call: ToolCall,
    #[serde(default)]
    pub failed: bool,
}

/// What the model must hear beside a tool's own output.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ToolNotes {
    pub notes: Vec<String>,
}

/// The call is judged again after the answer, so a yes covers only the question that the person saw.
pub fn before_wrapped_tool(workspace: &Workspace, request: BeforeToolRequest) -> Result<ToolStep> {
    let BeforeToolRequest { call, can_ask, answered } = request;
    let judgement = guarding::admit_tool_call(workspace, &call, &key(workspace, &call))?;
    let verdict = &judgement.verdict;
    let refuse = |why: &str| Ok(ToolStep::Refuse { text: format!("{}\nThe tool was not run{why}.", explain(verdict)) });
    if answered.as_ref().is_some_and(|answered| !answered.allowed) {
        return refuse(": the person said no");
    }
    if verdict.opaque && planrail_guard::is_malformed(&call) {
        let text = "planrail: the input does not say what the tool would write.\nThe tool was not run.".into();
        return Ok(ToolStep::Refuse { text });
    }
    match verdict.verdict {
        Ruling::Allow if verdict.repair.is_empty() => return Ok(ToolStep::Run { notes: Vec::new() }),
        Ruling::Allow => return Ok(ToolStep::Run { notes: vec![format!("planrail: {}", verdict.repair.join("\n"))] }),
        Ruling::Warn => return Ok(ToolStep::Run { notes: vec![explain(verdict)] }),
        Ruling::Block if !(verdict.approvable && can_ask) => return refuse(""),
        Ruling::Block => {}
    }
    let gate = approval::gate_approved(workspace, &judgement);
    let mut paths = approval::paths_asked(&judgement.asks);
    paths.extend(gate.iter().flat_map(|gate| gate.drift.keys()).map(ToString::to_string));
    let question = printable(&approval::question(&judgement, gate, None)).into_owned();
    if answered.is_none_or(|answered| answered.question != question) {
        return Ok(ToolStep::Ask { question, verdict: judgement.verdict });
    }
    let rules = approval::rules_asked(&judgement.asks);
    approval::allow_for_the_run(&as_person(workspace, Channel::Dialog), &paths, &rules)?;
    Ok(ToolStep::Run { notes: Vec::new() })
}

/// The tool has run, so a failure to look at the tree is a note: an error would hide the tool's output.
pub fn after_wrapped_tool(workspace: &Workspace, request: AfterToolRequest) -> Result<ToolNotes> {
    let AfterToolRequest { call, failed } = request;
    let reading = guarding::read_call(workspace, &call);
    if !may_have_written(&reading) {
        return Ok(ToolNotes { notes: Vec::new() });
    }
    let key = key(workspace, &call);
    let finished = FinishedCall { key: &key, reading: (!failed).then_some(&reading), ..FinishedCall::default() };
    let notes = match guarding::judge_run(workspace, Checkpoint::PostTool, &finished) {
        Ok(verdict) if verdict.verdict == Ruling::Allow => Vec::new(),
        Ok(verdict) => vec![explain(&verdict)],
        Err(error) => {
            vec![format!("planrail could not check what this call changed: {}; {}.", error.message, error.help)]
        }
    };
    Ok(ToolNotes { notes })
}

/// Tells apart calls that run at the same time.
fn key(workspace: &Workspace, call: &ToolCall) -> String {
    sha256(json::encode(&(&workspace.task, call)).to_string())
}
