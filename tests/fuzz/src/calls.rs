//! Tool calls, and the hooks' payloads that carry them.

use planrail_core::host::MemoryHost;
use serde_json::json;

use crate::projects::{APPROVED, call, split_line, unpack};

fn judge(host: &MemoryHost, tool: &str, command: &str) -> String {
    let request = json!({ "checkpoint": "pre-tool", "call": { "tool": tool, "input": { "command": command } } });
    let verdict = call(host, "judge", request).expect("every command gets a verdict");
    format!("{}, opaque: {}", verdict["verdict"], verdict["opaque"])
}

pub fn shell(input: &[u8]) -> String {
    let command = String::from_utf8_lossy(input);
    judge(&APPROVED.clone(), if command.starts_with("***") { "apply_patch" } else { "Bash" }, &command)
}

pub fn powershell(input: &[u8]) -> String {
    judge(&APPROVED.clone(), "PowerShell", &String::from_utf8_lossy(input))
}

/// A command on the first line, and then the files in which it may look its task up.
pub fn tasks(input: &[u8]) -> String {
    let (command, files) = split_line(input);
    judge(&unpack(APPROVED.clone(), files), "Bash", &command)
}

/// The first byte chooses the agent, and every line after it is a payload.
pub fn hooks(input: &[u8]) -> String {
    let Some((&choice, payloads)) = input.split_first() else { return String::new() };
    let agent = ["claude", "codex", "gemini", "cursor", "opencode", "pi"][usize::from(choice) % 6];
    let host = APPROVED.clone();
    for payload in String::from_utf8_lossy(payloads).lines().take(3) {
        for event in ["pre-tool", "post-tool", "prompt", "session-start", "pre-compact", "stop"] {
            let request = json!({ "agent": agent, "event": event, "payload": payload });
            assert!(call(&host, "hook", request).is_some(), "a hook always answers");
        }
    }
    agent.into()
}
