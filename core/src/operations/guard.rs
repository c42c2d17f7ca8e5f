//! A run's guardrails. Judging is among the run's own operations.

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("set_guardrails", "Changes the guardrails beyond what the plan says.", |it, request| {
        it.change_guardrails(request)
    });
    registry.method(
        "validate_guardrails",
        "Finds mistakes in the run's guardrails, or in given ones.",
        |it, request| it.validate_guardrails(request),
    );
    registry.method("explain_call", "Judges a tool call, and lists the effects that were found.", |it, request| {
        it.explain_call(request)
    });
}
