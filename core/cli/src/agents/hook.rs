//! `planrail hook`. It runs for every tool call, so its usual form does not wait for the argument parser.

use planrail_agents::{Agent, HookEvent};
use planrail_base::encoding::decode_lossy;
use planrail_base::limits::MAX_BYTES;
use planrail_hook::HookRequest;

use crate::Outcome;
use crate::console::Console;

/// Answers the command line that `install` writes. Any other is left to the parser.
pub(crate) fn shortcut(arguments: &[String], console: &Console) -> Option<Outcome> {
    match arguments {
        [verb, event, flag, agent] if verb == "hook" && flag == "--agent" => {
            Some(answer(console, HookEvent::named(event)?, Agent::named(agent)?))
        }
        _ => None,
    }
}

/// The verdict is in the output. Agents read other exit codes as a failed hook, each in its own way.
pub(super) fn answer(console: &Console, event: HookEvent, agent: Agent) -> Outcome {
    let mut bytes = Vec::new();
    // Input past the limit is read too, so that the agent's write does not fail.
    while let Some(more) = console.terminal.read().ok().filter(|more| !more.is_empty()) {
        if bytes.len() <= MAX_BYTES {
            bytes.extend(more);
        }
    }
    let payload = decode_lossy(&bytes);
    let request = HookRequest { agent, event, payload: payload.into(), root: console.options.root.clone() };
    let output = planrail_hook::hook(console.host, request).output;
    if !output.is_null() {
        console.terminal.write_out(&format!("{output}\n"));
    }
    Outcome::YES
}
