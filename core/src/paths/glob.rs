//! Path patterns: `*` and `?` stop at `/`, `**/` is zero or more folders, and a literal owns its subtree.
//!
//! They are matched directly. Compiling them to a regex would cost a hook more than all its other work.

#[derive(Debug, Clone, PartialEq, Eq)]
enum Segment {
    AnyFolders,
    Name(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Glob {
    text: String,
    segments: Vec<Segment>,
}

impl Glob {
    pub fn new(text: &str) -> Self {
        let mut segments: Vec<Segment> = text
            .split('/')
            .filter(|name| !matches!(*name, "" | "."))
            .map(|name| if name == "**" { Segment::AnyFolders } else { Segment::Name(name.into()) })
            .collect();
        if !text.contains(['*', '?']) || text.ends_with('/') {
            segments.push(Segment::AnyFolders);
        }
        Self { text: text.into(), segments }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn matches(&self, path: &str) -> bool {
        let names = path.split('/').filter(|name| !name.is_empty());
        matches_with_stars(
            self.segments.iter(),
            names,
            |segment| **segment == Segment::AnyFolders,
            |segment, name| matches!(segment, Segment::Name(pattern) if name_matches(pattern, name)),
        )
    }
}

fn name_matches(pattern: &str, name: &str) -> bool {
    matches_with_stars(pattern.chars(), name.chars(), |&c| c == '*', |&wanted, &found| wanted == '?' || wanted == found)
}

/// Only the latest star ever needs to take more, so this never backtracks further than that.
fn matches_with_stars<P: Iterator + Clone, T: Iterator + Clone>(
    mut pattern: P,
    mut text: T,
    is_star: impl Fn(&P::Item) -> bool,
    accepts: impl Fn(&P::Item, &T::Item) -> bool,
) -> bool {
    let mut retry: Option<(P, T)> = None;
    loop {
        let wanted = pattern.next();
        if wanted.as_ref().is_some_and(&is_star) {
            retry = Some((pattern.clone(), text.clone()));
            continue;
        }
        match (wanted, text.next()) {
            (None, None) => return true,
            (Some(wanted), Some(found)) if accepts(&wanted, &found) => continue,
            _ => {}
        }
        let Some((after_star, rest)) = &mut retry else { return false };
        if rest.next().is_none() {
            return false;
        }
        (pattern, text) = (after_star.clone(), rest.clone());
    }
}

#[derive(Debug, Clone, Default)]
pub struct Globs(Vec<Glob>);

impl Globs {
    pub fn new<T: AsRef<str>>(patterns: impl IntoIterator<Item = T>) -> Self {
        Self(patterns.into_iter().map(|pattern| Glob::new(pattern.as_ref())).collect())
    }

    /// The first pattern that matches.
    pub fn find(&self, path: &str) -> Option<&Glob> {
        self.0.iter().find(|glob| glob.matches(path))
    }

    pub fn matches(&self, path: &str) -> bool {
        self.find(path).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Glob> {
        self.0.iter()
    }
}
