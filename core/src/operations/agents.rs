//! Putting a coding agent on the rails.

use super::Registry;

pub(super) fn register(_registry: &mut impl Registry) {}
