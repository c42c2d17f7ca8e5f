//! Recording the layers.

use planrail_engine::layers;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("intent", "Records what the person means.", layers::intent);
    registry.method("discovery", "Records what the repository shows.", layers::discovery);
    registry.method("model", "Records the candidates, and computes the choice.", layers::model);
    registry.method("assimilate", "Sorts an earlier plan's claims, and checks them.", layers::assimilate);
}
