//! Scopes, sprints and debt.

use planrail_engine::sprints;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("scopes", "Reports each scope's sprints, tasks and debt.", sprints::scopes);
    registry.method("scope_next", "Says what to do now in a scope.", sprints::scope_next);
    registry.method("create_scope", "Makes a scope's folder.", sprints::create_scope);
    registry.method("add_finding", "Records something that a scope's analysis found.", sprints::add_finding);
    registry.method("add_roadmap_sprint", "Adds a sprint to a scope's roadmap.", sprints::add_roadmap_sprint);
    registry.method(
        "start_sprint",
        "Starts the next sprint as a run, or picks up the open one.",
        sprints::start_sprint,
    );
    registry.method("add_sprint_task", "Adds a task to the open sprint.", sprints::add_sprint_task);
    registry.method("carry_tasks", "Carries tasks over to the next sprint.", sprints::carry_tasks);
    registry.method(
        "dispose_recommendation",
        "Answers a recommendation of the last sprint.",
        sprints::dispose_recommendation,
    );
    registry.method("adjust_estimate", "Notes that a rule adjusted a task's estimate.", sprints::adjust_estimate);
    registry.method("retro", "Writes the open sprint's retro.", sprints::retro);
    registry.method("handoff", "Refreshes a scope's handoff and re-entry prompts.", sprints::handoff);
    registry.method("add_debt", "Records technical debt.", sprints::add_debt);
    registry.method("set_debt", "Changes the status of technical debt.", sprints::set_debt);
}
