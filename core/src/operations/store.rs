//! Looking after a run's log.

use planrail_engine::store;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("replay", "Verifies the run's whole log, and rebuilds its views.", store::replay);
    registry.method("repair", "Saves the intact part of a damaged log, and keeps the damaged copy.", store::repair);
}
