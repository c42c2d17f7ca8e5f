//! The page of a plan.

use maud::{Markup, html};
use planrail_base::text::count;
use planrail_plan::{PlanAspect, PlanFormat, PlanReport, PlanVerdict};

use crate::board::Board;
use crate::document::head;
use crate::order::Order;
use crate::parts::{Tone, badge, tile};
use crate::{commands, coverage, findings, scope, steps};

pub fn title(report: &PlanReport) -> &str {
    if report.title.trim().is_empty() { &report.path } else { &report.title }
}

/// The file that holds this plan's criteria, if its tasks were read without it.
fn missing_half(report: &PlanReport) -> Option<&'static str> {
    match report.format {
        _ if !report.criteria.is_empty() => None,
        PlanFormat::Kiro => Some("requirements.md"),
        PlanFormat::Speckit => Some("spec.md"),
        _ => None,
    }
}

/// Half a plan is never called sound.
pub fn verdict(report: &PlanReport) -> (Tone, &'static str) {
    match report.verdict {
        PlanVerdict::Sound if missing_half(report).is_some() => (Tone::Caution, "partly checked"),
        PlanVerdict::Sound => (Tone::Good, report.verdict.name()),
        PlanVerdict::Unsound | PlanVerdict::Refused => (Tone::Bad, report.verdict.name()),
    }
}

fn format_name(format: PlanFormat) -> &'static str {
    match format {
        PlanFormat::Goal => "Goal file",
        PlanFormat::Json => "JSON plan",
        PlanFormat::Kiro => "Kiro plan",
        PlanFormat::Speckit => "Spec Kit plan",
        PlanFormat::Openspec => "OpenSpec change",
        PlanFormat::Gsd => "GSD plan",
        PlanFormat::Superpowers => "superpowers plan",
        PlanFormat::Cursor => "Cursor plan",
        PlanFormat::Bmad => "BMAD story",
        PlanFormat::Backlog => "Backlog.md task",
        PlanFormat::Conductor => "Conductor track",
        PlanFormat::Execplan => "ExecPlan",
        PlanFormat::Taskmaster => "Task Master tasks",
        PlanFormat::Freeform => "Free-form plan",
    }
}

pub fn page(board: &Board, report: &PlanReport) -> Markup {
    let (order, (tone, word)) = (Order::new(board), verdict(report));
    html! {
        article {
            (head(&[format_name(report.format), &report.path], title(report), badge(tone, word)))
            @if let Some(file) = missing_half(report) {
                p.callout.caution {
                    "No criteria were found in a " (file) " beside these tasks, so nothing shows that the tasks cover them."
                }
            }
            div.tiles { (tiles(board, &order)) }
            div.sections { (findings::findings(board)) (terms(board)) (sections(board, &order)) }
        }
    }
}

/// What an approval allows: the files to write, and the commands to run.
pub fn terms(board: &Board) -> Markup {
    html! { div.sections.terms { (scope::scope(board)) (commands::commands(board)) } }
}

pub fn sections(board: &Board, order: &Order) -> Markup {
    html! { (order.section()) (coverage::coverage(board)) (steps::steps(board)) }
}

fn tiles(board: &Board, order: &Order) -> Markup {
    let (plan, findings) = (board.plan, board.findings());
    let if_none = if board.report.and_then(missing_half).is_some() { Tone::Quiet } else { Tone::Good };
    let gravest = findings.iter().map(|finding| finding.severity).max().map_or(if_none, findings::tone);
    let served = board.servers.values().filter(|steps| !steps.is_empty()).count();
    let allowed = board.contract.guardrails.allowed_paths.len();
    let noun = |number: usize, one: &'static str, many: &'static str| if number == 1 { one } else { many };
    let in_waves =
        if order.is_known() { format!(" in {}", count(order.waves.len(), "wave", "waves")) } else { String::new() };
    let steps = format!("{}{in_waves}", noun(plan.steps.len(), "step", "steps"));
    html! {
        (tile("Findings", gravest, &findings.len().to_string(), noun(findings.len(), "finding", "findings")))
        @if board.unchecked(PlanAspect::Coverage).is_none() && !plan.criteria.is_empty() {
            @let tone = if served == plan.criteria.len() { Tone::Good } else { Tone::bad_if(!board.gaps.is_empty()) };
            (tile("Coverage", tone, &format!("{served} of {}", plan.criteria.len()), "criteria served"))
        }
        (tile(if order.is_known() { "Order" } else { "Steps" }, Tone::Quiet, &plan.steps.len().to_string(), &steps))
        @if !board.clashes.is_empty() {
            (tile("Order", Tone::Bad, &board.clashes.len().to_string(), noun(board.clashes.len(), "file clash", "file clashes")))
        }
        @if allowed == 0 { (tile("Scope", Tone::Caution, "Unscoped", "only blocks apply")) }
        @else { (tile("Scope", Tone::Quiet, &allowed.to_string(), noun(allowed, "path in scope", "paths in scope"))) }
    }
}
