//! Findings as GitHub Actions workflow commands, which show as annotations on a pull request.

use super::{Finding, Location, Severity};
use crate::text::printable;

pub fn render_github(findings: &[Finding]) -> String {
    findings.iter().map(annotation).collect()
}

fn annotation(finding: &Finding) -> String {
    let Location { file, line, column, end_line, end_column } = &finding.location;
    let command = if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
    // GitHub takes columns only within one line.
    let columns = if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
    let (file, title) = (property(file), property(&format!("planrail {}", finding.code)));
    let message = data(&format!("{}\nhelp: {}", finding.message, finding.help));
    let place = if file.is_empty() { file } else { format!("file={file},line={line},endLine={end_line}{columns},") };
    format!("::{command} {place}title={title}::{message}\n")
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
