//! The coupling map, and the dependency structure matrix drawn from it.

use planrail_base::error::Result;
use planrail_base::limits::{MAX_CONSTRAINTS, MAX_TRANSITIONS};
use planrail_base::page::Page;
use planrail_decision::{Closure, Edge, Graph, number, quoted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::state::Layer;
use crate::shaping::is_given;

/// One module's dependence on another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Coupling {
    /// The module that depends.
    pub from: String,
    pub to: String,
    /// How: a call, shared state, a side effect, a contract.
    #[serde(default)]
    pub through: String,
}

struct Modules<'a> {
    names: Vec<&'a str>,
    /// From a module to one that depends on it, which is the way that a change spreads.
    edges: Vec<Edge>,
}

impl<'a> Modules<'a> {
    fn new(couplings: &'a [Coupling]) -> Self {
        let mut names = Vec::new();
        let edge = |coupling: &'a Coupling| {
            let to = number(&mut names, &coupling.from);
            Edge { from: number(&mut names, &coupling.to), to, cost: 0.0 }
        };
        Self { edges: couplings.iter().map(edge).collect(), names }
    }

    fn spread(&self) -> Closure {
        Graph::new(self.names.len(), &self.edges).closure()
    }

    fn named(&self, modules: &[usize]) -> Vec<&'a str> {
        modules.iter().filter_map(|&module| self.names.get(module).copied()).collect()
    }
}

pub(super) fn check(couplings: &[Coupling]) -> Result<()> {
    let fits = couplings.len() <= MAX_TRANSITIONS && Modules::new(couplings).names.len() <= MAX_CONSTRAINTS;
    let fault = format!("is past the limit of {MAX_TRANSITIONS} couplings or {MAX_CONSTRAINTS} modules");
    Layer::Discovery.need(fits, &fault, "map only what the change could reach")?;
    couplings.iter().try_for_each(|Coupling { from, to, .. }| {
        let holds = is_given(from) && is_given(to) && from != to;
        Layer::Discovery.need(holds, &format!("couples `{from}` to `{to}`"), "name two different modules")
    })
}

pub(super) fn warnings(couplings: &[Coupling]) -> Vec<String> {
    let modules = Modules::new(couplings);
    let cycles = modules.spread().groups().into_iter().filter(|group| group.len() > 1);
    cycles
        .map(|group| format!("{} depend on each other, so they change together", quoted(&modules.named(&group))))
        .collect()
}

pub(super) fn write(page: &mut Page, couplings: &[Coupling], with_matrix: bool) {
    let row = |coupling: &Coupling| vec![coupling.from.clone(), coupling.to.clone(), coupling.through.clone()];
    page.table("Couplings", &["Module", "Depends on", "Through"], &couplings.iter().map(row).collect::<Vec<_>>());

    let modules = Modules::new(couplings);
    let spread = modules.spread();
    let order = spread.groups().concat();
    let names = modules.named(&order);
    let mut radius = Vec::new();
    let mut matrix = Vec::new();
    for (place, (&module, name)) in order.iter().zip(&names).enumerate() {
        let reached: Vec<usize> =
            order.iter().copied().filter(|&other| other != module && spread.reaches(module, other)).collect();
        if !reached.is_empty() {
            radius.push(format!("`{name}` reaches {}", quoted(&modules.named(&reached))));
        }
        let needs: Vec<usize> = modules.edges.iter().filter(|edge| edge.to == module).map(|edge| edge.from).collect();
        let cells = order.iter().map(|other| match needs.contains(other) {
            true => "x",
            false if *other == module => "-",
            false => "",
        });
        matrix.push([format!("{} {name}", place + 1)].into_iter().chain(cells.map(String::from)).collect());
    }
    if with_matrix && !matrix.is_empty() {
        let numbers: Vec<String> = (1..=order.len()).map(|number| number.to_string()).collect();
        let columns: Vec<&str> = ["Module"].into_iter().chain(numbers.iter().map(String::as_str)).collect();
        page.table("Dependency matrix", &columns, &matrix);
        page.paragraph("A row depends on the columns marked x. A mark above the diagonal is part of a cycle.");
    }
    page.list("Blast radius", &radius);
}
