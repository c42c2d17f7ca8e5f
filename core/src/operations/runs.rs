//! Taking a run from start to done.

use super::Registry;

pub(super) fn register(_registry: &mut impl Registry) {}
