//! The page of a run.

use maud::{Markup, html};
use planrail_base::ids::Fingerprint;
use planrail_base::text::{count, shell_word};
use planrail_engine::proof::ProofStatus;
use planrail_engine::run::{Next, RunReport, Stage, render};

use crate::board::Board;
use crate::decision::{change, decision};
use crate::document::head;
use crate::order::Order;
use crate::parts::{Tone, Width, aside, badge, fact, prose, section, sentence, spoken, tile};
use crate::past::Past;
use crate::standing::{Trouble, standing};
use crate::work::{self, Work};
use crate::{findings, plan, proof, record, specification};

const TRACK: [Stage; 5] = [Stage::Frame, Stage::Plan, Stage::Build, Stage::Review, Stage::Done];
const CHANGES: &str = "Since the last approval";

pub struct RunPage<'a> {
    pub report: &'a RunReport,
    pub next: &'a Next,
    pub trouble: Trouble,
    /// The fingerprint of the work as it is now.
    pub tree: Option<&'a Fingerprint>,
    /// Of the newest contract. None until there is a plan.
    pub board: Option<Board<'a>>,
    /// Whether that contract is still to be approved.
    pub is_proposed: bool,
    pub work: Work<'a>,
    pub past: &'a Past,
}

impl RunPage<'_> {
    /// What a person is asked to approve comes first: a contract's terms, or else the work.
    pub fn page(&self) -> Markup {
        let (report, run) = (self.report, &self.report.summary);
        let settings = format!("{} tier, {} mode", spoken(&run.tier), spoken(&run.mode));
        let terms = self.board.as_ref().map(plan::terms).unwrap_or_default();
        html! {
            article {
                (head(&["Run", &run.id, &settings], &run.title, standing(run, self.trouble)))
                (rail(run.stage))
                (self.caveat())
                (self.work.attention())
                (decision(report, self.next, &self.past.revisions))
                div.tiles { (self.work.tiles()) (self.tiles()) }
                div.sections {
                    @if self.is_proposed { (self.changes()) (terms) }
                    (self.work.sections())
                    @if !self.is_proposed { (self.changes()) }
                    (work::failures(&self.work, &self.past.failures))
                    (self.track())
                    @if let Some(certificate) = &report.certificate { (proof::certificate(certificate)) }
                    (proof::proof(report))
                    @if let Some(board) = &self.board {
                        @if !board.findings().is_empty() { (findings::findings(board)) }
                        @if !self.is_proposed { (terms) }
                        (plan::sections(board, &Order::new(board)))
                    }
                    @if let Some(model) = &report.groundwork.layers.model { (record::candidates(model)) }
                    @if let Some(saved) = &report.groundwork.specification { (specification::sections(saved)) }
                    @if let Some(review) = &report.review { (record::review(review, self.tree)) }
                    @if !self.past.history.is_empty() { (record::timeline(&self.past.history)) }
                }
            }
        }
    }

    /// Why the page does not speak of the files that are here now.
    fn caveat(&self) -> Markup {
        let run = &self.report.summary;
        html! {
            @if self.trouble.is_paused {
                div.callout.caution data-section="Paused" {
                    h2 { "Paused" }
                    p { "The files here may be another run's work, so this page shows only what the run recorded. To go on with it:" }
                    pre.copy { "planrail switch " (shell_word(&run.id)) }
                }
            }
            @if let Some(words) = run.moved_on() { p.callout.quiet { (sentence(words)) ". This page shows the work as it was then." } }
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
            @if changes > 0 { (tile(CHANGES, Tone::Caution, &changes.to_string(), "not yet approved")) }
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
            @if !changes.is_empty() {
                (aside("The scope, commands and steps below include these changes. Until you approve, the earlier ones hold."))
            }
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
