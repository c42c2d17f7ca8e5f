//! Each target hands bytes to the core's public operations, on a disk in memory. An error is fine; a panic is not.

use std::sync::LazyLock;

use planrail_core::host::MemoryHost;
use planrail_core::{operations, text};
use serde_json::{Value, json};

pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 5] =
    [("plans", plans), ("shell", shell), ("hooks", hooks), ("imports", imports), ("log", log)];

pub fn target(name: &str) -> Target {
    TARGETS.iter().find(|(known, _)| *known == name).expect("a target of that name").1
}

const PLAN: &str = "# Goal: Rename\n## Non-goals\n- `migrations/`\n## Acceptance criteria\n| id | criterion | check |\n\
    |-|-|-|\n| C1 | It works | `true` |\n## Plan\n| step | change | files | serves | check |\n|-|-|-|-|-|\n\
    | S1 | Rename | src/** | C1 | `true` |\n";

/// A small project with an approved run.
static APPROVED: LazyLock<MemoryHost> = LazyLock::new(|| {
    let files = ["src/app.js", "src/lib/math.js", "migrations/001_init.sql", ".env", "README.md", "dist/app.js"];
    let host = MemoryHost::with_files(files.map(|path| (path, "oldName\nsrc/app.js\n"))).unwrap();
    host.put(".gitignore", b"dist/\n*.log\n").unwrap();
    host.put("plan.md", PLAN.as_bytes()).unwrap();
    host.link("src/link", "../migrations").unwrap();
    let start = json!({ "request": "Rename", "deliverable": "A change", "done": "It works", "wrong": "It breaks" });
    for (operation, request) in [("start", start), ("plan", json!({ "path": "plan.md" })), ("approve", Value::Null)] {
        call(&host, operation, request).expect(operation);
    }
    host
});

fn call(host: &MemoryHost, operation: &str, request: Value) -> Option<Value> {
    operations::call(host, operation, request, Value::Null).ok()
}

/// Several files in one input: each is its path, a newline and its content, and a zero byte and `F` come between them.
fn unpack(input: &[u8]) -> MemoryHost {
    let host = MemoryHost::new();
    let mut rest = input;
    while !rest.is_empty() {
        let end = rest.windows(2).position(|pair| pair == b"\0F").unwrap_or(rest.len());
        let mut parts = rest[..end].splitn(2, |&byte| byte == b'\n');
        let path = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let _ = host.put(&path, parts.next().unwrap_or_default());
        rest = rest.get(end + 2..).unwrap_or_default();
    }
    host
}

fn plans(input: &[u8]) {
    let host = unpack(input);
    call(&host, "verify", json!({ "repo": true }));
    call(&host, "html", json!({ "target": ".", "fragment": true }));
    call(&host, "verify", json!({ "paths": ["plan.md"], "write": true }));
}

fn shell(input: &[u8]) {
    let command = String::from_utf8_lossy(input);
    let tool = if command.starts_with("***") { "apply_patch" } else { "Bash" };
    let request = json!({ "checkpoint": "pre-tool", "call": { "tool": tool, "input": { "command": command } } });
    assert!(call(&APPROVED, "judge", request).is_some(), "every command gets a verdict");
}

/// The first byte chooses the agent, and every line after it is a payload.
fn hooks(input: &[u8]) {
    let Some((&choice, payloads)) = input.split_first() else { return };
    let agent = ["claude", "codex", "gemini", "cursor", "opencode", "pi"][usize::from(choice) % 6];
    let host = APPROVED.clone();
    for payload in String::from_utf8_lossy(payloads).lines().take(3) {
        for event in ["pre-tool", "post-tool", "prompt", "session-start", "pre-compact", "stop"] {
            let request = json!({ "agent": agent, "event": event, "payload": payload });
            assert!(call(&host, "hook", request).is_some(), "a hook always answers");
        }
    }
}

fn imports(input: &[u8]) {
    let host = unpack(input);
    for operation in ["import_workflows", "status", "next", "backlog", "scopes", "rules"] {
        call(&host, operation, Value::Null);
    }
}

/// If the first byte is even, the hashes are mended, so that a changed event gets past them and into the state.
fn log(input: &[u8]) {
    let Some((&choice, events)) = input.split_first() else { return };
    let events = if choice % 2 == 0 { resealed(&String::from_utf8_lossy(events)).into_bytes() } else { events.into() };
    let host = MemoryHost::with_files([(".planrail/runs/run/events.jsonl", events)]).unwrap();
    for operation in ["status", "next", "resume", "graph", "diagnose", "html", "done", "repair", "replay"] {
        let _ = operations::call(&host, operation, Value::Null, json!({ "run": "run" }));
    }
}

fn resealed(events: &str) -> String {
    let (mut log, mut previous) = (String::new(), Value::Null);
    let lines = events.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()?.as_object().cloned());
    for (mut line, number) in lines.zip(1..) {
        line.shift_remove("hash");
        line.extend([("number".into(), json!(number)), ("previous".into(), previous)]);
        let mut body = Value::Object(line).to_string();
        body.pop();
        let hash = text::sha256(&body);
        log += &format!("{body},\"hash\":\"{hash}\"}}\n");
        previous = hash.into();
    }
    log
}
