//! Which steps wait for which. A step waits for those that it names in `after`, and for its own required sub-steps.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::Direction::Incoming;
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::{Dfs, EdgeFiltered, EdgeRef, Reversed, Walker};

use crate::reading::ReadStep;
use crate::types::Step;

/// How many links `may_wait_for` follows, so that asking it about every step stays linear.
const MAX_LINKS_FOLLOWED: usize = 256;

/// What the step at an edge's end is to the step at its start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Link {
    Dependency,
    RequiredPart,
    OptionalPart,
}

/// A node's index is its step's position in the plan. Links to ids that no step has are left out.
pub struct StepGraph<'a> {
    graph: DiGraph<&'a Step, Link>,
    nodes: BTreeMap<&'a str, NodeIndex>,
    /// Each parent's required parts, so that asking for them does not walk its dependencies too.
    parts: BTreeMap<NodeIndex, Vec<&'a Step>>,
}

impl<'a> StepGraph<'a> {
    pub fn new(steps: &'a [Step]) -> Self {
        Self::build(steps.iter().map(|step| (step, step.after.iter().map(|id| id.as_str()).collect())).collect())
    }

    pub(crate) fn of_read_steps(steps: &'a [ReadStep]) -> Self {
        Self::build(steps.iter().map(|it| (&it.step, it.after.iter().map(|id| id.text.as_str()).collect())).collect())
    }

    fn build(steps: Vec<(&'a Step, Vec<&str>)>) -> Self {
        let mut graph = DiGraph::new();
        let nodes: BTreeMap<_, _> = steps.iter().map(|(step, _)| (step.id.as_str(), graph.add_node(*step))).collect();
        // petgraph lists the newest edge first. Adding them backwards lists them in the plan's order.
        for (node, (step, after)) in graph.node_indices().zip(&steps).rev() {
            if let Some(parent) = step.parent.as_ref().and_then(|parent| nodes.get(parent.as_str())) {
                graph.add_edge(*parent, node, if step.optional { Link::OptionalPart } else { Link::RequiredPart });
            }
            for earlier in after.iter().rev().filter_map(|id| nodes.get(*id)) {
                graph.add_edge(node, *earlier, Link::Dependency);
            }
        }
        let mut parts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for edge in graph.edge_references().rev().filter(|edge| *edge.weight() == Link::RequiredPart) {
            parts.entry(edge.source()).or_default().extend(graph.node_weight(edge.target()).copied());
        }
        Self { graph, nodes, parts }
    }

    /// The steps that wait for this one directly.
    pub fn followers(&self, id: &str) -> impl Iterator<Item = &'a Step> {
        let edges = self.nodes.get(id).into_iter().flat_map(|node| self.graph.edges_directed(*node, Incoming));
        edges.filter(is_wait).filter_map(|edge| self.step(edge.source()))
    }

    /// The sub-steps that must be over before this step is.
    pub fn required_parts(&self, id: &str) -> &[&'a Step] {
        self.nodes.get(id).and_then(|node| self.parts.get(node)).map_or(&[], Vec::as_slice)
    }

    /// The other steps that depend on this one or contain it, at any distance.
    pub fn built_on(&self, id: &str) -> Vec<&'a Step> {
        let Some(start) = self.nodes.get(id) else { return Vec::new() };
        let reversed = Reversed(&self.graph);
        Dfs::new(reversed, *start).iter(reversed).skip(1).filter_map(|node| self.step(node)).collect()
    }

    /// One shortest cycle, as positions, for each group of steps that all wait for each other. It starts at the
    /// group's earliest step.
    pub(crate) fn cycles(&self) -> Vec<Vec<usize>> {
        let groups = kosaraju_scc(&EdgeFiltered::from_fn(&self.graph, |edge| is_wait(&edge)));
        let mut cycles: Vec<_> = groups.into_iter().filter_map(|it| self.cycle_in(&it.into_iter().collect())).collect();
        cycles.sort();
        cycles
    }

    fn cycle_in(&self, group: &BTreeSet<NodeIndex>) -> Option<Vec<usize>> {
        let start = *group.first()?;
        let inside = EdgeFiltered::from_fn(&self.graph, |edge| is_wait(&edge) && group.contains(&edge.target()));
        let leads_back = |node| self.waits(node).any(|next| next == start);
        let (_, path) = astar(&inside, start, leads_back, |_| 1_usize, |_| 0)?;
        Some(path.into_iter().map(NodeIndex::index).collect())
    }

    /// Whether the step at one position waits for that at another, at any distance. True if the search is cut short.
    pub(crate) fn may_wait_for(&self, step: usize, other: usize) -> bool {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![NodeIndex::new(step)]);
        let mut followed = 0;
        while let Some(next) = pending.pop() {
            for earlier in self.waits(next) {
                followed += 1;
                if earlier.index() == other || followed > MAX_LINKS_FOLLOWED {
                    return true;
                }
                pending.extend(seen.insert(earlier).then_some(earlier));
            }
        }
        false
    }

    fn waits(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        self.graph.edges(node).filter(is_wait).map(|edge| edge.target())
    }

    fn step(&self, node: NodeIndex) -> Option<&'a Step> {
        self.graph.node_weight(node).copied()
    }
}

fn is_wait(edge: &EdgeReference<Link>) -> bool {
    *edge.weight() != Link::OptionalPart
}
