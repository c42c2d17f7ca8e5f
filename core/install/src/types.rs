//! What the installer is asked, and what it answers.

use planrail_agents::Agent;
use planrail_agents::files::InstallScope;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::target::InstallTarget;

/// Which agents to put on the rails.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InstallRequest {
    pub agents: Vec<Agent>,
    pub scope: InstallScope,
    /// Leave nothing to commit.
    pub local: bool,
    /// Report the changes without making them.
    pub dry_run: bool,
}

/// Which installations to refresh or remove.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InstalledRequest {
    /// Every installed agent, if left out.
    pub agents: Vec<Agent>,
    pub scope: InstallScope,
    /// Report the changes without making them.
    pub dry_run: bool,
}

/// What happened to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum InstallAction {
    Created,
    Updated,
    Removed,
    Unchanged,
    /// It needed a change that could not be made safely.
    LeftAlone,
}

/// One file of an installation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct InstallChange {
    /// A repository path, or a host path outside the project.
    pub path: String,
    pub action: InstallAction,
    /// Why it was left alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// What `install`, `sync` or `uninstall` did, or would do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct InstallReport {
    pub agents: Vec<Agent>,
    pub dry_run: bool,
    pub files: Vec<InstallChange>,
    /// What the person still has to do.
    pub notes: Vec<String>,
}

impl InstallReport {
    pub(super) fn new(sites: &[InstallTarget], files: Vec<InstallChange>, dry_run: bool) -> Self {
        let mut agents: Vec<_> = sites.iter().map(|site| site.agent).collect();
        agents.dedup();
        Self { agents, dry_run, files, notes: Vec::new() }
    }
}
