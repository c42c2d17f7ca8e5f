//! What runs left for later.

use planrail_engine::backlog;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("backlog", "Lists what runs left for later.", backlog::backlog);
    registry.method("add_to_backlog", "Leaves something for later.", backlog::add_to_backlog);
    registry.method("mark_backlog", "Marks a backlog item done, rejected or open.", backlog::mark_backlog);
    registry.method("prune", "Removes the oldest finished runs, keeping their open backlog.", backlog::prune);
}
