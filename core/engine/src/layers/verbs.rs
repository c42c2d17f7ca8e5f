//! Recording the three layers, and taking in an earlier plan.

use std::cell::OnceCell;

use planrail_base::error::Result;
use planrail_base::paths::{self, Glob};
use planrail_changes::Tree;
use planrail_guard::Guardrails;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::assimilation::{self, Assimilation};
use super::commands::LayerCommand;
use super::discovery::Discovery;
use super::events::LayerEvent;
use super::intent::Intent;
use super::model::DecisionModel;
use super::sources::Sources;
use super::state::{LayerRecord, LayerReport};
use crate::archive;
use crate::run::{self, Next};
use crate::workspace::{RunError, Workspace, without_secrets};

/// A layer that has just been recorded.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct LayerReply {
    #[serde(flatten)]
    pub report: LayerReport,
    /// What rested on the record that this one replaced: later layers, and the approval.
    pub withdrawn: Vec<String>,
    pub next: Next,
}

/// An earlier plan, in any form: one of `path` and `text`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AssimilateRequest {
    pub path: Option<String>,
    pub text: Option<String>,
    /// The person's own words. The active run's request, if left out.
    pub request: Option<String>,
}

pub fn intent(workspace: &Workspace, intent: Intent) -> Result<LayerReply> {
    record_layer(workspace, LayerRecord::Intent(Box::new(without_secrets(&intent)?)), Vec::new())
}

pub fn discovery(workspace: &Workspace, mut discovery: Discovery) -> Result<LayerReply> {
    workspace.active_run()?;
    let warnings = discovery.check_against(&Checkout::of(workspace))?;
    if !discovery.prior_plan.is_empty() {
        let path = Some(discovery.prior_plan.clone());
        assimilate(workspace, AssimilateRequest { path, ..AssimilateRequest::default() })?.add_to(&mut discovery);
    }
    record_layer(workspace, LayerRecord::Discovery(Box::new(without_secrets(&discovery)?)), warnings)
}

pub fn model(workspace: &Workspace, mut model: DecisionModel) -> Result<LayerReply> {
    let paths = Guardrails { allowed_paths: model.files, blocked_paths: model.blocked_paths, ..Guardrails::default() };
    let paths = run::checked_guardrails(workspace, paths)?;
    (model.files, model.blocked_paths) = (paths.allowed_paths, paths.blocked_paths);
    record_layer(workspace, LayerRecord::Model(Box::new(without_secrets(&model)?)), Vec::new())
}

fn record_layer(workspace: &Workspace, record: LayerRecord, warnings: Vec<String>) -> Result<LayerReply> {
    let layer = record.layer();
    let executed = workspace.execute(LayerCommand::RecordLayer(record).into())?;
    let mut withdrawn: Vec<_> = executed.before.layers.resting_on(layer).iter().map(ToString::to_string).collect();
    withdrawn.extend(executed.events.contains(&LayerEvent::ApprovalWithdrawn {}.into()).then(|| "approval".into()));
    let observed = workspace.afterwards(executed);
    let mut report = observed.run.layers.report(layer, observed.run.needs_guardrails()).ok_or(RunError::NoRun)?;
    report.warnings.extend(warnings);
    Ok(LayerReply { report, withdrawn, next: run::next_for(workspace, &observed) })
}

/// Needs no run, and writes nothing.
pub fn assimilate(workspace: &Workspace, request: AssimilateRequest) -> Result<Assimilation> {
    let plan = archive::given_text(workspace, request.path.as_deref(), request.text, "the plan")?;
    let active = workspace.current()?.filter(|current| current.is_active()).and_then(|current| current.run);
    let words = request.request.or(active.map(|run| run.opening.request)).unwrap_or_default();
    assimilation::assimilate(&plan, &words, &Checkout::of(workspace))
}

struct Checkout<'w, 'h> {
    workspace: &'w Workspace<'h>,
    /// Listed only if a name is not where it was said to be.
    files: OnceCell<Result<Vec<String>>>,
}

impl<'w, 'h> Checkout<'w, 'h> {
    fn of(workspace: &'w Workspace<'h>) -> Self {
        Self { workspace, files: OnceCell::new() }
    }

    fn list(&self) -> Result<Vec<String>> {
        Tree::new(self.workspace.host, &self.workspace.root, Vec::new()).files()
    }
}

impl Sources for Checkout<'_, '_> {
    /// A name that the disk cannot even look up, such as one below a file, is not there.
    fn exists(&self, path: &str) -> Result<bool> {
        Ok(self.workspace.host.exists(&self.workspace.path(path)).unwrap_or(false))
    }

    fn text(&self, path: &str) -> Result<Option<String>> {
        Ok(archive::read_plain_file(self.workspace, &self.workspace.path(path)).ok())
    }

    fn find(&self, pattern: &str) -> Result<Option<String>> {
        let files = self.files.get_or_init(|| self.list()).as_ref().map_err(Clone::clone)?;
        let (glob, name) = (Glob::new(pattern), paths::file_name(pattern));
        let may_match = |file: &&String| name.contains(['*', '?', '{']) || file.contains(name);
        Ok(files.iter().filter(may_match).find(|file| glob.matches(file) && self.exists(file) == Ok(true)).cloned())
    }
}
