//! Many globs at once. Each is filed under a piece of text that its paths must hold, so a lookup tries only a few.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::glob::{Glob, Segment, has_wildcard, names};
use super::overlaps::OverlapIndex;

/// Up to this many, trying each costs less than filing them.
const FEW: usize = 16;
const MAX_KEY_CHARS: usize = 160;

#[derive(Debug, Clone, Default)]
pub struct Globs {
    globs: Vec<Glob>,
    index: OnceLock<BTreeMap<Key, Vec<usize>>>,
    overlaps: OnceLock<OverlapIndex>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Anchor {
    /// How the path starts, with a `/` after each whole name.
    Start,
    /// How the last name ends, backwards.
    End,
    /// One whole name.
    Name,
    /// Plain text beside a wildcard, with a `/` where the name starts or ends. It costs the most to look up.
    Piece,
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
        self.in_order_for(path).map(|(_, glob)| glob).filter(move |glob| glob.matches(path))
    }

    /// The globs that match every path that `inner` does, in order, each with its place in the set.
    pub fn containing<'a>(&'a self, inner: &'a Glob) -> impl Iterator<Item = (usize, &'a Glob)> {
        let example = inner.intersection(inner).unwrap_or_default();
        self.in_order_for(&example).filter(move |(_, glob)| glob.matches(&example) && glob.contains(inner))
    }

    /// The globs that might share a path with `glob`, each with its place in the set. One may come twice.
    pub fn candidates<'a>(&'a self, glob: &'a Glob) -> impl Iterator<Item = (usize, &'a Glob)> {
        let filed = glob.patterns.iter().filter(|_| self.is_large()).flat_map(move |pattern| {
            let path = pattern.iter().map(whole_name).collect::<Option<Vec<_>>>().map(|names| names.join("/"));
            let overlaps = path.is_none().then(|| self.overlaps.get_or_init(|| OverlapIndex::new(&self.globs)));
            let of_path = path.into_iter().flat_map(move |path| self.filed_for(&path));
            of_path.chain(overlaps.into_iter().flat_map(move |index| index.candidates(pattern)))
        });
        self.unfiled().chain(filed).filter_map(|at| Some((at, self.globs.get(at)?)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Glob> {
        self.globs.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.globs.is_empty()
    }

    fn is_large(&self) -> bool {
        self.globs.len() > FEW
    }

    fn unfiled(&self) -> Range<usize> {
        0..if self.is_large() { 0 } else { self.globs.len() }
    }

    fn index(&self) -> &BTreeMap<Key, Vec<usize>> {
        self.index.get_or_init(|| file_by_rarest_key(&self.globs))
    }

    /// The globs that might match a path.
    fn in_order_for<'a>(&'a self, path: &str) -> impl Iterator<Item = (usize, &'a Glob)> + use<'a> {
        let mut places: Vec<usize> =
            if self.is_large() { self.filed_for(path).collect() } else { self.unfiled().collect() };
        places.sort_unstable();
        places.dedup();
        places.into_iter().filter_map(|at| Some((at, self.globs.get(at)?)))
    }

    fn filed_for<'a>(&'a self, path: &str) -> impl Iterator<Item = usize> + use<'a> {
        let start = || names(path).flat_map(|name| name.chars().chain(['/']));
        let end = names(path).last().unwrap_or_default().chars().rev();
        let mut keys = vec![key(Anchor::Start, start()), key(Anchor::End, end)];
        if self.index().last_key_value().is_some_and(|((anchor, _), _)| *anchor == Anchor::Piece) {
            let text: Vec<char> = ['/'].into_iter().chain(start()).collect();
            let tails = (0..text.len()).filter_map(|at| text.get(at..));
            keys.extend(tails.map(|tail| key(Anchor::Piece, tail.iter().copied())));
        }
        let named: Vec<_> = names(path).filter_map(|name| self.index().get(&key(Anchor::Name, name.chars()))).collect();
        keys.into_iter().flat_map(|key| self.filed_along(key)).chain(named.into_iter().flatten().copied())
    }

    /// Those filed under the key or under a start of it, the longest first.
    fn filed_along(&self, key: Key) -> impl Iterator<Item = usize> {
        let mut wanted = Some(key);
        let next_list = move || loop {
            let (anchor, mut text) = wanted.take()?;
            let ((found_anchor, found), list) = self.index().range(..=(anchor, text.clone())).next_back()?;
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
}

impl FromIterator<Glob> for Globs {
    fn from_iter<I: IntoIterator<Item = Glob>>(globs: I) -> Self {
        Self { globs: globs.into_iter().collect(), ..Self::default() }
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
    [start_key(pattern), end_key(rest)].into_iter().chain(name_keys(rest)).chain(piece_keys(rest))
}

fn key(anchor: Anchor, text: impl Iterator<Item = char>) -> Key {
    (anchor, text.take(MAX_KEY_CHARS).collect())
}

fn text_of(segment: &Segment) -> &str {
    segment.name().unwrap_or("**")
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

fn piece_keys(pattern: &[Segment]) -> impl Iterator<Item = Key> {
    pattern.iter().filter_map(Segment::name).filter(|name| has_wildcard(name)).flat_map(|name| {
        let closed = format!("/{name}/");
        let pieces = closed.split(['*', '?']).filter(|piece| !matches!(*piece, "" | "/"));
        pieces.map(|piece| key(Anchor::Piece, piece.chars())).collect::<Vec<_>>()
    })
}
