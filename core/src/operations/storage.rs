//! Setting up `.planrail/`, and looking after what is in it.

use planrail_engine::{init, store};

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("init", "Writes a first config file, with the checks that the project suggests.", init::init);
    registry.method("replay", "Verifies the run's whole log, and rebuilds its views.", store::replay);
    registry.method("repair", "Saves the intact part of a damaged log, and keeps the damaged copy.", store::repair);
}
