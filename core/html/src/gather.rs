//! Reading what each page shows. Nothing here writes.

use std::collections::BTreeMap;

use maud::html;
use planrail_base::error::{Error, ErrorCode, Result};
use planrail_base::ids::RunId;
use planrail_base::text::count;
use planrail_engine::backlog::{self, BacklogRequest};
use planrail_engine::proof;
use planrail_engine::run::{self, Contract, Draft, Facts, Next, Settings, Status, Track, untick};
use planrail_engine::sprints::{self, ScopeRequest};
use planrail_engine::workspace::{Current, EmptyRequest, Observed, RunError, Workspace};
use planrail_plan::RuleSettings;
use planrail_verify::{LoadedPlan, load_plan, load_plans};

use crate::board::Board;
use crate::document::{Delivery, head, problem};
use crate::parts::Tone;
use crate::past::{Past, with_stored_output};
use crate::project::ProjectPage;
use crate::run::RunPage;
use crate::standing::Trouble;
use crate::work::Work;
use crate::{Drawing, DrawnPlan, plan, plans, specification};

pub(super) fn draw_plans(workspace: &Workspace, path: &str) -> Result<Drawing> {
    let config = workspace.config()?;
    let found = load_plans(workspace.host, &workspace.root, &workspace.resolve(path), &RuleSettings::from(&config))?;
    if let [Err(error)] = found.as_slice() {
        return Err(error.clone());
    }
    let (mut pages, mut plans) = (Vec::new(), Vec::new());
    for LoadedPlan { plan, report, clashes, .. } in found.iter().flatten() {
        let draft = Draft { plan: plan.clone(), ..Draft::default() };
        let contract = Contract::new(Track::default(), draft, &Settings::from(&config));
        pages.push((report, plan::page(&Board::new(plan, &contract, Some((report, clashes))), report)));
        let (path, findings) = (report.path.clone(), report.findings.clone());
        plans.push(DrawnPlan { path, findings, guardrails: contract.guardrails });
    }
    if let ([(report, page)], 1) = (pages.as_slice(), found.len()) {
        return Ok(Drawing { title: plan::title(report).into(), body: page.clone(), plans });
    }
    let sound = pages.iter().filter(|(report, _)| plan::verdict(report).0 == Tone::Good).count();
    let title = format!("{}, {sound} sound", count(found.len(), "plan", "plans"));
    let body = html! {
        div.plans {
            (head(&["Plans", path], &title, html! {}))
            @for error in found.iter().filter_map(|plan| plan.as_ref().err()) { (problem(error)) }
            (plans::list(pages))
        }
    };
    Ok(Drawing { title, body, plans })
}

/// A run as its page shows it.
struct Outlook {
    observed: Observed,
    next: Next,
    is_paused: bool,
    damage: Option<Error>,
}

/// The run that the workspace names. Unless that is the one at work here, the tree says nothing about it.
fn outlook(workspace: &Workspace) -> Result<Outlook> {
    let at_work = Workspace { run: None, ..workspace.clone() }.selection().unwrap_or_default();
    if let Some(Current { id, run: Some(run), damage: None, .. }) = workspace.current()?
        && !run.is_over()
        && at_work.is_some_and(|at_work| at_work.id != id || at_work.pause.is_some())
    {
        let observed = Observed::new(&run, Facts::last_known(&run));
        return Ok(Outlook { next: run::next_for(workspace, &observed), observed, is_paused: true, damage: None });
    }
    let (current, observed, next) = run::outlook(workspace)?;
    let damage = current.and_then(|current| current.damage);
    match observed {
        Some(observed) => Ok(Outlook { observed, next, is_paused: false, damage }),
        None => Err(damage.unwrap_or_else(|| RunError::NoRun.into())),
    }
}

pub(super) fn draw_run(workspace: &Workspace) -> Result<Drawing> {
    let Outlook { observed, next, is_paused, damage } = outlook(workspace)?;
    let (run, report) = (&observed.run, observed.status().report());
    // Of a damaged log, the page shows what could be read, and `next` says the rest.
    let past = if damage.is_some() { Past::default() } else { Past::of(workspace, run)? };
    let contract = if run.is_over() { run.shown_contract() } else { run.latest_contract() };
    let source = contract.filter(|_| !run.is_over()).and_then(|contract| as_proposed(workspace, contract));
    let verified = source.as_ref().map(|source| (&source.report, source.clashes.as_slice()));
    let diff = match report.work.files.as_slice() {
        [] => Ok(Some(String::new())),
        _ => proof::work_diff(workspace, &observed),
    };
    let proofs: Vec<_> = run.proofs.values().map(|proof| with_stored_output(workspace, run, proof)).collect();
    let work = Work {
        summary: &report.work,
        diff: match &diff {
            Ok(diff) => diff.as_deref().ok_or("No diff was kept here, and the files have changed since."),
            Err(error) => Err(&error.message),
        },
        steps: run.approved.as_ref().map_or(&[], |contract| &contract.plan.steps),
        proofs: &proofs,
    };
    let page = RunPage {
        report: &report,
        next: &next,
        trouble: Trouble::of(observed.status(), is_paused),
        tree: observed.facts.tree.as_ref(),
        board: contract.map(|it| Board::new(&it.plan, it, verified).with_progress(&report)),
        is_proposed: run.proposed.is_some() && !run.is_over(),
        work,
        past: &past,
    };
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
    let status = run::status(workspace, EmptyRequest {})?;
    let page = ProjectPage {
        name,
        troubles: troubles(workspace, &status),
        status,
        plans: plans_of_project(workspace),
        scopes: sprints::scopes(workspace, ScopeRequest::default()),
        backlog: backlog::backlog(workspace, BacklogRequest::default()),
        delivery,
    };
    Ok(Drawing { title: name.into(), body: page.page(), plans: Vec::new() })
}

/// A run that cannot be read is among the status's problems.
fn troubles(workspace: &Workspace, status: &Status) -> BTreeMap<RunId, Trouble> {
    let trouble = |id: &RunId| {
        let outlook = outlook(&Workspace { run: Some(id.to_string()), ..workspace.clone() }).ok()?;
        Some((id.clone(), Trouble::of(outlook.observed.status(), outlook.is_paused)))
    };
    status.waiting_on_you.iter().chain(&status.in_flight).filter_map(|run| trouble(&run.id)).collect()
}

fn plans_of_project(workspace: &Workspace) -> Vec<Result<LoadedPlan>> {
    let load = |config| load_plans(workspace.host, &workspace.root, &workspace.root, &RuleSettings::from(&config));
    match workspace.config().and_then(load) {
        Ok(plans) => plans,
        Err(error) if error.code == ErrorCode::NoPlan => Vec::new(),
        Err(error) => vec![Err(error)],
    }
}
