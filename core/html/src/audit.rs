//! The page of an audit, for a CI job to keep.

use std::collections::BTreeSet;

use maud::{Markup, html};
use planrail_audit::{AuditReport, AuditedPlan, FailedCheck};
use planrail_base::diagnostic::{Finding, Severity};
use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::project_folder::ProjectFolder;
use planrail_base::text::{self, count};
use planrail_changes::Tree;
use planrail_engine::run::short_hash;

use crate::document::{Delivery, document, head};
use crate::findings;
use crate::parts::{Tone, Width, aside, badge, bullets, fact, prose, scrolling, section, sentence};
use crate::work::Work;

/// `cwd` is any folder of the repository that was audited.
pub fn audit_html(host: &dyn Host, cwd: Option<&str>, report: &AuditReport) -> Result<String> {
    let tree = Tree::new(host, &ProjectFolder::find(host, cwd)?.root, Vec::new());
    let files: BTreeSet<_> = report.work.files.iter().map(|file| &file.path).collect();
    let diff = tree.diff_from(&report.base.merge_base, &|path| files.contains(path))?;
    let work = Work { summary: &report.work, diff: Ok(&diff), steps: &[], proofs: &[] };
    let title = match report.plans.as_slice() {
        [plan] => plan.contract.title.clone(),
        _ => format!("Changes against {}", report.base.name),
    };
    let verdict = match (report.cancelled, report.ok) {
        (true, _) => badge(Tone::Caution, "cancelled"),
        (_, true) => badge(Tone::Good, "passed"),
        (_, false) => badge(Tone::Bad, "failed"),
    };
    let body = html! {
        article {
            (head(&["Audit", &report.base.name, short_hash(&report.base.merge_base)], &title, verdict))
            p { (prose(&report.verdict())) }
            (attention(&report.findings, &report.work.attention))
            div.tiles { (work.tiles()) }
            div.sections {
                (work.sections())
                (outputs(&report.failed_checks))
                @for each in &report.plans { (plan(each)) }
            }
        }
    };
    Ok(document(&title, &text::printable(&body.0), Delivery::File))
}

fn attention(found: &[Finding], remarks: &[String]) -> Markup {
    let has_error = found.iter().any(|finding| finding.severity == Severity::Error);
    html! {
        @if !found.is_empty() || !remarks.is_empty() {
            div.callout.(if has_error { Tone::Bad } else { Tone::Caution }.class()) data-section="Needs attention" {
                h2 { "Needs attention" }
                @for finding in found {
                    p { (badge(findings::tone(finding.severity), finding.severity.name())) " " (prose(&finding.message)) }
                    (aside(&sentence(&finding.help)))
                }
                (bullets(remarks))
            }
        }
    }
}

fn outputs(failed: &[FailedCheck]) -> Markup {
    let body = html! {
        @for FailedCheck { command, output } in failed {
            div.output {
                code.command { (command) }
                @if output.is_empty() { (aside("No output.")) }
                @else { (scrolling(&format!("The output of {command}"), html! { pre { (output) } })) }
            }
        }
    };
    html! { @if !failed.is_empty() { (section("Output of failed checks", "cut to the last lines of each", Width::Full, body)) } }
}

fn plan(plan: &AuditedPlan) -> Markup {
    let contract = &plan.contract;
    let exactly = |items: &[String]| html! { @for item in items { p { code { (item) } } } };
    let body = html! {
        dl.columns {
            (fact("Criteria", bullets(&contract.criteria)))
            (fact("Steps", bullets(&contract.steps)))
            (fact("In scope", exactly(&contract.allowed_paths)))
            (fact("Blocked", exactly(&contract.blocked_paths)))
            (fact("Accepted, by the author's account", exactly(&plan.accepted)))
            (fact("Waived, by the author's account", exactly(&plan.waived)))
        }
    };
    section("Plan", &format!("{}, {}", plan.path, count(contract.steps.len(), "step", "steps")), Width::Full, body)
}
