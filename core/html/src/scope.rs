//! The files that the work may write, and those that it may not.

use std::collections::BTreeMap;

use maud::{Markup, html};
use planrail_base::text::count;

use crate::board::Board;
use crate::parts::{Key, Tone, Width, aside, badge, bullets, chip, prose, scrolling, section, step_chip};

/// Up to this length, the paths in scope can stand beside the blocked ones.
const SHORT_PATH: usize = 32;

pub fn scope(board: &Board) -> Markup {
    let guardrails = &board.contract.guardrails;
    let mut writers: BTreeMap<&str, Vec<&str>> =
        guardrails.allowed_paths.iter().map(|path| (path.as_str(), Vec::new())).collect();
    for step in &board.plan.steps {
        for path in &step.files {
            // A name that was resolved to another path is shown only as that path.
            writers.entry(path).and_modify(|steps| steps.push(&step.id));
        }
    }
    let non_goals = board.plan.non_goals.iter();
    let reasons: BTreeMap<_, _> = non_goals.flat_map(|it| it.paths.iter().map(|path| (path, &it.text))).collect();
    let explained: std::collections::BTreeSet<_> = reasons.values().copied().collect();
    let in_words: Vec<String> = guardrails.constraints.iter().filter(|it| !explained.contains(it)).cloned().collect();
    let near: Vec<_> = board.contract.near.iter().map(|near| near.kind.in_words()).collect();
    let is_unscoped = guardrails.allowed_paths.is_empty();

    let inside = html! {
        ul.paths {
            @for (path, steps) in &writers {
                li data-key=(Key::Path(path).word()) {
                    (chip(Key::Path(path), path)) " " span { @for id in steps { (step_chip(id)) " " } }
                }
            }
        }
    };
    let outside = html! {
        ul.paths {
            @for path in &guardrails.blocked_paths {
                li { code { (path) } @if let Some(reason) = reasons.get(path) { " " span.aside { (prose(reason)) } } }
            }
        }
    };
    let body = html! {
        div.columns[writers.keys().all(|path| path.len() <= SHORT_PATH)] {
            div {
                h3 { @if is_unscoped { (badge(Tone::Caution, "unscoped")) } @else { (badge(Tone::Good, "in scope")) } }
                @if is_unscoped { (aside("The plan names no file, so only the blocks apply.")) }
                @if !writers.is_empty() { (scrolling("Files in scope", inside)) }
                @if !near.is_empty() { (aside(&format!("Also, and listed at the last gate: {}.", near.join(", ")))) }
                @if !board.accepted.is_empty() {
                    h3 { (badge(Tone::Said, "accepted by a person")) }
                    (scrolling("Accepted files", html! { ul.paths { @for path in board.accepted { li { code { (path) } } } } }))
                }
            }
            div {
                h3 { (badge(Tone::Bad, "blocked")) }
                (scrolling("Blocked files", outside))
                @if !in_words.is_empty() { h3 { "In words, so not enforced" } (bullets(&in_words)) }
            }
        }
    };
    let summary =
        format!("{} named, {} blocked", count(writers.len(), "path", "paths"), guardrails.blocked_paths.len());
    section("Scope", &summary, Width::Half, body)
}
