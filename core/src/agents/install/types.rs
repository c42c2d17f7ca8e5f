//! What the installer is asked, and what it answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::site::Site;
use crate::agents::Agent;
use crate::error::{ErrorKind, Problem};

/// Whether an installation serves one project or all of a user's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum InstallScope {
    #[default]
    Workspace,
    User,
}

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
    pub(super) fn new(sites: &[Site], files: Vec<InstallChange>, dry_run: bool) -> Self {
        let mut agents: Vec<_> = sites.iter().map(|site| site.agent).collect();
        agents.dedup();
        Self { agents, dry_run, files, notes: Vec::new() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("no agent was named")]
    NoAgent { seen: Vec<Agent> },
    #[error("`--local` is for one project, so it cannot go with `--scope user`")]
    LocalForUser,
    #[error("neither HOME nor USERPROFILE names your home folder")]
    NoHome,
    #[error("planrail is not installed for that agent and scope")]
    NotInstalled(InstallScope),
    #[error("{path} cannot be edited: {cause}")]
    Unusable { path: String, cause: String },
    #[error("{0} has text that planrail did not write")]
    Edited(String),
    #[error("{0} is tracked by git, so hooks in it would not be local")]
    Tracked(String),
    #[error("only a person can take the hooks out during a run")]
    NeedsPerson,
}

impl Problem for InstallError {
    fn code(&self) -> &'static str {
        match self {
            Self::NoAgent { .. } | Self::LocalForUser => "bad-call",
            Self::NoHome => "no-home",
            Self::NotInstalled(_) => "not-installed",
            Self::Unusable { .. } => "unusable-file",
            Self::Edited(_) => "edited-file",
            Self::Tracked(_) => "tracked-file",
            Self::NeedsPerson => "needs-person",
        }
    }

    fn help(&self) -> String {
        match self {
            Self::NoAgent { seen } => {
                let likely = seen.first().unwrap_or(&Agent::Claude).name();
                format!(
                    "run `planrail install --agent {likely}`; the agents are {}",
                    Agent::ALL.map(Agent::name).join(", ")
                )
            }
            Self::NeedsPerson => "ask the person to run `planrail uninstall` in their own terminal".into(),
            Self::LocalForUser => "leave one of them out".into(),
            Self::NoHome => "set HOME, or install with `--scope workspace`".into(),
            Self::NotInstalled(InstallScope::Workspace) => {
                "run `planrail install --agent NAME`, or `planrail sync --scope user` for your user's hooks".into()
            }
            Self::NotInstalled(InstallScope::User) => "run `planrail install --agent NAME --scope user`".into(),
            Self::Unusable { .. } => "mend the file, then run the command again".into(),
            Self::Edited(_) => "move the file away, then run `planrail install` again".into(),
            Self::Tracked(_) => "run `planrail install` without `--local`, or with `--scope user`".into(),
        }
    }

    fn kind(&self) -> ErrorKind {
        match self {
            Self::NotInstalled(_) | Self::Edited(_) | Self::Tracked(_) | Self::NeedsPerson => ErrorKind::Refused,
            _ => ErrorKind::Invalid,
        }
    }
}
