//! Answering an agent's hooks.

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.function("hook", "Answers one of an agent's hook events, in that agent's protocol.", |host, request| {
        Ok(planrail_hook::hook(host, request))
    });
}
