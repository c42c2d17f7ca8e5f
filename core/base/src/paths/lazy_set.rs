//! Globs that may be asked about only a path or two, as in a hook. Reading and filing thousands of them would cost
//! more than all the rest of the call, so that waits until the questions keep coming.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Glob, Globs};

/// This many lookups go through the patterns' text, one pattern after another.
const UNFILED_LOOKUPS: usize = 32;

#[derive(Debug, Clone, Default)]
pub struct LazyGlobs(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    patterns: Vec<String>,
    lookups: AtomicUsize,
    filed: OnceLock<Globs>,
}

impl LazyGlobs {
    pub fn new(patterns: Vec<String>) -> Self {
        Self(Arc::new(Shared { patterns, ..Shared::default() }))
    }

    pub fn matches(&self, path: &str) -> bool {
        !self.matching(path).is_empty()
    }

    /// Every pattern that matches, in order.
    pub fn matching(&self, path: &str) -> Vec<Cow<'_, Glob>> {
        match self.filed() {
            Some(globs) => globs.matching(path).map(Cow::Borrowed).collect(),
            None => self.starting_like(path).filter(|glob| glob.matches(path)).map(Cow::Owned).collect(),
        }
    }

    /// Whether some path below `folder` could match. `""` is the root.
    pub fn may_match_below(&self, folder: &str) -> bool {
        match self.filed() {
            Some(globs) => globs.iter().any(|glob| glob.may_match_below(folder)),
            None => self.starting_like(folder).any(|glob| glob.may_match_below(folder)),
        }
    }

    fn filed(&self) -> Option<&Globs> {
        let Shared { patterns, lookups, filed } = &*self.0;
        let is_due = filed.get().is_some() || lookups.fetch_add(1, Ordering::Relaxed) >= UNFILED_LOOKUPS;
        is_due.then(|| filed.get_or_init(|| Globs::new(patterns)))
    }

    fn starting_like(&self, path: &str) -> impl Iterator<Item = Glob> {
        self.0.patterns.iter().filter(move |pattern| !starts_otherwise(pattern, path)).map(|pattern| Glob::new(pattern))
    }
}

/// Whether the pattern's plain beginning rules the path out. `./a` and `a//b` are other spellings, so a difference at
/// a dot or a slash settles nothing.
fn starts_otherwise(pattern: &str, path: &str) -> bool {
    let mut plain = pattern.bytes().take_while(|byte| !matches!(byte, b'*' | b'?' | b'{')).zip(path.bytes());
    let difference = plain.find(|(wanted, found)| wanted != found);
    difference.is_some_and(|(wanted, found)| [wanted, found].iter().all(|byte| !matches!(byte, b'.' | b'/')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answers_are_the_same_before_and_after_filing() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut text = |pieces: &[&'static str]| -> String {
            (0..random.usize(..6)).filter_map(|_| random.choice(pieces).copied()).collect()
        };
        let mut matches = 0;
        for _ in 0..300 {
            let pieces = ["a", "b", "é", "/", "/", ".", "./", "*", "**/", "?", "{a,b}", "{", "ab"];
            let patterns: Vec<String> = (0..20).map(|_| text(&pieces)).collect();
            let (lazy, filed) = (LazyGlobs::new(patterns.clone()), Globs::new(&patterns));
            for _ in 0..UNFILED_LOOKUPS {
                let path = text(&["a", "b", "é", "/", "/", ".", "./", "{", "ab"]);
                let found: Vec<Glob> = lazy.matching(&path).into_iter().map(Cow::into_owned).collect();
                assert_eq!(found, filed.matching(&path).cloned().collect::<Vec<_>>(), "{patterns:?} {path}");
                let leads_on = filed.iter().any(|glob| glob.may_match_below(&path));
                assert_eq!(lazy.may_match_below(&path), leads_on, "{patterns:?} {path}");
                matches += found.len();
            }
        }
        assert!(matches > 1000);
    }
}
