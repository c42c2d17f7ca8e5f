//! `scope` and `debt`.

use planrail_base::error::Result;
use planrail_base::json;
use planrail_engine::run::render::section;
use planrail_engine::sprints::{
    self, AddDebtRequest, AddFindingRequest, AddRoadmapSprintRequest, CreateScopeRequest, DebtItem, DebtStatus,
    ScopeChange, ScopeReport, ScopeRequest, SetDebtRequest, SprintStatus, SprintType,
};

use super::warn;
use crate::Outcome;
use crate::choice::choice;
use crate::console::Console;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Which scope, if there are several
    #[arg(long, global = true, value_name = "NAME")]
    scope: Option<String>,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a scope's folder
    Init {
        name: String,
        /// What the work is about
        #[arg(long, value_name = "TEXT")]
        about: Option<String>,
    },
    /// Record something that the analysis found
    Finding {
        title: String,
        /// How much it matters
        #[arg(long, value_parser = ["critical", "high", "medium", "low"], default_value = "medium")]
        severity: String,
        /// One or two sentences
        #[arg(long, value_name = "TEXT")]
        summary: Option<String>,
        /// The evidence
        #[arg(long, value_name = "TEXT")]
        details: Option<String>,
        /// A file that it affects
        #[arg(long = "path", value_name = "PATH")]
        files: Vec<String>,
        /// What to do about it
        #[arg(long = "recommend", value_name = "TEXT")]
        recommendations: Vec<String>,
    },
    /// Add a sprint to the roadmap
    Roadmap {
        title: String,
        /// What it is to achieve
        #[arg(long, value_name = "TEXT")]
        focus: Option<String>,
        /// The kind of work
        #[arg(long = "type", value_name = "TYPE", default_value = "feature", value_parser = choice::<SprintType>())]
        kind: SprintType,
        /// A finding that it answers
        #[arg(long = "finding", value_name = "N", value_delimiter = ',')]
        findings: Vec<u32>,
        /// The version that it aims at
        #[arg(long, value_name = "VERSION")]
        target: Option<String>,
        /// A sprint that it depends on
        #[arg(long, value_name = "N", value_delimiter = ',')]
        after: Vec<u32>,
        /// A suggested phase
        #[arg(long = "phase", value_name = "NAME")]
        phases: Vec<String>,
    },
    /// Show sprints, tasks and debt (the default)
    Status,
    /// Say what to do now in the scope
    Next,
}

pub(super) fn run(Arguments { scope, action }: Arguments, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let change = match action {
        None | Some(Action::Status) => return list(scope, console, scope_text),
        Some(Action::Next) => {
            let next = sprints::scope_next(&workspace, ScopeRequest { scope })?;
            return Ok(console.answer(&next, |next| next.line() + &next.instruction));
        }
        Some(Action::Init { name, about }) => {
            sprints::create_scope(&workspace, CreateScopeRequest { name, about: about.unwrap_or_default() })
        }
        Some(Action::Finding { title, severity, summary, details, files, recommendations }) => {
            let (severity, details) = (json::decode(severity.into(), "--severity")?, details.unwrap_or_default());
            sprints::add_finding(
                &workspace,
                AddFindingRequest { scope, title, severity, summary, details, files, recommendations },
            )
        }
        Some(Action::Roadmap { title, focus, kind, findings, target, after, phases }) => {
            let version = target.unwrap_or_default();
            sprints::add_roadmap_sprint(
                &workspace,
                AddRoadmapSprintRequest { scope, title, focus, kind, findings, version, after, phases },
            )
        }
    };
    Ok(console.answer(&change?, change_text))
}

pub(super) fn change_text(change: &ScopeChange) -> String {
    format!("{}\n{}", change.message, change.next.line())
}

fn list(scope: Option<String>, console: &Console, text: fn(&ScopeReport) -> String) -> Result<Outcome> {
    let list = sprints::scopes(&console.workspace()?, ScopeRequest { scope })?;
    list.scopes.iter().for_each(|scope| warn(console, &scope.problems));
    Ok(console.answer(&list, |list| match list.scopes.as_slice() {
        [] => "No scopes. Begin one with `planrail scope init NAME`.".into(),
        scopes => scopes.iter().map(text).collect::<Vec<_>>().join("\n"),
    }))
}

fn scope_text(scope: &ScopeReport) -> String {
    let findings =
        scope.findings.iter().map(|finding| format!("{:8}  {} ({})", finding.severity, finding.title, finding.file));
    let sprints = scope.sprints.iter().flat_map(|sprint| {
        let tasks = sprint.tasks.iter().filter(|_| sprint.status == SprintStatus::InProgress).map(|task| {
            let reason = task.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
            format!("  [{}] {} {}{reason}", task.mark.symbol(), task.id, task.title)
        });
        [format!("{} {}: {}", sprint.number, sprint.title, sprint.status.word())].into_iter().chain(tasks)
    });
    let closed = scope.sprints.iter().rfind(|sprint| sprint.status == SprintStatus::Completed);
    let advice = closed
        .iter()
        .flat_map(|sprint| (1..).zip(&sprint.recommendations))
        .map(|(number, text)| format!("{number}. {text}"));
    [
        format!("{}: {}\n", scope.name, scope.summary),
        section("Findings", findings),
        section("Sprints", sprints),
        section("Recommendations of the last closed sprint", advice),
        section("Debt", scope.debt.iter().map(debt_line)),
    ]
    .concat()
}

fn debt_line(item: &DebtItem) -> String {
    let target =
        item.target.as_ref().filter(|_| item.status != DebtStatus::Resolved).map(|target| format!("for {target}"));
    let resolved = item.resolved_in.as_ref().map(|sprint| format!("resolved in {sprint}"));
    let notes: Vec<String> =
        [Some(format!("from {}", item.origin)), target, resolved, item.reason.clone()].into_iter().flatten().collect();
    let aged = if item.aged { " [AGED]" } else { "" };
    format!("D{} {:11}  {} ({}){aged}", item.number, item.status.word(), item.item, notes.join("; "))
}

#[derive(clap::Args)]
pub(crate) struct DebtArguments {
    /// Which scope, if there are several
    #[arg(long, global = true, value_name = "NAME")]
    scope: Option<String>,
    #[command(subcommand)]
    action: Option<DebtAction>,
}

#[derive(clap::Subcommand)]
enum DebtAction {
    /// Record debt
    Add {
        item: String,
        /// Where it was found, if not in the current phase
        #[arg(long, value_name = "TEXT")]
        origin: Option<String>,
        /// The sprint that should deal with it
        #[arg(long, value_name = "N")]
        target: Option<u32>,
    },
    /// Change the status of debt. It is never deleted
    Set {
        /// Such as 3 or D3
        #[arg(value_parser = |id: &str| id.trim_start_matches(['D', 'd']).parse::<u32>())]
        number: u32,
        #[arg(value_parser = choice::<DebtStatus>())]
        status: DebtStatus,
        /// Why; needed to defer
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
        /// The sprint that should deal with it; needed to defer
        #[arg(long, value_name = "N")]
        target: Option<u32>,
    },
}

pub(super) fn debt(DebtArguments { scope, action }: DebtArguments, console: &Console) -> Result<Outcome> {
    let change = match action {
        None => {
            return list(scope, console, |scope| {
                let lines: String = scope.debt.iter().map(|item| format!("  {}\n", debt_line(item))).collect();
                format!("{}: {}\n{lines}", scope.name, sprints::debt_line(&scope.debt))
            });
        }
        Some(DebtAction::Add { item, origin, target }) => {
            sprints::add_debt(&console.workspace()?, AddDebtRequest { scope, item, origin, target })
        }
        Some(DebtAction::Set { number, status, reason, target }) => {
            sprints::set_debt(&console.workspace()?, SetDebtRequest { scope, number, status, reason, target })
        }
    };
    Ok(console.answer(&change?, change_text))
}
