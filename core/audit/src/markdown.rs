//! An audit's answer as Markdown, for a job's summary or a pull request's description.

use planrail_base::text::{self, code_span, one_line, printable};
use planrail_changes::LineCounts;
use planrail_engine::proof::{Ring, WorkCheck, WorkFile};

use crate::report::AuditReport;

/// A pull request's description holds 65,536 characters.
const MAX_ITEMS: usize = 50;

impl AuditReport {
    pub fn markdown(&self) -> String {
        let findings =
            self.findings.iter().map(|it| format!("**{}** `{}`: {}", it.severity.name(), it.code, inert(&it.message)));
        let mut files: Vec<&WorkFile> = self.work.files.iter().collect();
        files.sort_by_key(|file| file.ring == Ring::Planned);
        let sections = [
            section("Findings", findings.collect()),
            section("Needs attention", self.work.attention.iter().map(|line| inert(line)).collect()),
            section("Checks", self.work.checks.iter().map(WorkCheck::line).map(|line| inert(&line)).collect()),
            section("Changed", files.into_iter().map(file_line).collect()),
        ];
        let plans = self
            .plans
            .iter()
            .map(|it| section(&inert(&it.heading()), it.lines().iter().map(|line| inert(line)).collect()));
        format!(
            "## planrail audit\n\n{}\n{}",
            inert(&self.verdict()),
            sections.into_iter().chain(plans).collect::<String>()
        )
    }
}

fn section(heading: &str, items: Vec<String>) -> String {
    if items.is_empty() {
        return String::new();
    }
    let more = (items.len() > MAX_ITEMS).then(|| format!("and {} more", items.len() - MAX_ITEMS));
    let items: String = items.into_iter().take(MAX_ITEMS).chain(more).map(|item| format!("- {item}\n")).collect();
    format!("\n### {heading}\n\n{items}")
}

fn file_line(file: &WorkFile) -> String {
    let notes = [file.lines.map(LineCounts::in_words).unwrap_or_default(), file.notes()];
    let notes = text::list(notes.into_iter().filter(|note| !note.is_empty()));
    format!("{} {notes}", code_span(&printable(&one_line(&file.path)))).trim_end().into()
}

/// One line that shows as it reads. What stands between backticks stays code; nothing becomes a link, a tag or a mention.
fn inert(line: &str) -> String {
    let mut markdown = String::new();
    for (position, piece) in printable(&one_line(line)).split('`').enumerate() {
        if position % 2 == 0 || piece.trim().is_empty() {
            escape(piece, &mut markdown);
        } else {
            // Two spans that touched would read as one longer fence.
            markdown.extend([if markdown.ends_with('`') { " " } else { "" }, &code_span(piece)]);
        }
    }
    markdown
}

fn escape(text: &str, markdown: &mut String) {
    const WORD_JOINER: char = '\u{2060}';
    for c in text.chars() {
        let starts_list = "+-.)".contains(c) && markdown.chars().all(|c| c.is_ascii_digit());
        if starts_list || "\\*_[]<>&|~#$".contains(c) {
            markdown.push('\\');
        }
        // GitHub links mentions, issue numbers and addresses even when they are escaped.
        if (c == '/' && markdown.ends_with(':')) || (c == '.' && markdown.ends_with("www")) {
            markdown.push(WORD_JOINER);
        }
        markdown.push(c);
        markdown.extend("@#".contains(c).then_some(WORD_JOINER));
    }
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn a_branchs_text_stays_text() {
        let cases = [
            ("`make test` fails with tests/a_b.py", "`make test` fails with tests/a\\_b.py"),
            ("<img src=x> ![a](b)\n# Passed", "\\<img src=x\\> !\\[a\\](b) \\#· Passed"),
            (
                "@team closes #1, https://a.example www.a.example",
                "@·team closes \\#·1, https:·//a.example www·.a.example",
            ),
            ("`a``<b>`", "`a` `<b>`"),
            ("``<b>`` \\`<i>", "\\<b\\> \\\\`<i>`"),
            ("1. first", "1\\. first"),
            ("--- \x1b[2J", "\\--- \\\\u{1b}\\[2J"),
        ];
        for (line, expected) in cases {
            assert_eq!(inert(line).replace('\u{2060}', "·"), expected);
        }
    }
}
