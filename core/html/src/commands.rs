//! Every command that an approval lets planrail run.

use std::collections::BTreeMap;

use maud::{Markup, html};
use planrail_base::text::count;
use planrail_engine::proof::proof_key;
use planrail_engine::run::Subject;
use planrail_plan::Check;

use crate::board::Board;
use crate::parts::{Width, aside, command, criterion_chip, section, step_chip};

pub fn commands(board: &Board) -> Markup {
    let (mut distinct, mut positions) = (Vec::<(&Check, Vec<Subject>)>::new(), BTreeMap::new());
    for (subject, check) in board.contract.commands() {
        let position = *positions.entry(proof_key(check)).or_insert(distinct.len());
        match distinct.get_mut(position) {
            Some((_, subjects)) => subjects.push(subject),
            None => distinct.push((check, vec![subject])),
        }
    }
    // No region of its own scrolls here, so that no command is out of sight.
    let body = html! {
        @if distinct.is_empty() { (aside("The plan gives no command, so nothing will be proven.")) }
        @else {
            ul.paths.commands {
                @for (check, subjects) in &distinct {
                    li {
                        span { (command(check.command.as_deref().unwrap_or_default(), &check.expect)) }
                        span { @for each in subjects { (subject(*each)) " " } }
                    }
                }
            }
        }
        @if !board.plan.left_out.is_empty() {
            h3 { "In the plan, but not run" }
            ul.paths {
                @for each in &board.plan.left_out { li { code { (each.text) } " " span.aside { (each.reason.in_words()) } } }
            }
        }
    };
    section(
        "Commands",
        &format!("planrail will run {}", count(distinct.len(), "command", "commands")),
        Width::Half,
        body,
    )
}

fn subject(subject: Subject) -> Markup {
    match subject {
        Subject::Step(id) => step_chip(id),
        Subject::Criterion(id) => criterion_chip(id),
        Subject::Required => html! { span.label { "required" } },
    }
}
