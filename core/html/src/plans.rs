//! Many plans in one list, the worst first. The page's script sorts and filters it.

use std::cmp::Reverse;

use maud::{Markup, html};
use planrail_base::diagnostic::Severity;
use planrail_base::text::{count, shell_word};
use planrail_plan::PlanReport;

use crate::findings;
use crate::parts::{Tone, badge, prose};
use crate::plan::{title, verdict};

/// Each plan comes with what opening it shows.
pub fn list(mut plans: Vec<(&PlanReport, Markup)>) -> Markup {
    plans.sort_by_key(|(report, _)| Reverse(gravity(report)));
    html! {
        div.plan-list {
            @if plans.len() > 1 { (controls()) }
            div.plan-rows {
                @for (rank, (report, inside)) in plans.iter().enumerate() {
                    @let (tone, word) = verdict(report);
                    details.plan data-name=(report.path) data-rank=(rank) data-title=(title(report))
                        data-steps=(report.steps.len()) data-tone=(tone.class()) {
                        summary {
                            (badge(tone, word)) " " b { (prose(title(report))) } " " code { (report.path) } " "
                            span.aside {
                                (count(report.steps.len(), "step", "steps"))
                                @if !report.findings.is_empty() { ", " (findings::in_brief(&report.findings)) }
                            }
                        }
                        (inside)
                    }
                }
            }
        }
    }
}

fn gravity(report: &PlanReport) -> (bool, usize, usize, bool) {
    let number = |severity| report.findings.iter().filter(|finding| finding.severity == severity).count();
    let tone = verdict(report).0;
    (tone == Tone::Bad, number(Severity::Error), number(Severity::Warning), tone == Tone::Caution)
}

fn controls() -> Markup {
    html! {
        div.controls {
            input type="search" name="words" aria-label="Filter the plans" placeholder="Filter by title or path";
            select name="tone" aria-label="Which plans to show" {
                option value="" { "Any verdict" }
                option value=(Tone::Bad.class()) { "Unsound or refused" }
                option value=(Tone::Caution.class()) { "Partly checked" }
                option value=(Tone::Good.class()) { "Sound" }
            }
            select name="order" aria-label="Sort the plans" {
                option value="rank" { "Worst first" }
                option value="title" { "By title" }
                option value="name" { "By path" }
                option value="steps" { "Most steps first" }
            }
            output.aside {}
        }
    }
}

/// A plan's gravest findings, and the way to its own page.
pub fn in_brief(report: &PlanReport) -> Markup {
    const SHOWN: usize = 5;
    html! {
        @for finding in report.findings.iter().take(SHOWN) {
            p { (badge(findings::tone(finding.severity), finding.severity.name())) " " (prose(&finding.message)) }
        }
        p.aside { "All of it: " code { "planrail html " (shell_word(&report.path)) " -o .planrail/drafts/plan.html" } }
    }
}
