//! What a branch changed against its plan, and whether its tests prove it. No recorded result is trusted, and nothing
//! is written to the project.

#![forbid(unsafe_code)]

mod branch;
mod checks;
mod error;
mod markdown;
mod moved_on;
mod plans;
mod records;
mod report;
mod scope;
mod settings;
mod words;

pub use report::{AuditBase, AuditReport, AuditedPlan, FailedCheck, PlanOrigin};

use planrail_base::error::Result;
use planrail_base::host::{FinishedCheck, Host, PendingCheck};
use planrail_base::project_folder::ProjectFolder;
use planrail_base::{json, redact};
use planrail_engine::proof::WorkSummary;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use branch::Branch;
use checks::Session;
use error::AuditError;

/// What to audit, and how strictly.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AuditRequest {
    /// Any folder of the repository. The current one, if left out.
    pub cwd: Option<String>,
    /// The branch or commit that the work is to be merged into. If left out, the pull request's target in CI, and
    /// otherwise the default branch.
    pub base: Option<String>,
    /// A plan's file or folder, in place of the records and plans that the branch adds.
    pub plan: Option<String>,
    /// Commands that must pass, beside the plan's and the project's.
    pub require: Vec<String>,
    /// Run the checks. Without this no command is run, and nothing is proven.
    pub run: bool,
    /// Count a warning as an error.
    pub strict: bool,
    /// For each command. The base's `check_timeout_seconds`, if left out.
    pub timeout_seconds: Option<u64>,
    /// The caller runs the checks in its own way, perhaps elsewhere, so they are not tried in a scratch copy.
    pub own_runner: bool,
    pub finished: Option<FinishedCheck>,
}

/// Either a check to run, or the report.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct AuditStep {
    pub pending: Option<PendingCheck>,
    pub report: Option<AuditReport>,
}

pub fn audit(host: &dyn Host, mut request: AuditRequest) -> Result<AuditStep> {
    let session = match request.finished.take() {
        None => begin(host, &request)?,
        Some(FinishedCheck { session, result }) => {
            let mut session: Session = json::from_text(&session, "the check's session")?;
            session.take(host, &result, &request)?;
            session
        }
    };
    session.advance(host, &request)
}

/// Works out all that needs no command, before a check can touch the tree.
fn begin(host: &dyn Host, request: &AuditRequest) -> Result<Session> {
    if request.require.iter().any(|command| command.trim().is_empty()) {
        return Err(AuditError::EmptyCommand.into());
    }
    if request.timeout_seconds == Some(0) {
        return Err(AuditError::NoTime.into());
    }
    redact::refuse_tokens("a check", &request.require)?;
    let project = ProjectFolder::find(host, request.cwd.as_deref())?;
    let branch = Branch::open(host, &project.root, request.base.as_deref())?;
    let (config, config_fault) = settings::of_base(&branch)?;
    let (records, plans) = match &request.plan {
        Some(path) => (Vec::new(), vec![plans::named(&branch, &project.resolve(path), &config)?]),
        None => match records::added(&branch)? {
            records if records.is_empty() => (records, plans::added_or_ticked(&branch, &config)?),
            records => {
                let plans = records.iter().map(|(path, record)| plans::recorded(path, record)).collect();
                (records, plans)
            }
        },
    };
    let records: Vec<_> = records.into_iter().map(|(_, record)| record).collect();
    let (files, mut findings) = scope::judge(&branch, &config, &plans, &records)?;
    findings.extend(moved_on::finding(&branch, &records, &files)?);
    findings.extend(settings::findings(&branch)?);
    let unchanged = files.is_empty().then(|| format!("no file outside .planrail/ differs from {}", branch.base.name));
    let work =
        WorkSummary { attention: config_fault.into_iter().chain(unchanged).collect(), files, ..Default::default() };
    let report = AuditReport::new(branch.base.clone(), plans, work, findings);
    Ok(Session::new(&branch, report, &config, request))
}
