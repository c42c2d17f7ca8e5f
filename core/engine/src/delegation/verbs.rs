//! Handing tasks to workers, and taking them back.

use planrail_agents::Agent;
use planrail_base::error::{Error, ErrorCode, Result};
use planrail_base::ids::{RunId, StepId};
use planrail_base::paths::HostPath;
use planrail_base::{json, redact, text};
use planrail_plan::{CheckRole, Step};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::commands::DelegationCommand;
use super::diagnosis::Diagnosis;
use super::graph::TaskGraph;
use super::refusal::DelegationRefusal;
use super::state::Escalation;
use crate::archive;
use crate::run::{self, BriefRole, Command, Refusal, StepStatus, StopKind, decide, given_check};
use crate::workspace::{EmptyRequest, Observed, Reply, RunError, Workspace, storable, storable_if_given};

/// Where agents keep skills, below the project and below the home folder.
fn skill_folders() -> impl Iterator<Item = &'static str> {
    [".agents/skills"].into_iter().chain(Agent::profiles().flat_map(|agent| agent.skill_folders).copied())
}

/// Claims a task for a worker.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DelegateRequest {
    /// The first that is ready, if left out.
    pub task: Option<StepId>,
    /// A name for the worker, for the record.
    pub worker: Option<String>,
    /// Why no command can detect the named task's outcome.
    pub no_probe: Option<String>,
}

/// A claimed task.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Delegation {
    pub run: RunId,
    /// Give it to the worker as `PLANRAIL_TASK`, or as its workspace's `task`.
    pub task: StepId,
    /// The patterns that no other task may own until this one ends.
    pub files: Vec<String>,
    pub repair_cycles: u32,
    pub escalation: Escalation,
    /// All that the worker needs, with its skills and references inlined.
    pub brief: String,
}

/// Names a delegated task.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReleaseRequest {
    pub task: StepId,
}

/// A worker's question about its task's contract.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AskRequest {
    pub question: String,
    /// The caller's own task, if left out.
    pub task: Option<StepId>,
}

/// Reopens a task.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InvalidateRequest {
    pub task: StepId,
    /// The defect.
    pub reason: Option<String>,
    /// A check that fails because of the defect. Adding it is an amendment.
    pub probe: Option<String>,
    /// Why no command can detect the defect. Accepted once for each task.
    pub no_probe: Option<String>,
    /// Reopen it for the feedback whose shape names it, at no repair cost.
    #[serde(default)]
    pub feedback: bool,
}

pub fn graph(workspace: &Workspace, _: EmptyRequest) -> Result<TaskGraph> {
    let run = run::observed(workspace)?.run;
    Ok(run.task_graph(run.shown_contract().ok_or(Refusal::NoPlan)?))
}

pub fn diagnose(workspace: &Workspace, _: EmptyRequest) -> Result<Diagnosis> {
    Ok(run::observed(workspace)?.status().diagnosis(workspace.host.now()?))
}

pub fn delegate(workspace: &Workspace, request: DelegateRequest) -> Result<Delegation> {
    let worker = text::clip(&storable_if_given(request.worker).unwrap_or("a worker".into()), 80);
    let no_probe = storable_if_given(request.no_probe);
    let observed = workspace.observe(&workspace.active_run()?)?;
    let status = observed.status();
    let contract = status.before_planning().map_or_else(|| status.spending(), Err)?;
    if let Some(task) = request.task {
        return claim(workspace, &observed, task, &worker, no_probe);
    }
    if no_probe.is_some() {
        return Err(RunError::bad("a reason for having no probe is about one task", "name the task").into());
    }
    let graph = observed.run.task_graph(contract);
    let mut flaw: Option<Error> = None;
    for task in graph.ready {
        match claim(workspace, &observed, task, &worker, None) {
            // Another caller got there first.
            Err(error)
                if [ErrorCode::TaskClaimed, ErrorCode::PathOwned, ErrorCode::StepFinished].contains(&error.code) => {}
            Err(error) if [ErrorCode::NeedsProbe, ErrorCode::NeedsReference].contains(&error.code) => {
                flaw = flaw.or(Some(error))
            }
            claimed => return claimed,
        }
    }
    let cause = match graph.waves.first() {
        Some(wave) => format!("the next are running or stopped ({})", text::list(wave)),
        None => "every task is finished".into(),
    };
    Err(flaw.unwrap_or_else(|| DelegationRefusal::NothingReady(cause).into()))
}

/// The task's guidance files are read before it is claimed, so that a missing file leaves the task unclaimed.
fn claim(
    workspace: &Workspace,
    observed: &Observed,
    task: StepId,
    worker: &str,
    no_probe: Option<String>,
) -> Result<Delegation> {
    let command: Command = DelegationCommand::Delegate { task: task.clone(), worker: worker.into(), no_probe }.into();
    let trial = decide(&observed.run, command.clone(), &observed.facts, &workspace.actor)?.run;
    let contract = trial.approved.as_ref().ok_or(Refusal::NoPlan)?;
    let step = contract.step(&task).ok_or(Refusal::NoPlan)?;
    let brief = trial.worker_brief(contract, step, &references(workspace, step)?)
        + &run::guidance(workspace, BriefRole::Builder);
    let run = workspace.execute(command)?.run;
    let history = run.delegation.tasks.get(&task).cloned().unwrap_or_default();
    let (files, escalation) = (trial.worker_files(&task).unwrap_or_default(), run.escalation(&history));
    Ok(Delegation { run: run.id().clone(), task, files, repair_cycles: history.repair_cycles, escalation, brief })
}

fn references(workspace: &Workspace, step: &Step) -> Result<Vec<(String, String)>> {
    let home = workspace.host.home()?;
    let skills = step.skills.iter().map(|name| {
        let bases = [&workspace.root].into_iter().chain(&home).filter(|_| !name.contains(['/', '\\']));
        let installed =
            bases.flat_map(|base| skill_folders().map(move |folder| base.join(&format!("{folder}/{name}/SKILL.md"))));
        (
            "skill",
            name,
            installed.chain([workspace.root.join(name), workspace.root.join(name).child("SKILL.md")]).collect(),
        )
    });
    let references = step.references.iter().map(|name| ("reference", name, vec![workspace.root.join(name)]));
    let read = |(kind, name, places): (&'static str, &String, Vec<HostPath>)| {
        let mut tried = Vec::new();
        for place in places {
            match archive::read_plain_file(workspace, &place) {
                Ok(text) => return Ok((format!("The {kind} {name}"), redact::secrets_in_file(name, &text))),
                Err(error) if error.code == ErrorCode::NotFound => tried.push(place.into()),
                Err(error) => tried.push(error.message),
            }
        }
        Err(DelegationRefusal::UnreadableGuidance { task: step.id.clone(), kind, name: name.clone(), tried }.into())
    };
    skills.chain(references).map(read).collect()
}

pub fn release_task(workspace: &Workspace, request: ReleaseRequest) -> Result<Reply> {
    let message = format!("Task {} is free again, at no repair cost.", request.task);
    workspace.perform(DelegationCommand::Release { task: request.task }.into(), message)
}

pub fn ask(workspace: &Workspace, request: AskRequest) -> Result<Reply> {
    let task = request.task.or(workspace.task.clone());
    let task =
        task.ok_or(RunError::bad("the question is about no task", "name it with `--task`, or set PLANRAIL_TASK"))?;
    let (reason, message) = (storable(&request.question, "the question")?, format!("Task {task} is paused."));
    let kind = StopKind::ContractQuestion;
    workspace.perform(Command::Stop { kind, reason, unblock: None, step: Some(task), criterion: None }, message)
}

pub fn invalidate(workspace: &Workspace, request: InvalidateRequest) -> Result<Reply> {
    let InvalidateRequest { task, reason, probe, no_probe, feedback } = request;
    let (probe, no_probe) = (given_check(probe, Some(CheckRole::Probe))?, storable_if_given(no_probe));
    if feedback && (probe.is_some() || no_probe.is_some()) {
        let help = "reopen it, then put new checks in the plan and run `planrail amend`";
        return Err(RunError::bad("feedback is new scope, not a defect to probe", help).into());
    }
    let command = if feedback {
        DelegationCommand::ReopenForFeedback { task: task.clone() }
    } else {
        let reason = storable(&reason.unwrap_or_default(), "the reason")?;
        DelegationCommand::Invalidate { task: task.clone(), reason, probe, no_probe }
    };
    let executed = workspace.execute(command.into())?;
    let (before, run) = (&executed.before, &executed.run);
    let history = run.delegation.tasks.get(&task).cloned().unwrap_or_default();
    let others = before.steps.keys().filter(|id| **id != task && run.step_status(id) == StepStatus::Pending);
    let others = text::list(others.filter(|id| before.step_status(id).is_settled()));
    let message = format!(
        "Task {task} is reopened{}. Repair cycles: {} ({}).",
        if others.is_empty() { others } else { format!(", and {others} must be proven again") },
        history.repair_cycles,
        json::wire_name(&run.escalation(&history)),
    );
    Ok(run::proposal_reply(workspace, executed, &message))
}
