//! Archiving documents with a run.

use planrail_base::error::Result;
use planrail_base::host::{FileKind, HostError, HostErrorKind};
use planrail_base::paths::{HostPath, ProjectPath};
use planrail_base::{paths, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::commands::ArchiveCommand;
use super::state::{SavedDocument, Specification};
use crate::run::{Run, render};
use crate::workspace::{RunError, Workspace, storable, without_secrets};

/// A document to archive: one of `path`, `text` and `specification`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SaveRequest {
    pub path: Option<String>,
    pub text: Option<String>,
    /// The run's specification, which its page shows.
    pub specification: Option<Specification>,
    /// The file's own name, if left out. Saving under a name again replaces the document; the log keeps both.
    pub name: Option<String>,
}

/// Where a document was archived.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Saved {
    pub name: String,
    /// The archived copy, relative to the root.
    pub path: ProjectPath,
}

pub fn archive(workspace: &Workspace, request: SaveRequest) -> Result<Saved> {
    let run = workspace.active_run()?;
    if let Some(specification) = &request.specification {
        let (problem, solution) = (specification.problem.trim(), specification.solution.trim());
        if request.path.is_some() || request.text.is_some() || problem.is_empty() || solution.is_empty() {
            let what = "a specification is saved by itself, and states its problem and solution";
            return Err(RunError::bad(what, "give `problem` and `solution`, and no other document").into());
        }
        workspace.execute_and_observe(ArchiveCommand::Specify(Box::new(without_secrets(specification)?)))?;
        let path = workspace.relative(&workspace.run_folder(run.id()).child("specification.md"));
        return Ok(Saved { name: "specification".into(), path });
    }
    let text =
        storable(&given_text(workspace, request.path.as_deref(), request.text, "the document")?, "the document")?;
    let name = request.name.as_deref().or(request.path.as_deref().map(paths::file_name));
    let name = name.ok_or(RunError::bad("the document has no name", "give it one with `--name`"))?;
    let name = text::clip(&storable(name, "the document's name")?, 200);
    let log = workspace.log(run.id());
    let blob = log.put_blob(text.as_bytes())?;
    let path = workspace.relative(&log.blob_path(&blob));
    workspace.execute_and_observe(ArchiveCommand::Save(SavedDocument {
        name: name.clone(),
        blob,
        bytes: text.len(),
    }))?;
    Ok(Saved { name, path })
}

pub fn documents_text(workspace: &Workspace, run: &Run) -> String {
    let log = workspace.log(run.id());
    let saved =
        run.archive.documents.iter().map(|it| format!("{}: {}", it.name, workspace.relative(&log.blob_path(&it.blob))));
    run.archive.specification.as_ref().map(Specification::to_markdown).unwrap_or_default()
        + &render::section("Documents", saved)
}

pub(crate) fn given_text(
    workspace: &Workspace,
    path: Option<&str>,
    text: Option<String>,
    what: &'static str,
) -> Result<String> {
    let text = match (path, text) {
        (Some(path), None) => workspace.host.read_text(&workspace.resolve(path))?,
        (None, Some(text)) => text,
        _ => {
            return Err(RunError::bad(format!("{what} must be given once"), "give one of `path` and `text`").into());
        }
    };
    if text.trim().is_empty() { Err(RunError::Empty(what).into()) } else { Ok(text) }
}

/// For a path that a record names. Reading a pipe or a device would never end.
pub(crate) fn read_plain_file(workspace: &Workspace, path: &HostPath) -> Result<String> {
    match workspace.host.stat(path)?.map(|stat| stat.kind) {
        Some(FileKind::Other | FileKind::Folder) => {
            Err(HostError::new(HostErrorKind::Other, path, "not a file").into())
        }
        _ => workspace.host.read_text(path),
    }
}
