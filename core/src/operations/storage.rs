//! Setting up `.planrail/`, and looking after what is in it.

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("init", "Writes a first config file, with the checks that the project suggests.", |w, q| w.init(q));
    registry.method("replay", "Verifies the run's whole log, and rebuilds its views.", |w, q| w.replay(q));
    registry
        .method("repair", "Saves the intact part of a damaged log, and keeps the damaged copy.", |w, q| w.repair(q));
}
