//! Reading what each page shows. Nothing here writes.

use maud::html;
use planrail_base::error::Result;
use planrail_base::text::count;
use planrail_engine::backlog::{self, BacklogRequest};
use planrail_engine::run::{self, Contract, Draft, Settings, Track, untick};
use planrail_engine::sprints::{self, ScopeRequest};
use planrail_engine::workspace::{EmptyRequest, RunError, Workspace};
use planrail_plan::{PlanVerdict, RuleSettings};
use planrail_verify::{LoadedPlan, load_plan, load_plans};

use crate::board::Board;
use crate::document::{Delivery, head, problem};
use crate::project::ProjectPage;
use crate::run::RunPage;
use crate::{Drawing, DrawnPlan, plan, specification};

pub(super) fn draw_plans(workspace: &Workspace, path: &str) -> Result<Drawing> {
    let config = workspace.config()?;
    let found = load_plans(workspace.host, &workspace.root, &workspace.resolve(path), &RuleSettings::from(&config))?;
    if let [Err(error)] = found.as_slice() {
        return Err(error.clone());
    }
    let loaded = || found.iter().flatten();
    let drawn = |loaded: &LoadedPlan| {
        let draft = Draft { plan: loaded.plan.clone(), ..Draft::default() };
        let guardrails = Contract::new(Track::default(), draft, &Settings::from(&config)).guardrails;
        DrawnPlan { path: loaded.report.path.clone(), findings: loaded.report.findings.clone(), guardrails }
    };
    let plans: Vec<DrawnPlan> = loaded().map(drawn).collect();
    let boards = loaded().zip(&plans).map(|(loaded, drawn)| {
        (Board::new(&loaded.plan, &drawn.guardrails, Some((&loaded.report, &loaded.clashes))), &loaded.report)
    });
    let (title, body) = match boards.collect::<Vec<_>>().as_slice() {
        [(board, report)] if found.len() == 1 => (plan::title(report).to_owned(), plan::page(board, report)),
        several => {
            let sound = several.iter().filter(|(_, report)| report.verdict == PlanVerdict::Sound).count();
            let title = format!("{}, {sound} sound", count(found.len(), "plan", "plans"));
            let body = html! {
                div.plans {
                    (head(&["Plans", path], &title, html! {}))
                    @for error in found.iter().filter_map(|plan| plan.as_ref().err()) { (problem(error)) }
                    @for (board, report) in several { (plan::folded(board, report)) }
                }
            };
            (title, body)
        }
    };
    Ok(Drawing { title, body, plans })
}

pub(super) fn draw_run(workspace: &Workspace) -> Result<Drawing> {
    let (current, observed, next) = run::outlook(workspace)?;
    let damage = current.and_then(|current| current.damage);
    let Some(observed) = observed else { return Err(damage.unwrap_or_else(|| RunError::NoRun.into())) };
    let (run, report) = (&observed.run, observed.status().report());
    // Of a damaged log, the page shows what could be read, and `next` says the rest.
    let history = if damage.is_some() { Vec::new() } else { run::history(workspace, run.id())? };
    let contract = run.shown_contract();
    let source = contract.filter(|_| !run.is_over()).and_then(|contract| as_proposed(workspace, contract));
    let verified = source.as_ref().map(|source| (&source.report, source.clashes.as_slice()));
    let board = contract.map(|it| Board::new(&it.plan, &it.guardrails, verified).with_progress(&report.steps));
    let page = RunPage { report: &report, next: &next, tree: observed.facts.tree.as_ref(), board, history: &history };
    Ok(Drawing { title: report.summary.title.clone(), body: page.page(), plans: Vec::new() })
}

pub(super) fn draw_specification(workspace: &Workspace) -> Result<Drawing> {
    let observed = run::observed(workspace)?;
    let run = observed.status().summary();
    let body = specification::page(&run, observed.run.archive.specification.as_ref());
    Ok(Drawing { title: run.title, body, plans: Vec::new() })
}

/// The contract's plan with its findings, while its file still says the same.
fn as_proposed(workspace: &Workspace, contract: &Contract) -> Option<LoadedPlan> {
    let settings = RuleSettings::from(&workspace.config().ok()?);
    let mut loaded =
        load_plan(workspace.host, &workspace.root, &workspace.locate(&contract.source.as_ref()?.path), &settings)
            .ok()?;
    untick(&mut loaded.plan);
    (loaded.plan == contract.draft().plan).then_some(loaded)
}

pub(super) fn draw_project(workspace: &Workspace, name: &str, delivery: Delivery) -> Result<Drawing> {
    let page = ProjectPage {
        name,
        status: run::status(workspace, EmptyRequest {})?,
        scopes: sprints::scopes(workspace, ScopeRequest::default()),
        backlog: backlog::backlog(workspace, BacklogRequest::default()),
        delivery,
    };
    Ok(Drawing { title: name.into(), body: page.page(), plans: Vec::new() })
}
