//! A run's guardrails, and judging by them.

use planrail_engine::guarding;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("set_guardrails", "Changes the guardrails beyond what the plan says.", guarding::change_guardrails);
    registry.method(
        "validate_guardrails",
        "Finds mistakes in the run's guardrails, or in given ones.",
        guarding::validate_guardrails,
    );
    registry.method(
        "explain_call",
        "Judges a tool call, and lists the effects that were found.",
        guarding::explain_call,
    );
    registry.method("judge", "Judges the run, or a tool call, at a checkpoint.", guarding::judge);
}
