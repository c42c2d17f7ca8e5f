//! Deciding whether some patterns match every path that another does, by searching for a path that escapes them.
//!
//! Each pattern runs as an automaton over a path in which every name ends with `/`.

use std::collections::BTreeSet;

use super::glob::{Pattern, Segment};

/// The search can be exponential in the number of wildcards. Patterns that people write need a few hundred steps.
const MAX_WORK: usize = 200_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Char(char),
    AnyChar,
    AnyChars,
    /// Between the names of a `**`. The state after it is always `InFolder`.
    AnyFolders,
    InFolder,
    Accept,
}

/// A character of a path. None stands for one that no pattern spells: it is the hardest to match, so the only
/// one that a wildcard needs to try.
type Symbol = Option<char>;
const SLASH: Symbol = Some('/');

#[derive(Default)]
struct Automaton(Vec<State>);

impl Automaton {
    /// Returns the pattern's first state.
    fn add(&mut self, pattern: &[Segment]) -> usize {
        let start = self.0.len();
        for segment in pattern {
            match segment {
                Segment::AnyFolders => self.0.extend([State::AnyFolders, State::InFolder]),
                Segment::Name(name) => self.0.extend(name.chars().chain(['/']).map(|c| match c {
                    '*' => State::AnyChars,
                    '?' => State::AnyChar,
                    _ => State::Char(c),
                })),
            }
        }
        self.0.push(State::Accept);
        start
    }

    fn state(&self, at: usize) -> Option<State> {
        self.0.get(at).copied()
    }

    /// A state, and those that follow it without taking a character.
    fn closure(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| match self.state(at)? {
            State::AnyChars => Some(at + 1),
            State::AnyFolders => Some(at + 2),
            _ => None,
        })
    }

    fn step(&self, at: usize, symbol: Symbol) -> Option<usize> {
        match (self.state(at)?, symbol == SLASH) {
            (State::Char(wanted), _) if symbol == Some(wanted) => Some(at + 1),
            (State::AnyChar | State::AnyFolders, false) => Some(at + 1),
            (State::AnyChars | State::InFolder, false) => Some(at),
            (State::InFolder, true) => at.checked_sub(1),
            _ => None,
        }
    }

    fn close(&self, states: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut closed: Vec<usize> = Vec::new();
        for at in states {
            // A row of stars would otherwise be walked once from each of them.
            if closed.last().is_none_or(|last| at > *last) || !closed.contains(&at) {
                closed.extend(self.closure(at));
            }
        }
        closed.sort_unstable();
        closed.dedup();
        closed
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    Start,
    InName,
    AfterName,
}

pub(super) fn is_within(inner: &[Segment], outer: &[Pattern]) -> bool {
    let mut automaton = Automaton::default();
    automaton.add(inner);
    nothing_escapes(&automaton, outer)
}

/// A folder's names are text, even where they hold a `*`.
pub(super) fn holds_all_below<'a>(folder: impl Iterator<Item = &'a str>, outer: &[Pattern]) -> bool {
    let mut automaton = Automaton(folder.flat_map(|name| name.chars().chain(['/'])).map(State::Char).collect());
    automaton.add(&[Segment::Name("*".into()), Segment::AnyFolders]);
    nothing_escapes(&automaton, outer)
}

fn nothing_escapes(inner: &Automaton, patterns: &[Pattern]) -> bool {
    let mut outer = Automaton::default();
    let starts: Vec<usize> = patterns.iter().map(|pattern| outer.add(pattern)).collect();
    let mut pending = vec![(0, outer.close(starts.into_iter()), Position::Start)];
    let mut seen = BTreeSet::new();
    let mut work = 0;
    while let Some((start, states, position)) = pending.pop() {
        for at in inner.closure(start) {
            work += 1 + states.len();
            let accepts = |at: &usize| outer.state(*at) == Some(State::Accept);
            let ends_here = inner.state(at) == Some(State::Accept) && position == Position::AfterName;
            if work > MAX_WORK || (ends_here && !states.iter().any(accepts)) {
                return false;
            }
            let symbols: &[Symbol] = match inner.state(at) {
                Some(State::Char(c)) => &[Some(c)],
                _ => &[None, SLASH],
            };
            for &symbol in symbols.iter().filter(|symbol| **symbol != SLASH || position == Position::InName) {
                let Some(next) = inner.step(at, symbol) else { continue };
                let states = outer.close(states.iter().filter_map(|at| outer.step(*at, symbol)));
                let reached = (next, states, if symbol == SLASH { Position::AfterName } else { Position::InName });
                if seen.insert(reached.clone()) {
                    pending.push(reached);
                }
            }
        }
    }
    true
}
