//! What a call is held against, and the places that have rules of their own.

use std::collections::BTreeMap;

use planrail_agents::Agent;
use planrail_base::config::DeclaredCommand;
use planrail_base::paths::{self, Glob, HostPath, ProjectPath, RepoPath, STATE_FOLDER};

use crate::files::{Files, Last, home_folder};
use crate::guardrails::{Bounds, Guardrails};

/// Where the run stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Situation {
    /// No run, or a paused one.
    NoRun {
        require_plan: bool,
    },
    BeforeApproval,
    Approved,
    /// The tier needs allowed paths and constraints, and one of the two is empty.
    Unbounded,
    Damaged {
        way_out: String,
    },
}

/// All that decides whether an effect may go ahead. Paths are repository paths, or absolute outside the root.
#[derive(Debug, Clone)]
pub struct Policy {
    pub root: HostPath,
    pub bounds: Bounds,
    pub situation: Situation,
    /// The plan's own files or folders, which are always writable.
    pub plan_files: Vec<ProjectPath>,
    /// Paths or patterns that a person let through. They lift no blocked pattern.
    pub accepted_paths: Vec<String>,
    /// Paths outside the plan that the agent itself changed. It may delete or restore them, since that undoes its
    /// drift.
    pub drifted_paths: Vec<RepoPath>,
    /// Whether the caller copies a project's file before it is discarded, or asks the person where it cannot.
    pub keeps_copies: bool,
    /// Whether there is a run, which pauses on another branch and tells what was merged from what drifted.
    pub follows_history: bool,
    /// Whether a person is asked before the first write to each file.
    pub each_file: bool,
    /// The patterns that a delegated worker owns.
    pub worker_files: Option<Vec<String>>,
    /// What the project's own commands write: `guard.commands` in the config.
    pub commands: BTreeMap<String, DeclaredCommand>,
}

impl Policy {
    pub fn new(root: &HostPath, guardrails: &Guardrails, situation: Situation) -> Self {
        Self {
            root: HostPath::new(paths::normalise(root)),
            bounds: Bounds::new(guardrails),
            situation,
            plan_files: Vec::new(),
            accepted_paths: Vec::new(),
            drifted_paths: Vec::new(),
            keeps_copies: false,
            follows_history: false,
            each_file: false,
            worker_files: None,
            commands: BTreeMap::new(),
        }
    }
}

/// A place that the guardrails do not decide.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// Drafts, an agent's plans and notes, and temporary files.
    Scratch,
    State,
    HookSettings,
}

const DRAFTS_FOLDER: &str = ".planrail/drafts";

const TEMP_FOLDERS: [&str; 4] = ["/tmp", "/var/tmp", "/var/folders", "/dev/shm"];

/// The place of a repository path.
pub(super) fn place_inside(path: &str) -> Option<Place> {
    let is_in_any = |places: &[&str]| places.iter().any(|place| paths::below(place, path).is_some());
    if is_in_any(&[DRAFTS_FOLDER]) || Agent::profiles().any(|agent| is_in_any(agent.plan_folders)) {
        Some(Place::Scratch)
    } else if Agent::profiles().any(|agent| is_in_any(agent.hook_settings)) {
        Some(Place::HookSettings)
    } else {
        is_in_any(&[STATE_FOLDER]).then_some(Place::State)
    }
}

/// The place of a host path outside the root.
pub(super) fn place_outside(files: &Files, path: &str) -> Option<Place> {
    let below = |folder: &str| {
        let real = || paths::below(&files.locate(files.root, folder, Last::Follow)?, path);
        paths::is_absolute(folder).then(|| paths::below(folder, path).or_else(real)).flatten()
    };
    let from_env = |name: &str| below(&files.view.env(name)?);
    let in_home = home_folder(files.view).and_then(|home| below(&home));
    let mut moved_folders = Agent::profiles().flat_map(|agent| agent.moved_folders);
    let moved = moved_folders.find_map(|(name, usual)| Some(paths::join(usual, from_env(name)?)));
    if let Some(rest) = moved.as_deref().or(in_home) {
        let is_note = Agent::profiles().flat_map(|agent| agent.home_notes).any(|notes| Glob::new(notes).matches(rest));
        if let Some(place) = place_inside(rest).or(is_note.then_some(Place::Scratch)) {
            return Some(place);
        }
    }
    // A home folder that lies in a temp folder is still a home.
    let is_temp = |rest: &str| in_home.is_none_or(|in_home| rest.len() <= in_home.len());
    let is_in_temp = TEMP_FOLDERS.iter().filter_map(|folder| below(folder)).any(is_temp)
        || ["TMPDIR", "TEMP", "TMP"].iter().filter_map(|name| from_env(name)).any(is_temp);
    (is_in_temp && paths::below(path, files.root).is_none()).then_some(Place::Scratch)
}
