//! Which steps serve which criteria.

use std::collections::BTreeSet;

use maud::{Markup, html};
use planrail_base::diagnostic::RuleCode;
use planrail_base::text::count;
use planrail_plan::{Criterion, PlanAspect, Step};

use crate::board::Board;
use crate::parts::{
    Key, Tone, Width, aside, badge, check, criterion_chip, keys, prose, scrolling, section, step_chip, table,
};

/// Past either of these, a matrix is nearly all blank, and each criterion lists its steps instead.
const MAX_COLUMNS: usize = 100;
const MAX_CELLS: usize = 12_000;
/// Up to this, a matrix fits half a page and its headings need not be turned.
const FEW_COLUMNS: usize = 6;
/// Up to this, every row is in sight without scrolling.
const FEW_ROWS: usize = 10;

pub fn coverage(board: &Board) -> Markup {
    let criteria = &board.plan.criteria;
    if criteria.is_empty() {
        return html! {};
    }
    let idle =
        board.findings().iter().filter(|it| it.code == RuleCode::StepServesNothing).map(|it| it.subject.as_str());
    let idle: BTreeSet<&str> = idle.collect();
    let has_column = |step: &Step| !step.serves.is_empty() || idle.contains(step.id.as_str());
    let columns: Vec<(usize, &Step)> = board.plan.steps.iter().enumerate().filter(|(_, it)| has_column(it)).collect();
    let fits = (1..=MAX_COLUMNS).contains(&columns.len()) && columns.len() * criteria.len() <= MAX_CELLS;
    let left_out = board.plan.steps.len() - columns.len();
    let body = html! {
        @if fits { (matrix(board, &columns, &idle)) } @else { (listing(board, !columns.is_empty())) }
        @if fits && left_out > 0 { (aside(&format!("Not shown: {} no criterion.", count(left_out, "step names", "steps name")))) }
    };
    let summary = match (board.gaps.len(), board.unchecked(PlanAspect::Coverage)) {
        (0, Some(reason)) => format!("not checked: {reason}"),
        (0, None) => count(criteria.len(), "criterion", "criteria"),
        (gaps, _) => format!("{} with no step", count(gaps, "criterion", "criteria")),
    };
    section("Coverage", &summary, Width::half_if(columns.len() <= FEW_COLUMNS && criteria.len() <= FEW_ROWS), body)
}

/// In a long table the gaps come first, so that none is out of sight.
fn rows<'a>(board: &'a Board) -> impl Iterator<Item = &'a Criterion> {
    let criteria = &board.plan.criteria;
    let leads = move |criterion: &&Criterion| criteria.len() > FEW_ROWS && board.gaps.contains(criterion.id.as_str());
    criteria.iter().filter(leads).chain(criteria.iter().filter(move |criterion| !leads(criterion)))
}

fn servers<'a>(board: &'a Board, criterion: &Criterion) -> &'a [usize] {
    board.servers.get(criterion.id.as_str()).map_or(&[], Vec::as_slice)
}

fn row(board: &Board, criterion: &Criterion, cells: Markup) -> Markup {
    html! {
        tr.gap[board.gaps.contains(criterion.id.as_str())] data-key=(Key::Criterion(&criterion.id).word()) {
            th scope="row" {
                div.titled {
                    (criterion_chip(&criterion.id))
                    span { (prose(&criterion.text)) @if let Some(it) = &criterion.check { " " (check(it)) } }
                }
            }
            (cells)
        }
    }
}

fn unserved(board: &Board, criterion: &Criterion) -> Markup {
    let is_gap = board.gaps.contains(criterion.id.as_str());
    if is_gap {
        badge(Tone::Bad, "no step")
    } else {
        html! { span.aside { "none named" } }
    }
}

fn matrix(board: &Board, columns: &[(usize, &Step)], idle: &BTreeSet<&str>) -> Markup {
    let cells = |criterion: &Criterion| {
        let servers = servers(board, criterion);
        html! {
            @if servers.is_empty() { td.unserved colspan=(columns.len()) { (unserved(board, criterion)) } }
            @else {
                @for (position, step) in columns {
                    @if servers.binary_search(position).is_ok() {
                        td.serves data-step=(step.id) data-key=(keys([Key::Step(&step.id), Key::Criterion(&criterion.id)])) {
                            span role="img" aria-label="serves" {}
                        }
                    } @else { td {} }
                }
            }
        }
    };
    let matrix = html! {
        table.matrix.dense[columns.len() > FEW_COLUMNS] {
            thead {
                tr {
                    th scope="col" { "Criterion" }
                    @for (_, step) in columns {
                        th scope="col" title=(step.title) data-step=(step.id) {
                            (step_chip(&step.id))
                            @if idle.contains(step.id.as_str()) { span.idle role="img" aria-label="serves nothing" { "✕" } }
                        }
                    }
                }
            }
            tbody { @for criterion in rows(board) { (row(board, criterion, cells(criterion))) } }
        }
    };
    scrolling("Criteria by steps", matrix)
}

fn listing(board: &Board, is_traced: bool) -> Markup {
    let cell = |criterion: &Criterion| {
        let servers = servers(board, criterion);
        html! {
            td {
                @if servers.is_empty() { (unserved(board, criterion)) }
                @for step in servers.iter().filter_map(|position| board.plan.steps.get(*position)) { (step_chip(&step.id)) " " }
            }
        }
    };
    let has_steps_column = is_traced || !board.gaps.is_empty();
    let rows = html! {
        @for criterion in rows(board) {
            (row(board, criterion, html! { @if has_steps_column { (cell(criterion)) } }))
        }
    };
    table("Criteria", if has_steps_column { &["Criterion", "Served by"] } else { &["Criterion"] }, rows)
}
