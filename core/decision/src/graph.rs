//! Searches over small directed graphs whose nodes are numbered from 0.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// Never negative.
    pub cost: f64,
}

/// Edges are named by their position in the list that the graph was made from.
pub struct Graph {
    leaving: Vec<Vec<(usize, Edge)>>,
}

impl Graph {
    pub fn new(nodes: usize, edges: &[Edge]) -> Self {
        let mut leaving = vec![Vec::new(); nodes];
        for (number, edge) in edges.iter().enumerate() {
            if let Some(list) = leaving.get_mut(edge.from) {
                list.push((number, *edge));
            }
        }
        Self { leaving }
    }

    /// Dijkstra's search, over the edges that are `open`.
    pub fn search(&self, start: usize, open: &dyn Fn(usize, Edge) -> bool) -> Search {
        let mut arrivals: Vec<Option<Arrival>> = vec![None; self.leaving.len()];
        // Floats that are not negative order as their bits do.
        let mut frontier = BinaryHeap::from([Reverse((0, start, None))]);
        while let Some(Reverse((bits, node, by))) = frontier.pop() {
            let Some(arrival @ None) = arrivals.get_mut(node) else { continue };
            let cost = f64::from_bits(bits);
            *arrival = Some(Arrival { cost, by });
            for &(number, edge) in self.leaving.get(node).into_iter().flatten() {
                if open(number, edge) {
                    frontier.push(Reverse(((cost + edge.cost).to_bits(), edge.to, Some((number, node)))));
                }
            }
        }
        Search { arrivals }
    }

    /// For each node, what it reaches.
    pub fn closure(&self) -> Closure {
        Closure((0..self.leaving.len()).map(|node| self.search(node, &|_, _| true)).collect())
    }
}

#[derive(Clone, Copy)]
struct Arrival {
    cost: f64,
    /// The edge taken, and the node that it left.
    by: Option<(usize, usize)>,
}

pub struct Search {
    arrivals: Vec<Option<Arrival>>,
}

impl Search {
    fn arrival(&self, node: usize) -> Option<Arrival> {
        self.arrivals.get(node).copied().flatten()
    }

    pub fn cost(&self, node: usize) -> Option<f64> {
        self.arrival(node).map(|arrival| arrival.cost)
    }

    /// The edges of a cheapest route, in order.
    pub fn route(&self, node: usize) -> Option<Vec<usize>> {
        let steps = std::iter::successors(self.arrival(node)?.by, |&(_, from)| self.arrival(from)?.by);
        let mut edges: Vec<usize> = steps.map(|(edge, _)| edge).collect();
        edges.reverse();
        Some(edges)
    }
}

pub struct Closure(Vec<Search>);

impl Closure {
    /// A node reaches itself.
    pub fn reaches(&self, from: usize, to: usize) -> bool {
        self.0.get(from).is_some_and(|search| search.cost(to).is_some())
    }

    /// The nodes, grouped by the cycles that they share. A group comes after every group that reaches it.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let nodes = 0..self.0.len();
        let mut by_ancestors = vec![Vec::new(); nodes.len() + 1];
        for node in nodes.clone() {
            let ancestors: Vec<usize> = nodes.clone().filter(|&other| self.reaches(other, node)).collect();
            let group: Vec<usize> = ancestors.iter().copied().filter(|&other| self.reaches(node, other)).collect();
            if let Some(groups) = by_ancestors.get_mut(ancestors.len()).filter(|_| group.first() == Some(&node)) {
                groups.push(group);
            }
        }
        by_ancestors.into_iter().flatten().collect()
    }
}

/// The number of `name`, which is added if it is new.
pub fn number<'a>(names: &mut Vec<&'a str>, name: &'a str) -> usize {
    names.iter().position(|known| *known == name).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    })
}
