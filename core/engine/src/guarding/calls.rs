//! Around one tool call of a run's agent: what must be kept before it, and which changes were its doing.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::host::WriteMode;
use planrail_base::ids::Content;
use planrail_base::paths::{HostPath, RepoPath};
use planrail_base::tool_call::ToolCall;
use planrail_base::{json, paths};
use planrail_changes::Change;
use planrail_guard::{
    CallEffects, Effect, EffectKind, Guardrails, HostView, Judgement, Policy, Ruling, Situation, Verdict,
};

use super::{judge, leaving};
use crate::kept::{self, Author};
use crate::run::{Drift, PolicyView, Run, RunStatus};
use crate::workspace::{RunError, Workspace};

/// A call that was refused sends no second event, so its note is dropped after this long.
const NOTE_LIFE_MICROSECONDS: i64 = 24 * 60 * 60 * 1_000_000;
/// Noting a file's author reads the file, so a call that writes very many is not followed to the end.
const MAX_NOTED_FILES: usize = 200;

/// The changed files of a run: each path, and its content's id.
type Versions = BTreeMap<RepoPath, Content>;

/// A call that has ended.
#[derive(Default)]
pub struct FinishedCall<'a> {
    /// The same as before the call.
    pub key: &'a str,
    /// What [`read_call`] says of it. None if it did not run, or the caller does not say.
    pub reading: Option<&'a CallEffects>,
    /// Paths that the person was asked about for other calls, which have not ended yet.
    pub pending_paths: Vec<String>,
}

/// How the run's files stood when a script began.
struct ScriptStart {
    versions: Versions,
    /// By the file system's clock, in microseconds.
    time: i64,
}

/// Judges a call, and gets ready for it to run. `key` names the call until it has ended.
pub fn admit_tool_call(workspace: &Workspace, call: &ToolCall, key: &str) -> Result<Judgement> {
    let current = workspace.current_view();
    let mut judgement = judge::judge_tool_call(workspace, &current, call)?;
    if let Ok(Some(current)) = &current {
        leaving::ask_before_writing(workspace, current, call, key, &mut judgement)?;
    }
    let may_run = judgement.verdict.verdict != Ruling::Block || judgement.verdict.approvable;
    let run = current.ok().flatten().filter(|current| current.is_active()).and_then(|current| current.run);
    let Some(run) = run.filter(|_| may_run) else { return Ok(judgement) };
    kept::keep_what_a_call_would_lose(workspace, &run, &workspace.root, &mut judgement);
    keep_what_other_worktrees_would_lose(workspace, &run, &mut judgement)?;
    // Without the note the person misses one question, which is no reason to stop the call.
    let _ = leaving::note_switch(workspace, &judgement);
    let is_unforeseeable = |kind: EffectKind| kind.is_open_ended() || kind == EffectKind::Destructive;
    // If the tree cannot be looked at, the call may be the one that mends it. The check after it reports the fault.
    if !judgement.effects.iter().any(|effect| is_unforeseeable(effect.kind)) || before_script(workspace, key).is_err() {
        let _ = workspace.host.remove(&script_note(workspace, key));
    }
    Ok(judgement)
}

/// Each worktree's files are looked up in its own repository, so the paths are taken from its root.
fn keep_what_other_worktrees_would_lose(
    workspace: &Workspace,
    run: &PolicyView,
    judgement: &mut Judgement,
) -> Result<()> {
    if !judgement.effects.iter().flat_map(Effect::paths).any(paths::is_absolute) {
        return Ok(());
    }
    for root in workspace.worktrees_sharing(run)? {
        let within = |effect: &Effect| {
            let mut effect = effect.clone();
            effect.subject = paths::below(&root, &effect.subject)?.into();
            effect.to =
                effect.to.map(|to| paths::below(&root, &to).map_or(workspace.root.join(&to).into(), String::from));
            Some(effect)
        };
        let there = judgement.effects.iter().filter_map(within).collect();
        let all = std::mem::replace(&mut judgement.effects, there);
        kept::keep_what_a_call_would_lose(workspace, run, &root, judgement);
        judgement.effects = all;
    }
    Ok(())
}

/// A script may write anywhere, so every changed file is copied, and the files' state is noted.
fn before_script(workspace: &Workspace, key: &str) -> Result<()> {
    let run = &workspace.current_recorded_run()?.ok_or(RunError::NoRun)?;
    let versions: Versions = match workspace.changes(run)? {
        Some(changes) => changes.into_iter().map(|change| (change.path, change.content)).collect(),
        None => workspace.tree(run).snapshot()?.uncommitted().map(|(path, id)| (path.clone(), id.clone())).collect(),
    };
    kept::keep_versions(workspace, versions.iter());
    // A home folder that cannot be written is no reason to lose the note.
    let _ = kept::shelve_before_script(workspace, run, key, &versions);
    workspace.host.make_folder(&workspace.state_path("local/calls"))?;
    workspace.host.write(
        &script_note(workspace, key),
        json::encode(&versions).to_string().as_bytes(),
        WriteMode::Replace,
    )?;
    drop_old_script_notes(workspace)
}

fn script_note(workspace: &Workspace, key: &str) -> HostPath {
    workspace.state_path(&format!("local/calls/{key}"))
}

fn drop_old_script_notes(workspace: &Workspace) -> Result<()> {
    let oldest = workspace.host.now()?.0.saturating_mul(1000) - NOTE_LIFE_MICROSECONDS;
    for entry in workspace.host.entries(&workspace.state_path("local/calls"))? {
        let note = script_note(workspace, &entry.name);
        if workspace.host.stat(&note)?.is_some_and(|stat| stat.modified < oldest) {
            let _ = workspace.host.remove(&note);
        }
    }
    Ok(())
}

fn take_script_start(workspace: &Workspace, key: &str) -> Option<ScriptStart> {
    let note = script_note(workspace, key);
    let time = workspace.host.stat(&note).ok()??.changed;
    let versions = serde_json::from_slice(&workspace.host.read_bytes(&note).ok()?).ok()?;
    workspace.host.remove(&note).ok()?;
    Some(ScriptStart { versions, time })
}

/// Records the drift, and whose it is. The verdict speaks of what is new.
pub fn after_tool_call(workspace: &Workspace, run: &Run, finished: &FinishedCall) -> Result<Verdict> {
    let changes = workspace.changes(run)?.unwrap_or_default();
    let start = take_script_start(workspace, finished.key);
    let writes = finished.reading.map(known_writes).unwrap_or_default();
    let taken = start.is_some().then(|| kept::keep_what_a_script_took(workspace, finished.key));
    let written = match &start {
        Some(start) => changed_during(workspace, start, &changes),
        None => writes.iter().copied().flat_map(Effect::paths).collect(),
    };
    // Moving a file does not make the agent the author of its content.
    let moved: BTreeSet<&str> = writes.iter().filter_map(|write| write.to.as_deref()).collect();
    let author = if start.is_some() { Author::Script } else { Author::Agent };
    for path in written.difference(&moved).filter(|path| !paths::is_absolute(path)).take(MAX_NOTED_FILES) {
        kept::note_author(workspace, &workspace.root.join(path), author);
    }

    // Undoing a path that had drifted before the call would take back more than the call did.
    let was_others = |path: &str| {
        let before = start.as_ref().map_or(&run.reported_drift, |start| &start.versions).get(path);
        before.is_some_and(|before| run.agents_drift.get(path) != Some(before))
    };
    let mut after = run.clone();
    let agents = changes.iter().filter(|change| written.contains(change.path.as_str()) && !was_others(&change.path));
    after.agents_drift.extend(agents.map(|change| (change.path.clone(), change.content.clone())));
    let mut facts = workspace.facts_about(&after, changes);
    let is_pending = |path: &str| finished.pending_paths.iter().any(|it| paths::below(it, path).is_some());
    facts.drift.retain(|drift| !is_pending(&drift.path));

    let version = |drift: &Drift| (drift.path.clone(), drift.content.clone());
    let paths: Versions = facts.drift.iter().map(version).collect();
    let by_agent: Versions = facts.drift.iter().filter(|drift| drift.by_agent).map(version).collect();
    if run.reported_drift != paths || run.agents_drift != by_agent {
        kept::keep_versions(workspace, paths.iter());
        workspace.report_drift(run, paths, by_agent)?;
    }
    if let Some(task) = workspace.task.as_ref().filter(|_| facts.is_workers_tree) {
        workspace.report_on_task(run, task, &facts.drift, None)?;
    }
    Ok(taken.unwrap_or_default().add_to(RunStatus { run, facts: &facts }.post_tool()))
}

/// What a call would do, whether or not there is a run.
pub fn read_call(workspace: &Workspace, call: &ToolCall) -> CallEffects {
    let policy = Policy::new(&workspace.root, &Guardrails::default(), Situation::Approved);
    planrail_guard::effects(call, &policy, &HostView::new(workspace.host))
}

/// Empty unless all that the call does could be read.
fn known_writes(CallEffects { effects, .. }: &CallEffects) -> Vec<&Effect> {
    if effects.iter().any(|effect| effect.kind.is_open_ended()) {
        return Vec::new();
    }
    effects.iter().filter(|effect| effect.is_own_write()).collect()
}

/// A file that an edit to `.gitignore` uncovers is new to the list, but its own times are old.
fn changed_during<'c>(workspace: &Workspace, start: &ScriptStart, changes: &'c [Change]) -> BTreeSet<&'c str> {
    let is_older = |path: &RepoPath| {
        workspace.host.stat(&workspace.path(path)).is_ok_and(|it| it.is_some_and(|it| it.changed < start.time))
    };
    let differing = changes.iter().filter(|change| start.versions.get(&change.path) != Some(&change.content));
    differing.filter(|change| !is_older(&change.path)).map(|change| change.path.as_str()).collect()
}
