//! Reading and changing a scope's folder, and setting one up: its analysis and its roadmap.

use planrail_base::config::ReviewSeverity;
use planrail_base::error::Result;
use planrail_base::host::FileKind;
use planrail_base::paths::RepoPath;
use planrail_base::{json, redact, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sprints;
use crate::document::{Document, ProjectError, first_number, slug};
use crate::kept;
use crate::run::Next;
use crate::sprints::scope::{
    HandoffNotes, Roadmap, RoadmapSprint, Scope, ScopeFinding, Sprint, SprintType, readme_markdown, sprint_number,
};
use crate::workspace::{Workspace, clean, clean_all, in_state, required};

/// Which scope.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ScopeRequest {
    /// If left out, that of the current sprint, or the only one that has work left.
    pub scope: Option<String>,
}

/// A new scope.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateScopeRequest {
    /// Its folder's name: letters, digits, `-`, `_` and `.`.
    pub name: String,
    /// What the work is about.
    #[serde(default)]
    pub about: String,
}

/// Something that the analysis found.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddFindingRequest {
    pub scope: Option<String>,
    pub title: String,
    pub severity: ReviewSeverity,
    /// The title, if left out.
    pub summary: Option<String>,
    #[serde(default)]
    pub details: String,
    /// The files that it affects.
    #[serde(default)]
    pub files: Vec<String>,
    #[serde(default)]
    pub recommendations: Vec<String>,
}

/// A sprint to add at the end of the roadmap.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddRoadmapSprintRequest {
    pub scope: Option<String>,
    pub title: String,
    /// What it is to achieve. The title, if left out.
    pub focus: Option<String>,
    #[serde(default)]
    pub kind: SprintType,
    /// The numbers of the findings that it answers.
    #[serde(default)]
    pub findings: Vec<u32>,
    /// The version that it aims at.
    #[serde(default)]
    pub version: String,
    /// The numbers of the sprints that it depends on.
    #[serde(default)]
    pub after: Vec<u32>,
    /// Suggested phases, each a name, perhaps followed by ` — ` and an objective.
    #[serde(default)]
    pub phases: Vec<String>,
}

/// What changed in a scope, and what to do now.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ScopeChange {
    pub scope: String,
    /// What happened, in words.
    pub message: String,
    /// The repository path of the scope's re-entry prompts.
    pub reentry: String,
    pub next: Next,
}

pub fn scope_names(workspace: &Workspace) -> Result<Vec<String>> {
    let entries = workspace.host.entries(&workspace.state_path("scopes"))?.into_iter();
    let folders = entries.filter(|entry| entry.kind != FileKind::File && !entry.name.starts_with('.'));
    Ok(folders.map(|entry| entry.name).collect())
}

pub fn read_scope(workspace: &Workspace, folder: &RepoPath) -> Result<Scope> {
    let name = folder.file_name().to_owned();
    let files = |part: &str| -> Result<Vec<RepoPath>> {
        let entries = workspace.host.entries(&workspace.path(folder.child(part)))?.into_iter();
        let files =
            entries.filter(|entry| entry.kind != FileKind::Folder && entry.name.to_ascii_lowercase().ends_with(".md"));
        Ok(files.map(|entry| folder.child(part).child(&entry.name)).collect())
    };
    let mut sprints: Vec<Sprint> = Vec::new();
    for file in files("phases")? {
        let Some(number) = sprint_number(file.file_name()) else { continue };
        if let Some(first) = sprints.iter().find(|sprint| sprint.number == number) {
            let (place, id, first) = (format!("{file}:1"), format!("sprint {number}"), first.document.place(0));
            return Err(ProjectError::DuplicateId { place, id, first }.into());
        }
        sprints.push(Sprint::read(number, workspace.document_or(&file, "")?)?);
    }
    sprints.sort_by_key(|sprint| sprint.number);
    let findings =
        files("findings")?.into_iter().map(|file| Ok(ScopeFinding::read(&workspace.document_or(&file, "")?)));
    Ok(Scope {
        readme: workspace.document(folder.child("README.md"))?,
        roadmap: Roadmap::read(
            workspace.document_or(folder.child("ROADMAP.md"), &Roadmap::markdown(&name, &workspace.today()?))?,
        )?,
        findings: findings.collect::<Result<_>>()?,
        aged_after: workspace.usable_config()?.needing("sprint")?.sprint.debt_aged_threshold_sprints,
        folder: folder.clone(),
        name,
        sprints,
    })
}

pub fn scope_named(workspace: &Workspace, name: &str) -> Result<Scope> {
    if !scope_names(workspace)?.iter().any(|known| known == name) {
        return Err(ProjectError::Unknown { kind: "scope", name: name.into(), listed_by: "scope status" }.into());
    }
    read_scope(workspace, &in_state(&format!("scopes/{name}")))
}

/// For a caller that can do without a scope whose files need mending.
pub(crate) fn readable_scopes(workspace: &Workspace) -> Result<Vec<Scope>> {
    Ok(scope_names(workspace)?.iter().filter_map(|name| scope_named(workspace, name).ok()).collect())
}

/// The scope that a command is about.
pub(super) fn choose_scope(workspace: &Workspace, asked: Option<&str>) -> Result<String> {
    if let Some(name) = asked.map(Into::into).or_else(|| Some(sprints::current_sprint(workspace)?.scope)) {
        return Ok(name);
    }
    let mut names = scope_names(workspace)?;
    if names.len() > 1 {
        let unfinished: Vec<String> = names
            .iter()
            .filter(|name| !scope_named(workspace, name).is_ok_and(|it| it.is_finished()))
            .cloned()
            .collect();
        names = if unfinished.is_empty() { names } else { unfinished };
    }
    match names.as_slice() {
        [name] => Ok(name.clone()),
        [] => Err(ProjectError::SprintNotReady {
            why: "this project has no scope".into(),
            help: "begin one with `planrail scope init NAME`".into(),
        }
        .into()),
        _ => Err(ProjectError::WhichScope(text::list(&names)).into()),
    }
}

/// Applies a change, and brings all that is generated from the scope up to date. `change` says what it did.
pub(crate) fn change_scope(
    workspace: &Workspace,
    asked: Option<&str>,
    notes: &HandoffNotes,
    change: &mut dyn FnMut(&mut Scope) -> Result<String>,
) -> Result<ScopeChange> {
    let name = choose_scope(workspace, asked)?;
    let _lock = workspace.lock_project()?;
    let mut scope = scope_named(workspace, &name)?;
    sprints::follow_run(workspace, &mut scope)?;
    let message = change(&mut scope)?;
    scope.update_statuses();
    // Read before anything is written, so that a conflict in it leaves every file as it was.
    let handoff = latest_handoff(workspace, &scope)?;
    scope.documents().try_for_each(|document| workspace.save(document))?;

    let (next, today) = (sprints::next_in_scope(workspace, &scope)?, workspace.today()?);
    let reentry = scope.reentry_path();
    let (old, new) =
        (workspace.host.read_optional_bytes(&workspace.path(&reentry))?, scope.reentry_markdown(&next, &today));
    if old.is_none_or(|old| !says_the_same(&String::from_utf8_lossy(&old), &new)) {
        kept::regenerate(workspace, &Document::new(&reentry, &new))?;
    }
    if let Some((sprint, mut handoff)) = scope.sprints.last().zip(handoff) {
        scope.update_handoff(&mut handoff, sprint, &next, notes);
        handoff.name = scope.folder.child(&format!("handoffs/{today}-sprint-{}.md", sprint.number)).into();
        workspace.save(&handoff)?;
    }
    Ok(ScopeChange { scope: name, message, reentry, next })
}

pub fn edit_scope(
    workspace: &Workspace,
    asked: Option<&str>,
    change: &mut dyn FnMut(&mut Scope) -> Result<String>,
) -> Result<ScopeChange> {
    change_scope(workspace, asked, &HandoffNotes::default(), change)
}

/// The newest sprint's newest handoff, or a blank one. None before the first sprint.
pub(crate) fn latest_handoff(workspace: &Workspace, scope: &Scope) -> Result<Option<Document>> {
    let Some(sprint) = scope.sprints.last() else { return Ok(None) };
    let (folder, ending) = (format!("{}/handoffs", scope.folder), format!("-sprint-{}.md", sprint.number));
    let latest =
        workspace.host.entries(&workspace.path(&folder))?.into_iter().rfind(|entry| entry.name.ends_with(&ending));
    let name = latest.map_or_else(|| format!("{folder}/new{ending}"), |entry| format!("{folder}/{}", entry.name));
    workspace.document_or(&name, "# Handoff\n").map(Some)
}

pub fn create_scope(workspace: &Workspace, request: CreateScopeRequest) -> Result<ScopeChange> {
    let name = request.name;
    redact::refuse_tokens("a scope's name", [&name])?;
    let is_plain =
        name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if !is_plain || name.len() > 80 || name.ends_with(['.']) || name.ends_with(".tmp") || name.ends_with(".lock") {
        let help = "use up to 80 letters, digits, `-`, `_` and `.`, with a letter or digit first";
        return Err(ProjectError::Unusable { value: name, what: "a scope's name", help }.into());
    }
    let (lock, today) = (workspace.lock_project()?, workspace.today()?);
    if scope_names(workspace)?.iter().any(|known| known.to_lowercase() == name.to_lowercase()) {
        return Err(ProjectError::ScopeExists(name).into());
    }
    let folder = in_state(&format!("scopes/{name}"));
    workspace
        .save(&Document::new(folder.child("README.md"), &readme_markdown(&name, &clean(&request.about), &today)))?;
    workspace.save(&Document::new(folder.child("ROADMAP.md"), &Roadmap::markdown(&name, &today)))?;
    drop(lock);
    edit_scope(workspace, Some(&name), &mut |_| Ok(format!("Created {folder}.")))
}

pub fn add_finding(workspace: &Workspace, request: AddFindingRequest) -> Result<ScopeChange> {
    let title = required(&request.title, "the title", "say in a few words what was found")?;
    edit_scope(workspace, request.scope.as_deref(), &mut |scope| {
        let last = scope.findings.iter().filter_map(|finding| first_number(&finding.file)).max().unwrap_or(0);
        let finding = ScopeFinding {
            file: format!("{:02}-{}.md", last.saturating_add(1), slug(&title)),
            title: title.clone(),
            severity: json::wire_name(&request.severity),
            summary: request.summary.as_deref().map_or_else(|| title.clone(), clean),
            details: clean(&request.details),
            files: clean_all(&request.files),
            recommendations: clean_all(&request.recommendations),
        };
        let name = format!("{}/findings/{}", scope.folder, finding.file);
        workspace.save(&Document::new(&name, &finding.markdown(&scope.name, &workspace.today()?)))?;
        scope.findings.push(finding);
        Ok(format!("Wrote {name}."))
    })
}

pub fn add_roadmap_sprint(workspace: &Workspace, request: AddRoadmapSprintRequest) -> Result<ScopeChange> {
    let title = required(&request.title, "the title", "say in a few words what the sprint does")?;
    edit_scope(workspace, request.scope.as_deref(), &mut |scope| {
        let last = scope.roadmap.sprints.last().map_or(0, |sprint| sprint.number).max(scope.newest_number());
        let unknown =
            |kind, number: &u32| ProjectError::Unknown { kind, name: number.to_string(), listed_by: "scope status" };
        if let Some(number) = request.after.iter().find(|number| !(1..=last).contains(number)) {
            return Err(unknown("earlier sprint", number).into());
        }
        let source = |number: &u32| {
            let finding = scope.findings.iter().find(|finding| first_number(&finding.file) == Some(*number));
            finding.map(|finding| finding.file.clone()).ok_or_else(|| unknown("finding", number))
        };
        let sprint = RoadmapSprint {
            number: last.saturating_add(1),
            title: title.clone(),
            sources: request.findings.iter().map(source).collect::<Result<_, _>>()?,
            version: clean(&request.version),
            kind: request.kind.word().into(),
            focus: request.focus.as_deref().map_or_else(|| title.clone(), clean),
            after: request.after.clone(),
            phases: clean_all(&request.phases),
        };
        scope.roadmap.add(&sprint)?;
        Ok(format!("Added sprint {} to the roadmap.", sprint.number))
    })
}

/// Only reads.
pub fn scope_next(workspace: &Workspace, request: ScopeRequest) -> Result<Next> {
    let mut scope = scope_named(workspace, &choose_scope(workspace, request.scope.as_deref())?)?;
    sprints::follow_run(workspace, &mut scope)?;
    sprints::next_in_scope(workspace, &scope)
}

/// A new date alone is no reason to rewrite a committed file, nor are the line ends that git gave it.
fn says_the_same(old: &str, new: &str) -> bool {
    let matters = |line: &&str| !line.starts_with("date:") && !line.starts_with("> Last updated:");
    old.lines().filter(matters).eq(new.lines().filter(matters))
}
