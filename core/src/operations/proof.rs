//! Running a plan's checks.

use planrail_engine::proof;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.plumbing("validate", proof::validate);
}
