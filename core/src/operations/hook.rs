//! Answering an agent's hooks, and a harness's wrapped tools.

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.function("hook", "Answers one of an agent's hook events, in that agent's protocol.", |host, request| {
        Ok(planrail_hook::hook(host, request))
    });
    registry.plumbing("before_tool", planrail_hook::before_wrapped_tool);
    registry.plumbing("after_tool", planrail_hook::after_wrapped_tool);
}
