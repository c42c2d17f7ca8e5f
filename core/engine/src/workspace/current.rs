//! Which run is current. Each worktree keeps its own note, in which a run is tied to branches.

use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_base::time::Moment;
use planrail_base::{json, text};
use planrail_changes::Tree;
use serde::{Deserialize, Serialize};

use super::open::Workspace;
use super::requests::RunError;
use crate::store::Lock;

const POINTER: &str = "local/current.json";
const KEPT_TIES: usize = 32;

/// The latest tie first.
#[derive(Default, Serialize, Deserialize)]
struct Pointer {
    ties: Vec<Tie>,
    /// The run and branch of the last notice that a run is paused.
    noticed: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Tie {
    run: RunId,
    /// None outside git and on a detached head, where the run goes wherever the worktree does.
    branches: Vec<String>,
    since: i64,
    is_paused: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Pause {
    #[error("paused")]
    Asked,
    #[error("paused, because it belongs to branch {0}")]
    OtherBranch(String),
}

#[derive(Debug, Clone)]
pub struct Selection {
    pub id: RunId,
    pub pause: Option<Pause>,
    /// A new branch that carries the run, and is not yet tied to it.
    carried_to: Option<String>,
}

/// Held while the note is changed, and while a new run's id is chosen.
pub struct PointerLock<'w, 'h> {
    workspace: &'w Workspace<'h>,
    _lock: Lock<'h>,
}

impl<'h> Workspace<'h> {
    fn pointer(&self) -> Result<Pointer> {
        let Some(bytes) = self.host.read_optional_bytes(&self.state_path(POINTER))? else {
            return Ok(Pointer::default());
        };
        json::from_text(&String::from_utf8_lossy(&bytes), POINTER)
            .map_err(|error| RunError::LostPointer(error.to_string()).into())
    }

    pub fn branch(&self) -> Result<Option<String>> {
        Tree::new(self.host, &self.root, Vec::new()).branch()
    }

    /// The run that was named, or else this branch's. Spawns nothing and writes nothing.
    pub fn selection(&self) -> Result<Option<Selection>> {
        if let Some(id) = &self.run {
            return Ok(Some(Selection { id: self.known_run(id)?, pause: None, carried_to: None }));
        }
        let pointer = self.pointer()?;
        let Some(latest) = pointer.ties.first() else { return Ok(None) };
        let select = |tie: &Tie, carried_to| Selection {
            id: tie.run.clone(),
            pause: tie.is_paused.then_some(Pause::Asked),
            carried_to,
        };
        let branch = self.branch()?;
        let is_tied =
            |tie: &&Tie| tie.branches.is_empty() || branch.as_ref().is_some_and(|it| tie.branches.contains(it));
        if let Some(tie) = pointer.ties.iter().find(is_tied) {
            return Ok(Some(select(tie, None)));
        }
        let tree = Tree::new(self.host, &self.root, Vec::new());
        for (tie, branch) in pointer.ties.iter().filter_map(|tie| Some((tie, branch.as_ref()?))) {
            for parent in &tie.branches {
                if tree.was_made_from(branch, parent, Moment(tie.since))? {
                    return Ok(Some(select(tie, Some(branch.clone()))));
                }
            }
        }
        let home = Pause::OtherBranch(latest.branches.last().cloned().unwrap_or_default());
        Ok(Some(Selection { pause: Some(if latest.is_paused { Pause::Asked } else { home }), ..select(latest, None) }))
    }

    pub fn known_run(&self, id: &str) -> Result<RunId> {
        if !id.is_empty()
            && !id.contains(['/', '\\'])
            && !id.starts_with('.')
            && self.host.exists(&self.run_folder(&id.into()))?
        {
            return Ok(id.into());
        }
        let ids = self.run_ids()?;
        let nearest = text::nearest(id, ids.iter().map(RunId::as_str))
            .or_else(|| ids.iter().rfind(|it| it.contains(id)).map(RunId::as_str));
        Err(RunError::UnknownRun { id: id.into(), nearest: nearest.map(String::from) }.into())
    }

    pub fn lock_pointer(&self) -> Result<PointerLock<'_, 'h>> {
        self.prepare()?;
        self.host.make_folder(&self.state_path("local"))?;
        Ok(PointerLock { workspace: self, _lock: Lock::acquire(self.host, &self.state_path("local/current.lock"))? })
    }

    /// Records that the run is on this branch, so that it also follows into branches made from this one.
    pub fn keep_carrying(&self, selection: &Selection) -> Result<()> {
        let Some(branch) = &selection.carried_to else { return Ok(()) };
        self.lock_pointer()?.change(|pointer| {
            let tie = pointer.ties.iter_mut().find(|tie| tie.run == selection.id && !tie.branches.contains(branch));
            tie.into_iter().for_each(|tie| tie.branches.push(branch.clone()));
        })
    }

    /// True the first time that a run is found paused on this branch.
    pub fn first_notice_of_pause(&self, id: &RunId) -> Result<bool> {
        let notice = Some(format!("{id} {}", self.branch()?.unwrap_or_default()));
        let is_first = self.pointer()?.noticed != notice;
        if is_first {
            self.lock_pointer()?.change(|pointer| pointer.noticed = notice)?;
        }
        Ok(is_first)
    }
}

impl PointerLock<'_, '_> {
    fn change(&self, change: impl FnOnce(&mut Pointer)) -> Result<()> {
        // A note that cannot be read is replaced, so that `switch` is always a way out.
        let mut pointer = self.workspace.pointer().unwrap_or_default();
        change(&mut pointer);
        Ok(self.workspace.host.replace_file(&self.workspace.state_path(POINTER), json::pretty(&pointer).as_bytes())?)
    }

    /// Makes a run the current one on this branch.
    pub fn select(&self, id: &RunId) -> Result<()> {
        let (branch, since) = (self.workspace.branch()?, self.workspace.host.now()?.0);
        self.change(|pointer| {
            let earlier =
                pointer.ties.iter().find(|tie| tie.run == *id && branch.is_some()).map(|tie| tie.branches.clone());
            pointer.ties.iter_mut().for_each(|tie| tie.branches.retain(|it| Some(it) != branch.as_ref()));
            pointer.ties.retain(|tie| tie.run != *id && !tie.branches.is_empty());
            let mut branches = earlier.unwrap_or_default();
            branches.retain(|it| Some(it) != branch.as_ref());
            branches.extend(branch);
            pointer.ties.insert(0, Tie { run: id.clone(), branches, since, is_paused: false });
            pointer.ties.truncate(KEPT_TIES);
            pointer.noticed = None;
        })
    }

    pub fn pause(&self, id: &RunId) -> Result<()> {
        self.change(|pointer| pointer.ties.iter_mut().filter(|tie| tie.run == *id).for_each(|tie| tie.is_paused = true))
    }

    /// Forgets runs whose folders have been removed.
    pub fn forget(&self, ids: &[RunId]) -> Result<()> {
        self.change(|pointer| pointer.ties.retain(|tie| !ids.contains(&tie.run)))
    }
}
