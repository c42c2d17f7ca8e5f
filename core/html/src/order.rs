//! The steps in waves, with their dependencies and the files that they clash on.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use maud::{Markup, html};
use planrail_base::ids::StepId;
use planrail_base::text::{self, count};
use planrail_engine::delegation::waves;
use planrail_engine::run::StepStatus;
use planrail_plan::{PlanAspect, Step};

use crate::board::Board;
use crate::layout::{Layout, NODE_WIDTH, lay_out};
use crate::parts::{Key, Tone, Width, aside, badge, keys, scrolling, section, step_chip};

/// In CSS pixels. The style sheet takes a row's height from here.
const ROW_HEIGHT: usize = 84;
const NODE_HEIGHT: usize = 52;
const ARROW: usize = 6;

pub struct Order<'a> {
    board: &'a Board<'a>,
    pub waves: Vec<Vec<&'a Step>>,
    /// The steps that are in a cycle, or behind one.
    stuck: Vec<&'a Step>,
    clashing: BTreeSet<&'a str>,
}

impl<'a> Order<'a> {
    pub fn new(board: &'a Board<'a>) -> Self {
        let steps_of = |ids: Vec<StepId>| ids.iter().filter_map(|id| board.step(id)).collect();
        let waves: Vec<Vec<&Step>> = waves(board.plan, &|_| StepStatus::Pending).into_iter().map(steps_of).collect();
        // A step that is made of others takes no wave of its own.
        let parents = board.plan.steps.iter().filter_map(|step| step.parent.as_deref());
        let placed: BTreeSet<&str> = waves.iter().flatten().map(|step| step.id.as_str()).chain(parents).collect();
        let stuck = board.plan.steps.iter().filter(|step| !placed.contains(step.id.as_str())).collect();
        let clashing = board.clashes.iter().flat_map(|it| [it.first.as_str(), it.second.as_str()]).collect();
        Self { board, waves, stuck, clashing }
    }

    /// Whether the plan says enough about its order for waves to mean anything.
    pub fn is_known(&self) -> bool {
        !self.board.plan.steps.is_empty() && self.board.unchecked(PlanAspect::Order).is_none()
    }

    pub fn section(&self) -> Markup {
        if !self.is_known() {
            return html! {};
        }
        let nodes: Vec<(usize, &Step)> =
            self.waves.iter().enumerate().flat_map(|(wave, steps)| steps.iter().map(move |it| (wave, *it))).collect();
        let edges = edges(&nodes);
        let waves: Vec<usize> = nodes.iter().map(|(wave, _)| *wave).collect();
        let layout = if edges.is_empty() { None } else { lay_out(&waves, &edges) };
        let is_small = layout.as_ref().map_or(nodes.len() <= 8, |it| it.width <= 2.6 * NODE_WIDTH);
        let body = html! {
            @match &layout {
                Some(layout) => (self.graph(&nodes, &edges, layout)),
                None => (self.groups()),
            }
            @if layout.is_none() && !edges.is_empty() {
                (aside("There are too many dependencies to draw. Select a step to light up those next to it."))
            }
            @if !self.stuck.is_empty() {
                h3 { (badge(Tone::Bad, "cannot start")) " In a cycle, or waiting for one" }
                (scrolling("Steps that cannot start", html! { div.wave { @for step in &self.stuck { (self.node(step, None)) } } }))
            }
            @for clash in self.board.clashes {
                p.clash data-key=(keys([Key::Step(&clash.first), Key::Step(&clash.second)])) {
                    (badge(Tone::Bad, "clash")) " " (step_chip(&clash.first)) " and " (step_chip(&clash.second))
                    " are marked parallel, and both write " code { (clash.path) }
                }
            }
        };
        let summary = format!("{}; steps in one wave can run together", count(self.waves.len(), "wave", "waves"));
        section("Order", &summary, Width::half_if(is_small), body)
    }

    fn node(&self, step: &Step, style: Option<String>) -> Markup {
        let is_clashing = self.clashing.contains(step.id.as_str());
        let is_drawn = style.is_some();
        html! {
            button.node.clashing[is_clashing] type="button" data-key=(Key::Step(&step.id).word()) style=[style]
                title=(text::clip(&step.title, 300)) {
                span.top {
                    b { (step.id.as_str()) } " "
                    @if is_clashing { (badge(Tone::Bad, "clash")) } @else { (self.board.step_badge(step)) }
                    @if !step.after.is_empty() { span.after.unseen[is_drawn] { " after " (text::list(&step.after)) } }
                }
                " " span.title { (text::clip(&step.title.replace('`', ""), 80)) }
            }
        }
    }

    fn groups(&self) -> Markup {
        let groups = html! {
            ol.waves {
                @for (number, steps) in (1..).zip(&self.waves) {
                    li { span.label { "Wave " (number) } div.wave { @for step in steps { (self.node(step, None)) } } }
                }
            }
        };
        html! { @if !self.waves.is_empty() { (scrolling("Waves", groups)) } }
    }

    /// Places are shares of the width, so that the drawing can narrow to fit a sheet of paper.
    fn graph(&self, nodes: &[(usize, &Step)], edges: &[(usize, usize)], layout: &Layout) -> Markup {
        let (width, height) = (layout.width as usize, self.waves.len() * ROW_HEIGHT);
        let share = |pixels: f64| format!("calc(100%*{}/{width})", pixels as usize);
        let place = |wave: usize, middle: f64| {
            format!("top:{}px;left:{};width:{}", top(wave), share(middle - NODE_WIDTH / 2.0), share(NODE_WIDTH))
        };
        let routes = edges.iter().zip(&layout.routes);
        let lines = routes.filter_map(|((from, to), route)| Some((nodes.get(*from)?, nodes.get(*to)?.1, route)));
        let graph = html! {
            div.graph style={ "--row:" (ROW_HEIGHT) "px;--node:" (NODE_HEIGHT) "px;--width:" (width) "px" } {
                ol.lanes aria-hidden="true" { @for number in 1..=self.waves.len() { li.label { "Wave " (number) } } }
                div.canvas {
                    svg aria-hidden="true" viewBox={ "0 0 " (width) " " (height) } preserveAspectRatio="none" {
                        @for ((wave, from), to, route) in lines {
                            path data-key=(keys([Key::Step(&from.id), Key::Step(&to.id)])) d=(path(*wave, route)) {}
                        }
                    }
                    @for ((wave, step), middle) in nodes.iter().zip(&layout.middles) {
                        (self.node(step, Some(place(*wave, *middle))))
                    }
                }
            }
        };
        scrolling("Dependency graph", graph)
    }
}

/// By position among `nodes`. An edge from a step that is made of others starts at the last of them.
fn edges(nodes: &[(usize, &Step)]) -> Vec<(usize, usize)> {
    let mut places: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for ((wave, step), node) in nodes.iter().zip(0..) {
        places.extend(step.parent.iter().chain([&step.id]).map(|id| (id.as_str(), (node, *wave))));
    }
    let mut edges = Vec::new();
    for ((wave, step), to) in nodes.iter().zip(0..) {
        let earlier = step.after.iter().filter_map(|id| places.get(id.as_str())).filter(|(_, from)| from < wave);
        edges.extend(earlier.map(|(from, _)| (*from, to)));
    }
    edges
}

fn top(wave: usize) -> usize {
    wave * ROW_HEIGHT + (ROW_HEIGHT - NODE_HEIGHT) / 2
}

/// Curves between waves and runs straight through them, so that no line passes under a step.
fn path(first_wave: usize, route: &[f64]) -> String {
    let mut path = String::new();
    let middles = || route.iter().map(|middle| *middle as usize);
    for (wave, (from, to)) in (first_wave..).zip(middles().zip(middles().skip(1))) {
        let (start, end) = (top(wave) + NODE_HEIGHT, top(wave + 1));
        let (command, bend) = (if wave == first_wave { 'M' } else { 'L' }, (start + end - ARROW) / 2);
        let _ = write!(path, "{command}{from} {start}C{from} {bend} {to} {bend} {to} {}V{end}", end - ARROW);
    }
    path + "m-4-5 4 4 4-4"
}
