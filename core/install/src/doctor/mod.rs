//! Checking that an installation works, and that it leaves the agent room to think.

mod budgets;
mod wiring;

use planrail_agents::Agent;
use planrail_base::error::{Error, ErrorCode, Result};
use planrail_base::paths::HostPath;
use planrail_base::{VERSION, paths, text};
use planrail_engine::run;
use planrail_engine::store::{self, ReplayReport, ReplayRequest};
use planrail_engine::workspace::Workspace;
use schemars::JsonSchema;
use serde::Serialize;

use crate::agents_in_use;
use crate::target::InstallTarget;

/// How one check came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    Warning,
    Error,
}

/// One thing that `doctor` looked at.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DoctorCheck {
    /// A stable name, such as `hook-fired`.
    pub check: &'static str,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<Agent>,
    pub status: Health,
    pub message: String,
    /// What to do about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
}

/// What `doctor` found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DoctorReport {
    /// Whether no check is an error.
    pub healthy: bool,
    pub checks: Vec<DoctorCheck>,
}

impl DoctorCheck {
    fn ok(check: &'static str, message: String) -> Self {
        Self { check, agent: None, status: Health::Ok, message, help: None }
    }

    fn warning(check: &'static str, message: String, help: &str) -> Self {
        Self { status: Health::Warning, help: Some(help.into()), ..Self::ok(check, message) }
    }

    fn error(check: &'static str, message: String, help: &str) -> Self {
        Self { status: Health::Error, ..Self::warning(check, message, help) }
    }
}

/// Writes nothing.
pub fn doctor(workspace: &Workspace) -> Result<DoctorReport> {
    let mut checks = vec![DoctorCheck::ok("version", format!("planrail {}", VERSION)), git(workspace)];
    let sites = InstallTarget::installed(workspace)?;
    if sites.is_empty() {
        let likely = agents_in_use(workspace)?.first().unwrap_or(&Agent::Claude).name();
        let help = format!("run `planrail install --agent {likely}`, unless you use the Claude Code plugin");
        checks.push(DoctorCheck::warning("installed", "no agent has planrail's hooks in its settings".into(), &help));
    }
    for site in &sites {
        let found = wiring::check(workspace, site)?.into_iter().chain(budgets::for_agent(workspace, site)?);
        for check in found.map(|check| DoctorCheck { agent: Some(site.agent), ..check }) {
            if !checks.contains(&check) {
                checks.push(check);
            }
        }
    }
    checks.extend(health(workspace));
    Ok(DoctorReport { healthy: checks.iter().all(|check| check.status != Health::Error), checks })
}

fn git(workspace: &Workspace) -> DoctorCheck {
    match workspace.host.git(&workspace.root, &["--version"], &[]) {
        Ok(git) if git.exit_code == 0 => DoctorCheck::ok("git", String::from_utf8_lossy(&git.stdout).trim().into()),
        _ => {
            DoctorCheck::warning("git", "git does not run".into(), "install git, so that ignored files are told apart")
        }
    }
}

/// The settings, the runs' logs, and the project's own files, among them the length of each sprint.
fn health(workspace: &Workspace) -> Vec<DoctorCheck> {
    let failed = |error: Error| DoctorCheck::error("workspace", error.message, &error.help);
    let mut checks: Vec<_> =
        [workspace.config().err(), workspace.selection().err()].into_iter().flatten().map(failed).collect();
    let ids = workspace.run_ids().unwrap_or_default();
    for id in &ids {
        match store::replay(
            &Workspace { run: Some(id.to_string()), ..workspace.clone() },
            ReplayRequest { check: true },
        ) {
            Ok(ReplayReport { problem: Some(problem), help, .. }) => {
                checks.push(DoctorCheck::error("workspace", problem, &help.unwrap_or_default()));
            }
            Err(error) if error.code != ErrorCode::NoRun => checks.push(failed(error)),
            _ => {}
        }
    }
    if checks.is_empty() {
        let logs = text::count(ids.len(), "run's log", "runs' logs");
        checks.push(DoctorCheck::ok("workspace", format!("the settings and {logs} are sound")));
    }
    match run::project_problems(workspace) {
        Ok(problems) if problems.is_empty() => {
            checks.push(DoctorCheck::ok("project", "rules, debt and sprint lengths are in order".into()));
        }
        Ok(problems) => checks.extend(
            problems
                .into_iter()
                .map(|problem| DoctorCheck { status: Health::Warning, ..DoctorCheck::ok("project", problem) }),
        ),
        Err(error) => checks.push(DoctorCheck::error("project", error.message, &error.help)),
    }
    checks
}

/// A file's text, or nothing if it cannot be read.
fn read(workspace: &Workspace, path: &HostPath) -> String {
    workspace.host.read_text(path).unwrap_or_default()
}

fn shown<'p>(workspace: &Workspace, path: &'p HostPath) -> &'p str {
    paths::below(&workspace.root, path).unwrap_or(path)
}
