//! The judge, for the current run.

use planrail_base::config::UsableConfig;
use planrail_base::error::{Error, ErrorKind, Result};
use planrail_base::paths::DEFAULT_BLOCKED;
use planrail_base::tool_call::ToolCall;
use planrail_guard::{Checkpoint, Guardrails, Judgement, Policy, Ruling, Situation, Verdict, judge_call};
use schemars::JsonSchema;
use serde::Deserialize;

use super::calls::{self, FinishedCall};
use super::leaving;
use crate::lessons;
use crate::run::{self, Command, Facts, Gate, NoteKind, PolicyView, Refusal, Run, RunStatus};
use crate::workspace::{Current, EmptyRequest, Pause, RunError, Workspace};

/// A library's calls have no ids, so `post-tool` is about the call that `pre-tool` judged last.
const LATEST_CALL: &str = "latest";

/// Asks the judge.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct JudgeRequest {
    pub checkpoint: Checkpoint,
    /// The tool call: about to run for `pre-tool`, or just ended for `post-tool`.
    #[serde(default)]
    pub call: Option<ToolCall>,
}

pub fn judge(workspace: &Workspace, request: JudgeRequest) -> Result<Verdict> {
    let checkpoint = request.checkpoint;
    if checkpoint == Checkpoint::PreTool {
        let call = request
            .call
            .ok_or(RunError::bad("pre-tool needs a tool call to judge", "give `call`, with `tool` and `input`"))?;
        return Ok(calls::admit_tool_call(workspace, &call, LATEST_CALL)?.verdict);
    }
    if checkpoint == Checkpoint::PostTool {
        leaving::note_call_ran(workspace, LATEST_CALL)?;
    }
    let reading = request.call.map(|call| calls::read_call(workspace, &call));
    let finished = FinishedCall { key: LATEST_CALL, reading: reading.as_ref(), ..FinishedCall::default() };
    judge_run(workspace, checkpoint, &finished)
}

/// `finished` matters only at `post-tool`.
pub fn judge_run(workspace: &Workspace, checkpoint: Checkpoint, finished: &FinishedCall) -> Result<Verdict> {
    match verdict_at(workspace, checkpoint, finished) {
        Err(error) if error.kind == ErrorKind::Refused => Ok(because(Ruling::Block, checkpoint, error)),
        verdict => verdict,
    }
}

fn because(ruling: Ruling, checkpoint: Checkpoint, error: Error) -> Verdict {
    Verdict { repair: vec![error.help], ..Verdict::new(ruling, checkpoint, error.message) }
}

/// The one place where a run becomes a policy. It spawns nothing and writes nothing.
pub fn policy(workspace: &Workspace) -> Result<Policy> {
    policy_under(workspace, &workspace.current_view(), &workspace.usable_config())
}

fn policy_under(
    workspace: &Workspace,
    current: &Result<Option<Current<PolicyView>>>,
    settings: &Result<UsableConfig>,
) -> Result<Policy> {
    let with_defaults = |situation| {
        let defaults = Guardrails { blocked_paths: DEFAULT_BLOCKED.map(String::from).into(), ..Guardrails::default() };
        Policy::new(&workspace.root, &defaults, situation)
    };
    let damaged =
        |error: &Error| Ok(with_defaults(Situation::Damaged { way_out: format!("{}; {}", error.message, error.help) }));
    let run = match current {
        Err(error) | Ok(Some(Current { damage: Some(error), pause: None, .. })) => return damaged(error),
        Ok(Some(Current { run: Some(run), pause: None, .. })) if !run.is_over => Some(run),
        Ok(_) => None,
    };
    let config = match settings {
        Ok(UsableConfig { config, .. }) => config,
        Err(error) => return damaged(error),
    };
    let mut policy = with_defaults(match run {
        None => Situation::NoRun { require_plan: config.require_plan },
        Some(run) if run.is_building => Situation::Approved,
        Some(_) => Situation::BeforeApproval,
    });
    policy.apply(&config.guard);
    let Some(run) = run else { return Ok(policy) };
    policy.worktrees = workspace.worktrees_sharing(run)?.iter().map(|root| workspace.relative(root)).collect();
    if let Some(paths) = &run.paths {
        (policy.bounds, policy.block_sources) = (paths.bounds(), paths.block_sources());
    }
    (policy.follows_history, policy.keeps_copies) = (true, true);
    policy.plan_files.clone_from(&run.plan_files);
    policy.worker_files = workspace.task.as_ref().map(|task| run.owned_files.get(task).cloned().unwrap_or_default());
    policy.accepted_paths.clone_from(&run.accepted_paths);
    policy.drifted_paths = run.agents_drift.keys().cloned().collect();
    policy.each_file = run.each_file;
    Ok(policy)
}

pub(super) fn judge_tool_call(
    workspace: &Workspace,
    current: &Result<Option<Current<PolicyView>>>,
    call: &ToolCall,
) -> Result<Judgement> {
    let settings = workspace.usable_config();
    let policy = policy_under(workspace, current, &settings)?;
    let mut judgement = judge_under(workspace, current, &policy, call)?;
    // A broken config stops no call, but each write that it might have governed says so.
    if let Ok(UsableConfig { fault: Some(fault), .. }) = settings
        && judgement.verdict.verdict == Ruling::Allow
        && has_effects(workspace, policy, call)?
    {
        let verdict = &mut judgement.verdict;
        verdict.verdict = Ruling::Warn;
        verdict.reason = format!("{fault}; until a person mends it, defaults stand in for what cannot be read");
        verdict.repair.push(fault.help);
    }
    Ok(judgement)
}

/// The guard does not read a call when there is no run, so this asks it as if there were one.
fn has_effects(workspace: &Workspace, policy: Policy, call: &ToolCall) -> Result<bool> {
    let policy = Policy { situation: Situation::Approved, ..policy };
    Ok(!judge_call(workspace.host, &policy, call)?.effects.is_empty())
}

fn judge_under(
    workspace: &Workspace,
    current: &Result<Option<Current<PolicyView>>>,
    policy: &Policy,
    call: &ToolCall,
) -> Result<Judgement> {
    let mut judgement = judge_call(workspace.host, policy, call)?;
    let Ok(Some(current)) = current else { return Ok(judgement) };
    if let Some(run) = current.run.as_ref().filter(|_| current.is_active()) {
        lessons::hold_to_rules(workspace, run, &mut judgement);
    }
    let verdict = &mut judgement.verdict;
    match verdict.verdict {
        Ruling::Allow => {
            if let Some(notice) = pause_notice(workspace, current, Checkpoint::PreTool) {
                *verdict = Verdict { opaque: verdict.opaque, ..notice };
            }
        }
        Ruling::Block => {
            if let Some(refusal) = why_nothing_may_be_written(workspace, policy) {
                let Error { message, help, .. } = refusal.into();
                verdict.reason = format!("{} ({message})", verdict.reason);
                verdict.repair.insert(0, help);
            }
        }
        Ruling::Warn => {}
    }
    Ok(judgement)
}

/// Says once that a visit to another branch has paused the run.
fn pause_notice<R>(workspace: &Workspace, current: &Current<R>, checkpoint: Checkpoint) -> Option<Verdict> {
    let pause @ Pause::OtherBranch(_) = current.pause.clone()? else { return None };
    let is_news = workspace.first_notice_of_pause(&current.id).unwrap_or(false);
    is_news.then(|| because(Ruling::Warn, checkpoint, RunError::Paused { id: current.id.clone(), pause }.into()))
}

fn verdict_at(workspace: &Workspace, checkpoint: Checkpoint, finished: &FinishedCall) -> Result<Verdict> {
    let allow = |reason: String| Verdict::new(Ruling::Allow, checkpoint, reason);
    let current = workspace.current()?;
    let is_closing_again = |it: &Current| checkpoint == Checkpoint::Finalize && it.pause.is_none();
    if !current.as_ref().is_some_and(|it| it.is_active() || is_closing_again(it)) {
        if checkpoint == Checkpoint::PreMutation && workspace.config()?.require_plan {
            return Err(RunError::NoRun.into());
        }
        let notice = current.and_then(|current| pause_notice(workspace, &current, checkpoint));
        return Ok(notice.unwrap_or_else(|| allow("no run is active".into())));
    }
    let run = workspace.active_run()?;
    Ok(match checkpoint {
        Checkpoint::ModelReady => workspace.observe(&run)?.status().model_ready(),
        Checkpoint::PreMutation | Checkpoint::PreTool => workspace.observe(&run)?.status().pre_mutation(),
        Checkpoint::Continuation => workspace.observe(&verified(workspace, &run)?)?.status().continuation(),
        Checkpoint::Finalize => workspace.observe(&verified(workspace, &run)?)?.status().finalize(),
        Checkpoint::PostTool => calls::after_tool_call(workspace, &run, finished)?,
        Checkpoint::PreCompact => {
            let brief = run::resume(workspace, EmptyRequest {})?;
            let text = format!("{}; next: {}", brief.run.map(|run| run.line()).unwrap_or_default(), brief.next.reason);
            workspace.execute(Command::Note { kind: NoteKind::Checkpoint, text })?;
            Verdict {
                evidence: brief.text.lines().map(String::from).collect(),
                ..allow("a checkpoint is saved".into())
            }
        }
        Checkpoint::PostCompact => {
            let brief = run::resume(workspace, EmptyRequest {})?;
            Verdict { evidence: brief.text.lines().map(String::from).collect(), ..allow(brief.next.reason) }
        }
    })
}

/// The run as the whole chain gives it.
fn verified(workspace: &Workspace, run: &Run) -> Result<Run> {
    let log = workspace.log(run.id());
    let loaded = log.verify()?.ok_or(RunError::NoRun)?.loaded;
    match loaded.damage {
        Some(damage) => Err(log.damaged(damage).into()),
        None => Ok(loaded.state.ok_or(RunError::NoRun)?),
    }
}

/// The guard knows only that nothing is approved, or that a worker owns no file. The whole run knows why.
fn why_nothing_may_be_written(workspace: &Workspace, policy: &Policy) -> Option<Refusal> {
    let run = || workspace.current_recorded_run().ok().flatten();
    if policy.situation == Situation::BeforeApproval {
        let refusal = RunStatus { run: &run()?, facts: &Facts::default() }.building().err();
        return refusal.filter(|refusal| !matches!(refusal, Refusal::NotApproved(Gate::Plan)));
    }
    let task = workspace.task.as_ref().filter(|_| policy.worker_files.as_ref().is_some_and(Vec::is_empty))?;
    run()?.worker_files(task).err()
}
