//! What comes next in a run, and what a person must know before they copy its command.

use maud::{Markup, html};
use planrail_base::text::shell_word;
use planrail_engine::run::{Action, ContractChange, Next, RunReport, Stage};

use crate::parts::{Tone, aside, badge, bullets, prose, sentence, spoken};
use crate::past::Revision;

pub fn decision(report: &RunReport, next: &Next, revisions: &[Revision]) -> Markup {
    if report.summary.stage == Stage::Done && !next.needs_person {
        return html! {};
    }
    let others: Vec<String> = report.obstacles.iter().filter(|it| **it != next.reason).map(|it| sentence(it)).collect();
    html! {
        div.callout.(if next.needs_person { Tone::Caution } else { Tone::Quiet }.class()) data-section="Next" {
            h2 { @if next.needs_person { "Your decision" } @else { "Next" } }
            p { (prose(&sentence(&next.reason))) }
            @for stop in &report.stops { (aside(&format!("To lift stop {}: {}", stop.number, stop.unblock))) }
            (changed_while_waiting(revisions))
            @if let Some(command) = command(report, next) { pre.copy data-name=(command) { (command) } }
            @if !others.is_empty() {
                details data-name="obstacles" { summary { (others.len()) " more before it is done" } (bullets(&others)) }
            }
        }
    }
}

/// The command names its run, since another may be current by the time that it is copied.
fn command(report: &RunReport, next: &Next) -> Option<String> {
    const VALIDATE: &str = "planrail validate --run";
    let (command, id) = (next.command.as_deref()?, shell_word(&report.summary.id));
    let is_over = matches!(report.summary.stage, Stage::Done | Stage::Abandoned);
    Some(match command.strip_prefix(VALIDATE) {
        _ if is_over || matches!(next.action, Action::Start | Action::Switch) => command.into(),
        Some(options) => format!("{VALIDATE} {id}{options}"),
        None => format!("{command} --run {id}"),
    })
}

/// The latest revision is open, and so is any that widened the plan.
fn changed_while_waiting(revisions: &[Revision]) -> Markup {
    let Some(latest) = revisions.first() else { return html! {} };
    html! {
        div.revisions role="alert" data-name=(latest.to) {
            p { b { "The plan changed while it waited." } " To approve " code { (latest.to) } " is to approve these changes too." }
            @for (position, Revision { from, to, changes }) in revisions.iter().enumerate() {
                details open[position == 0 || changes.iter().any(|change| change.widens)] {
                    summary { "From " code { (from) } " to " code { (to) } }
                    ul.items { @for each in changes { (change(each)) } }
                }
            }
        }
    }
}

pub fn change(change: &ContractChange) -> Markup {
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
