//! The page of a project: its runs, plans, sprints, backlog and debt.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};
use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_base::text::count;
use planrail_engine::backlog::{BacklogReport, BacklogStatus};
use planrail_engine::run::{RunSummary, Status};
use planrail_engine::sprints::{DebtItem, DebtStatus, ScopeList, ScopeReport, SprintStatus};
use planrail_verify::LoadedPlan;

use crate::document::{Delivery, head, problem};
use crate::parts::{Tone, Width, aside, badge, bullets, prose, section, spoken, table, tile, time};
use crate::standing::{Trouble, standing};
use crate::{plan, plans};

/// A file that cannot be read costs the page only its own part.
pub struct ProjectPage<'a> {
    pub name: &'a str,
    pub status: Status,
    /// Of the runs that are not over.
    pub troubles: BTreeMap<RunId, Trouble>,
    pub plans: Vec<Result<LoadedPlan>>,
    pub scopes: Result<ScopeList>,
    pub backlog: Result<BacklogReport>,
    pub delivery: Delivery,
}

impl ProjectPage<'_> {
    pub fn page(&self) -> Markup {
        let status = &self.status;
        let scopes = self.scopes.as_ref().map_or(&[][..], |list| &list.scopes);
        let backlog = self.backlog.as_ref().ok();
        let in_files = scopes.iter().flat_map(|it| &it.problems).chain(backlog.iter().flat_map(|it| &it.problems));
        let problems: Vec<String> = status.problems.iter().chain(in_files).cloned().collect();
        let waiting = status.waiting_on_you.len();
        let in_trouble = self.troubles.values().filter(|it| it.failing_checks + it.drifted_files > 0).count();
        let paused = self.troubles.values().filter(|it| it.is_paused).count();
        let in_flight = status.in_flight.iter().filter(|run| self.trouble(run) == Trouble::default()).count();
        let is_faulty =
            |plan: &&Result<LoadedPlan>| plan.as_ref().map_or(true, |it| plan::verdict(&it.report).0 == Tone::Bad);
        let faulty_plans = self.plans.iter().filter(is_faulty).count();
        let open_debt: usize = scopes.iter().map(|scope| scope.open_debt).sum();
        html! {
            article {
                (head(&["Project"], self.name, html! {}))
                @for error in [self.scopes.as_ref().err(), self.backlog.as_ref().err()].into_iter().flatten() { (problem(error)) }
                @if !problems.is_empty() { div.callout.bad { h2 { "Problems" } (bullets(&problems)) } }
                div.tiles {
                    @if in_trouble > 0 { (tile("Runs", Tone::Bad, &in_trouble.to_string(), "failing or drifted")) }
                    @if faulty_plans > 0 { (tile("Plans", Tone::Bad, &format!("{faulty_plans} of {}", self.plans.len()), "plans not sound")) }
                    (tile("Runs", if waiting > 0 { Tone::Caution } else { Tone::Quiet }, &waiting.to_string(), "waiting on you"))
                    @if paused > 0 { (tile("Runs", Tone::Caution, &paused.to_string(), "paused")) }
                    (tile("Runs", Tone::Quiet, &in_flight.to_string(), "in flight"))
                    (tile("Runs", Tone::Quiet, &status.done.len().to_string(), "done"))
                    @if let Some(backlog) = backlog { (tile("Backlog", Tone::Quiet, &backlog.open.to_string(), "open in the backlog")) }
                    (tile("Debt", Tone::Quiet, &open_debt.to_string(), "open in debt"))
                }
                div.sections {
                    (self.runs())
                    (self.plans())
                    @for scope in scopes { (self.sprints(scope)) }
                    @if let Some(report) = backlog { (self.backlog(report)) }
                    (debt(scopes))
                }
            }
        }
    }

    /// A link, where there is a server to answer it.
    fn run_name(&self, id: &str) -> Markup {
        html! { @if self.delivery == Delivery::Served { a href=(crate::address(id)) { (id) } } @else { (id) } }
    }

    fn trouble(&self, run: &RunSummary) -> Trouble {
        self.troubles.get(&run.id).copied().unwrap_or_default()
    }

    fn plans(&self) -> Markup {
        let readable = self.plans.iter().flatten().map(|plan| (&plan.report, plans::in_brief(&plan.report)));
        let body = html! {
            @for error in self.plans.iter().filter_map(|plan| plan.as_ref().err()) { (problem(error)) }
            @if self.plans.is_empty() { (aside("No plan was found in the repository.")) } @else { (plans::list(readable.collect())) }
        };
        section("Plans", &count(self.plans.len(), "plan", "plans"), Width::Full, body)
    }

    fn runs(&self) -> Markup {
        let Status { waiting_on_you, in_flight, done, abandoned, run: current, .. } = &self.status;
        let mut runs: Vec<&RunSummary> =
            [waiting_on_you, in_flight, done, abandoned].into_iter().flat_map(|group| group.iter().rev()).collect();
        runs.sort_by_key(|run| {
            let Trouble { failing_checks, drifted_files, is_paused } = self.trouble(run);
            Reverse((failing_checks > 0, drifted_files > 0, run.awaiting.is_some(), is_paused))
        });
        let rows = html! {
            @for run in &runs {
                tr data-name=(run.id) {
                    th scope="row" {
                        b { (prose(&run.title)) }
                        p.aside { (self.run_name(&run.id)) @if current.as_ref().is_some_and(|it| it.id == run.id) { " (current)" } }
                    }
                    td { (standing(run, self.trouble(run))) }
                    td { (spoken(&run.stage)) }
                    td { (run.criteria_met) " of " (run.criteria_total) }
                    td { (run.steps_settled) " of " (run.steps_total) }
                    td { (time(&run.updated)) }
                }
            }
        };
        let columns = ["Run", "Standing", "Stage", "Criteria met", "Steps settled", "Updated"];
        let body = if runs.is_empty() {
            aside("None yet. `planrail start` begins one.")
        } else {
            table("Runs", &columns, rows)
        };
        section("Runs", &count(runs.len(), "run", "runs"), Width::Full, body)
    }

    fn sprints(&self, scope: &ScopeReport) -> Markup {
        let tone = |status| match status {
            SprintStatus::Pending => Tone::Quiet,
            SprintStatus::InProgress => Tone::Info,
            SprintStatus::Completed => Tone::Good,
        };
        let rows = html! {
            @for sprint in &scope.sprints {
                tr {
                    th scope="row" { b { (sprint.number) ". " (prose(&sprint.title)) } }
                    td { (badge(tone(sprint.status), &spoken(&sprint.status))) }
                    td {
                        @if !sprint.tasks.is_empty() {
                            (sprint.tasks.iter().filter(|task| task.mark.is_settled()).count()) " of " (sprint.tasks.len())
                        }
                    }
                    td { @if let Some(id) = &sprint.run { (self.run_name(id)) } }
                }
            }
        };
        let heading = format!("Sprints of {}", scope.name);
        let columns = ["Sprint", "Status", "Tasks settled", "Run"];
        let body = if scope.sprints.is_empty() { aside("None yet.") } else { table(&heading, &columns, rows) };
        section(&heading, &scope.summary, Width::Full, body)
    }

    fn backlog(&self, report: &BacklogReport) -> Markup {
        let body = html! {
            @if report.items.is_empty() { (aside("Nothing is left for later.")) }
            @else {
                ul.items {
                    @for item in &report.items {
                        li {
                            div.titled {
                                span { (prose(&item.text)) }
                                (badge(if item.status == BacklogStatus::Open { Tone::Info } else { Tone::Quiet }, item.status.word()))
                            }
                            p.aside { (item.id) @if let Some(reason) = &item.reason { " · " (prose(reason)) } }
                        }
                    }
                }
            }
        };
        section("Backlog", &format!("{} open", report.open), Width::Half, body)
    }
}

fn debt(scopes: &[ScopeReport]) -> Markup {
    let tone = |item: &DebtItem| match item.status {
        DebtStatus::Open | DebtStatus::InProgress => Tone::Info,
        DebtStatus::Resolved => Tone::Good,
        DebtStatus::Deferred => Tone::Quiet,
    };
    let items: Vec<_> = scopes.iter().flat_map(|scope| scope.debt.iter().map(move |item| (scope, item))).collect();
    let body = html! {
        @if items.is_empty() { (aside("No debt is recorded.")) }
        @else {
            ul.items {
                @for (scope, item) in &items {
                    li {
                        div.titled {
                            span { (prose(&item.item)) }
                            @if item.aged { (badge(Tone::Caution, "aged")) }
                            (badge(tone(item), &spoken(&item.status)))
                        }
                        p.aside {
                            (scope.name) " D" (item.number) " · from " (item.origin)
                            @if let Some(target) = &item.target { " · for " (target) }
                            @if let Some(reason) = &item.reason { " · " (prose(reason)) }
                        }
                    }
                }
            }
        }
    };
    section("Debt", &count(items.len(), "item", "items"), Width::Half, body)
}
