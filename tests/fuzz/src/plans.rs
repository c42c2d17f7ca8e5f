//! Plans, as files and from an agent's plan mode.

use planrail_core::host::MemoryHost;
use serde_json::{Value, json};

use crate::projects::{call, small_project, unpack};

pub fn verify(input: &[u8]) -> String {
    let host = unpack(MemoryHost::new(), input);
    let report = call(&host, "verify", json!({ "repo": true })).unwrap_or_default();
    call(&host, "html", json!({ "target": ".", "fragment": true }));
    call(&host, "verify", json!({ "paths": ["plan.md"], "write": true }));
    report["plans"][0]["format"].to_string()
}

/// The plan is presented and accepted, and its claims are then held against the project.
pub fn plan_mode(input: &[u8]) -> String {
    let (host, plan) = (small_project(), String::from_utf8_lossy(input));
    let payload = json!({ "session_id": "a", "tool_name": "ExitPlanMode", "tool_input": { "plan": plan } });
    for event in ["pre-tool", "post-tool"] {
        let request = json!({ "agent": "claude", "event": event, "payload": payload.to_string() });
        assert!(call(&host, "hook", request).is_some(), "a hook always answers");
    }
    call(&host, "assimilate", json!({ "path": ".planrail/drafts/plan-mode.md" }));
    call(&host, "next", Value::Null).unwrap_or_default()["action"].to_string()
}
