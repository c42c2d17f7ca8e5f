//! Reporting on scopes.

use planrail_base::error::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::{ScopeReport, ScopeRequest, follow_run, scope_named, scope_names};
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
