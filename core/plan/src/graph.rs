//! The order that a plan declares among its steps: cycles, and steps that run side by side on one file.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::paths::{self, Glob, Globs};
use schemars::JsonSchema;
use serde::Serialize;

use crate::reading::{NamedFile, ParsedPlan, ReadStep};
use crate::source::Span;

/// These keep the search for clashes linear. Past either, the steps are taken to be in order.
const MAX_RIVALS: usize = 16;
const MAX_ANCESTORS: usize = 256;

/// Two steps that the plan runs side by side, and a path that both write.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Clash {
    pub first: String,
    pub second: String,
    pub path: String,
}

/// For each step, by position, the steps that it waits for.
pub(super) struct Graph(Vec<Vec<usize>>);

impl Graph {
    pub fn new(steps: &[ReadStep]) -> Self {
        let positions: BTreeMap<&str, usize> = steps.iter().map(|read| read.step.id.as_str()).zip(0..).collect();
        let waits =
            |read: &ReadStep| read.after.iter().filter_map(|id| positions.get(id.text.as_str()).copied()).collect();
        Self(steps.iter().map(waits).collect())
    }

    fn waits(&self, step: usize) -> &[usize] {
        self.0.get(step).map_or(&[], Vec::as_slice)
    }

    /// Cycles that share no step, each starting at its earliest.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        #[derive(Clone, Copy)]
        enum Visit {
            OnPath(usize),
            Over,
        }
        let mut visits: Vec<Option<Visit>> = vec![None; self.0.len()];
        let mark = |visits: &mut Vec<Option<Visit>>, step: usize, visit| {
            if let Some(slot) = visits.get_mut(step) {
                *slot = Some(visit);
            }
        };
        let mut cycles = Vec::new();
        // The last frame's iterator holds what is still to try; the first frame tries every step.
        let all: Vec<usize> = (0..self.0.len()).collect();
        let (mut path, mut frames): (Vec<usize>, _) = (Vec::new(), vec![all.iter()]);
        while let Some(frame) = frames.last_mut() {
            let Some(&next) = frame.next() else {
                frames.pop();
                path.pop().into_iter().for_each(|step| mark(&mut visits, step, Visit::Over));
                continue;
            };
            match visits.get(next).copied().flatten() {
                None => {
                    mark(&mut visits, next, Visit::OnPath(path.len()));
                    path.push(next);
                    frames.push(self.waits(next).iter());
                }
                Some(Visit::OnPath(depth)) => {
                    let mut cycle = path.split_off(depth.min(path.len()));
                    frames.truncate(depth + 1);
                    cycle.iter().for_each(|step| mark(&mut visits, *step, Visit::Over));
                    let earliest = cycle.iter().zip(0..).min().map_or(0, |(_, at)| at);
                    cycle.rotate_left(earliest);
                    cycles.push(cycle);
                }
                Some(Visit::Over) => {}
            }
        }
        cycles
    }

    fn may_wait_for(&self, step: usize, other: usize) -> bool {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![step]);
        let mut work = 0;
        while let Some(next) = pending.pop() {
            for &earlier in self.waits(next) {
                work += 1;
                if earlier == other || work > MAX_ANCESTORS {
                    return true;
                }
                pending.extend(seen.insert(earlier).then_some(earlier));
            }
        }
        false
    }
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
        let graph = Graph::new(&self.steps);
        groups.values().flat_map(|writes| clashes_among(writes, &graph)).collect()
    }
}

struct Write<'a> {
    position: usize,
    id: &'a str,
    file: &'a NamedFile,
}

pub(super) fn is_one_file(path: &str) -> bool {
    let name = paths::file_name(path);
    !path.contains(['*', '?', '{']) && (name.contains('.') || name.ends_with("file"))
}

fn clashes_among(writes: &[Write], graph: &Graph) -> Vec<(Clash, Span)> {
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
