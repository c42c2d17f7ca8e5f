//! A document's tables, whose columns are found by name.

use std::ops::Range;

use planrail_base::text;
use planrail_markdown::{Line, table};

use super::{Document, words};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    headers: Vec<String>,
    pub rows: Vec<Row>,
    /// The line after the last row.
    end: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    cells: Vec<String>,
}

impl Table {
    /// `#` also stands for a column named `ID` or `No`.
    fn column(&self, name: &str) -> Option<usize> {
        let name = words(name);
        let exact = |header: &String| *header == name || (name.is_empty() && matches!(header.as_str(), "id" | "no"));
        let partly = |header: &String| !name.is_empty() && header.contains(&name);
        self.headers.iter().position(exact).or_else(|| self.headers.iter().position(partly))
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.column(name).is_some()
    }

    /// Empty if there is no such cell.
    pub fn cell<'a>(&self, row: &'a Row, column: &str) -> &'a str {
        self.column(column).and_then(|index| row.cells.get(index)).map_or("", String::as_str)
    }
}

/// The bytes between the pipes. Stray backticks in two cells look like a code span, so a row that comes out short
/// is split again without regard to them.
fn cell_ranges(line: &str, columns: usize) -> Vec<Range<usize>> {
    let cells = table::cell_ranges(line);
    if cells.len() < columns { table::cell_ranges(&line.replace('`', "'")) } else { cells }
}

fn cells(line: &str, columns: usize) -> Vec<String> {
    let texts = cell_ranges(line, columns).into_iter().filter_map(|cell| line.get(cell));
    texts.map(|cell| unescape(cell.trim())).collect()
}

fn unescape(cell: &str) -> String {
    let mut text = String::with_capacity(cell.len());
    let mut chars = cell.chars().peekable();
    while let Some(c) = chars.next() {
        text.push(chars.next_if(|next| c == '\\' && matches!(next, '\\' | '|' | '<')).unwrap_or(c));
    }
    text
}

fn row_text<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    let cells = cells.into_iter().map(|cell| format!(" {} |", cell_text(cell.as_ref())));
    format!("|{}\n", cells.collect::<String>())
}

fn cell_text(text: &str) -> String {
    text::table_cell(&text.replace('\0', " "))
}

/// A whole table as Markdown.
pub fn table_text(headers: &[&str], rows: &[Vec<String>]) -> String {
    let rows: String = rows.iter().map(row_text).collect();
    format!("{}|{}\n{rows}", row_text(headers), "---|".repeat(headers.len()))
}

impl Document {
    /// The first table in the lines. Rows that a blank line or a comment cut off from it still belong to it.
    pub fn table(&self, range: Range<usize>) -> Option<Table> {
        let numbers: Vec<usize> = range.filter(|&line| !self.visible(line).is_empty()).collect();
        let follows_blank = |line: usize| line == 0 || self.visible(line - 1).is_empty();
        let lines: Vec<Line> = numbers.iter().map(|&line| Line::new(self.visible(line), follows_blank(line))).collect();
        let found = table::tables(&lines).into_iter().find(|found| found.has_delimiter)?;
        let headers: Vec<String> = found.names.iter().map(|name| words(name)).collect();
        let row =
            |row: &table::Row| Some(Row { line: *numbers.get(row.position)?, cells: cells(row.line, headers.len()) });
        let rows = found.rows.iter().filter_map(row).collect();
        Some(Table { headers, rows, end: numbers.get(found.last_position)? + 1 })
    }

    pub fn table_of(&self, title: &str) -> Option<Table> {
        self.table(self.section(title)?.body)
    }

    /// Does nothing if the table has no such column.
    pub fn set_cell(&mut self, table: &Table, row: &Row, column: &str, value: &str) {
        let Some(index) = table.column(column).filter(|_| table.cell(row, column) != value) else { return };
        let line = self.visible(row.line);
        let cells = cell_ranges(line, table.headers.len());
        match cells.get(index) {
            Some(cell) => self.splice(row.line, cell.clone(), &format!(" {} ", cell_text(value))),
            None => {
                let pipes =
                    format!("{}{}", if line.ends_with('|') { "" } else { " |" }, " |".repeat(index - cells.len()));
                self.splice(row.line, line.len()..line.len(), &format!("{pipes} {} |", cell_text(value)));
            }
        }
    }

    /// Adds rows to a section's table, in that table's own order of columns. The section and the table are made if need be.
    pub fn append_rows(&mut self, title: &str, headers: &[&str], rows: &[Vec<String>]) {
        if rows.is_empty() {
            return;
        }
        let body = self.ensure_section(2, title);
        let Some(table) = self.table(body.clone()) else { return self.append_block(body, &table_text(headers, rows)) };
        let sources: Vec<Option<usize>> = (0..table.headers.len())
            .map(|index| headers.iter().position(|header| table.column(header) == Some(index)))
            .collect();
        let arranged = |row: &Vec<String>| {
            row_text(sources.iter().map(|source| source.and_then(|index| row.get(index)).map_or("", String::as_str)))
        };
        self.insert(table.end, &rows.iter().map(arranged).collect::<String>());
    }
}
