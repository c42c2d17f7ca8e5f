//! A document's tables, whose columns are found by name.

use std::ops::Range;

use planrail_base::text;

use super::{Document, code_span_ranges, words};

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

/// The bytes between the pipes. Stray backticks in two cells look like a code span, so a row that comes out short
/// is split again without regard to them.
fn cell_ranges(line: &str, columns: usize) -> Vec<Range<usize>> {
    let split = |line: &str| {
        let pipes = dividers(line);
        let starts = [0].into_iter().chain(pipes.iter().map(|pipe| pipe + 1));
        let cells = starts.zip(pipes.iter().copied().chain([line.len()])).map(|(start, end)| start..end);
        let is_margin = |cell: &Range<usize>| {
            (cell.start == 0 || cell.end == line.len()) && line.get(cell.clone()).is_none_or(|c| c.trim().is_empty())
        };
        cells.filter(|cell| !is_margin(cell)).collect::<Vec<_>>()
    };
    let cells = split(line);
    if cells.len() < columns { split(&line.replace('`', "'")) } else { cells }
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
        let is_delimiter =
            |line: &str| line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c));
        let starts = |line: usize| self.visible(line).contains('|') && is_delimiter(self.visible(line + 1));
        let header = range.clone().find(|&line| starts(line))?;
        let headers: Vec<String> = cells(self.visible(header), 0).iter().map(|header| words(header)).collect();
        let is_row = |line: usize| {
            let (text, follows) = (self.visible(line), !self.visible(line - 1).is_empty());
            (text.trim_start().starts_with('|') || (follows && text.contains('|'))) && !starts(line)
        };
        let lines = (header + 2..range.end).filter(|&line| !self.visible(line).is_empty()).take_while(|&l| is_row(l));
        let mut rows: Vec<Row> =
            lines.map(|line| Row { line, cells: cells(self.visible(line), headers.len()) }).collect();
        let end = rows.last().map_or(header + 2, |row| row.line + 1);
        rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
        Some(Table { headers, rows, end })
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
