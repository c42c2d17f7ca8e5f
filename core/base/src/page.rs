//! Writing a record as Markdown. A section with nothing in it is left out.

use crate::text;

#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn titled(title: &str) -> Self {
        Self(format!("# {}\n", text::one_line(title)))
    }

    pub fn paragraph(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.0.push_str(&format!("\n{}\n", text.trim_end()));
        }
    }

    pub fn section(&mut self, heading: &str, body: &str) {
        if !body.trim().is_empty() {
            self.paragraph(&format!("## {heading}"));
            self.paragraph(body);
        }
    }

    pub fn list(&mut self, heading: &str, items: &[String]) {
        self.section(heading, &items.iter().map(|item| format!("- {}\n", text::one_line(item))).collect::<String>());
    }

    pub fn table(&mut self, heading: &str, columns: &[&str], rows: &[Vec<String>]) {
        if rows.is_empty() {
            return;
        }
        let line = |cells: &mut dyn Iterator<Item = &str>| {
            cells.map(|cell| format!("| {} ", text::table_cell(cell))).collect::<String>() + "|\n"
        };
        let mut table = line(&mut columns.iter().copied()) + &"|---".repeat(columns.len()) + "|\n";
        for row in rows {
            table += &line(&mut row.iter().map(String::as_str));
        }
        self.section(heading, &table);
    }

    pub fn finish(self) -> String {
        self.0
    }
}
