//! Tables. A pipe inside backticks does not end a cell, though it would in GitHub's Markdown: checks are full of them.

use super::inline::{self, Piece};
use super::markdown::{Line, LineKind};
use crate::source::Span;

/// Each row looks its columns up by name, among this many.
const MAX_COLUMNS: usize = 64;

pub(crate) struct Table<'a> {
    pub header: &'a str,
    names: Vec<&'a str>,
    /// The letters of each column's name.
    columns: Vec<String>,
    pub rows: Vec<Row<'a>>,
    /// The nearest heading above it.
    pub heading: Option<Line<'a>>,
    pub last_line: &'a str,
}

pub(crate) struct Row<'a> {
    pub line: &'a str,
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
pub(crate) fn tables<'a>(lines: &[Line<'a>]) -> Vec<Table<'a>> {
    let mut tables: Vec<Table> = Vec::new();
    let (mut heading, mut is_open) = (None, false);
    for (at, line) in lines.iter().enumerate() {
        let has_pipe = line.level().is_none() && line.whole.contains('|');
        let heads_table = has_pipe && lines.get(at + 1).is_some_and(|next| is_delimiter(next.whole));
        let is_fenced = line.whole.starts_with('|');
        match tables.last_mut().filter(|_| is_open && !heads_table) {
            Some(table) if is_fenced || (has_pipe && !table.header.starts_with('|') && !line.follows_blank) => {
                let row = Row { line: line.whole, cells: cells(line.whole) };
                table.rows.extend((!is_delimiter(line.whole) && !row.is_blank()).then_some(row));
                table.last_line = line.whole;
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
                    last_line: line.whole,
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

fn cells(line: &str) -> Vec<&str> {
    let line = line.strip_prefix('|').unwrap_or(line);
    let (mut cells, mut start) = (Vec::new(), 0);
    for piece in inline::pieces(line) {
        let Piece::Text(text) = piece else { continue };
        let offset = Span::of(0, line, text).start;
        for (at, _) in
            text.match_indices('|').filter(|(at, _)| !text.get(..*at).is_some_and(|before| before.ends_with('\\')))
        {
            cells.extend(line.get(start..offset + at).map(str::trim));
            start = offset + at + 1;
        }
    }
    cells.extend(line.get(start..).map(str::trim).filter(|last| !last.is_empty()));
    cells
}
