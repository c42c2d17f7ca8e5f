//! Findings, each beside its line of the plan.

use maud::{Markup, html};
use planrail_base::diagnostic::{Finding, Severity};
use planrail_base::text::count;

use crate::board::Board;
use crate::parts::{Key, Tone, Width, aside, badge, prose, scrolling, section, sentence};

/// Characters of a long line that are shown on each side of the underline, and under it.
const CONTEXT: usize = 72;
const MAX_UNDERLINED: usize = 240;

pub fn tone(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Caution,
        Severity::Note => Tone::Info,
    }
}

/// "2 errors, 1 note"
pub fn in_brief(findings: &[Finding]) -> String {
    let counts = [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(|severity| {
        let number = findings.iter().filter(|it| it.severity == severity).count();
        (number > 0).then(|| count(number, severity.name(), &format!("{}s", severity.name())))
    });
    counts.collect::<Vec<_>>().join(", ")
}

pub fn findings(board: &Board) -> Markup {
    let Some(report) = board.report else { return html! {} };
    let list = html! {
        ul.findings {
            @for (position, finding) in report.findings.iter().enumerate() {
                @let key = Key::Finding(position).word();
                li.(tone(finding.severity).class()) data-key=(key) data-links=(board.subjects(finding)) {
                    button.finding type="button" data-key=(key) {
                        (badge(tone(finding.severity), finding.severity.name())) " " (prose(&finding.message))
                    }
                    (source(finding))
                    p.help { (prose(&sentence(&finding.help))) " " code.rule { (finding.code) } }
                }
            }
        }
    };
    let body = html! {
        @if report.findings.is_empty() { p { (badge(Tone::Good, "none")) " No rule found anything." } }
        @else { (scrolling("Findings", list)) }
        @if report.silenced > 0 {
            (aside(&format!("The plan's own comments silence {}.", count(report.silenced, "finding", "findings"))))
        }
        @for unchecked in &report.unchecked {
            (aside(&format!("Not checked: {}, as {}.", unchecked.aspect.in_words(), unchecked.reason)))
        }
    };
    section("Findings", &in_brief(&report.findings), Width::Half, body)
}

fn source(finding: &Finding) -> Markup {
    let location = &finding.location;
    html! {
        @if !location.file.is_empty() {
            div.source {
                span.place { (location.file) @if location.line > 0 { ":" (location.line) ":" (location.column) } }
                @if let Some(line) = finding.source_line.as_deref().filter(|line| !line.trim().is_empty()) {
                    (underlined(line, finding))
                }
            }
        }
    }
}

/// Columns count characters, so the underline is an element around them and never a run of carets.
fn underlined(line: &str, finding: &Finding) -> Markup {
    let location = &finding.location;
    let chars: Vec<char> = line.chars().collect();
    let index = |column: u32| (column.saturating_sub(1) as usize).min(chars.len());
    let start = index(location.column);
    let end = if location.end_line > location.line { chars.len() } else { index(location.end_column).max(start) };
    let end = end.min(start + MAX_UNDERLINED);
    let (from, to) = (start.saturating_sub(CONTEXT), (end + CONTEXT).min(chars.len()));
    let text = |from: usize, to: usize| chars.get(from..to).unwrap_or_default().iter().collect::<String>();
    html! {
        code {
            @if from > 0 { "…" }
            (text(from, start))
            @if end > start { mark { (text(start, end)) } }
            (text(end, to))
            @if to < chars.len() { "…" }
        }
    }
}
