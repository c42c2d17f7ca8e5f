//! What changed between `start` and approval. It becomes part of the baseline, so the person is told first.

use planrail_base::json;
use planrail_base::paths::{DEFAULT_BLOCKED, ProjectPath, RepoPath};
use planrail_guard::{Bounds, Guardrails};

use super::open::Workspace;
use crate::run::Run;

const TREE_AT_START: &str = "start.json";

/// The plan is not known yet, so of the ignored files only those that every run blocks are watched.
fn bounds() -> Bounds {
    Bounds::new(&Guardrails { blocked_paths: DEFAULT_BLOCKED.map(String::from).into(), ..Guardrails::default() })
}

impl Workspace<'_> {
    /// A tree that cannot be looked at does not stop a run from starting. Its approval will report the fault.
    pub(crate) fn note_tree_at_start(&self, run: &Run) {
        if let Ok(tree) = self.tree_without(Vec::new()).baseline(&bounds()) {
            let file = self.run_folder(run.id()).child(TREE_AT_START);
            let _ = self.host.replace_file(&file, json::encode(&tree).to_string().as_bytes());
        }
    }

    /// Empty where the start was not noted.
    pub(super) fn changed_since_start(&self, run: &Run) -> Vec<RepoPath> {
        let changes = || {
            let noted = self.host.read_bytes(&self.run_folder(run.id()).child(TREE_AT_START)).ok()?;
            let plan_files =
                run.latest_contract()?.own_files().iter().filter_map(ProjectPath::inside).cloned().collect();
            self.tree_without(plan_files).changes(&serde_json::from_slice(&noted).ok()?, &bounds()).ok()
        };
        changes().into_iter().flatten().map(|change| change.path).collect()
    }
}
