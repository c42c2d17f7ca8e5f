//! The page of a run.

use maud::{Markup, html};
use planrail_base::ids::Fingerprint;
use planrail_base::text::count;
use planrail_engine::proof::ProofStatus;
use planrail_engine::run::{ContractChange, HistoryEntry, Next, RunReport, RunSummary, Stage, render};

use crate::board::Board;
use crate::document::head;
use crate::order::Order;
use crate::parts::{Tone, Width, aside, badge, bullets, fact, prose, section, sentence, spoken, tile};
use crate::{findings, plan, proof, record, specification};

const TRACK: [Stage; 5] = [Stage::Frame, Stage::Plan, Stage::Build, Stage::Review, Stage::Done];
const CHANGES: &str = "Since the last approval";

pub struct RunPage<'a> {
    pub report: &'a RunReport,
    pub next: &'a Next,
    /// The fingerprint of the work as it is now.
    pub tree: Option<&'a Fingerprint>,
    /// None until there is a plan.
    pub board: Option<Board<'a>>,
    pub history: &'a [HistoryEntry],
}

pub fn standing(run: &RunSummary) -> Markup {
    match (run.stage, run.awaiting) {
        (Stage::Done, _) => badge(Tone::Good, "done"),
        (Stage::Abandoned, _) => badge(Tone::Quiet, "abandoned"),
        (Stage::Exhausted, _) => badge(Tone::Bad, "exhausted"),
        (_, Some(_)) => badge(Tone::Caution, "waiting on you"),
        (_, None) => badge(Tone::Info, "in flight"),
    }
}

impl RunPage<'_> {
    pub fn page(&self) -> Markup {
        let (report, run) = (self.report, &self.report.summary);
        let settings = format!("{} tier, {} mode", spoken(&run.tier), spoken(&run.mode));
        html! {
            article {
                (head(&["Run", &run.id, &settings], &run.title, standing(run)))
                (rail(run.stage))
                (self.next())
                div.tiles { (self.tiles()) }
                div.sections {
                    (self.changes())
                    (self.track())
                    @if let Some(certificate) = &report.certificate { (proof::certificate(certificate)) }
                    (proof::proof(report))
                    @if let Some(board) = &self.board {
                        @if !board.findings().is_empty() { (findings::findings(board)) }
                        (plan::sections(board, &Order::new(board)))
                    }
                    @if let Some(model) = &report.groundwork.layers.model { (record::candidates(model)) }
                    @if let Some(saved) = &report.groundwork.specification { (specification::sections(saved)) }
                    @if let Some(review) = &report.review { (record::review(review, self.tree)) }
                    @if !self.history.is_empty() { (record::timeline(self.history)) }
                }
            }
        }
    }

    fn next(&self) -> Markup {
        let (next, report) = (self.next, self.report);
        if report.summary.stage == Stage::Done && !next.needs_person {
            return html! {};
        }
        let others: Vec<String> =
            report.obstacles.iter().filter(|it| **it != next.reason).map(|it| sentence(it)).collect();
        html! {
            div.callout.(if next.needs_person { Tone::Caution } else { Tone::Quiet }.class()) {
                h2 { @if next.needs_person { "Your decision" } @else { "Next" } }
                p { (prose(&sentence(&next.reason))) }
                @for stop in &report.stops { (aside(&format!("To lift stop {}: {}", stop.number, stop.unblock))) }
                @if let Some(command) = &next.command { pre { (command) } }
                @if !others.is_empty() {
                    details data-name="obstacles" { summary { (others.len()) " more before it is done" } (bullets(&others)) }
                }
            }
        }
    }

    fn tiles(&self) -> Markup {
        let (report, run) = (self.report, &self.report.summary);
        let with = |status| report.criteria.iter().filter(|criterion| criterion.status == status).count();
        let (proven, changes) = (with(ProofStatus::Proven), report.changes.len() + report.drift.len());
        let others = [
            (Tone::Said, with(ProofStatus::Attested), "attested"),
            (Tone::Caution, with(ProofStatus::Waived), "waived"),
            (Tone::Caution, with(ProofStatus::Stale), "stale"),
            (Tone::Bad, with(ProofStatus::Failing) + with(ProofStatus::Error), "failing"),
        ];
        let good_if = |is_whole| if is_whole { Tone::Good } else { Tone::Quiet };
        html! {
            @if run.criteria_total > 0 {
                @let figure = format!("{proven} of {}", run.criteria_total);
                (tile("Proof", good_if(proven == run.criteria_total), &figure, "criteria proven"))
            }
            @for (tone, number, word) in others { @if number > 0 { (tile("Proof", tone, &number.to_string(), word)) } }
            @if run.steps_total > 0 {
                @let figure = format!("{} of {}", run.steps_settled, run.steps_total);
                (tile("Steps", good_if(run.steps_settled == run.steps_total), &figure, "steps settled"))
            }
            @if changes > 0 { (tile(CHANGES, Tone::Caution, &changes.to_string(), "changed since approval")) }
            @if let Some(review) = &report.review {
                (tile("Review", record::review_tone(review), &review.findings.len().to_string(), "found in review"))
            }
        }
    }

    fn track(&self) -> Markup {
        let report = self.report;
        let body = html! {
            @if let Some(track) = &report.track {
                dl.columns {
                    (fact("Delivers", prose(&track.deliverable)))
                    (fact("Done when", prose(&track.done)))
                    (fact("Wrong if", prose(&track.wrong)))
                    (fact("Open question", prose(track.question.as_deref().unwrap_or_default())))
                }
            } @else { (aside("No track is recorded yet.")) }
            @if report.request.trim() != report.summary.title {
                details data-name="request" { summary { "The request, word for word" } p.lines { (report.request) } }
            }
        };
        let labels = report.track.as_ref().map(|track| track.labels.join(", "));
        section("Track", &labels.unwrap_or_default(), Width::Full, body)
    }

    fn changes(&self) -> Markup {
        let RunReport { changes, drift, .. } = self.report;
        if changes.is_empty() && drift.is_empty() {
            return html! {};
        }
        let body = html! {
            ul.items {
                @for each in changes { (change(each)) }
                @for each in drift {
                    li {
                        div.titled { span { (prose(&render::drift(each))) } (badge(Tone::Bad, "drift")) }
                        dl.inline { (fact("undo", prose(&each.undo))) }
                    }
                }
            }
        };
        let (changes, drift) = (count(changes.len(), "change", "changes"), count(drift.len(), "file", "files"));
        section(CHANGES, &format!("{changes} to the plan, {drift} outside it"), Width::Full, body)
    }
}

fn change(change: &ContractChange) -> Markup {
    html! {
        li {
            div.titled {
                span { b { (sentence(&spoken(&change.part))) " " (change.id.as_deref().unwrap_or_default()) } }
                @if change.widens { (badge(Tone::Caution, "widens the plan")) }
            }
            @if let Some(before) = &change.before { del.bad { span.label { "was" } " " (prose(before)) } }
            @if let Some(after) = &change.after { ins.good { span.label { "now" } " " (prose(after)) } }
        }
    }
}

fn rail(stage: Stage) -> Markup {
    let Some(reached) = TRACK.iter().position(|each| *each == stage) else { return html! {} };
    html! {
        ol.rail aria-label="Stages" {
            @for (position, each) in TRACK.iter().enumerate() {
                li.passed[position < reached || stage == Stage::Done] aria-current=[(position == reached).then_some("step")] {
                    (spoken(each))
                }
            }
        }
    }
}
