//! Where the steps of a graph go. Their waves are given; rust-sugiyama orders and places each wave.

use rust_sugiyama::configure::{Config, RankingType};

pub const NODE_WIDTH: f64 = 184.0;
const SPACING: f64 = 14.0;

/// Past this many steps and bends a drawing is a tangle. It also bounds the library's time and recursion.
const MAX_VERTICES: usize = 160;
const MAX_EDGES: usize = 240;

pub struct Layout {
    pub width: f64,
    /// The middle of each node.
    pub middles: Vec<f64>,
    /// For each edge, where it is in each wave from its start's to its end's.
    pub routes: Vec<Vec<f64>>,
}

#[derive(Clone, Copy)]
struct Vertex {
    wave: usize,
    width: f64,
}

/// `waves` holds each node's wave, and each edge leads to a later one. None if the graph is too large to draw.
pub fn lay_out(waves: &[usize], edges: &[(usize, usize)]) -> Option<Layout> {
    if waves.len() > MAX_VERTICES || edges.len() > MAX_EDGES {
        return None;
    }
    let mut vertices: Vec<Vertex> = waves.iter().map(|&wave| Vertex { wave, width: NODE_WIDTH }).collect();
    // An edge gets a vertex in each wave that it crosses, which keeps a lane open for it.
    let mut chains = Vec::new();
    for &(from, to) in edges {
        let first_bend = vertices.len();
        vertices.extend((waves.get(from)? + 1..*waves.get(to)?).map(|wave| Vertex { wave, width: 0.0 }));
        chains.push([from].into_iter().chain(first_bend..vertices.len()).chain([to]).collect::<Vec<_>>());
    }
    if vertices.len() > MAX_VERTICES {
        return None;
    }
    let links = chains.iter().flat_map(|chain| chain.iter().copied().zip(chain.iter().copied().skip(1))).collect();
    let middles = packed(&vertices, &placed(&vertices, links));
    let width = vertices.iter().zip(&middles).map(|(vertex, middle)| middle + vertex.width / 2.0).fold(0.0, f64::max);
    let route = |chain: &Vec<usize>| chain.iter().filter_map(|vertex| middles.get(*vertex).copied()).collect();
    Some(Layout { width: width + 2.0, routes: chains.iter().map(route).collect(), middles })
}

/// The library ranks vertices by their edges alone. A hidden spine, with a vertex above each wave, holds up those
/// that no edge leads to.
fn placed(vertices: &[Vertex], mut links: Vec<(usize, usize)>) -> Vec<f64> {
    let spine = |wave: usize| vertices.len() + wave;
    let last_wave = vertices.iter().map(|vertex| vertex.wave).max().unwrap_or_default();
    let is_loose = |vertex: usize| links.iter().all(|(_, to)| *to != vertex);
    let loose = vertices.iter().zip(0..).filter(|(_, index)| is_loose(*index));
    let hangers: Vec<_> = loose.map(|(vertex, index)| (spine(vertex.wave), index)).collect();
    let spine_length = hangers.iter().map(|(hanger, _)| hanger + 1 - spine(0)).max().unwrap_or(last_wave);
    links.extend(hangers);
    links.extend((1..spine_length).map(|wave| (spine(wave - 1), spine(wave))));

    let widths = vertices.iter().map(|vertex| vertex.width).chain(std::iter::repeat_n(0.0, spine_length));
    let sizes: Vec<_> = (0..).zip(widths.map(|width| (width, 1.0))).collect();
    let links: Vec<_> = links.into_iter().map(|(from, to)| (from as u32, to as u32)).collect();
    let config = Config { vertex_spacing: SPACING, ranking_type: RankingType::Up, ..Config::default() };
    let mut middles = vec![0.0; vertices.len()];
    for (places, ..) in rust_sugiyama::from_vertices_and_edges(&sizes, &links, &config) {
        for (vertex, (middle, _)) in places {
            if let Some(slot) = middles.get_mut(vertex) {
                *slot = middle;
            }
        }
    }
    middles
}

/// Moves the drawing to the left edge, and pushes apart whatever would touch.
fn packed(vertices: &[Vertex], middles: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = vertices.iter().zip(middles).zip(0..).collect();
    order.sort_by_key(|((vertex, middle), _)| (vertex.wave, **middle as i64));
    let left = order.iter().map(|((vertex, middle), _)| *middle - vertex.width / 2.0).fold(f64::INFINITY, f64::min);
    let (mut packed, mut wave, mut free_from) = (vec![0.0; vertices.len()], 0, 0.0);
    for ((vertex, middle), index) in order {
        if vertex.wave != wave {
            (wave, free_from) = (vertex.wave, 0.0);
        }
        let middle = (middle - left + 2.0).max(free_from + vertex.width / 2.0).round();
        free_from = middle + vertex.width / 2.0 + SPACING;
        if let Some(slot) = packed.get_mut(index) {
            *slot = middle;
        }
    }
    packed
}
