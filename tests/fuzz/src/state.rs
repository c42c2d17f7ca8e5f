//! Stored state: other workflows', and a run's log.

use planrail_core::host::MemoryHost;
use planrail_core::{operations, text};
use serde_json::{Value, json};

use crate::projects::{call, unpack};

pub fn imports(input: &[u8]) -> String {
    let host = unpack(MemoryHost::new(), input);
    for operation in ["import_workflows", "status", "next", "backlog", "scopes", "rules"] {
        call(&host, operation, Value::Null);
    }
    format!("{} runs", host.files().keys().filter(|path| path.ends_with("/head")).count())
}

/// If the first byte is even, the hashes are mended, so that a changed event gets past them and into the state.
pub fn log(input: &[u8]) -> String {
    let Some((&choice, events)) = input.split_first() else { return String::new() };
    let events = if choice % 2 == 0 { resealed(&String::from_utf8_lossy(events)).into_bytes() } else { events.into() };
    let host = MemoryHost::with_files([(".planrail/runs/run/events.jsonl", events)]).unwrap();
    let operations = ["status", "next", "resume", "graph", "diagnose", "html", "done", "repair", "replay"];
    let is_answered =
        |operation: &&str| operations::call(&host, operation, Value::Null, json!({ "run": "run" })).is_ok();
    operations.into_iter().filter(is_answered).collect::<Vec<_>>().join(" ")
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
