//! Each check's three results, and what its runs printed.

use maud::{Markup, html};
use planrail_base::text::{count, list};
use planrail_engine::proof::{
    CheckOutcome, Comparison, Proof, ProofStatus, WithApprovedCode, WithApprovedTests, WorkCheck,
};

use super::{CHECKS, Work};
use crate::parts::{Tone, Width, aside, badge, command, fact, prose, scrolling, section, sentence, time};
use crate::past::Failure;
use crate::proof::status;

pub fn is_failing(status: ProofStatus) -> bool {
    matches!(status, ProofStatus::Failing | ProofStatus::Error)
}

pub fn checks(work: &Work) -> Markup {
    let mut checks: Vec<&WorkCheck> = work.summary.checks.iter().collect();
    if checks.is_empty() {
        return html! {};
    }
    checks.sort_by_key(|check| !is_failing(check.status));
    let latest =
        |check: &WorkCheck| work.proofs.iter().find(|it| it.command == check.command && it.expect == check.expect);
    let body = html! { ul.items { @for check in &checks { (row(check, latest(check))) } } };
    section(CHECKS, "once all pass, each is also tried with the earlier tests and the earlier code", Width::Full, body)
}

fn row(check: &WorkCheck, latest: Option<&Proof>) -> Markup {
    let comparison = check.comparison.as_ref();
    let now = html! {
        @if check.status == ProofStatus::Proven { (badge(Tone::Good, "passes")) } @else { (status(check.status)) }
        @if let Some(tests) = &check.tests { (aside(&tests.in_words())) }
    };
    html! {
        li data-name=(check.command) {
            p {
                (command(&check.command, &check.expect)) " "
                span.aside { @if check.subjects.is_empty() { "required" } @else { "for " (list(&check.subjects)) } }
            }
            dl.trials {
                (fact("Now", now))
                @if let Some(comparison) = comparison {
                    (fact("With the earlier tests", with_earlier_tests(comparison)))
                    (fact("With the earlier code", with_earlier_code(comparison)))
                }
            }
            @if let Some(reason) = comparison.and_then(|it| it.not_compared.as_ref()) { (aside(&format!("Not compared: {reason}"))) }
            @if let Some(caveat) = &check.caveat { (aside(&sentence(caveat))) }
            @if let Some(proof) = latest { (output(proof, proof.outcome != CheckOutcome::Met)) }
        }
    }
}

fn with_earlier_tests(comparison: &Comparison) -> Markup {
    let (tone, word, meaning) = match comparison.with_approved_tests {
        WithApprovedTests::Unchanged => (Tone::Good, "unchanged", "The work left its tests alone"),
        WithApprovedTests::Passes => (Tone::Good, "passes", "It does not rest on the changes to its tests"),
        WithApprovedTests::Fails => (Tone::Caution, "fails", "Tests were changed to pass"),
        WithApprovedTests::NewCheck => (Tone::Quiet, "none", "The work wrote these tests"),
        WithApprovedTests::OnlyAdded => (Tone::Quiet, "not tried", "The work only added test files"),
        WithApprovedTests::NotCompared => (Tone::Caution, "not compared", "Read the changes to its tests"),
    };
    html! {
        (badge(tone, word)) (aside(meaning))
        @if comparison.needs_person() { p.aside { (list(&comparison.harness)) } }
    }
}

fn with_earlier_code(comparison: &Comparison) -> Markup {
    let (tone, word, meaning) = match comparison.with_approved_code {
        WithApprovedCode::Fails => (Tone::Good, "failed before", "So it tests the work"),
        WithApprovedCode::Passes => (Tone::Quiet, "passed before too", "So it does not show the change"),
        WithApprovedCode::Unchanged => (Tone::Quiet, "unchanged", "Only tests changed"),
        WithApprovedCode::NotCompared => (Tone::Quiet, "not compared", "It may have passed before too"),
    };
    html! { (badge(tone, word)) (aside(meaning)) }
}

pub fn output(proof: &Proof, is_open: bool) -> Markup {
    let ending = html! { (prose(&proof.detail)) ", in " (proof.duration_ms) " ms" };
    html! {
        @if proof.output.trim().is_empty() { p.output.aside { "No output: " (ending) } }
        @else {
            // A live page keeps what the reader has closed, so output that turns to a failure takes a new name.
            details.output data-name={ (is_open) " " (proof.key()) } open[is_open] {
                summary.aside { "Output: " (ending) }
                (scrolling(&format!("The output of {}", proof.command), html! { pre { (proof.output.trim_end()) } }))
            }
        }
    }
}

/// Leaves out the runs that are still their check's latest, and so are shown with it.
pub fn failures(work: &Work, failures: &[Failure]) -> Markup {
    let is_shown = |proof: &Proof| {
        work.proofs.contains(proof)
            && work.summary.checks.iter().any(|it| it.command == proof.command && it.expect == proof.expect)
    };
    let earlier: Vec<&Failure> = failures.iter().filter(|failure| !is_shown(&failure.proof)).collect();
    if earlier.is_empty() {
        return html! {};
    }
    let body = html! {
        ul.items {
            @for Failure { event, time: when, proof } in &earlier {
                li data-name=(event) {
                    p { (command(&proof.command, &proof.expect)) " " span.aside { (time(when)) } }
                    (output(proof, false))
                }
            }
        }
    };
    let (heading, summary) = ("Failed along the way", count(earlier.len(), "run of a check", "runs of checks"));
    section(heading, &format!("{summary}, the latest first"), Width::Full, scrolling(heading, body))
}
