//! Rules, backlog, sprints, debt and imports.

use super::Registry;

pub(super) fn register(_registry: &mut impl Registry) {}
