//! Many globs at once. Each is filed under a piece of text that its paths must hold, so a lookup tries only a few.

use std::collections::BTreeMap;
use std::ops::Bound;

use super::glob::{Glob, Segment, has_wildcard, names};

/// Up to this many, trying each costs less than filing them.
const FEW: usize = 16;
const MAX_KEY_CHARS: usize = 160;

#[derive(Debug, Clone, Default)]
pub struct Globs {
    globs: Vec<Glob>,
    index: BTreeMap<Key, Vec<usize>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Anchor {
    /// How the path starts, with a `/` after each whole name.
    Start,
    /// How the last name ends, backwards.
    End,
    /// One whole name.
    Name,
}

type Key = (Anchor, String);

impl Globs {
    pub fn new<T: AsRef<str>>(patterns: impl IntoIterator<Item = T>) -> Self {
        patterns.into_iter().map(|pattern| Glob::new(pattern.as_ref())).collect()
    }

    /// The first pattern that matches.
    pub fn find(&self, path: &str) -> Option<&Glob> {
        self.matching(path).next()
    }

    pub fn matches(&self, path: &str) -> bool {
        self.find(path).is_some()
    }

    /// Every pattern that matches, in order.
    pub fn matching<'a, 'p>(&'a self, path: &'p str) -> impl Iterator<Item = &'a Glob> + use<'a, 'p> {
        let mut candidates: Vec<usize> = if self.index.is_empty() {
            (0..self.globs.len()).collect()
        } else {
            let start = names(path).flat_map(|name| name.chars().chain(['/']));
            let end = names(path).last().unwrap_or_default().chars().rev();
            let named = names(path).filter_map(|name| self.index.get(&key(Anchor::Name, name.chars())));
            let anchored = self.filed_along(key(Anchor::Start, start)).chain(self.filed_along(key(Anchor::End, end)));
            anchored.chain(named.flatten().copied()).collect()
        };
        candidates.sort_unstable();
        candidates.dedup();
        candidates.into_iter().filter_map(|at| self.globs.get(at)).filter(move |glob| glob.matches(path))
    }

    /// The globs that might share a path with `glob`, each with its place in the set. One may come twice.
    pub fn candidates<'a>(&'a self, glob: &'a Glob) -> impl Iterator<Item = (usize, &'a Glob)> {
        let unfiled = 0..if self.index.is_empty() { self.globs.len() } else { 0 };
        let filed = glob.patterns.iter().filter(|_| !self.index.is_empty()).flat_map(move |pattern| {
            let is_fixed = pattern.iter().all(|segment| whole_name(segment).is_some());
            let anchored = [start_key(pattern), end_key(pattern)].into_iter().flat_map(move |key| {
                let longer = (!is_fixed).then(|| self.filed_beyond(key.clone()));
                self.filed_along(key).chain(longer.into_iter().flatten())
            });
            let named = name_keys(pattern).filter(move |_| is_fixed).filter_map(|key| self.index.get(&key));
            let any_name = (!is_fixed).then(|| self.filed_beyond((Anchor::Name, String::new())));
            anchored.chain(named.flatten().copied()).chain(any_name.into_iter().flatten())
        });
        unfiled.chain(filed).filter_map(|at| Some((at, self.globs.get(at)?)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Glob> {
        self.globs.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.globs.is_empty()
    }

    /// Those filed under the key or under a start of it, the longest first.
    fn filed_along(&self, key: Key) -> impl Iterator<Item = usize> {
        let mut wanted = Some(key);
        let next_list = move || loop {
            let (anchor, mut text) = wanted.take()?;
            let ((found_anchor, found), list) = self.index.range(..=(anchor, text.clone())).next_back()?;
            if *found_anchor != anchor {
                return None;
            }
            let shared = text.chars().zip(found.chars()).take_while(|(left, right)| left == right);
            text.truncate(shared.map(|(c, _)| c.len_utf8()).sum());
            if text.len() == found.len() {
                wanted = text.pop().map(|_| (anchor, text));
                return Some(list);
            }
            wanted = Some((anchor, text));
        };
        std::iter::from_fn(next_list).flatten().copied()
    }

    /// Those filed under a longer key that starts with this one.
    fn filed_beyond(&self, key: Key) -> impl Iterator<Item = usize> {
        let longer = self.index.range((Bound::Excluded(key.clone()), Bound::Unbounded));
        longer
            .take_while(move |((anchor, text), _)| *anchor == key.0 && text.starts_with(&key.1))
            .flat_map(|(_, list)| list.iter().copied())
    }
}

impl FromIterator<Glob> for Globs {
    fn from_iter<I: IntoIterator<Item = Glob>>(globs: I) -> Self {
        let globs: Vec<Glob> = globs.into_iter().collect();
        let index = if globs.len() > FEW { file_by_rarest_key(&globs) } else { BTreeMap::new() };
        Self { globs, index }
    }
}

fn file_by_rarest_key(globs: &[Glob]) -> BTreeMap<Key, Vec<usize>> {
    let patterns = || globs.iter().enumerate().flat_map(|(at, glob)| glob.patterns.iter().map(move |one| (at, one)));
    let mut index: BTreeMap<Key, Vec<usize>> = BTreeMap::new();
    let mut uses: BTreeMap<Key, usize> = BTreeMap::new();
    for key in patterns().flat_map(|(_, pattern)| keys(pattern)) {
        *uses.entry(key).or_default() += 1;
    }
    for (at, pattern) in patterns() {
        let rarest = keys(pattern).min_by_key(|key| (key.1.is_empty(), uses.get(key).copied()));
        index.entry(rarest.unwrap_or((Anchor::Start, String::new()))).or_default().push(at);
    }
    index
}

/// The start already holds the names that come before the first wildcard.
fn keys(pattern: &[Segment]) -> impl Iterator<Item = Key> {
    let fixed = pattern.iter().take_while(|segment| whole_name(segment).is_some()).count();
    let rest = pattern.get(fixed..).unwrap_or_default();
    [start_key(pattern), end_key(rest)].into_iter().chain(name_keys(rest))
}

fn key(anchor: Anchor, text: impl Iterator<Item = char>) -> Key {
    (anchor, text.take(MAX_KEY_CHARS).collect())
}

fn text_of(segment: &Segment) -> &str {
    if let Segment::Name(name) = segment { name } else { "**" }
}

fn whole_name(segment: &Segment) -> Option<&str> {
    Some(text_of(segment)).filter(|name| !has_wildcard(name))
}

fn is_plain(c: &char) -> bool {
    !matches!(c, '*' | '?')
}

fn start_key(pattern: &[Segment]) -> Key {
    key(Anchor::Start, pattern.iter().flat_map(|segment| text_of(segment).chars().chain(['/'])).take_while(is_plain))
}

fn end_key(pattern: &[Segment]) -> Key {
    key(Anchor::End, pattern.last().map_or("", text_of).chars().rev().take_while(is_plain))
}

fn name_keys(pattern: &[Segment]) -> impl Iterator<Item = Key> {
    pattern.iter().filter_map(whole_name).map(|name| key(Anchor::Name, name.chars()))
}
