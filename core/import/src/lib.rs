//! Bringing over the state of other workflows. Their files are only read.

#![forbid(unsafe_code)]

mod amaleh;
mod files;
mod goal;
mod imported;
mod kaizen;
mod kkt;
mod kyro;
mod runs;

use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_base::person_only::PersonOnly;
use planrail_engine::run::Stage;
use planrail_engine::workspace::Workspace;
use planrail_engine::{backlog, lessons};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use imported::Finder;

/// Brings over every workflow's state that is found at the root.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ImportRequest {
    /// Only say what would come over.
    pub dry_run: bool,
}

/// The workflows whose state planrail reads.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Workflow {
    #[default]
    Kkt,
    Kaizen,
    Zetetic,
    Amaleh,
    Kyro,
}

/// What an import brought over, or would.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ImportReport {
    pub dry_run: bool,
    pub sources: Vec<ImportedSource>,
}

/// What came from one workflow. The counts are of what is new, so a second import has none.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ImportedSource {
    pub workflow: Workflow,
    /// The repository path of its folder.
    pub path: String,
    pub runs: Vec<ImportedRun>,
    pub scopes: usize,
    pub settings: usize,
    pub rules: usize,
    pub lessons: usize,
    pub backlog: usize,
    pub decisions: usize,
    pub debt: usize,
    pub unmapped: Vec<UnmappedItem>,
}

/// One run of another workflow.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ImportedRun {
    /// Its id in planrail.
    pub id: RunId,
    /// The repository path of its folder or file.
    pub origin: String,
    pub stage: Stage,
    /// False if an earlier import brought it over.
    pub is_new: bool,
}

/// Something that has no place in planrail, or that came over changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct UnmappedItem {
    /// A repository path, perhaps with a line.
    pub place: String,
    pub problem: String,
    /// What it said.
    pub text: Option<String>,
}

type Find = fn(&mut Finder) -> Result<()>;

const WORKFLOWS: [(Workflow, &str, Find); 5] = [
    (Workflow::Kkt, kkt::FOLDER, kkt::find),
    (Workflow::Kaizen, kaizen::FOLDER, kaizen::find),
    (Workflow::Zetetic, goal::FOLDER, goal::find),
    (Workflow::Amaleh, amaleh::FOLDER, amaleh::find),
    (Workflow::Kyro, kyro::FOLDER, kyro::find),
];

pub fn import_workflows(workspace: &Workspace, ImportRequest { dry_run }: ImportRequest) -> Result<ImportReport> {
    if !dry_run {
        workspace.actor.require_person(PersonOnly::Import)?;
    }
    let mut found = Vec::new();
    for (workflow, folder, find) in WORKFLOWS {
        if workspace.host.exists(&workspace.path(folder))? {
            let mut finder = Finder::new(workspace, workflow);
            let result = find(&mut finder);
            finder.attempt(folder, result);
            found.push((finder, ImportedSource { workflow, path: folder.into(), ..ImportedSource::default() }));
        }
    }
    if !found.is_empty() {
        // If one of the project's own files needs mending, that shows before anything is written.
        let _ = (
            lessons::rule_book(workspace)?,
            lessons::memory_file(workspace)?,
            backlog::backlog_file(workspace, &workspace.config()?.backlog, None)?,
        );
    }
    // Settings first, since a run is started under them.
    for (finder, report) in &mut found {
        finder.import_files(report, dry_run)?;
    }
    runs::import_runs(workspace, &mut found, dry_run)?;
    let sources = found.into_iter().map(|(finder, report)| ImportedSource { unmapped: finder.unmapped, ..report });
    Ok(ImportReport { dry_run, sources: sources.collect() })
}
