//! What an importer finds, in planrail's terms.

use std::collections::BTreeMap;

use planrail_base::config::Mode;
use planrail_base::error::{Error, Result};
use planrail_base::host::FileKind;
use planrail_base::ids::StepId;
use planrail_base::{json, redact};
use planrail_engine::document::Document;
use planrail_engine::layers::LayerRecord;
use planrail_engine::run::{ReviewFinding, Spent, Tier, Track};
use planrail_engine::shaping::Shape;
use planrail_engine::sprints::TaskMark;
use planrail_engine::workspace::Workspace;
use planrail_guard::Guardrails;
use planrail_plan::Plan;
use serde_json::Value;

use crate::{UnmappedItem, Workflow};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Outcome {
    #[default]
    InFlight,
    Done,
    Abandoned,
    Exhausted,
}

#[derive(Debug, Clone, Default)]
pub(super) struct FoundRun {
    /// The repository path of its folder or file.
    pub origin: String,
    /// Tells apart runs that were kept at one path in turn.
    pub started: String,
    /// Words for its id.
    pub name: String,
    pub request: String,
    pub tier: Tier,
    pub mode: Option<Mode>,
    /// An answer that the source does not give is empty.
    pub track: Track,
    pub plan: Option<Plan>,
    /// What makes the plan unsound, where its own reader has already said.
    pub errors: Vec<String>,
    /// What the plan suggests and leaves out, for the backlog.
    pub suggestions: Vec<String>,
    pub guardrails: Guardrails,
    /// By step, with any reason.
    pub marks: BTreeMap<StepId, (TaskMark, Option<String>)>,
    /// Why the run as a whole cannot go on.
    pub stops: Vec<String>,
    pub outcome: Outcome,
    pub iteration_limit: Option<u32>,
    pub token_limit: Option<u64>,
    pub spent: Spent,
    /// Those still open.
    pub findings: Vec<ReviewFinding>,
    pub decisions: Vec<FoundDecision>,
    /// Intent, discovery and model, as far as they were recorded.
    pub layers: Vec<LayerRecord>,
    /// A shape that still waits for the person.
    pub open_shape: Option<Shape>,
    /// The origin of the run that this one builds on.
    pub continues: Option<String>,
    /// What happened, in order.
    pub history: Vec<String>,
    pub backlog: Option<Document>,
    /// Repository paths of the files to keep with the run.
    pub files: Vec<String>,
    /// Its scope and number.
    pub sprint: Option<(String, u32)>,
    /// Whether the workflow itself would carry on with this run.
    pub is_current: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct FoundDecision {
    pub question: String,
    pub choice: String,
    pub reason: String,
    /// Whether it says what is wanted, and not only how to work.
    pub is_requirement: bool,
}

#[derive(Debug, Clone)]
pub(super) struct FoundSetting {
    pub origin: String,
    /// planrail's dotted key.
    pub key: String,
    pub value: Value,
}

/// Reads one workflow's files, and collects what they hold.
pub(super) struct Finder<'a> {
    pub workspace: &'a Workspace<'a>,
    pub workflow: Workflow,
    pub runs: Vec<FoundRun>,
    pub settings: Vec<FoundSetting>,
    pub rules: Option<Document>,
    pub lessons: Vec<String>,
    pub orphans: Option<Document>,
    /// The repository paths of scopes' folders.
    pub scopes: Vec<String>,
    pub unmapped: Vec<UnmappedItem>,
}

impl<'a> Finder<'a> {
    pub fn new(workspace: &'a Workspace<'a>, workflow: Workflow) -> Self {
        let (runs, settings, lessons, scopes, unmapped) = Default::default();
        Self { workspace, workflow, runs, settings, rules: None, lessons, orphans: None, scopes, unmapped }
    }

    pub fn unmapped(&mut self, place: &str, problem: impl Into<String>, text: impl Into<String>) {
        let text = Some(redact::secrets(&text.into())).filter(|text| !text.is_empty());
        self.unmapped.push(UnmappedItem { place: place.into(), problem: problem.into(), text });
    }

    /// One unreadable file does not stop the rest.
    pub fn attempt<T>(&mut self, place: &str, result: Result<T>) -> Option<T> {
        result.map_err(|Error { message, .. }| self.unmapped(place, format!("not imported: {message}"), "")).ok()
    }

    pub fn text(&self, path: &str) -> Result<Option<String>> {
        self.workspace.host.read_optional_text(&self.workspace.path(path))
    }

    pub fn json(&self, path: &str) -> Result<Option<Value>> {
        Ok(self.text(path)?.map(|text| json::parse(&text, path)).transpose()?)
    }

    /// Without its secrets, since parts of it are copied. Empty if the file is missing.
    pub fn document(&self, path: &str) -> Result<Document> {
        let document = self.workspace.document_or(path, "")?;
        let (text, redacted) = (document.text(), redact::secrets(&document.text()));
        if text == redacted { Ok(document) } else { Document::read(path, redacted.as_bytes()) }
    }

    /// The repository paths of a folder's folders, or of its files.
    pub fn list(&self, folder: &str, kind: FileKind) -> Result<Vec<String>> {
        let entries = self.workspace.host.entries(&self.workspace.path(folder))?;
        Ok(entries.iter().filter(|entry| entry.kind == kind).map(|entry| format!("{folder}/{}", entry.name)).collect())
    }

    /// Every file below a folder. Links are not followed.
    pub fn files_below(&self, folder: &str) -> Result<Vec<String>> {
        let (mut files, mut pending) = (Vec::new(), vec![folder.to_owned()]);
        while let Some(folder) = pending.pop() {
            files.extend(self.list(&folder, FileKind::File)?);
            pending.extend(self.list(&folder, FileKind::Folder)?);
        }
        Ok(files)
    }

    /// Takes each leaf of a settings file, under its dotted key.
    pub fn settings(&mut self, origin: &str, settings: Value) {
        let mut pending = vec![(String::new(), settings)];
        while let Some((key, value)) = pending.pop() {
            match value {
                Value::Object(fields) => {
                    let dotted = |name| if key.is_empty() { name } else { format!("{key}.{name}") };
                    pending.extend(fields.into_iter().rev().map(|(name, value)| (dotted(name), value)));
                }
                Value::Null => {}
                value => self.settings.push(FoundSetting { origin: origin.into(), key, value }),
            }
        }
    }
}

/// Reading foreign JSON, in which any field may be missing.
pub(super) trait Fields {
    fn field(&self, key: &str) -> &Value;

    fn text(&self, key: &str) -> String {
        match self.field(key) {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        }
    }

    fn items(&self, key: &str) -> &[Value] {
        self.field(key).as_array().map_or(&[], Vec::as_slice)
    }

    fn texts(&self, key: &str) -> Vec<String> {
        self.items(key).iter().filter_map(Value::as_str).map(Into::into).collect()
    }

    fn count(&self, key: &str) -> Option<u32> {
        self.field(key).as_u64()?.try_into().ok()
    }
}

impl Fields for Value {
    /// A key may be dotted.
    fn field(&self, key: &str) -> &Value {
        key.split('.').try_fold(self, |value, name| value.get(name)).unwrap_or(&Value::Null)
    }
}
