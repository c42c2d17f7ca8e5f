//! Tables. A pipe inside backticks does not end a cell, though it would in GitHub's Markdown: checks are full of them.

use std::ops::Range;

use crate::inline::{self, code_span_ranges};
use crate::line::{Line, LineKind};

/// Each row looks its columns up by name, among this many.
const MAX_COLUMNS: usize = 64;

pub struct Table<'a> {
    pub header: &'a str,
    pub names: Vec<&'a str>,
    pub has_delimiter: bool,
    /// The letters of each column's name.
    columns: Vec<String>,
    pub rows: Vec<Row<'a>>,
    /// The nearest heading above it.
    pub heading: Option<Line<'a>>,
    pub last_line: &'a str,
    /// Of `last_line`, among the lines given.
    pub last_position: usize,
}

pub struct Row<'a> {
    pub line: &'a str,
    /// Among the lines given.
    pub position: usize,
    cells: Vec<&'a str>,
}

impl<'a> Table<'a> {
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.columns.iter().take(MAX_COLUMNS).position(|column| column == name))
    }

    /// Each cell of a row, after its column's name.
    pub fn labelled(&self, row: &Row<'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.names.iter().copied().zip(row.cells.iter().copied())
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Whether a line that has a pipe, but does not open with one, is a row.
    fn takes_unfenced(&self, line: &Line) -> bool {
        !self.header.starts_with('|') || (self.has_delimiter && line.kind == LineKind::Text)
    }
}

impl<'a> Row<'a> {
    /// Empty for a column that the table or the row lacks.
    pub fn cell(&self, column: Option<usize>) -> &'a str {
        column.and_then(|column| self.cells.get(column)).copied().unwrap_or_default()
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty())
    }
}

/// Blank lines between rows do not end a table, and its delimiter row may be left out.
pub fn tables<'a>(lines: &[Line<'a>]) -> Vec<Table<'a>> {
    let mut tables: Vec<Table> = Vec::new();
    let (mut heading, mut is_open) = (None, false);
    for (at, line) in lines.iter().enumerate() {
        let has_pipe = line.level().is_none() && line.whole.contains('|');
        let heads_table = has_pipe && lines.get(at + 1).is_some_and(|next| is_delimiter(next.whole));
        let is_fenced = line.whole.starts_with('|');
        let may_be_row = has_pipe && !line.follows_blank;
        match tables.last_mut().filter(|_| is_open && !heads_table) {
            Some(table) if is_fenced || (may_be_row && table.takes_unfenced(line)) => {
                let row = Row { line: line.whole, position: at, cells: cells(line.whole) };
                // Below the header even `| - | - |` is the delimiter. Further down it is a row with nothing to say.
                let delimits = is_delimiter(line.whole) || (table.last_line == table.header && is_dashes(line.whole));
                table.has_delimiter |= delimits;
                table.rows.extend((!delimits && !row.is_blank()).then_some(row));
                (table.last_line, table.last_position) = (line.whole, at);
            }
            _ if heads_table || is_fenced => {
                let name = |cell: &str| if cell == "#" { "id".into() } else { inline::letters(cell) };
                let names = cells(line.whole);
                let columns = names.iter().copied().map(name).collect();
                tables.push(Table {
                    header: line.whole,
                    names,
                    columns,
                    rows: Vec::new(),
                    heading,
                    has_delimiter: false,
                    last_line: line.whole,
                    last_position: at,
                });
                is_open = true;
            }
            _ => {
                is_open = false;
                heading = if matches!(line.kind, LineKind::Heading(_)) { Some(*line) } else { heading };
            }
        }
    }
    tables
}

fn is_delimiter(line: &str) -> bool {
    line.contains('|') && line.contains("--") && line.chars().all(|c| "|-:+ \t".contains(c))
        || line.contains("|-") && line.chars().all(|c| "|-:".contains(c))
}

fn is_dashes(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
}

fn cells(line: &str) -> Vec<&str> {
    cell_ranges(line).into_iter().filter_map(|cell| line.get(cell)).map(str::trim).collect()
}

/// The bytes between the pipes.
pub fn cell_ranges(line: &str) -> Vec<Range<usize>> {
    let pipes = dividers(line);
    let starts = [0].into_iter().chain(pipes.iter().map(|pipe| pipe + 1));
    let cells = starts.zip(pipes.iter().copied().chain([line.len()])).map(|(start, end)| start..end);
    let is_margin = |cell: &Range<usize>| {
        (cell.start == 0 || cell.end == line.len()) && line.get(cell.clone()).is_none_or(|c| c.trim().is_empty())
    };
    cells.filter(|cell| !is_margin(cell)).collect()
}

/// Where each pipe that divides a line is. One that is escaped, or inside a code span, is text.
pub fn dividers(line: &str) -> Vec<usize> {
    let mut spans = code_span_ranges(line).into_iter().peekable();
    let mut escaped = false;
    let divides = |&(at, c): &(usize, char)| {
        while spans.next_if(|span| span.end <= at).is_some() {}
        let divides = c == '|' && !escaped && !spans.peek().is_some_and(|span| span.contains(&at));
        escaped = c == '\\' && !escaped;
        divides
    };
    line.char_indices().filter(divides).map(|(at, _)| at).collect()
}
