//! Path patterns: `*` and `?` stop at `/`, `**/` is zero or more folders, and `{a,b}` is either. Brackets are literal.
//! A pattern that ends in a plain name, or in `/`, owns all that is below it: `docs` and `**/dist` do, `src/*` does not.
//!
//! They are matched directly. Compiling them to a regex would cost a hook more than all its other work.

use super::wildcard::matches_runs;
use super::{braces, containment, intersection};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Segment {
    AnyFolders,
    Name(String),
}

impl Segment {
    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

/// One alternative of a glob, free of braces.
pub(super) type Pattern = Vec<Segment>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Glob {
    text: String,
    pub(super) patterns: Vec<Pattern>,
}

impl Glob {
    pub fn new(text: &str) -> Self {
        Self::build(text, |alternative, segments| {
            if alternative.ends_with('/') || !ends_in_wildcard(segments) {
                segments.push(Segment::AnyFolders);
            }
        })
    }

    /// A pattern that keeps the work out. As in `.gitignore`, a lone name with a wildcard counts at any depth.
    pub fn of_block(text: &str) -> Self {
        let mut glob = Self::new(text);
        if is_lone_wildcard(text) {
            glob.patterns = Self::new(&format!("**/{text}")).patterns;
        }
        glob
    }

    /// Whether it can match in any folder, as `**/dist` does.
    pub fn starts_anywhere(&self) -> bool {
        self.patterns.iter().any(|pattern| pattern.first() == Some(&Segment::AnyFolders))
    }

    /// The files that an author most likely means, for comparing patterns with each other: `src/cart.py` is one
    /// file with nothing below it, and `src/**` leaves out `src` itself.
    pub fn of_files(text: &str) -> Self {
        Self::build(text, |alternative, segments| match segments.last() {
            Some(Segment::Name(name)) if !alternative.ends_with('/') => {
                if !name.contains(['*', '?', '.']) {
                    segments.push(Segment::AnyFolders);
                }
            }
            _ => segments.extend([Segment::AnyFolders, Segment::Name("*".into())]),
        })
    }

    fn build(text: &str, finish: impl Fn(&str, &mut Pattern)) -> Self {
        let pattern = |alternative: &str| {
            let segment = |name: &str| if name == "**" { Segment::AnyFolders } else { Segment::Name(name.into()) };
            let mut segments: Pattern = names(alternative).map(segment).collect();
            finish(alternative, &mut segments);
            segments.dedup_by(|right, left| *left == Segment::AnyFolders && *right == Segment::AnyFolders);
            segments
        };
        Self { text: text.into(), patterns: braces::expand(text).iter().map(|text| pattern(text)).collect() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether the text is a plain path, with no wildcard or alternative.
    pub fn is_literal(&self) -> bool {
        self.patterns.len() == 1 && !has_wildcard(&self.text)
    }

    pub fn matches(&self, path: &str) -> bool {
        self.patterns.iter().any(|pattern| {
            matches_runs(
                pattern.split(|segment| *segment == Segment::AnyFolders).map(<[_]>::iter),
                names(path),
                |segment, name| matches!(segment, Segment::Name(pattern) if name_matches(pattern, name)),
            )
        })
    }

    /// A path that both match, if there is one.
    pub fn intersection(&self, other: &Self) -> Option<String> {
        self.patterns.iter().find_map(|left| other.patterns.iter().find_map(|right| intersection::example(left, right)))
    }

    /// Whether this matches every path that `other` does. A pair too tangled to settle quickly counts as no.
    pub fn contains(&self, other: &Self) -> bool {
        other.patterns.iter().all(|inner| containment::is_within(inner, &self.patterns))
    }

    /// Whether some path below `folder` could match. `""` is the root.
    pub fn may_match_below(&self, folder: &str) -> bool {
        self.patterns.iter().any(|pattern| {
            let mut segments = pattern.iter();
            for name in names(folder) {
                match segments.next() {
                    Some(Segment::AnyFolders) => return true,
                    Some(Segment::Name(pattern)) if name_matches(pattern, name) => {}
                    _ => return false,
                }
            }
            segments.next().is_some()
        })
    }

    /// Whether every path below `folder` matches. `""` is the root.
    pub fn matches_all_below(&self, folder: &str) -> bool {
        self.may_match_below(folder) && containment::holds_all_below(names(folder), &self.patterns)
    }
}

pub(super) fn names(path: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    path.split('/').filter(|name| !matches!(*name, "" | "."))
}

pub(super) fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?'])
}

fn is_lone_wildcard(text: &str) -> bool {
    has_wildcard(text) && !text.trim_end_matches('/').contains('/')
}

fn ends_in_wildcard(segments: &[Segment]) -> bool {
    matches!(segments.last(), Some(Segment::Name(name)) if has_wildcard(name))
}

fn name_matches(pattern: &str, name: &str) -> bool {
    pattern == name
        || matches_runs(pattern.split('*').map(str::chars), name.chars(), |want, found| want == '?' || want == found)
}
