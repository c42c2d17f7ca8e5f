//! What each criterion rests on, and the certificate.

use maud::{Markup, html};
use planrail_engine::proof::{Certificate, ProofStatus};
use planrail_engine::run::{CheckReport, RunReport, short_hash};

use crate::parts::{
    Key, Tone, Width, badge, bullets, check, criterion_chip, fact, prose, scrolling, section, sentence, spoken,
};
use crate::work::output;

pub fn status(status: ProofStatus) -> Markup {
    let tone = match status {
        ProofStatus::Proven => Tone::Good,
        ProofStatus::Attested => Tone::Said,
        ProofStatus::Waived | ProofStatus::Stale => Tone::Caution,
        ProofStatus::Unchecked => Tone::Quiet,
        ProofStatus::Failing | ProofStatus::Error => Tone::Bad,
    };
    badge(tone, &spoken(&status))
}

pub fn proof(report: &RunReport) -> Markup {
    if report.criteria.is_empty() {
        return html! {};
    }
    let list = html! {
        ul.items {
            @for criterion in &report.criteria {
                li data-key=(Key::Criterion(&criterion.id).word()) {
                    div.titled { (criterion_chip(&criterion.id)) span { (prose(&criterion.text)) } (status(criterion.status)) }
                    @for each in &criterion.checks { (run_of(report, each)) }
                    @if let Some(evidence) = &criterion.evidence { dl.inline { (fact("evidence", prose(evidence))) } }
                    @if criterion.status == ProofStatus::Stale { p.aside { "The files or the plan have changed since." } }
                }
            }
            @for required in &report.required_checks {
                li { div.titled { span { "Required check" } (status(required.status)) } (run_of(report, required)) }
            }
        }
    };
    let summary = "proven: planrail ran its check. attested: someone's word";
    section("Proof", summary, Width::Full, scrolling("Criteria and their proof", list))
}

/// Output is shown with the work's checks. A run that an earlier version finished has none, and shows it here.
fn run_of(run: &RunReport, report: &CheckReport) -> Markup {
    html! {
        dl.inline { (fact("check", check(&report.check))) }
        @if let Some(proof) = report.proof.as_ref().filter(|_| run.work.checks.is_empty()) { (output(proof, false)) }
    }
}

pub fn certificate(certificate: &Certificate) -> Markup {
    let or_none = |items: &[String]| {
        if items.is_empty() {
            html! { "None" }
        } else {
            bullets(items)
        }
    };
    let evidence = html! {
        @for each in &certificate.validation_evidence {
            p {
                (status(each.status)) " "
                @match &each.id { Some(id) => (criterion_chip(id)), None => (each.text) }
                " " (prose(&each.evidence))
            }
        }
    };
    let body = html! {
        dl.certificate {
            (fact("Objective", prose(&sentence(&certificate.objective))))
            (fact("Evidence", evidence))
            (fact("Hard constraints", or_none(&certificate.hard_constraints)))
            (fact("Binding constraints", or_none(&certificate.binding_constraints)))
            @if !certificate.near_changes.is_empty() { (fact("Changed near the plan", bullets(&certificate.near_changes))) }
            (fact("Residual risk", or_none(&certificate.residual_risk)))
        }
    };
    let contract = certificate.contract.as_deref().map(|hash| format!("contract {}, ", short_hash(hash)));
    let hashes = format!("{}tree {}", contract.unwrap_or_default(), certificate.tree.as_deref().map_or("", short_hash));
    section("Certificate", &hashes, Width::Full, body)
}
