//! Recording a scope's debt, and changing its status.

use planrail_base::error::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::scopes::{self, ScopeChange};
use crate::document::{ProjectError, first_number};
use crate::sprints::scope::{DebtItem, DebtStatus, Scope, sprint_name};
use crate::workspace::{Workspace, clean_optional, required};

/// A shortcut or a flaw that stays for now.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddDebtRequest {
    pub scope: Option<String>,
    pub item: String,
    /// Where it was found. The current sprint and phase, if left out.
    pub origin: Option<String>,
    /// The sprint that should deal with it.
    pub target: Option<u32>,
}

/// A new status for a piece of debt.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetDebtRequest {
    pub scope: Option<String>,
    pub number: u32,
    pub status: DebtStatus,
    /// Needed for `deferred`.
    pub reason: Option<String>,
    /// The sprint that should deal with it. Needed for `deferred`.
    pub target: Option<u32>,
}

/// Returns its number.
pub(super) fn record_debt(scope: &mut Scope, item: String, origin: String, target: Option<u32>) -> Result<u32> {
    let number = scope.debt().last().map_or(0, |last| last.number).saturating_add(1);
    scope.write_debt(&DebtItem { number, item, origin, target: target.map(sprint_name), ..DebtItem::default() })?;
    Ok(number)
}

pub fn add_debt(workspace: &Workspace, request: AddDebtRequest) -> Result<ScopeChange> {
    let item = required(&request.item, "the debt", "say what is owed")?;
    scopes::edit_scope(workspace, request.scope.as_deref(), &mut |scope| {
        let phase = scope.open_sprint().and_then(|sprint| first_number(&sprint.current_task()?.phase));
        let here = format!(
            "{}{}",
            sprint_name(scope.newest_number()),
            phase.map(|phase| format!(" Phase {phase}")).unwrap_or_default()
        );
        let origin = clean_optional(request.origin.as_deref()).unwrap_or(here);
        Ok(format!("Recorded D{}.", record_debt(scope, item.clone(), origin, request.target)?))
    })
}

pub fn set_debt(workspace: &Workspace, request: SetDebtRequest) -> Result<ScopeChange> {
    let number = request.number;
    scopes::edit_scope(workspace, request.scope.as_deref(), &mut |scope| {
        let unknown = || ProjectError::Unknown { kind: "debt", name: format!("D{number}"), listed_by: "debt" };
        let item = scope.debt().into_iter().find(|item| item.number == number).ok_or_else(unknown)?;
        let reason = clean_optional(request.reason.as_deref());
        scope.write_debt(&item.moved(request.status, reason, request.target, scope.newest_number())?)?;
        Ok(format!("D{number} is {}.", request.status.word()))
    })
}
