//! Auditing a branch.

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.function("audit", "Holds a branch against its plan, and tries its checks.", planrail_audit::audit);
}
