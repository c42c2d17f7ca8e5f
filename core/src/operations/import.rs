//! Importing other workflows' state.

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method(
        "import_workflows",
        "Brings over the state of kkt, kaizen, zetetic goals, amaleh and kyro.",
        planrail_import::import_workflows,
    );
}
