//! Setting up `.planrail/`.

use planrail_engine::init;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("init", "Writes a first config file, with the checks that the project suggests.", init::init);
}
