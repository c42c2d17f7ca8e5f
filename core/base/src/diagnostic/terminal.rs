//! Findings for a person to read: the place, the underlined source and the help.

use unicode_width::UnicodeWidthStr;

use super::{Finding, Location};
use crate::text::{one_line, printable};

/// The most characters shown before the underlined text, of it, and after it.
const BEFORE: usize = 70;
const UNDERLINED: usize = 80;
const AFTER: usize = 30;

/// One paragraph for each finding, with a blank line after it.
pub fn render_text(findings: &[Finding]) -> String {
    findings.iter().map(paragraph).collect()
}

fn paragraph(finding: &Finding) -> String {
    let Location { file, line, column, .. } = &finding.location;
    let margin = " ".repeat(line.to_string().len());
    let mut lines =
        vec![format!("{}[{}]: {}", finding.severity.name(), finding.code, shown(&one_line(&finding.message)))];
    if !file.is_empty() {
        lines.push(format!("{margin}--> {}:{line}:{column}", shown(file)));
    }
    if let Some(source) = finding.source_line.as_deref().filter(|source| !source.trim().is_empty()) {
        let [before, underlined, after] = excerpt(source, &finding.location);
        lines.push(format!("{margin} |"));
        lines.push(format!("{line} | {before}{underlined}{after}").trim_end().into());
        lines.push(format!("{margin} | {}{}", " ".repeat(before.width()), "^".repeat(underlined.width().max(1))));
    }
    lines.push(format!("{margin} = help: {}\n\n", shown(&one_line(&finding.help))));
    lines.join("\n")
}

fn excerpt(source: &str, location: &Location) -> [String; 3] {
    let chars: Vec<char> = source.chars().collect();
    let start = (location.column as usize).saturating_sub(1).min(chars.len());
    let end =
        if location.end_line > location.line { chars.len() } else { (location.end_column as usize).saturating_sub(1) };
    let end = end.clamp(start, chars.len()).min(start + UNDERLINED);
    let (from, to) = (start.saturating_sub(BEFORE), (end + AFTER + BEFORE.saturating_sub(end)).min(chars.len()));
    let part = |from, to| shown(&chars.get(from..to).unwrap_or_default().iter().collect::<String>());
    let cut = |is_cut| if is_cut { "…" } else { "" };
    [cut(from > 0).to_owned() + &part(from, start), part(start, end), part(end, to) + cut(to < chars.len())]
}

fn shown(text: &str) -> String {
    printable(text).replace('\t', "    ").replace('\n', "\\n")
}
