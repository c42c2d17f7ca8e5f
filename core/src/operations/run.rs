//! Taking a run from start to done.

use planrail_engine::run;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("start", "Begins a run from a request.", run::start);
    registry.method("track", "Records or corrects what the work is.", run::track);
    registry.plumbing("infer_track", run::infer_track);
    registry.method("plan", "Verifies a plan, and proposes it as the contract.", run::plan);
    registry.method("amend", "Proposes a change to the plan, and says only what differs.", run::amend);
    registry.method("add_criterion", "Adds a criterion to the plan.", run::add_criterion);
    registry.method("add_task", "Adds a step to the plan.", run::add_task);
    registry.method("approve", "Approves whatever the run waits on. Needs a person.", run::approve);
    registry.method("reject", "Sends back whatever the run waits on, or kills the run.", run::reject);
    registry.method("run", "Takes a plan-only run on to building.", run::begin_building);
    registry.method("accept", "Lets changes outside the guardrails stand. Needs a person.", run::accept);
    registry.method("start_task", "Starts a step whose dependencies are settled.", run::start_task);
    registry.method("finish_tasks", "Finishes steps whose checks are met, or that have none.", run::finish_tasks);
    registry.method("skip_tasks", "Leaves steps out, with a reason.", run::skip_tasks);
    registry.method("evidence", "Attests to criteria or steps that have no command.", run::evidence);
    registry.method("progress", "Records how the work is going.", run::progress);
    registry.method("notes", "Records an observation or an assumption.", run::notes);
    registry.method("block", "Raises a stop condition.", run::block);
    registry.method("unblock", "Clears stop conditions.", run::unblock);
    registry.method("usage", "Reports token usage.", run::usage);
    registry.method("limit", "Changes the run's limits. Needs a person.", run::limit);
    registry.method("review", "Records a review and its findings.", run::review);
    registry.method("done", "Closes the run on fresh proof, and gives its certificate.", run::done);
    registry.method("abort", "Abandons the run. Needs a person.", run::abort);
    registry.method("pause", "Sets the current run aside. Needs a person.", run::pause);
    registry.method("switch", "Makes a run the current one here. Needs a person.", run::switch);
    registry.method("status", "Says where every run stands.", run::status);
    registry.method("next", "Says what to do now.", run::next);
    registry.method("show", "Shows the run, or one part of it.", run::show);
    registry.method("resume", "Gives a fresh agent what it needs to go on.", run::resume);
    registry.method("brief", "Gives the brief for a planner, a builder or a reviewer.", run::brief);
}
