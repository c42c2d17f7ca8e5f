//! Judging tool calls.

use super::Registry;

pub(super) fn register(_registry: &mut impl Registry) {}
