//! Shaping a request, modelling a choice and delegating work.

use super::Registry;
use crate::model::{ModelMethod, compare};

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("shape", "Records a request or feedback, thought through.", |it, request| it.shape(request));
    registry
        .method("answer_shape", "Records the person's reply to an open shape.", |it, request| it.answer_shape(request));
    registry.method("discard_shape", "Drops a shape that still waits for its run.", |it, request| {
        it.discard_shape(request)
    });
    registry.method("feedback", "Records the person's reaction to the work.", |it, request| it.feedback(request));
    registry.method("intent", "Records what the person means.", |it, request| it.intent(request));
    registry.method("discovery", "Records what the repository shows.", |it, request| it.discovery(request));
    registry.method("model", "Records the candidates, and computes the choice.", |it, request| it.model(request));
    registry.method("run_from_model", "Begins a run that executes a model.", |it, request| it.run_from_model(request));
    registry
        .method("assimilate", "Sorts an earlier plan's claims, and checks them.", |it, request| it.assimilate(request));
    registry.method("graph", "Gives the ready tasks, the waves and who owns what.", |it, request| it.graph(request));
    registry.method("delegate", "Claims a task for a worker, and gives its brief.", |it, request| it.delegate(request));
    registry.method("release_task", "Takes a task back from a worker that is gone.", |it, request| {
        it.release_task(request)
    });
    registry.method("ask", "Pauses a task with a question about its contract.", |it, request| it.ask(request));
    registry.method("invalidate", "Reopens a task, and what was built on it.", |it, request| it.invalidate(request));
    registry.method("save", "Archives a document with the run.", |it, request| it.archive(request));
    registry.method("diagnose", "Lists the run's exceptions and stalls.", |it, request| it.diagnose(request));
    register_methods(registry);
}

fn register_methods(registry: &mut impl Registry) {
    registry.function(
        "lexicographic",
        "Ranks the feasible candidates by priorities in strict order.",
        |_, comparison| Ok(compare(ModelMethod::Lexicographic, &comparison)?),
    );
    registry.function("decision_tree", "Follows known answers to the candidates still in reach.", |_, comparison| {
        Ok(compare(ModelMethod::DecisionTree, &comparison)?)
    });
    registry.function("shortest_path", "Finds the cheapest route that enters no forbidden state.", |_, comparison| {
        Ok(compare(ModelMethod::ShortestPath, &comparison)?)
    });
    registry.function("ordinal_mcda", "Compares the feasible candidates head to head on labels.", |_, comparison| {
        Ok(compare(ModelMethod::OrdinalMcda, &comparison)?)
    });
    registry.function(
        "pairwise_ahp",
        "Derives weights from pairwise judgements, and ranks by them.",
        |_, comparison| Ok(compare(ModelMethod::PairwiseAhp, &comparison)?),
    );
    registry.function("outranking", "Shortlists the feasible candidates that nothing outranks.", |_, comparison| {
        Ok(compare(ModelMethod::Outranking, &comparison)?)
    });
}
