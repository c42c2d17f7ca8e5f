//! Rules, backlog, sprints, debt and imports.

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry
        .method("rules", "Lists the learned rules, and those that wait for a person.", |it, request| it.rules(request));
    registry.method("propose_rule", "Proposes a rule, or one that replaces others.", |it, request| {
        it.propose_rule(request)
    });
    registry.method("save_rule", "Saves a proposed rule. It needs a person.", |it, request| it.save_rule(request));
    registry.method("discard_rule", "Drops a proposed rule.", |it, request| it.discard_rule(request));
    registry.method("deprecate_rule", "Retires a rule. It needs a person.", |it, request| it.deprecate_rule(request));
    registry.method("deviate_from_rule", "Records why this run departs from a rule.", |it, request| {
        it.deviate_from_rule(request)
    });
    registry.method("memory", "Lists the lessons that briefs carry, after adding any given.", |it, request| {
        it.memory(request)
    });

    registry.method("backlog", "Lists what runs left for later.", |it, request| it.backlog(request));
    registry.method("add_to_backlog", "Leaves something for later.", |it, request| it.add_to_backlog(request));
    registry
        .method("mark_backlog", "Marks a backlog item done, rejected or open.", |it, request| it.mark_backlog(request));
    registry.method("prune", "Removes the oldest finished runs, keeping their open backlog.", |it, request| {
        it.prune(request)
    });

    registry.method("scopes", "Reports each scope's sprints, tasks and debt.", |it, request| it.scopes(request));
    registry.method("scope_next", "Says what to do now in a scope.", |it, request| it.scope_next(request));
    registry.method("create_scope", "Makes a scope's folder.", |it, request| it.create_scope(request));
    registry.method("add_finding", "Records something that a scope's analysis found.", |it, request| {
        it.add_finding(request)
    });
    registry.method("add_roadmap_sprint", "Adds a sprint to a scope's roadmap.", |it, request| {
        it.add_roadmap_sprint(request)
    });
    registry.method("start_sprint", "Starts the next sprint as a run, or picks up the open one.", |it, request| {
        it.start_sprint(request)
    });
    registry.method("add_sprint_task", "Adds a task to the open sprint.", |it, request| it.add_sprint_task(request));
    registry.method("carry_tasks", "Carries tasks over to the next sprint.", |it, request| it.carry_tasks(request));
    registry.method("dispose_recommendation", "Answers a recommendation of the last sprint.", |it, request| {
        it.dispose_recommendation(request)
    });
    registry.method("adjust_estimate", "Notes that a rule adjusted a task's estimate.", |it, request| {
        it.adjust_estimate(request)
    });
    registry.method("retro", "Writes the open sprint's retro.", |it, request| it.retro(request));
    registry.method("handoff", "Refreshes a scope's handoff and re-entry prompts.", |it, request| it.handoff(request));
    registry.method("add_debt", "Records technical debt.", |it, request| it.add_debt(request));
    registry.method("set_debt", "Changes the status of technical debt.", |it, request| it.set_debt(request));

    registry.method(
        "import_workflows",
        "Brings over the state of kkt, kaizen, zetetic goals, amaleh and kyro.",
        |it, request| it.import(request),
    );
}
