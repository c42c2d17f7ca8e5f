//! Comparing versions of a file by the lines that they hold, to tell whose lines those are.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::ids::Content;
use planrail_base::limits::MAX_BYTES;

use crate::Tree;
use crate::content::{self, EXECUTABLE, PLAIN, if_readable};

const CONFLICT_MARKS: [&[u8]; 4] = [b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>"];

/// Where each line occurs in one version.
#[derive(Debug, Clone, Default)]
pub struct Lines(BTreeMap<Vec<u8>, Vec<usize>>);

impl Lines {
    /// None for a binary file.
    fn of(bytes: &[u8]) -> Option<Self> {
        let mut lines = Self::default();
        for (number, line) in bytes.split_inclusive(|byte| *byte == b'\n').enumerate() {
            lines.0.entry(line.trim_ascii_end().into()).or_default().push(number);
        }
        (!bytes.contains(&0)).then_some(lines)
    }

    fn count(&self, line: &[u8]) -> i64 {
        self.0.get(line).map_or(0, |places| i64::try_from(places.len()).unwrap_or(i64::MAX))
    }

    /// None unless the line occurs exactly once.
    fn place(&self, line: &[u8]) -> Option<usize> {
        self.0.get(line).filter(|places| places.len() == 1)?.first().copied()
    }

    /// Whether two lines have changed places, though every side has them the other way round.
    fn reorders(&self, sides: &[&Self]) -> bool {
        let places = |line: &Vec<u8>| {
            let on_sides: Option<Vec<usize>> = sides.iter().map(|side| side.place(line)).collect();
            self.place(line).zip(on_sides)
        };
        let in_order: BTreeMap<usize, Vec<usize>> = self.0.keys().filter_map(places).collect();
        let mut neighbours = in_order.values().zip(in_order.values().skip(1));
        neighbours.any(|(first, second)| first.iter().zip(second).all(|(first, second)| first > second))
    }

    /// Whether a merge of `start` with these changes, each a version before and after, accounts for every line: none is
    /// new, and none that all sides kept is gone or has moved. A conflict that is still open may repeat lines between its marks.
    pub fn is_merge_of(&self, start: &Self, changes: &[(Self, Self)], is_unfinished: bool) -> bool {
        if !is_unfinished && self.reorders(&changes.iter().map(|(_, after)| after).chain([start]).collect::<Vec<_>>()) {
            return false;
        }
        let sides = changes.iter().flat_map(|(before, after)| [before, after]).chain([start, self]);
        let all: BTreeSet<&Vec<u8>> = sides.flat_map(|side| side.0.keys()).collect();
        all.into_iter().all(|line| {
            let differences = || changes.iter().map(|(before, after)| after.count(line) - before.count(line));
            let on_sides = || changes.iter().map(|(_, after)| after.count(line));
            let fewest = on_sides().fold(start.count(line) + differences().filter(|it| *it < 0).sum::<i64>(), i64::min);
            let most = on_sides().fold(start.count(line) + differences().filter(|it| *it > 0).sum::<i64>(), i64::max);
            let is_known = || most > 0 || changes.iter().any(|(before, _)| before.count(line) > 0);
            let is_in_conflict = || is_known() || CONFLICT_MARKS.iter().any(|mark| line.starts_with(mark));
            self.count(line) >= fewest && (self.count(line) <= most || (is_unfinished && is_in_conflict()))
        })
    }

    /// Whether most of what this version changed from all of its parents also changed from `before` to `after`.
    pub fn is_repeated(&self, parents: &[Self], before: &Self, after: &Self) -> bool {
        let all: BTreeSet<&Vec<u8>> = parents.iter().chain([self]).flat_map(|side| side.0.keys()).collect();
        let (mut changed, mut repeated) = (0, 0);
        for line in all {
            let directions: BTreeSet<_> = parents.iter().map(|it| self.count(line).cmp(&it.count(line))).collect();
            if let Some(direction) = directions.first().filter(|it| directions.len() == 1 && it.is_ne()) {
                changed += 1;
                repeated += usize::from(after.count(line).cmp(&before.count(line)) == *direction);
            }
        }
        repeated * 2 > changed
    }
}

impl Tree<'_> {
    /// None unless git holds it as text. A file that is absent has no lines.
    pub(super) fn lines(&self, version: &Content) -> Result<Option<Lines>> {
        Ok(match content::mode_and_hash(version) {
            None => Some(Lines::default()),
            Some((PLAIN | EXECUTABLE, hash)) => {
                let output = self.try_git(&["cat-file", "blob", hash], b"")?;
                Lines::of(&output.stdout).filter(|_| output.exit_code == 0)
            }
            Some(_) => None,
        })
    }

    pub(super) fn lines_on_disk(&self, path: &str, version: &Content) -> Result<Option<Lines>> {
        if !matches!(content::mode(version), Some(PLAIN | EXECUTABLE)) {
            return self.lines(version);
        }
        let bytes = if_readable(self.host.read(&self.path(path), 0, MAX_BYTES + 1))?;
        Ok(bytes.filter(|bytes| bytes.len() <= MAX_BYTES).and_then(|bytes| Lines::of(&bytes)))
    }
}
