//! Shaping a request, modelling a choice and delegating work.

use super::Registry;

pub(super) fn register(_registry: &mut impl Registry) {}
