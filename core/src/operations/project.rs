//! Rules, backlog, sprints, debt and imports.

use planrail_engine::{backlog, lessons, run, sprints};

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("rules", "Lists the learned rules, and those that wait for a person.", lessons::rules);
    registry.method("propose_rule", "Proposes a rule, or one that replaces others.", lessons::propose_rule);
    registry.method("save_rule", "Saves a proposed rule. It needs a person.", lessons::save_rule);
    registry.method("discard_rule", "Drops a proposed rule.", lessons::discard_rule);
    registry.method("deprecate_rule", "Retires a rule. It needs a person.", lessons::deprecate_rule);
    registry.method("deviate_from_rule", "Records why this run departs from a rule.", lessons::deviate_from_rule);
    registry.method("memory", "Lists the lessons that briefs carry, after adding any given.", lessons::memory);

    registry.method("backlog", "Lists what runs left for later.", backlog::backlog);
    registry.method("add_to_backlog", "Leaves something for later.", backlog::add_to_backlog);
    registry.method("mark_backlog", "Marks a backlog item done, rejected or open.", backlog::mark_backlog);
    registry.method("prune", "Removes the oldest finished runs, keeping their open backlog.", backlog::prune);

    registry.method("scopes", "Reports each scope's sprints, tasks and debt.", run::scopes);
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

    registry.method(
        "import_workflows",
        "Brings over the state of kkt, kaizen, zetetic goals, amaleh and kyro.",
        planrail_import::import_workflows,
    );
}
