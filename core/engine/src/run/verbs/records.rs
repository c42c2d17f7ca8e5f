//! The verbs by which a builder records its work.

use planrail_base::error::Result;
use planrail_base::ids::{CriterionId, StepId};
use planrail_base::json;
use planrail_base::text::list;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::run::command::Command;
use crate::run::event::{Event, NoteKind};
use crate::run::refusal::Refusal;
use crate::run::stop::StopKind;
use crate::workspace::{Reply, RunError, Workspace, storable, storable_if_given};

/// Names a step.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartTaskRequest {
    pub id: StepId,
}

/// Names steps, in the order in which to finish them.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FinishTasksRequest {
    pub ids: Vec<StepId>,
}

/// Leaves steps out. The reason goes on the certificate.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkipTasksRequest {
    pub ids: Vec<StepId>,
    pub reason: String,
}

/// What was seen, on the tree as it is now. It never stands in for a command.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EvidenceRequest {
    pub text: String,
    /// The criteria that it is for. An id that is no criterion's may be a step's.
    #[serde(default)]
    pub criteria: Vec<String>,
    #[serde(default)]
    pub steps: Vec<StepId>,
    /// For every criterion that has no command.
    #[serde(default)]
    pub all: bool,
    /// A command that the evidence came from. It is recorded, not run.
    pub command: Option<String>,
}

/// Text to keep with the run.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NoteRequest {
    pub text: String,
}

/// Raises a stop condition.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BlockRequest {
    pub reason: String,
    #[serde(default)]
    pub kind: StopKind,
    /// The smallest thing that would lift it. Each kind has a default.
    pub unblock: Option<String>,
    /// Stop only this step.
    pub step: Option<StepId>,
    /// The criterion that cannot be met.
    pub criterion: Option<CriterionId>,
}

/// Clears stop conditions.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct UnblockRequest {
    /// Every open stop, if left out.
    pub number: Option<u32>,
    /// What lifted it.
    pub note: Option<String>,
}

/// Token usage.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UsageRequest {
    /// Used since the last report.
    pub tokens: u64,
    /// Whether `tokens` is instead all that the run has used.
    #[serde(default)]
    pub total: bool,
}

fn some_ids(ids: Vec<StepId>) -> Result<Vec<StepId>, RunError> {
    if ids.is_empty() { Err(RunError::bad("no step was named", "`planrail show` lists the ids")) } else { Ok(ids) }
}

/// Also says which steps moved, since finishing one may finish others.
fn record(workspace: &Workspace, command: Command, opening: &str) -> Result<Reply> {
    let executed = workspace.execute(command)?;
    let moves = executed.events.iter().filter_map(|event| match event {
        Event::StepMoved { step, to } => Some(format!("{step} is {}", json::wire_name(&to.status))),
        _ => None,
    });
    let moves = Some(list(moves)).filter(|moves| !moves.is_empty()).map(|moves| format!(" Step {moves}."));
    Ok(workspace.reply(&workspace.afterwards(executed), format!("{opening}{}", moves.unwrap_or_default())))
}

pub fn start_task(workspace: &Workspace, request: StartTaskRequest) -> Result<Reply> {
    record(workspace, Command::StartStep { step: request.id }, "Recorded.")
}

pub fn finish_tasks(workspace: &Workspace, request: FinishTasksRequest) -> Result<Reply> {
    record(workspace, Command::FinishSteps { steps: some_ids(request.ids)? }, "Recorded.")
}

pub fn skip_tasks(workspace: &Workspace, request: SkipTasksRequest) -> Result<Reply> {
    let reason = storable(&request.reason, "the reason")?;
    record(workspace, Command::SkipSteps { steps: some_ids(request.ids)?, reason }, "Recorded.")
}

pub fn evidence(workspace: &Workspace, request: EvidenceRequest) -> Result<Reply> {
    let EvidenceRequest { text, criteria, steps, all, command } = request;
    let mut text = storable(&text, "the evidence")?;
    text.extend(storable_if_given(command).map(|command| format!(" (from `{command}`)")));
    let is_mapped = all || !criteria.is_empty() || !steps.is_empty();
    let opening = if is_mapped {
        "Evidence recorded."
    } else {
        "Evidence recorded, but for no criterion: name some with `--for`."
    };
    record(workspace, Command::RecordEvidence { subjects: criteria, steps, all, text }, opening)
}

/// Records any evidence given, then reports whether the criterion is met. It cannot mark one as met.
pub fn satisfy(workspace: &Workspace, id: &str, evidence: Option<String>) -> Result<Reply> {
    if let Some(text) = evidence {
        self::evidence(workspace, EvidenceRequest { text, criteria: vec![id.into()], ..EvidenceRequest::default() })?;
    }
    let observed = workspace.observe(&workspace.active_run()?)?;
    let status = observed.status();
    let contract = status.building()?;
    let known = contract.plan.criteria.iter().map(|criterion| &criterion.id);
    let criterion = contract.criterion(id).ok_or_else(|| Refusal::unknown("criterion", id, known))?;
    match status.criterion_status(contract, criterion) {
        status if status.is_met() => Ok(workspace.reply(&observed, format!("{id} is {}.", json::wire_name(&status)))),
        _ if contract.commands_of(criterion).next().is_some() => Err(Refusal::Unproven(vec![id.into()]).into()),
        _ => Err(Refusal::Unattested(vec![id.into()]).into()),
    }
}

pub fn progress(workspace: &Workspace, request: NoteRequest) -> Result<Reply> {
    record(
        workspace,
        Command::Note { kind: NoteKind::Progress, text: storable(&request.text, "the text")? },
        "Progress recorded.",
    )
}

pub fn notes(workspace: &Workspace, request: NoteRequest) -> Result<Reply> {
    record(
        workspace,
        Command::Note { kind: NoteKind::Note, text: storable(&request.text, "the note")? },
        "Note recorded.",
    )
}

pub fn block(workspace: &Workspace, request: BlockRequest) -> Result<Reply> {
    let BlockRequest { reason, kind, unblock, step, criterion } = request;
    let (reason, unblock) = (storable(&reason, "the reason")?, storable_if_given(unblock));
    let observed = workspace.afterwards(workspace.execute(Command::Stop { kind, reason, unblock, step, criterion })?);
    let stop =
        observed.run.stops.last().map(|stop| format!("Stop {} is open. To lift it: {}.", stop.number, stop.unblock));
    Ok(workspace.reply(&observed, stop.unwrap_or_default()))
}

pub fn unblock(workspace: &Workspace, request: UnblockRequest) -> Result<Reply> {
    record(workspace, Command::ClearStop { number: request.number, note: storable_if_given(request.note) }, "Cleared.")
}

pub fn usage(workspace: &Workspace, request: UsageRequest) -> Result<Reply> {
    let observed = workspace
        .afterwards(workspace.execute(Command::UseTokens { tokens: request.tokens, is_total: request.total })?);
    let limit = observed.run.opening.limits.tokens.map(|limit| format!(" of {limit}")).unwrap_or_default();
    Ok(workspace.reply(&observed, format!("{}{limit} tokens used.", observed.run.spent.tokens.unwrap_or(0))))
}
