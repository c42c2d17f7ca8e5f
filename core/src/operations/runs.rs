//! Taking a run from start to done.

use super::Registry;
use crate::workspace::checkpoint;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("start", "Begins a run from a request.", |it, request| it.start(request));
    registry.method("track", "Records or corrects what the work is.", |it, request| it.track(request));
    registry.plumbing("infer_track", |it, request| it.infer_track(request));
    registry.method("plan", "Verifies a plan, and proposes it as the contract.", |it, request| it.plan(request));
    registry
        .method("amend", "Proposes a change to the plan, and says only what differs.", |it, request| it.amend(request));
    registry.method("add_criterion", "Adds a criterion to the plan.", |it, request| it.add_criterion(request));
    registry.method("add_task", "Adds a step to the plan.", |it, request| it.add_task(request));
    registry
        .method("approve", "Approves whatever the run waits on. Needs a person.", |it, request| it.approve(request));
    registry
        .method("reject", "Sends back whatever the run waits on, or kills the run.", |it, request| it.reject(request));
    registry.method("run", "Takes a plan-only run on to building.", |it, request| it.release(request));
    registry.method("accept", "Lets changes outside the guardrails stand. Needs a person.", |it, request| {
        it.accept(request)
    });
    registry
        .method("start_task", "Starts a step whose dependencies are settled.", |it, request| it.start_task(request));
    registry.method("finish_tasks", "Finishes steps whose checks are met, or that have none.", |it, request| {
        it.finish_tasks(request)
    });
    registry.method("skip_tasks", "Leaves steps out, with a reason.", |it, request| it.skip_tasks(request));
    registry.plumbing("validate", |it, request| it.validate(request));
    registry
        .method("evidence", "Attests to criteria or steps that have no command.", |it, request| it.evidence(request));
    registry.method("progress", "Records how the work is going.", |it, request| it.progress(request));
    registry.method("notes", "Records an observation or an assumption.", |it, request| it.notes(request));
    registry.method("block", "Raises a stop condition.", |it, request| it.block(request));
    registry.method("unblock", "Clears stop conditions.", |it, request| it.unblock(request));
    registry.method("usage", "Reports token usage.", |it, request| it.usage(request));
    registry.method("limit", "Changes the run's limits. Needs a person.", |it, request| it.limit(request));
    registry.method("review", "Records a review and its findings.", |it, request| it.review(request));
    registry
        .method("done", "Closes the run on fresh proof, and gives its certificate.", |it, request| it.done(request));
    registry.method("abort", "Abandons the run. Needs a person.", |it, request| it.abort(request));
    registry.method("pause", "Sets the current run aside. Needs a person.", |it, request| it.pause(request));
    registry.method("switch", "Makes a run the current one here. Needs a person.", |it, request| it.switch(request));
    registry.method("status", "Says where every run stands.", |it, request| it.status(request));
    registry.method("next", "Says what to do now.", |it, request| it.next(request));
    registry.method("show", "Shows the run, or one part of it.", |it, request| it.show(request));
    registry.method("resume", "Gives a fresh agent what it needs to go on.", |it, request| it.resume(request));
    registry
        .method("brief", "Gives the brief for a planner, a builder or a reviewer.", |it, request| it.brief(request));
    registry.method("judge", "Judges the run, or a tool call, at a checkpoint.", checkpoint::judge);
}
