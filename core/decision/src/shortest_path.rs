//! The cheapest route from one state to another that enters no forbidden state. Its rivals are the next cheapest
//! routes, by Yen's algorithm, and the cheaper ones that a constraint rules out.

use crate::answer::{Choice, Sensitivity};
use crate::comparison::Comparison;
use crate::error::ChoiceError;
use crate::graph::{Edge, Graph, number};
use crate::{Result, alike, figure, quoted};

const ROUTES_LISTED: usize = 8;

/// Its transitions, by number.
type Route = Vec<usize>;

struct States<'a> {
    names: Vec<&'a str>,
    edges: Vec<Edge>,
    /// The constraints that each transition breaks.
    breaks: Vec<Vec<&'a String>>,
    graph: Graph,
    start: usize,
    goal: usize,
}

pub(super) fn rank(comparison: &Comparison) -> Result<Choice> {
    let states = States::read(comparison)?;
    let Some(unconstrained) = states.cheapest(states.start, &|_, _| true) else {
        let message = format!("no transitions lead from `{}` to `{}`", comparison.start, comparison.goal);
        return Err(ChoiceError::malformed(message, "add the missing transition; each goes one way only"));
    };
    let mut relaxed: Vec<Route> = Vec::new();
    for constraint in &comparison.constraints {
        relaxed.extend(states.cheapest(states.start, &|edge, _| states.allows(edge, Some(&constraint.id))));
    }
    relaxed.push(unconstrained);

    let routes = states.feasible_routes();
    let Some(best) = routes.first() else {
        let route = relaxed.into_iter().next().unwrap_or_default();
        let cause = format!("every route to `{}` breaks a hard constraint", comparison.goal);
        let violated = quoted(&states.violated(&route));
        return Err(ChoiceError::NoneFeasible { cause, closest: states.name(&route), violated });
    };
    let least = states.cost(best);
    let mut choice = Choice::default();
    for route in &routes {
        let cost = states.cost(route);
        let dearer = (!alike(cost, least)).then(|| format!("costs {} against {}", figure(cost), figure(least)));
        choice.rank(&states.name(route), dearer.is_none(), dearer.unwrap_or("no route costs less".into()), Some(cost));
    }
    for route in &relaxed {
        let (name, violated) = (states.name(route), states.violated(route));
        if !violated.is_empty() && choice.candidates.iter().all(|listed| listed.id != name) {
            choice.exclude(&name, &violated, Some(states.cost(route)));
            choice.binding.extend(violated);
        }
    }
    choice.sensitivity = states.smallest_rise(&routes);
    Ok(choice)
}

impl<'a> States<'a> {
    fn read(comparison: &'a Comparison) -> Result<Self> {
        let Comparison { start, goal, transitions, constraints, .. } = comparison;
        if transitions.is_empty() || start == goal {
            let message = "there is no journey to plan".into();
            return Err(ChoiceError::malformed(message, "give a `start`, a different `goal`, and `transitions`"));
        }
        let (mut names, mut edges, mut breaks) = (Vec::new(), Vec::<Edge>::new(), Vec::new());
        for step in transitions {
            let edge = Edge { from: number(&mut names, &step.from), to: number(&mut names, &step.to), cost: step.cost };
            let fault = |fault, help| ChoiceError::malformed(format!("`{} > {}` {fault}", step.from, step.to), help);
            if !(0.0..=1e15).contains(&step.cost) {
                return Err(fault("has a cost out of range", "give a cost from 0 to 1e15"));
            }
            if edges.iter().any(|other| (other.from, other.to) == (edge.from, edge.to)) {
                return Err(fault("is listed twice", "keep one, or send the other through a state of its own"));
            }
            edges.push(edge);
            let broken = constraints
                .iter()
                .filter(|constraint| step.violates.contains(&constraint.id) || constraint.forbids.contains(&step.to));
            breaks.push(broken.map(|constraint| &constraint.id).collect());
        }
        let state = |user: &str, name: &str| {
            let place = names.iter().position(|known| *known == name);
            place.ok_or_else(|| ChoiceError::unknown(user, "state", name, &names))
        };
        let (start, goal) = (state("`start`", start)?, state("`goal`", goal)?);
        for constraint in constraints {
            let user = format!("constraint `{}`", constraint.id);
            for name in &constraint.forbids {
                if state(&user, name)? == start {
                    let message = format!("{user} forbids `{name}`, where every route starts");
                    return Err(ChoiceError::malformed(message, "forbid only states that a route could avoid"));
                }
            }
        }
        Ok(Self { graph: Graph::new(names.len(), &edges), names, edges, breaks, start, goal })
    }

    fn allows(&self, edge: usize, lifted: Option<&String>) -> bool {
        self.breaks.get(edge).is_some_and(|broken| broken.iter().all(|id| Some(*id) == lifted))
    }

    fn cheapest(&self, from: usize, open: &dyn Fn(usize, Edge) -> bool) -> Option<Route> {
        self.graph.search(from, open).route(self.goal)
    }

    fn steps<'r>(&'r self, route: &'r [usize]) -> impl Iterator<Item = &'r Edge> {
        route.iter().filter_map(|&edge| self.edges.get(edge))
    }

    fn cost(&self, route: &[usize]) -> f64 {
        self.steps(route).map(|edge| edge.cost).sum()
    }

    fn name(&self, route: &[usize]) -> String {
        let nodes = self.steps(route).take(1).map(|edge| edge.from).chain(self.steps(route).map(|edge| edge.to));
        nodes.filter_map(|node| self.names.get(node).copied()).collect::<Vec<_>>().join(" > ")
    }

    fn violated(&self, route: &[usize]) -> Vec<String> {
        let mut ids = Vec::new();
        for id in route.iter().filter_map(|&edge| self.breaks.get(edge)).flatten() {
            number(&mut ids, id);
        }
        ids.into_iter().map(String::from).collect()
    }

    /// Cheapest first. Each new route follows an earlier one for a while, then leaves by a transition not yet tried.
    fn feasible_routes(&self) -> Vec<Route> {
        let mut found: Vec<Route> = Vec::new();
        let mut waiting = Vec::from_iter(self.cheapest(self.start, &|edge, _| self.allows(edge, None)));
        while found.len() < ROUTES_LISTED {
            let costs = waiting.iter().map(|route| self.cost(route)).enumerate();
            let Some((place, _)) = costs.min_by(|left, right| left.1.total_cmp(&right.1)) else { break };
            let route = waiting.remove(place);
            found.push(route.clone());
            let mut visited = vec![false; self.names.len()];
            for (length, fork) in self.steps(&route).enumerate() {
                let shared = route.get(..length).unwrap_or_default();
                let tried: Vec<usize> =
                    found.iter().filter_map(|route| route.strip_prefix(shared)?.first().copied()).collect();
                let rest = self.cheapest(fork.from, &|number, edge| {
                    self.allows(number, None) && !tried.contains(&number) && visited.get(edge.to) == Some(&false)
                });
                waiting.extend(rest.map(|rest| [shared, &rest].concat()).filter(|route| !waiting.contains(route)));
                if let Some(visited) = visited.get_mut(fork.from) {
                    *visited = true;
                }
            }
        }
        found
    }

    /// The runner-up takes over once a transition that only the best route uses rises by the gap between them.
    fn smallest_rise(&self, routes: &[Route]) -> Option<Sensitivity> {
        let (best, second) = routes.first().zip(routes.get(1))?;
        let own = *best.iter().find(|edge| !second.contains(edge))?;
        let (subject, cost) = (self.name(&[own]), self.cost(&[own]));
        let threshold = cost + (self.cost(second) - self.cost(best)).max(0.0);
        let heirs = routes.iter().filter(|route| !route.contains(&own) && alike(self.cost(route), self.cost(second)));
        Some(Sensitivity {
            change: format!("let `{subject}` cost more than {} (now {})", figure(threshold), figure(cost)),
            subject,
            threshold,
            winners: heirs.map(|route| self.name(route)).collect(),
        })
    }
}
