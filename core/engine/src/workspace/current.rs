//! Which run is current. Each worktree keeps its own note, in which a run is tied to branches.

use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_base::paths::{HostPath, STATE_FOLDER};
use planrail_base::time::Moment;
use planrail_base::{json, text};
use planrail_changes::{Bookmark, HeadLog, Whereabouts};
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
    /// Where the run was at the bookmark. The moves of `HEAD` since then say where it is now.
    #[serde(flatten)]
    whereabouts: Whereabouts,
    #[serde(default)]
    bookmark: Option<Bookmark>,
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
    /// Whether the run's work has come to this branch in a way that the log of `HEAD` does not show.
    is_received: bool,
}

/// Held while the note is changed, and while a new run's id is chosen.
pub struct PointerLock<'h> {
    workspace: Workspace<'h>,
    _lock: Lock<'h>,
}

impl<'h> Workspace<'h> {
    fn pointer_path(&self) -> HostPath {
        self.root.child(STATE_FOLDER).child(POINTER)
    }

    pub(super) fn has_own_runs(&self) -> Result<bool> {
        Ok(self.host.exists(&self.pointer_path())?)
    }

    fn pointer(&self) -> Result<Pointer> {
        let Some(bytes) = self.host.read_optional_bytes(&self.pointer_path())? else {
            return Ok(Pointer::default());
        };
        json::from_text(&String::from_utf8_lossy(&bytes), POINTER)
            .map_err(|error| RunError::LostPointer(error.to_string()).into())
    }

    pub fn branch(&self) -> Result<Option<String>> {
        self.plain_tree().branch()
    }

    fn whereabouts(&self, tie: &Tie, log: &HeadLog) -> Result<Whereabouts> {
        Ok(self.plain_tree().route(log, &tie.whereabouts, tie.bookmark.as_ref(), Moment(tie.since))?.whereabouts)
    }

    /// The run that was named, or else this branch's. Writes nothing, and on a run's own branch spawns nothing.
    pub fn selection(&self) -> Result<Option<Selection>> {
        let plain = |id| Ok(Some(Selection { id, pause: None, is_received: false }));
        if let Some(id) = &self.run {
            return plain(self.known_run(id)?);
        }
        let pointer = self.pointer()?;
        if let Some(home) = self.home.as_ref().filter(|_| pointer.ties.is_empty() || self.task.is_some()) {
            return plain(home.run.clone());
        }
        let Some(latest) = pointer.ties.first() else { return Ok(None) };
        let select = |tie: &Tie, is_received| Selection {
            id: tie.run.clone(),
            pause: tie.is_paused.then_some(Pause::Asked),
            is_received,
        };
        let tree = self.plain_tree();
        let branch = tree.branch()?;
        let run = self.whereabouts(latest, &tree.head_log_back_to(latest.bookmark.as_ref())?)?;
        if run.holds(branch.as_deref()) {
            return Ok(Some(select(latest, false)));
        }
        let log = tree.head_log()?;
        for tie in pointer.ties.iter().skip(1) {
            // A finished run must not hide one that is under way.
            let may_show = || !self.has_ended(&tie.run) || self.has_ended(&latest.run);
            if self.whereabouts(tie, &log)?.holds(branch.as_deref()) && may_show() {
                return Ok(Some(select(tie, false)));
            }
        }
        if tree.has_received(&run, &log)? {
            return Ok(Some(select(latest, true)));
        }
        let home = Pause::OtherBranch(run.branches.last().cloned().unwrap_or_default());
        Ok(Some(Selection { pause: Some(if latest.is_paused { Pause::Asked } else { home }), ..select(latest, false) }))
    }

    fn has_ended(&self, id: &RunId) -> bool {
        self.load_view(id).is_ok_and(|loaded| loaded.and_then(|it| it.run).is_some_and(|run| run.is_over))
    }

    /// Those of this worktree's runs that the worktree at `root` was made for, the latest first.
    pub(super) fn runs_that_follow_into(&self, root: &HostPath) -> Result<Vec<RunId>> {
        let (ties, mut runs) = (self.pointer()?.ties, Vec::new());
        let Some(log) = (!ties.is_empty()).then(|| self.plain_tree().head_log()).transpose()? else { return Ok(runs) };
        let tree = self.in_worktree(root).plain_tree();
        for tie in ties.iter().filter(|tie| !tie.is_paused) {
            if tree.was_made_for(&self.whereabouts(tie, &log)?, Moment(tie.since))? {
                runs.push(tie.run.clone());
            }
        }
        Ok(runs)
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

    /// The note is always this worktree's own. Once it has one, it no longer works for another's run.
    pub fn lock_pointer(&self) -> Result<PointerLock<'h>> {
        let workspace = self.in_worktree(&self.root);
        workspace.prepare()?;
        self.host.make_folder(&workspace.state_path("local"))?;
        Ok(PointerLock { _lock: Lock::acquire(self.host, &workspace.state_path("local/current.lock"))?, workspace })
    }

    /// Ties the run to a branch that has received its work, so that this need not be found out again.
    pub fn keep_carrying(&self, selection: &Selection) -> Result<()> {
        if selection.is_received { self.lock_pointer()?.select(&selection.id) } else { Ok(()) }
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

impl PointerLock<'_> {
    fn change(&self, change: impl FnOnce(&mut Pointer)) -> Result<()> {
        // A note that cannot be read is replaced, so that `switch` is always a way out.
        let mut pointer = self.workspace.pointer().unwrap_or_default();
        change(&mut pointer);
        Ok(self.workspace.host.replace_file(&self.workspace.pointer_path(), json::pretty(&pointer).as_bytes())?)
    }

    /// Makes a run the current one on this branch.
    pub fn select(&self, id: &RunId) -> Result<()> {
        let (workspace, tree) = (&self.workspace, self.workspace.plain_tree());
        let (branch, log, since) = (tree.branch()?, tree.head_log()?, workspace.host.now()?.0);
        let mut ties = workspace.pointer().unwrap_or_default().ties;
        for tie in &mut ties {
            (tie.whereabouts, tie.bookmark) = (workspace.whereabouts(tie, &log)?, Some(log.bookmark()));
        }
        let earlier = ties.iter().find(|tie| tie.run == *id && branch.is_some());
        let (mut whereabouts, since) = match earlier {
            Some(tie) => (tie.whereabouts.clone(), tie.since),
            None => (tree.new_whereabouts()?, since),
        };
        branch.iter().for_each(|branch| whereabouts.take_up(branch));
        ties.iter_mut().for_each(|tie| tie.whereabouts.branches.retain(|it| Some(it) != branch.as_ref()));
        ties.retain(|tie| tie.run != *id && !tie.whereabouts.branches.is_empty());
        ties.insert(0, Tie { run: id.clone(), whereabouts, bookmark: Some(log.bookmark()), since, is_paused: false });
        ties.truncate(KEPT_TIES);
        self.change(|pointer| *pointer = Pointer { ties, noticed: None })
    }

    /// In a worktree that works for another's run, this sets the run aside here alone.
    pub fn pause(&self, id: &RunId) -> Result<()> {
        if !self.workspace.has_own_runs()? {
            self.select(id)?;
        }
        self.change(|pointer| pointer.ties.iter_mut().filter(|tie| tie.run == *id).for_each(|tie| tie.is_paused = true))
    }

    /// Forgets runs whose folders have been removed.
    pub fn forget(&self, ids: &[RunId]) -> Result<()> {
        self.change(|pointer| pointer.ties.retain(|tie| !ids.contains(&tie.run)))
    }
}
