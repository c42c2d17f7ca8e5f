//! Tool calls, and the labels of their verdicts.

use planrail_base::paths::HostPath;
use planrail_base::tool_call::ToolCall;
use planrail_guard::{GuardrailsFile, Judgement, Policy, Ruling, Situation, View};
use serde_json::{Value, json};

/// Allows `src/**`, `tests/**` and `docs/*.md`; blocks `.git/**`, `**/.env*`, `src/generated/**` and `migrations/**`.
/// It blocks `.env` by name too, so that no person can lift that.
pub fn approved(root: &str) -> Policy {
    let value = serde_json::from_str(include_str!("../fixtures/guardrails.json")).unwrap();
    Policy::new(
        &HostPath::new(root),
        &GuardrailsFile::read(value, "guardrails.json").unwrap().guardrails,
        Situation::Approved,
    )
}

pub fn call(tool: &str, input: Value) -> ToolCall {
    ToolCall { tool: tool.into(), input, ..ToolCall::default() }
}

pub fn bash(command: &str) -> ToolCall {
    call("Bash", json!({ "command": command }))
}

pub fn write(path: &str) -> ToolCall {
    call("Write", json!({ "file_path": path, "content": "" }))
}

/// `ask` is a block that a person may lift, and `stop` is any other.
pub fn label(judgement: &Judgement) -> &'static str {
    let verdict = &judgement.verdict;
    match (verdict.verdict, verdict.approvable, verdict.opaque) {
        (Ruling::Block, true, _) => "ask",
        (Ruling::Block, false, _) => "stop",
        (.., true) => "opaque",
        _ => "pass",
    }
}

#[track_caller]
pub fn assert_labels(policy: &Policy, view: &dyn View, cases: &[(&str, ToolCall)]) {
    let judged = cases.iter().map(|(expected, call)| (expected, call, planrail_guard::judge(call, policy, view)));
    let wrong: Vec<String> = judged
        .filter(|(expected, _, judgement)| label(judgement) != **expected)
        .map(|(expected, call, got)| format!("{} {} is not {expected}: {}", call.tool, call.input, got.verdict.reason))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
