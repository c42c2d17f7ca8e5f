//! Verifying plans.

use planrail_verify::{explain, verify};

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.function(
        "verify",
        "Reads plans and finds what is wrong with them. Needs no workspace and runs no command.",
        verify,
    );
    registry.function(
        "explain",
        "Says what one of verify's or audit's rules finds, and how to mend it.",
        |_, request| explain(request),
    );
}
