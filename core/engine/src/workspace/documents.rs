//! Reading and saving the project's own Markdown files.

use planrail_base::error::Result;
use planrail_base::paths::{self, ProjectPath, RepoPath, STATE_FOLDER};
use planrail_base::{redact, text};

use super::open::Workspace;
use crate::document::{self, Document, ProjectError};
use crate::store::Lock;

/// Something in `.planrail/`.
pub fn in_state(name: &str) -> RepoPath {
    RepoPath::from(STATE_FOLDER).child(name)
}

/// Users' text, fit for one line of a file that will be committed.
pub(crate) fn clean(text: &str) -> String {
    text::one_line(&redact::secrets(text))
}

pub(crate) fn clean_all(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| clean(text)).filter(|text| !text.is_empty()).collect()
}

/// As [`clean_all`], for what the guard matches: it is never redacted.
pub(crate) fn exact_words(texts: &[String]) -> Result<Vec<String>> {
    redact::refuse_tokens("a command", texts)?;
    Ok(texts.iter().map(|text| text::one_line(text)).filter(|text| !text.is_empty()).collect())
}

pub(crate) fn clean_optional(text: Option<&str>) -> Option<String> {
    text.map(clean).filter(|text| !text.is_empty())
}

pub(crate) fn required(text: &str, what: &'static str, help: &'static str) -> Result<String, ProjectError> {
    document::required(&clean(text), what, help)
}

impl Workspace<'_> {
    pub fn document(&self, name: impl Into<ProjectPath>) -> Result<Option<Document>> {
        let name = name.into();
        self.host.read_optional_bytes(&self.locate(&name))?.map(|bytes| Document::read(name, &bytes)).transpose()
    }

    /// A missing file reads as `text`, and is written only if it is then changed.
    pub fn document_or(&self, name: impl Into<ProjectPath>, text: &str) -> Result<Document> {
        let name = name.into();
        self.document(name.clone())?.map_or_else(|| Document::read(name, text.as_bytes()), Ok)
    }

    pub fn save(&self, document: &Document) -> Result<()> {
        if document.is_changed() {
            self.host.replace_file(&self.locate(&document.name), &document.bytes())?;
            let in_runs = paths::below(&in_state("runs"), &document.name).and_then(|rest| rest.split('/').next());
            in_runs.into_iter().for_each(|run| self.keep_spare(&run.into()));
        }
        Ok(())
    }

    /// Held from reading one of the project's files to writing it. A run's lock is never taken while this one is held.
    pub fn lock_project(&self) -> Result<Lock<'_>> {
        self.prepare()?;
        Lock::acquire(self.host, &self.state_path("project.lock"))
    }

    pub(crate) fn today(&self) -> Result<String> {
        Ok(self.host.now()?.date())
    }
}
