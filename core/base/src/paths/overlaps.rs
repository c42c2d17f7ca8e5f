//! Ruling out most of a large set of patterns, for one that may share a path with them.
//!
//! Patterns of one shape form a table, with a column for each name. Two names can agree only if the plain text at their
//! starts does, and at their ends. So any one column rules patterns out, and a lookup takes the one that leaves fewest.

use std::collections::{BTreeMap, BTreeSet};

use super::glob::{Glob, Segment};

const MAX_EDGE_BYTES: usize = 160;
/// A deep pattern has a name that tells it apart long before this.
const MAX_COLUMNS_TRIED: usize = 32;

#[derive(Debug, Clone)]
pub(super) struct OverlapIndex(Vec<Table>);

/// A pattern's names, or a table's columns. None stands for `**`.
type Row<'a, T> = [Option<&'a T>];
/// The plain text at one edge of a name, and the place of its glob in the set.
type Entry = (Vec<u8>, usize);
type Found<'a> = Vec<&'a [Entry]>;

impl OverlapIndex {
    pub fn new(globs: &[Glob]) -> Self {
        let mut by_shape: BTreeMap<Vec<_>, Vec<(usize, &[Segment])>> = BTreeMap::new();
        for (at, glob) in globs.iter().enumerate() {
            for pattern in &glob.patterns {
                let plain_edges = |name: &str| (!name.starts_with(['*', '?']), !name.ends_with(['*', '?']));
                let shape = pattern.iter().map(|segment| segment.name().map(plain_edges)).collect();
                by_shape.entry(shape).or_default().push((at, pattern));
            }
        }
        Self(by_shape.iter().map(|(shape, patterns)| Table::new(shape.len(), patterns)).collect())
    }

    /// The places of the globs that are not ruled out. One may come twice.
    pub fn candidates<'a>(&'a self, pattern: &'a [Segment]) -> impl Iterator<Item = usize> {
        let names: Vec<Option<&str>> = pattern.iter().map(Segment::name).collect();
        self.0.iter().flat_map(move |table| table.candidates(&names)).flatten().map(|(_, at)| *at)
    }
}

#[derive(Debug, Clone)]
struct Table {
    columns: Vec<Option<Column>>,
    all: Vec<Entry>,
}

impl Table {
    fn new(width: usize, patterns: &[(usize, &[Segment])]) -> Self {
        let column = |position: usize| {
            let names = patterns.iter().map(|(at, pattern)| Some((pattern.get(position)?.name()?, *at)));
            names.collect::<Option<Vec<_>>>().map(|names| Column::new(&names))
        };
        let all = patterns.iter().map(|(at, _)| (Vec::new(), *at)).collect();
        Self { columns: (0..width).map(column).collect(), all }
    }

    fn candidates(&self, names: &Row<str>) -> Found<'_> {
        let columns: Vec<Option<&Column>> = self.columns.iter().map(Option::as_ref).collect();
        if has_one_depth(names) && has_one_depth(&columns) && names.len() != columns.len() {
            return Vec::new();
        }
        let mut fewest = vec![self.all.as_slice()];
        for found in lookups(names, &columns).take(MAX_COLUMNS_TRIED) {
            fewest = std::cmp::min_by_key(fewest, found, count);
            if count(&fewest) <= 1 {
                break;
            }
        }
        fewest
    }
}

/// Each of these holds every pattern of the table that may overlap.
fn lookups<'t>(names: &Row<str>, columns: &Row<'t, Column>) -> impl Iterator<Item = Found<'t>> {
    let facing = |(name, column): (&Option<&str>, &Option<&'t Column>)| Some((*column)?.agreeing((*name)?));
    let from_start = names.iter().zip(columns).map_while(facing);
    let from_end = names.iter().rev().zip(columns.iter().rev()).map_while(facing);
    // A name between two `**` may face any name of a pattern that has none.
    let (fixed_names, fixed_columns) = (has_one_depth(names), has_one_depth(columns));
    let any_name = (columns.iter().flatten().filter(move |_| fixed_names && !fixed_columns))
        .map(move |column| names.iter().flatten().flat_map(|name| column.agreeing(name)).collect());
    let any_column = (names.iter().flatten().filter(move |_| fixed_columns && !fixed_names))
        .map(move |name| columns.iter().flatten().flat_map(|column| column.agreeing(name)).collect());
    from_start.chain(from_end).chain(any_name).chain(any_column)
}

fn has_one_depth<T: ?Sized>(row: &Row<T>) -> bool {
    row.iter().all(Option::is_some)
}

fn count(found: &Found) -> usize {
    found.iter().map(|entries| entries.len()).sum()
}

#[derive(Debug, Clone)]
struct Column {
    starts: Edges,
    ends: Edges,
}

impl Column {
    fn new(names: &[(&str, usize)]) -> Self {
        let starts = names.iter().map(|(name, at)| (edge(name.bytes()), *at));
        let ends = names.iter().map(|(name, at)| (edge(name.bytes().rev()), *at));
        Self { starts: Edges::new(starts.collect()), ends: Edges::new(ends.collect()) }
    }

    fn agreeing(&self, name: &str) -> Found<'_> {
        let by_start = self.starts.agreeing(&edge(name.bytes()));
        std::cmp::min_by_key(by_start, self.ends.agreeing(&edge(name.bytes().rev())), count)
    }
}

/// A name up to its first wildcard. A whole name is closed with a `/`.
fn edge(name: impl Iterator<Item = u8>) -> Vec<u8> {
    name.chain([b'/']).take_while(|byte| !matches!(byte, b'*' | b'?')).take(MAX_EDGE_BYTES).collect()
}

#[derive(Debug, Clone)]
struct Edges {
    sorted: Vec<Entry>,
    /// The lengths of those that a wildcard follows.
    open_lengths: BTreeSet<usize>,
}

impl Edges {
    fn new(mut sorted: Vec<Entry>) -> Self {
        sorted.sort_unstable();
        let open = sorted.iter().filter(|(text, _)| !text.ends_with(b"/"));
        Self { open_lengths: open.map(|(text, _)| text.len()).collect(), sorted }
    }

    /// Those that start with the text, and those that it starts with.
    fn agreeing(&self, text: &[u8]) -> Found<'_> {
        let starts = self.open_lengths.range(..text.len()).filter_map(|length| text.get(..*length));
        let shorter = starts.map(|start| self.run_from(start, |found| found == start));
        shorter.chain([self.run_from(text, |found| found.starts_with(text))]).collect()
    }

    fn run_from(&self, first: &[u8], belongs: impl Fn(&[u8]) -> bool) -> &[Entry] {
        let start = self.sorted.partition_point(|(text, _)| text.as_slice() < first);
        let rest = self.sorted.get(start..).unwrap_or_default();
        rest.get(..rest.partition_point(|(text, _)| belongs(text))).unwrap_or_default()
    }
}
