//! What a run has recorded along the way: its choice, its review and its events.

use maud::{Markup, html};
use planrail_base::config::ReviewSeverity;
use planrail_base::ids::Fingerprint;
use planrail_base::text::{count, list};
use planrail_decision::CandidateStanding;
use planrail_engine::layers::DecisionModel;
use planrail_engine::run::{HistoryEntry, Review, ReviewVerdict};
use serde_json::Value;

use crate::parts::{Tone, Width, aside, badge, fact, prose, scrolling, section, sentence, spoken, table, time};

pub fn candidates(model: &DecisionModel) -> Markup {
    let Some((comparison, choice)) = model.comparison.as_ref().zip(model.choice()) else { return html! {} };
    let priorities = || comparison.priorities.iter().map(|priority| priority.id.as_str());
    let columns: Vec<&str> = ["Candidate", "Standing"].into_iter().chain(priorities()).chain(["Why"]).collect();
    let rating = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let rows = html! {
        @for ranked in &choice.candidates {
            @let given = comparison.candidates.iter().find(|candidate| candidate.id == ranked.id);
            tr {
                th scope="row" { b { (ranked.id) } @if let Some(given) = given { (aside(&given.summary)) } }
                td {
                    @match ranked.standing {
                        _ if ranked.id == model.selected => (badge(Tone::Good, "selected")),
                        CandidateStanding::Leads => (badge(Tone::Info, "leads")),
                        CandidateStanding::Lost => (badge(Tone::Quiet, "lost")),
                        CandidateStanding::Infeasible => (badge(Tone::Bad, "infeasible")),
                    }
                }
                @for id in priorities() { td { (given.and_then(|it| it.ratings.get(id)).map(rating).unwrap_or_default()) } }
                td { (prose(&ranked.reason)) }
            }
        }
    };
    let turn = choice.sensitivity.as_ref().map(|it| format!("{}, and the result is {}", it.change, list(&it.winners)));
    let body = html! {
        (table("Candidates", &columns, rows))
        dl.inline {
            (fact("objective", prose(&model.objective)))
            (fact("why", prose(&model.why)))
            (fact("binding", prose(&choice.binding.join(", "))))
            (fact("sensitivity", prose(&turn.unwrap_or_default())))
            (fact("open question", prose(choice.next_question.as_deref().unwrap_or_default())))
        }
    };
    section("Candidates", &format!("compared by {}", spoken(&choice.method)), Width::Full, body)
}

pub fn review_tone(review: &Review) -> Tone {
    match review.verdict {
        ReviewVerdict::Approved => Tone::Good,
        ReviewVerdict::ApprovedWithNotes => Tone::Info,
        ReviewVerdict::ChangesRequired | ReviewVerdict::Rejected => Tone::Bad,
    }
}

/// `tree` is the fingerprint of the work as it is now.
pub fn review(review: &Review, tree: Option<&Fingerprint>) -> Markup {
    let tone = |severity| match severity {
        ReviewSeverity::Critical | ReviewSeverity::High => Tone::Bad,
        ReviewSeverity::Medium => Tone::Caution,
        ReviewSeverity::Low => Tone::Info,
    };
    let body = html! {
        p {
            (badge(review_tone(review), &spoken(&review.verdict))) " "
            @if review.self_review { (badge(Tone::Caution, "self-review")) " " }
            @if review.tree.as_ref() != tree { (badge(Tone::Caution, "the work has changed since")) " " }
            (prose(review.summary.as_deref().unwrap_or_default()))
        }
        @if !review.findings.is_empty() {
            ul.findings {
                @for finding in &review.findings {
                    li.(tone(finding.severity).class()) {
                        p { (badge(tone(finding.severity), &spoken(&finding.severity))) " " (prose(&finding.problem)) }
                        dl.inline {
                            (fact("at", html! { @if let Some(place) = &finding.location { code { (place) } } }))
                            (fact("fix", prose(finding.fix.as_deref().unwrap_or_default())))
                        }
                    }
                }
            }
        }
    };
    let by = review.reviewer_in_words().map(|name| format!(", by {name}")).unwrap_or_default();
    section("Review", &(count(review.findings.len(), "finding", "findings") + &by), Width::Half, body)
}

pub fn timeline(history: &[HistoryEntry]) -> Markup {
    let entries = html! {
        ol.timeline reversed {
            @for entry in history.iter().rev() {
                li data-name=(entry.stamp.number) {
                    p.lines { (prose(&sentence(entry.text.trim_end()))) }
                    p.aside { (time(&entry.stamp.time)) " · " (spoken(&entry.topic)) " · " (entry.stamp.actor.describe()) }
                }
            }
        }
    };
    let summary = format!("{}, the latest first", count(history.len(), "event", "events"));
    section("Timeline", &summary, Width::Half, scrolling("Events", entries))
}
