//! Scheduling tasks into waves that can run in parallel.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use planrail_base::ids::StepId;
use planrail_plan::{Plan, Step, StepGraph};

use super::ownership::Ownership;
use crate::run::StepStatus;

/// Takes the tasks in dependency order, and gives each the earliest wave in which its paths are free.
/// A task that is made of sub-tasks takes no wave: it ends with the last of them. Nor does one in a cycle.
pub fn waves(plan: &Plan, status: &dyn Fn(&str) -> StepStatus) -> Vec<Vec<StepId>> {
    first_waves(plan, status, usize::MAX)
}

/// Only the tasks of these waves are compared with the others, which matters when most tasks overlap.
pub(super) fn first_waves(plan: &Plan, status: &dyn Fn(&str) -> StepStatus, count: usize) -> Vec<Vec<StepId>> {
    let open: Vec<&Step> = plan.steps.iter().filter(|it| !status(&it.id).is_settled()).collect();
    let by_id: BTreeMap<&str, &Step> = open.iter().map(|step| (step.id.as_str(), *step)).collect();
    let graph = StepGraph::new(&plan.steps);
    // For each task: how many it still waits for, and the earliest wave that they allow.
    let mut waiting: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for follower in by_id.keys().flat_map(|id| graph.followers(id)) {
        waiting.entry(&follower.id).or_default().0 += 1;
    }
    let mut queue = VecDeque::new();
    for step in open.iter().filter(|step| !waiting.contains_key(step.id.as_str())) {
        let is_running = status(&step.id) == StepStatus::Active;
        if is_running { queue.push_front((*step, 0)) } else { queue.push_back((*step, 0)) }
    }

    let mut calendar = Calendar::new(&open);
    // A task that runs although it waits again, after an invalidation, still holds its paths.
    let is_running = |step: &&&Step| status(&step.id) == StepStatus::Active;
    for step in open.iter().filter(is_running).filter(|step| waiting.contains_key(step.id.as_str())) {
        calendar.reserve(step, 0);
    }
    let mut waves: Vec<Vec<StepId>> = Vec::new();
    while let Some((step, mut next_wave)) = queue.pop_front() {
        if graph.required_parts(&step.id).iter().all(|part| status(&part.id).is_settled()) {
            let wave = calendar.earliest(step, next_wave);
            next_wave = wave + 1;
            if wave < count {
                calendar.reserve(step, wave);
                waves.resize(waves.len().max(next_wave), Vec::new());
                waves.get_mut(wave).into_iter().for_each(|wave| wave.push(step.id.clone()));
            }
        }
        for follower in graph.followers(&step.id).map(|follower| follower.id.as_str()) {
            let Some((count, earliest)) = waiting.get_mut(follower).filter(|(count, _)| *count > 0) else { continue };
            (*count, *earliest) = (*count - 1, next_wave.max(*earliest));
            queue.extend(by_id.get(follower).filter(|_| *count == 0).map(|step| (*step, *earliest)));
        }
    }
    waves
}

/// The waves in which each pattern is taken.
struct Calendar {
    ownership: Ownership,
    /// By pattern, for those that were reserved so far.
    rivals: BTreeMap<usize, Vec<usize>>,
    /// By pattern: every wave below the number is taken, and so are those in the set.
    taken: Vec<(usize, BTreeSet<usize>)>,
}

impl Calendar {
    fn new(steps: &[&Step]) -> Self {
        let ownership = Ownership::new(steps);
        Self { taken: vec![(0, BTreeSet::new()); ownership.pattern_count()], ownership, rivals: BTreeMap::new() }
    }

    fn earliest(&self, step: &Step, from: usize) -> usize {
        let taken: Vec<_> = self.ownership.of(step).into_iter().filter_map(|pattern| self.taken.get(pattern)).collect();
        let from = taken.iter().map(|(below, _)| *below).fold(from, usize::max);
        (from..).find(|wave| taken.iter().all(|(_, others)| !others.contains(wave))).unwrap_or(from)
    }

    fn reserve(&mut self, step: &Step, wave: usize) {
        for pattern in self.ownership.of(step) {
            for rival in self.rivals.entry(pattern).or_insert_with(|| self.ownership.rivals(pattern)).iter() {
                let Some((below, others)) = self.taken.get_mut(*rival) else { continue };
                others.insert(wave);
                while others.remove(below) {
                    *below += 1;
                }
            }
        }
    }
}
