//! Steps that a plan runs side by side on one file.

use std::collections::BTreeMap;

use planrail_base::file_names::is_one_file;
use planrail_base::paths::{Glob, Globs};
use schemars::JsonSchema;
use serde::Serialize;

use crate::graph::StepGraph;
use crate::reading::{NamedFile, ParsedPlan};
use crate::source::Span;

/// Keeps the search for clashes linear. Past it, the steps are taken to be in order.
const MAX_RIVALS: usize = 16;

/// Two steps that the plan runs side by side, and a path that both write.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Clash {
    pub first: String,
    pub second: String,
    pub path: String,
}

impl ParsedPlan {
    /// For each step that runs beside an earlier one on the same file, one such clash.
    pub fn clashes(&self) -> Vec<Clash> {
        self.placed_clashes().into_iter().map(|(clash, _)| clash).collect()
    }

    pub(super) fn placed_clashes(&self) -> Vec<(Clash, Span)> {
        let mut groups: BTreeMap<_, Vec<Write>> = BTreeMap::new();
        for (position, read) in self.steps.iter().enumerate().filter(|(_, read)| read.step.parallel) {
            // Elsewhere a folder or a pattern says roughly where the work is, not that all of it is written.
            let files = read.files.iter().filter(|file| self.is_own_format() || is_one_file(&file.path));
            let writes = files.map(|file| Write { position, id: &read.step.id, file });
            groups.entry((&read.step.phase, &read.step.parent)).or_default().extend(writes);
        }
        let graph = StepGraph::of_read_steps(&self.steps);
        groups.values().flat_map(|writes| clashes_among(writes, &graph)).collect()
    }
}

struct Write<'a> {
    position: usize,
    id: &'a str,
    file: &'a NamedFile,
}

fn clashes_among(writes: &[Write], graph: &StepGraph) -> Vec<(Clash, Span)> {
    let globs: Globs = writes.iter().map(|write| Glob::of_files(&write.file.path)).collect();
    let mut clashes: BTreeMap<usize, (Clash, Span)> = BTreeMap::new();
    for (write, glob) in writes.iter().zip(globs.iter()) {
        let others = globs.candidates(glob).filter_map(|(at, rival)| Some((writes.get(at)?, rival)));
        let overlapping = others
            .filter(|(other, _)| other.position != write.position)
            .filter_map(|(other, rival)| Some((other, glob.intersection(rival)?)));
        let unordered = overlapping.take(MAX_RIVALS).find(|(other, _)| {
            other.position < write.position
                && !clashes.contains_key(&write.position)
                && !graph.may_wait_for(write.position, other.position)
                && !graph.may_wait_for(other.position, write.position)
        });
        if let Some((other, path)) = unordered {
            let clash = Clash { first: other.id.into(), second: write.id.into(), path };
            clashes.insert(write.position, (clash, write.file.span));
        }
    }
    clashes.into_values().collect()
}
