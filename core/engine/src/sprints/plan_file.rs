//! Reading a sprint's file as a plan.

use planrail_base::error::Result;
use planrail_base::paths::{self, HostPath};
use planrail_plan::{ParsedPlan, RuleSettings};
use planrail_verify::{LoadedPlan, loaded};

use super::scope::{Sprint, sprint_number};
use crate::workspace::Workspace;

pub(super) fn load_sprint_plan(workspace: &Workspace, sprint: &Sprint, options: &RuleSettings) -> Result<LoadedPlan> {
    let name = &sprint.document.name;
    Ok(loaded(&ParsedPlan::of_plan(&sprint.plan().without_secrets()?), name, options, vec![workspace.locate(name)]))
}

/// The plan at a path, if that is a sprint's file.
pub(crate) fn read_sprint_plan(
    workspace: &Workspace,
    path: &HostPath,
    options: &RuleSettings,
) -> Result<Option<LoadedPlan>> {
    let is_in_phases = paths::parent(path).map(paths::file_name) == Some("phases");
    let Some(number) = sprint_number(path.file_name()).filter(|_| is_in_phases) else { return Ok(None) };
    let Some(document) = workspace.document(workspace.relative(path))? else { return Ok(None) };
    Ok(Some(load_sprint_plan(workspace, &Sprint::read(number, document)?, options)?))
}
