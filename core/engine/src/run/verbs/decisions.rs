//! The verbs by which a run is approved, sent back, released or closed.

use planrail_base::error::Result;
use planrail_base::{paths, text};
use planrail_changes::CONFIG_PATH;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::proof;
use crate::run::amendment::changes;
use crate::run::command::{Command, Consent};
use crate::run::contract::short_hash;
use crate::run::event::Event;
use crate::run::render;
use crate::run::state::Gate;
use crate::workspace::{EmptyRequest, Reply, RunError, Workspace, storable, storable_if_given};

/// Approves whatever the run waits on.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ApproveRequest {
    /// The hash of the contract that the person saw, or its start. Any other contract is refused.
    pub hash: Option<String>,
    pub note: Option<String>,
    /// At the last gate: let probes count that were never seen failing.
    pub waive_probes: bool,
    /// Checks that need not pass, each named by its command, or by the id of its criterion or step.
    pub waive: Vec<String>,
    /// Paths whose drift stands, as for `accept`.
    pub accept: Vec<String>,
}

/// Turns down whatever the run waits on.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RejectRequest {
    pub reason: String,
    /// Abandon the run, instead of sending it back to be revised.
    #[serde(default)]
    pub kill: bool,
}

/// Abandons the run. No file of the project is touched.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AbortRequest {
    pub reason: Option<String>,
}

/// Lets changes outside the guardrails stand.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AcceptRequest {
    /// With none, all of the drift. An unlisted file or folder stays open for the rest of the run; a blocked one only as it is now.
    pub paths: Vec<String>,
}

/// New limits. What is left out stays as it is.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LimitRequest {
    pub iterations: Option<u32>,
    pub tokens: Option<u64>,
    pub fix_rounds: Option<u32>,
}

pub fn approve(workspace: &Workspace, request: ApproveRequest) -> Result<Reply> {
    let ApproveRequest { hash, note, waive_probes, waive, accept } = request;
    let (note, accept) = (storable_if_given(note), acceptable(workspace, &accept)?);
    let executed = workspace.execute(Command::Approve(Consent { hash, note, waive_probes, waive, accept }))?;
    let let_stand: String = executed.events.iter().filter_map(what_was_let_stand).collect();
    let contracts = executed.before.approved.as_ref().zip(executed.run.approved.as_ref());
    let changes = contracts.map(|(old, new)| changes(old, new)).unwrap_or_default();
    let gates = executed.events.iter().filter_map(|event| match event {
        Event::Approved { gate, automatic: false, .. } => Some(*gate),
        _ => None,
    });
    let gates: Vec<_> = gates.collect();
    let changed_since_start = render::changed_since_start(&executed.changed_since_start);
    let observed = workspace.afterwards(executed);
    let hash =
        observed.run.approved.as_ref().map(|it| format!(" (contract {})", short_hash(&it.hash))).unwrap_or_default();
    let approved = gates.iter().map(|gate| render::gate(*gate)).collect::<Vec<_>>().join(", and ");
    let message = [
        let_stand,
        if gates.is_empty() { String::new() } else { format!("Approved {approved}{hash}.\n") },
        if gates.contains(&Gate::Plan) { observed.status().report().approved_text() } else { String::new() },
        changed_since_start,
        render::section("Changes", changes.iter().flat_map(render::change_lines)),
        observed
            .status()
            .goal_objective()
            .map(|objective| format!("Goal objective: {objective}\n"))
            .unwrap_or_default(),
    ];
    Ok(Reply { changes, ..workspace.reply(&observed, message.concat()) })
}

pub fn reject(workspace: &Workspace, request: RejectRequest) -> Result<Reply> {
    let reason = storable(&request.reason, "the reason")?;
    if request.kill {
        return abort(workspace, AbortRequest { reason: Some(reason) });
    }
    workspace.perform(Command::Revise { reason }, "Sent back to be revised.")
}

pub fn abort(workspace: &Workspace, request: AbortRequest) -> Result<Reply> {
    let reason = storable_if_given(request.reason).unwrap_or_else(|| "no reason was given".into());
    let id = workspace.current()?.ok_or(RunError::NoRun)?.id;
    let observed = workspace.afterwards(workspace.execute_on(&id, Command::Abandon { reason })?);
    Ok(workspace.reply(&observed, format!("Run {id} is abandoned. The files are as the work left them.")))
}

pub fn begin_building(workspace: &Workspace, _: EmptyRequest) -> Result<Reply> {
    workspace.perform(Command::Execute, "The run goes on to build.")
}

pub fn accept(workspace: &Workspace, request: AcceptRequest) -> Result<Reply> {
    let executed = workspace.execute(Command::Accept { paths: acceptable(workspace, &request.paths)? })?;
    let message: String = executed.events.iter().filter_map(what_was_let_stand).collect();
    Ok(workspace.reply(&workspace.afterwards(executed), message.trim_end()))
}

/// The caller's paths, from the root.
fn acceptable(workspace: &Workspace, given: &[String]) -> Result<Vec<String>> {
    let paths = given.iter().map(|path| workspace.relative(&workspace.resolve(path)).to_string()).collect::<Vec<_>>();
    match paths.iter().find(|path| paths::below(paths::STATE_FOLDER, path).is_some() && *path != CONFIG_PATH) {
        Some(path) => Err(RunError::bad(format!("{path} is planrail's own"), "edit it yourself, if you must").into()),
        None => Ok(paths),
    }
}

pub fn limit(workspace: &Workspace, request: LimitRequest) -> Result<Reply> {
    let LimitRequest { iterations, tokens, fix_rounds } = request;
    if iterations.is_none() && tokens.is_none() && fix_rounds.is_none() {
        return Err(
            RunError::bad("no limit was given", "give `--iterations N`, `--tokens N` or `--fix-rounds N`").into()
        );
    }
    workspace.perform(Command::SetLimits { iterations, tokens, fix_rounds }, "The limits are set.")
}

pub fn done(workspace: &Workspace, _: EmptyRequest) -> Result<Reply> {
    let observed = workspace.afterwards(workspace.execute(Command::Finish)?);
    proof::keep_work_diff(workspace, &observed.run);
    let certificate = observed.status().report().certificate;
    let message = certificate.as_ref().map(|certificate| certificate.text()).unwrap_or_default();
    // The run is finished by now, so a failure here must not read as a refusal.
    let message = match proof::write_record(workspace, observed.status()) {
        Ok(None) => message,
        Ok(Some(path)) => format!("{message}Commit {path} with the work, for `planrail audit`.\n"),
        Err(error) => format!("{message}The run's record for `planrail audit` could not be written: {error}.\n"),
    };
    Ok(Reply { certificate, ..workspace.reply(&observed, message) })
}

fn what_was_let_stand(event: &Event) -> Option<String> {
    match event {
        Event::Accepted { paths } => Some(format!("Accepted {}.\n", text::list(paths.keys()))),
        Event::Waived { commands } => Some(format!("Waived {}.\n", render::commands(commands))),
        _ => None,
    }
}
