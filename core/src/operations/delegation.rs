//! Handing tasks to workers.

use planrail_engine::delegation;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("graph", "Gives the ready tasks, the waves and who owns what.", delegation::graph);
    registry.method("delegate", "Claims a task for a worker, and gives its brief.", delegation::delegate);
    registry.method("release_task", "Takes a task back from a worker that is gone.", delegation::release_task);
    registry.method("ask", "Pauses a task with a question about its contract.", delegation::ask);
    registry.method("invalidate", "Reopens a task, and what was built on it.", delegation::invalidate);
    registry.method("diagnose", "Lists the run's exceptions and stalls.", delegation::diagnose);
}
