//! The record of a finished run: the one part of it that is committed, for `audit` to read.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::actor::Actor;
use planrail_base::error::Result;
use planrail_base::ids::{Content, ContractHash, Fingerprint};
use planrail_base::paths::{self, ProjectPath, RepoPath};
use planrail_base::{VERSION, json, redact, text};
use planrail_changes::EditSum;
use planrail_guard::{Bounds, Guardrails};
use planrail_plan::{Check, Expectation, Plan, PlanFormat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::run::{Contract, Ending, Gate, RunStatus, Subject, near_ring};
use crate::workspace::Workspace;

pub const RECORDS_FOLDER: &str = ".planrail/records";
pub const RECORD_FORMAT: u32 = 1;

/// What `done` leaves in `.planrail/records/`. All of it is the author's claim.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunRecord {
    /// The format's version, now 1.
    pub format: u32,
    /// The version of planrail that wrote it.
    pub planrail: String,
    /// RFC 3339, in UTC.
    pub finished: String,
    pub contract_hash: ContractHash,
    pub contract: RecordedContract,
    pub approvals: Vec<RecordedApproval>,
    /// The paths and patterns outside the plan that a person let stand.
    pub accepted: Vec<String>,
    /// The commands that a person decided need not pass.
    pub waived: Vec<String>,
    /// The fingerprint of the final tree.
    pub tree: Option<Fingerprint>,
    /// What the run changed.
    pub files: BTreeMap<RepoPath, RecordedFile>,
    /// How the run ended and how each check stood, in words. `audit` does not read them.
    #[serde(default)]
    pub results: Vec<String>,
}

/// What the work was to do, where it could write, and what had to pass.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RecordedContract {
    pub title: String,
    pub plan_format: PlanFormat,
    /// The plan's own files, where they are in the repository.
    pub plan_files: Vec<RepoPath>,
    /// What would exist when the work was finished.
    pub deliverable: Option<String>,
    /// What counted as done.
    pub done: Option<String>,
    /// The failure that the work must not have.
    pub wrong: Option<String>,
    /// Each is an id, a colon and the text.
    pub criteria: Vec<String>,
    /// Each is an id, a colon and the title.
    pub steps: Vec<String>,
    pub constraints: Vec<String>,
    /// With none, the work was unscoped.
    pub allowed_paths: Vec<String>,
    pub blocked_paths: Vec<String>,
    /// Whether the default block on env files covers `.env.example` too.
    pub block_env_example: bool,
    /// Patterns for the files that the plan's own workflow keeps.
    pub workflow_paths: Vec<String>,
    /// Each check that must hold on the final tree, once.
    pub checks: Vec<RecordedCheck>,
}

/// A command, and what it must do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RecordedCheck {
    pub command: String,
    pub expect: Expectation,
    /// The criteria and steps that it is for.
    pub subjects: Vec<String>,
}

/// Who passed a gate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RecordedApproval {
    pub gate: Gate,
    /// Null where the run's mode or settings passed the gate.
    pub by: Option<Actor>,
    pub time: String,
}

/// A file as the run left it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RecordedFile {
    /// Git's mode, a colon and git's hash. Empty if the file was deleted.
    #[schemars(with = "String")]
    pub content: Content,
    /// The same for a modified file before the run, if a commit held that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub before: Option<Content>,
    /// A hash of the added and removed lines, which a rebase does not change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<EditSum>,
}

impl RecordedCheck {
    /// A check that is there already gains the subjects.
    pub fn add_to(self, checks: &mut Vec<Self>) {
        match checks.iter_mut().find(|it| it.command == self.command && it.expect == self.expect) {
            Some(known) => known.subjects = text::distinct(known.subjects.drain(..).chain(self.subjects)),
            None => checks.push(self),
        }
    }
}

impl RecordedContract {
    /// `final_checks` are those of the contract's checks that must hold on the final tree.
    pub fn of<'a>(contract: &Contract, final_checks: impl Iterator<Item = (Subject<'a>, &'a Check)>) -> Self {
        let Contract { track, plan, guardrails, .. } = contract;
        let mut checks = Vec::new();
        for (subject, check) in final_checks {
            let Some(command) = check.command.clone() else { continue };
            let subjects = subject.id().into_iter().map(String::from).collect();
            RecordedCheck { command, expect: check.expect.clone(), subjects }.add_to(&mut checks);
        }
        let if_given = |text: &String| (!text.is_empty()).then(|| text.clone());
        // The criterion that stands in for a plan with none only repeats `done`.
        let criteria = plan.criteria.iter().skip(usize::from(contract.criterion_is_implied));
        // The plan keeps a password in its wording as it was written, but a record is committed even if the plan is not.
        Self {
            title: redact::secrets(&plan.title),
            plan_format: plan.format,
            plan_files: contract.own_files().iter().filter_map(ProjectPath::inside).cloned().collect(),
            deliverable: if_given(&track.deliverable),
            done: if_given(&track.done),
            wrong: if_given(&track.wrong),
            criteria: criteria.map(|it| format!("{}: {}", it.id, redact::secrets(&it.text))).collect(),
            steps: plan.steps.iter().map(|it| format!("{}: {}", it.id, redact::secrets(&it.title))).collect(),
            constraints: guardrails.constraints.iter().map(|it| redact::secrets(it)).collect(),
            allowed_paths: guardrails.allowed_paths.clone(),
            blocked_paths: guardrails.blocked_paths.clone(),
            block_env_example: guardrails.block_env_example,
            workflow_paths: plan.records.clone(),
            checks,
        }
    }

    /// The near ring is worked out again, and the default blocks always apply.
    pub fn bounds(&self) -> Bounds {
        let defaults = paths::DEFAULT_BLOCKED.into_iter().map(String::from);
        let guardrails = Guardrails {
            allowed_paths: self.allowed_paths.clone(),
            blocked_paths: text::distinct(defaults.chain(self.blocked_paths.clone())),
            block_env_example: self.block_env_example,
            ..Guardrails::default()
        };
        let plan = Plan { format: self.plan_format, records: self.workflow_paths.clone(), ..Plan::default() };
        let near = near_ring(&plan, &self.allowed_paths);
        Bounds::new(&guardrails).with_near(near.iter().flat_map(|near| &near.patterns))
    }
}

/// Returns the record's path. There is none outside git, for a run with no plan, or if config says so.
pub(crate) fn write_record(workspace: &Workspace, status: RunStatus) -> Result<Option<RepoPath>> {
    let is_wanted =
        workspace.usable_config()?.config.state.records && workspace.host.exists(&workspace.path(".git"))?;
    let Some(contract) = status.run.approved.as_ref().filter(|_| is_wanted) else { return Ok(None) };
    let home = workspace.host.env("HOME")?.unwrap_or_default();
    let portable = |text: &str| replace_folder(&replace_folder(text, &workspace.root, "."), &home, "$HOME");
    let text = json::pretty(&redact::each_text(&record_of(workspace, status, contract)?, &portable)?);
    // A run's id has words of its request, and two branches may choose the same one. The record's hash has neither fault.
    let hash: String = text::sha256(&text).chars().take(12).collect();
    let path = RepoPath::from(format!("{RECORDS_FOLDER}/{}-{hash}.json", workspace.host.now()?.date()));
    workspace.host.replace_file(&workspace.path(&path), text.as_bytes())?;
    Ok(Some(path))
}

fn record_of(workspace: &Workspace, status: RunStatus, contract: &Contract) -> Result<RunRecord> {
    let run = status.run;
    let certificate = if let Some(Ending::Done(certificate)) = &run.ending { Some(certificate) } else { None };
    let mut recorded = RecordedContract::of(contract, status.final_checks(contract));
    recorded.plan_files.retain(|path| paths::below(paths::STATE_FOLDER, path).is_none());
    for answer in [&mut recorded.deliverable, &mut recorded.done, &mut recorded.wrong] {
        answer.take_if(|answer| answer.contains(&run.opening.request));
    }
    let mut changes = workspace.changes(run)?.unwrap_or_default();
    changes.retain(|change| !change.is_ignored);
    let tree = workspace.tree(run);
    let mut edits = tree.edit_sums(&changes)?;
    let edited: Vec<&str> = edits.keys().map(RepoPath::as_str).collect();
    let commits: BTreeSet<_> = changes.iter().filter_map(|change| change.earlier_commit.clone()).collect();
    let earlier_files = commits.into_iter().map(|commit| tree.files_in(&commit, &edited).map(|files| (commit, files)));
    let earlier_files: BTreeMap<_, _> = earlier_files.collect::<Result<_>>()?;
    let files = changes.into_iter().map(|change| {
        let edit = edits.remove(&change.path);
        let earlier = change.earlier_commit.filter(|_| edit.is_some()).and_then(|commit| earlier_files.get(&commit));
        let before = earlier.and_then(|files| files.get(&change.path)).cloned();
        (change.path, RecordedFile { content: change.content, before, edit })
    });
    let approvals =
        run.approvals.values().map(|it| RecordedApproval { gate: it.gate, by: it.by.clone(), time: it.time.clone() });
    let outcome = certificate.and_then(|it| it.objective.split(':').next()).map(String::from);
    let checks = certificate.iter().flat_map(|it| &it.work).flat_map(|work| &work.checks);
    Ok(RunRecord {
        format: RECORD_FORMAT,
        planrail: VERSION.into(),
        finished: workspace.host.now()?.rfc3339_with_milliseconds(),
        contract_hash: contract.hash.clone(),
        contract: recorded,
        approvals: approvals.collect(),
        accepted: run.accepted.keys().filter(|path| !paths::is_absolute(path)).cloned().collect(),
        waived: certificate.map(|it| it.waived.clone()).unwrap_or_default(),
        tree: certificate.and_then(|it| it.tree.clone()),
        files: files.collect(),
        results: outcome.into_iter().chain(checks.map(|check| text::one_line(&check.line()))).collect(),
    })
}

/// Replaces a folder's path where it starts a word, and is not just the start of a longer name.
fn replace_folder(text: &str, folder: &str, replacement: &str) -> String {
    if folder.len() < 2 {
        return text.into();
    }
    let mut pieces = text.split(folder);
    let mut replaced = pieces.next().unwrap_or_default().to_owned();
    for rest in pieces {
        let starts_word = replaced.chars().last().is_none_or(|c| c.is_whitespace() || "\"'`=:(<>".contains(c));
        let ends_name = !rest.starts_with(|c: char| c.is_alphanumeric() || "-_.".contains(c));
        replaced.extend([if starts_word && ends_name { replacement } else { folder }, rest]);
    }
    replaced
}
