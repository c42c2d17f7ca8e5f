//! The decision methods, which need no run.

use planrail_decision::{ModelMethod, compare};

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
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
