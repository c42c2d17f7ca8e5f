//! Reporting on scopes.

use planrail_base::error::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::{DebtItem, ScopeReport, ScopeRequest, follow_run, readable_scopes, scope_named, scope_names};
use crate::run::{Next, Run};
use crate::workspace::Workspace;

/// Scopes, by name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ScopeList {
    pub scopes: Vec<ScopeReport>,
}

pub(crate) fn scope_report(workspace: &Workspace, name: &str) -> Result<ScopeReport> {
    let mut scope = scope_named(workspace, name)?;
    follow_run(workspace, &mut scope)?;
    Ok(scope.report())
}

pub fn scopes(workspace: &Workspace, request: ScopeRequest) -> Result<ScopeList> {
    let names = request.scope.map_or_else(|| scope_names(workspace), |name| Ok(vec![name]))?;
    Ok(ScopeList { scopes: names.iter().map(|name| scope_report(workspace, name)).collect::<Result<_>>()? })
}

/// For a checkout that has no run, such as a fresh clone.
pub(crate) fn next_in_any_scope(workspace: &Workspace) -> Option<Next> {
    let unfinished = readable_scopes(workspace).ok()?.into_iter().filter(|scope| !scope.is_finished());
    let scope = unfinished.min_by_key(|scope| scope.open_sprint().is_none())?;
    let next = scope.next_without_run();
    Some(Next {
        reason: format!("{} (see {})", next.reason, scope.reentry_path()),
        instruction: format!("{} For other work, run `planrail start REQUEST`.", next.instruction),
        ..next
    })
}

/// The debt that a run's sprint should deal with, a line for each. Empty for any other run.
pub(crate) fn due_debt(workspace: &Workspace, run: &Run) -> Vec<String> {
    let Some(link) = &run.sprint else { return Vec::new() };
    let debt = scope_named(workspace, &link.scope).map(|scope| scope.debt_at(link.number)).unwrap_or_default();
    debt.iter().filter(|item| item.is_due(link.number)).map(DebtItem::line).collect()
}
