//! The backlog across runs: each run's own file, and the orphan file for runs that are gone.

use std::collections::BTreeSet;

use planrail_base::config::BacklogSettings;
use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_base::text::one_line;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::file::{BacklogEntry, BacklogFile, BacklogStatus, NEW_BACKLOG_FILE, NEW_ORPHAN_FILE};
use crate::document::ProjectError;
use crate::run::Run;
use crate::workspace::{Workspace, clean_all, clean_optional, in_state, required};

/// Stands for the run in an orphan's id.
const ORPHAN: &str = "orphan";
/// A section of a plan, in any format, whose items go to the backlog when the plan is approved.
const SUGGESTIONS: &str = "Out of scope suggestions";

/// Which backlog items to list.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BacklogRequest {
    /// Done and rejected items too.
    pub all: bool,
}

/// Something that a run deliberately did not do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct BacklogItem {
    /// The run and a number, such as `2026-09-10-round-totals:3` or `orphan:1`.
    pub id: String,
    /// Null for an orphan.
    pub run: Option<RunId>,
    pub status: BacklogStatus,
    pub text: String,
    pub reason: Option<String>,
}

/// The backlog of every run.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct BacklogReport {
    pub open: usize,
    /// Run by run, the oldest first and the orphans last.
    pub items: Vec<BacklogItem>,
    /// What is inconsistent, each with its place. Reading mends nothing.
    pub problems: Vec<String>,
}

/// Work to leave for later.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddBacklogRequest {
    pub text: String,
}

/// A new status for a backlog item.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MarkBacklogRequest {
    pub id: String,
    pub status: BacklogStatus,
    /// Needed for `rejected`.
    pub reason: Option<String>,
}

fn item(run: Option<&RunId>, entry: &BacklogEntry) -> BacklogItem {
    BacklogItem {
        id: format!("{}:{}", run.map_or(ORPHAN, RunId::as_str), entry.number),
        run: run.cloned(),
        status: entry.status,
        text: entry.text.clone(),
        reason: entry.reason.clone(),
    }
}

/// A run's file, or with no run the orphan file.
pub fn backlog_file(workspace: &Workspace, settings: &BacklogSettings, run: Option<&RunId>) -> Result<BacklogFile> {
    Ok(BacklogFile::read(match run {
        Some(run) => {
            let file = workspace.relative(&workspace.run_folder(run).join(&settings.file));
            workspace.document_or(file, NEW_BACKLOG_FILE)?
        }
        None => workspace.document_or(in_state(&settings.orphan_file), NEW_ORPHAN_FILE)?,
    }))
}

pub fn backlog(workspace: &Workspace, request: BacklogRequest) -> Result<BacklogReport> {
    let settings = workspace.config()?.backlog;
    let orphans = backlog_file(workspace, &settings, None)?;
    // Pruning rescues items before it removes their run, so after a crash both may be there.
    let rescued: BTreeSet<_> = orphans.entries.iter().map(|entry| (entry.heading.as_str(), &entry.text)).collect();
    let mut report = BacklogReport::default();
    for id in workspace.run_ids()? {
        let file = backlog_file(workspace, &settings, Some(&id))?;
        let own = file.entries.iter().filter(|entry| !rescued.contains(&(id.as_str(), &entry.text)));
        report.items.extend(own.map(|entry| item(Some(&id), entry)));
        report.problems.extend(file.problems);
    }
    report.items.extend(orphans.entries.iter().map(|entry| item(None, entry)));
    report.problems.extend(orphans.problems);
    report.open = report.items.iter().filter(|item| item.status == BacklogStatus::Open).count();
    report.items.retain(|item| request.all || item.status == BacklogStatus::Open);
    Ok(report)
}

/// Files it under the current run, or with none as an orphan.
pub fn add_to_backlog(workspace: &Workspace, request: AddBacklogRequest) -> Result<BacklogItem> {
    let text = required(&request.text, "the item", "say what is left for later")?;
    let run = workspace.current_recorded_run()?.filter(|run| !run.is_abandoned());
    let run = run.as_ref().map(Run::id);
    let file = file_in_backlog(workspace, run, std::slice::from_ref(&text))?;
    let unknown = || ProjectError::Unknown { kind: "backlog item", name: text.clone(), listed_by: "backlog --all" };
    Ok(item(run, file.entries.iter().rfind(|entry| entry.text == text).ok_or_else(unknown)?))
}

pub(super) fn file_in_backlog(workspace: &Workspace, run: Option<&RunId>, texts: &[String]) -> Result<BacklogFile> {
    let settings = workspace.config()?.backlog;
    let _lock = workspace.lock_project()?;
    let mut file = backlog_file(workspace, &settings, run)?;
    // Under a pruned run's heading, a new orphan would pass for one of that run's.
    let heading = (run.is_none() && file.entries.iter().any(|entry| !entry.heading.is_empty())).then_some("Other");
    file.add(heading, &clean_all(texts));
    workspace.save(&file.document)?;
    Ok(file)
}

/// What an abandoned plan put off goes with it. Every other item is someone's own, and stays open.
pub(super) fn reject_what_was_put_off(workspace: &Workspace, run: &Run) -> Result<()> {
    let put_off: BTreeSet<String> = clean_all(&put_off_by_plan(workspace, run)).iter().map(|it| one_line(it)).collect();
    let settings = workspace.config()?.backlog;
    let _lock = workspace.lock_project()?;
    let mut file = backlog_file(workspace, &settings, Some(run.id()))?;
    file.reject_as_abandoned(|text| put_off.contains(text))?;
    if file.entries.is_empty() { Ok(()) } else { workspace.save(&file.document) }
}

/// The steps that were cut, and the plan's own suggestions for later.
pub(super) fn put_off_by_plan(workspace: &Workspace, run: &Run) -> Vec<String> {
    let files = run.approved.iter().flat_map(|contract| contract.own_files()).filter(|file| file.ends_with(".md"));
    let suggested =
        files.filter_map(|file| workspace.document(file.clone()).ok()?).flat_map(|plan| plan.list(SUGGESTIONS));
    run.put_off.cut.iter().cloned().chain(suggested).collect()
}

pub fn mark_backlog(workspace: &Workspace, request: MarkBacklogRequest) -> Result<BacklogItem> {
    let unknown =
        || ProjectError::Unknown { kind: "backlog item", name: request.id.clone(), listed_by: "backlog --all" };
    let (run, number) = request.id.rsplit_once(':').ok_or_else(unknown)?;
    let number: usize = number.parse().map_err(|_| unknown())?;
    let run = match run {
        ORPHAN => None,
        name => Some(workspace.run_ids()?.into_iter().find(|id| id == name).ok_or_else(unknown)?),
    };
    let (run, settings) = (run.as_ref(), workspace.config()?.backlog);
    let _lock = workspace.lock_project()?;
    let mut file = backlog_file(workspace, &settings, run)?;
    file.mark(number, request.status, clean_optional(request.reason.as_deref()).as_deref())?;
    workspace.save(&file.document)?;
    Ok(item(run, file.entries.iter().find(|entry| entry.number == number).ok_or_else(unknown)?))
}
