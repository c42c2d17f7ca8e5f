//! Archiving documents with a run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::without_secrets;
use crate::error::Result;
use crate::host::{FileKind, HostError, HostErrorKind};
use crate::run::{DeepCommand, Run, SavedDocument, Specification, words};
use crate::workspace::Workspace;
use crate::workspace::runs::{RunError, storable};
use crate::{paths, text};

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
    pub path: String,
}

impl Workspace<'_> {
    pub fn archive(&self, request: SaveRequest) -> Result<Saved> {
        let run = self.active_run()?;
        if let Some(specification) = &request.specification {
            let (problem, solution) = (specification.problem.trim(), specification.solution.trim());
            if request.path.is_some() || request.text.is_some() || problem.is_empty() || solution.is_empty() {
                let what = "a specification is saved by itself, and states its problem and solution";
                return Err(RunError::bad(what, "give `problem` and `solution`, and no other document").into());
            }
            self.execute_deep(DeepCommand::Specify(Box::new(without_secrets(specification)?)))?;
            let path = self.relative(&format!("{}/specification.md", self.run_folder(run.id())));
            return Ok(Saved { name: "specification".into(), path });
        }
        let text = storable(&self.given_text(request.path.as_deref(), request.text, "the document")?, "the document")?;
        let name = request.name.as_deref().or(request.path.as_deref().map(paths::file_name));
        let name = name.ok_or(RunError::bad("the document has no name", "give it one with `--name`"))?;
        let name = text::clip(&storable(name, "the document's name")?, 200);
        let log = self.log(run.id());
        let blob = log.put_blob(text.as_bytes())?;
        let path = self.relative(&log.blob_path(&blob));
        self.execute_deep(DeepCommand::Save(SavedDocument { name: name.clone(), blob, bytes: text.len() }))?;
        Ok(Saved { name, path })
    }

    pub fn documents_text(&self, run: &Run) -> String {
        let log = self.log(run.id());
        let saved =
            run.deep.documents.iter().map(|it| format!("{}: {}", it.name, self.relative(&log.blob_path(&it.blob))));
        run.deep.specification.as_ref().map(Specification::to_markdown).unwrap_or_default()
            + &words::section("Documents", saved)
    }

    pub(super) fn given_text(&self, path: Option<&str>, text: Option<String>, what: &'static str) -> Result<String> {
        let text = match (path, text) {
            (Some(path), None) => self.host.read_text(&self.resolve(path))?,
            (None, Some(text)) => text,
            _ => {
                return Err(RunError::bad(format!("{what} must be given once"), "give one of `path` and `text`").into());
            }
        };
        if text.trim().is_empty() { Err(RunError::Empty(what).into()) } else { Ok(text) }
    }

    /// For a path that a record names. Reading a pipe or a device would never end.
    pub(super) fn read_plain_file(&self, path: &str) -> Result<String> {
        match self.host.stat(path)?.map(|stat| stat.kind) {
            Some(FileKind::Other | FileKind::Folder) => {
                Err(HostError::new(HostErrorKind::Other, path, "not a file").into())
            }
            _ => self.host.read_text(path),
        }
    }
}
