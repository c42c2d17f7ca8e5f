//! Running the checks. The host runs each command between two calls, so no lock is held meanwhile.

use planrail_base::error::Result;
use planrail_base::host::{CheckEnding, CheckRequest, CheckResult, FinishedCheck, PendingCheck};
use planrail_base::ids::StepId;
use planrail_base::paths::RepoPath;
use planrail_changes::Snapshot;
use planrail_trial::{CheckOutcome, RunBy};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::batch::{Batch, FEW_COMMANDS};
use super::compare;
use super::outcome::{Proof, proof_key};
use super::session::{Aftermath, DueCommand, Session, Writer};
use super::work::WorkSummary;
use crate::delegation::DelegationCommand;
use crate::run::{self, Command, CriterionReport, Next, Refusal, RunSummary};
use crate::workspace::{Look, Observed, RunError, Workspace};

/// Reports how the checks stand, and with `run` runs them first.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ValidateRequest {
    pub run: bool,
    /// Run only these steps' checks.
    pub steps: Vec<StepId>,
    /// For each command. Config's `check_timeout_seconds`, if left out.
    pub timeout_seconds: Option<u64>,
    /// The caller runs the checks in its own way, perhaps elsewhere, so they are not tried in a scratch copy.
    pub own_runner: bool,
    pub finished: Option<FinishedCheck>,
}

/// Either a check to run, or the report.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ValidateStep {
    pub pending: Option<PendingCheck>,
    pub report: Option<ValidationReport>,
}

/// How the checks stand.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ValidationReport {
    /// With `run`, whether every check that was due is met. Without, whether every criterion and required check is.
    pub ok: bool,
    pub cancelled: bool,
    /// The checks that this call ran.
    pub proofs: Vec<Proof>,
    /// Files that a check itself changed.
    pub changed_paths: Vec<RepoPath>,
    pub criteria: Vec<CriterionReport>,
    /// All that is still between the run and done.
    pub obstacles: Vec<String>,
    /// The work as the last gate shows it.
    pub work: WorkSummary,
    pub run: RunSummary,
    pub next: Next,
}

impl ValidateRequest {
    fn run_by(&self) -> RunBy {
        if self.own_runner { RunBy::Caller } else { RunBy::Planrail }
    }
}

/// One call of a validation that runs checks. It looks at the tree once, and that look serves as the end of one check
/// and the start of the next.
struct Validation<'a> {
    workspace: Workspace<'a>,
    request: &'a ValidateRequest,
    session: Session,
}

pub fn validate(workspace: &Workspace, mut request: ValidateRequest) -> Result<ValidateStep> {
    if !request.run {
        let observed = run::observed(workspace)?;
        let status = observed.status();
        let contract = observed.run.approved.as_ref().map_or_else(|| status.building(), Ok)?;
        let ok = status.are_criteria_and_checks_met(contract) && observed.facts.tree_is_certified != Some(false);
        return Ok(validation_report(workspace, &observed, None, ok, false));
    }
    // In a worktree of its own, a worker proves its task alone, and to name a task there is to be its worker.
    let mut workspace = workspace.clone();
    if workspace.home.is_some() {
        let delegation = workspace.active_run()?.delegation;
        match request.steps.as_slice() {
            [] => request.steps.extend(workspace.task.clone()),
            [task] if delegation.worker_on(task).is_some() => _ = workspace.task.get_or_insert(task.clone()),
            _ => {}
        }
    }
    let Some(FinishedCheck { session, result }) = request.finished.take() else {
        return Validation::begin(workspace, &request);
    };
    let mut session = Session::from_text(&session)?;
    workspace.run = Some(session.run.to_string());
    match &mut session.trials {
        _ if result.ending == CheckEnding::Cancelled => Validation { workspace, request: &request, session }.cancel(),
        Some((trials, _)) => {
            trials.take(workspace.host, &result);
            Validation { workspace, request: &request, session }.go_on_with_trials(None)
        }
        None => Validation { workspace, request: &request, session }.take_check(&result),
    }
}

impl<'a> Validation<'a> {
    /// A refusal comes before anything is recorded.
    fn begin(workspace: Workspace<'a>, request: &'a ValidateRequest) -> Result<ValidateStep> {
        let run = workspace.active_run()?;
        let look = workspace.look(&run)?;
        let observed = Observed::new(&run, workspace.unmeasured_facts(&run, &look)?);
        let contract = observed.status().spending()?;
        if let Some(id) = request.steps.iter().find(|id| contract.step(id).is_none()) {
            return Err(Refusal::unknown("step", id, contract.plan.steps.iter().map(|step| &step.id)).into());
        }
        let session = Session::new(run.id().clone(), contract.hash.clone());
        Self { workspace, request, session }.record_and_go_on(look, Command::CatchUp)
    }

    fn cancel(mut self) -> Result<ValidateStep> {
        self.session.trials.take().into_iter().for_each(|(trials, _)| drop(trials.finish(self.workspace.host)));
        if let Some(command) = self.session.take_unrecorded() {
            self.workspace.execute(command)?;
        }
        Ok(validation_report(&self.workspace, &run::observed(&self.workspace)?, Some(&self.session), false, true))
    }

    fn take_check(mut self, result: &CheckResult) -> Result<ValidateStep> {
        let (workspace, session, run_by) = (&self.workspace, &mut self.session, self.request.run_by());
        let (due, before) = session.running.take().ok_or(Refusal::ProofOutdated)?;
        if let Some(batch) = &mut session.batch
            && let Some(next) = batch.next(workspace, &session.run, &before)?
        {
            let tree = Aftermath { before: &before.fingerprint, after: &before.fingerprint, writer: Writer::Nobody };
            session.take_result(workspace, due, result, &tree, run_by)?;
            return self.hand_out(next, before);
        }
        session.batch = None;

        let run = workspace.active_run()?;
        let contract = run.approved.as_ref().filter(|it| it.hash == session.contract).ok_or(Refusal::ProofOutdated)?;
        let tree = workspace.tree(&run).caching_every_hash();
        let look = workspace.look_at(&tree, &run)?;
        let after = match &look.snapshot {
            Some(snapshot) => &snapshot.fingerprint,
            // The run has ended meanwhile, and says so when it is asked to record.
            None => return self.record_and_go_on(look, Command::CatchUp),
        };
        let changed = (*after != before.fingerprint).then(|| tree.changed_since(&before)).transpose()?;
        let are_others = run.only_others_changed(contract, &self.request.steps, changed.as_deref().unwrap_or_default());
        let writer = if are_others { Writer::OtherWorkers } else { changed.map_or(Writer::Nobody, Writer::TheCheck) };
        session.take_result(
            workspace,
            due,
            result,
            &Aftermath { before: &before.fingerprint, after, writer },
            run_by,
        )?;
        let command = session.take_unrecorded().unwrap_or(Command::CatchUp);
        self.record_and_go_on(look, command)
    }

    /// Hands out the next check, or else the first trial, or else the report.
    fn record_and_go_on(mut self, mut look: Look, command: Command) -> Result<ValidateStep> {
        let observed = self.workspace.execute_after(&mut look, &self.session.run, command)?;
        let status = observed.status();
        let contract = status.spending()?;
        let snapshot = look.snapshot.as_ref().filter(|_| contract.hash == self.session.contract);
        let snapshot = snapshot.ok_or(Refusal::ProofOutdated)?;

        let commands = DueCommand::all(contract, &status.due_checks(contract, &self.request.steps));
        let are_many = commands.len() > FEW_COMMANDS && self.request.steps.is_empty();
        let mut wanted = commands.into_iter().filter(|due| self.session.wants(&due.command, &snapshot.fingerprint));
        if let Some(due) = wanted.next() {
            self.session.batch = are_many.then(|| Batch::begin(&self.workspace, &observed.run, wanted)).transpose()?;
            return self.hand_out(due, snapshot.clone());
        }
        if observed.facts.is_workers_tree {
            return self.report_to_home(&observed);
        }
        if !std::mem::replace(&mut self.session.has_made_trials, true)
            && let Some(trials) =
                compare::plan_trials(&self.workspace, &observed, contract, &look.changes, self.request.run_by())
        {
            self.session.trials = Some((trials, snapshot.fingerprint.clone()));
            return self.go_on_with_trials(Some(look));
        }
        self.conclude(observed, look)
    }

    fn hand_out(mut self, due: DueCommand, tree: Snapshot) -> Result<ValidateStep> {
        let line = planrail_trial::unmasked(&due.command, &due.expectations.first().cloned().unwrap_or_default());
        let label = (line != due.command).then(|| format!("`{}`", due.command));
        let check = CheckRequest::new(line, self.workspace.root.clone(), self.time_limit()?);
        let check = CheckRequest { subjects: due.subjects.clone(), label, ..check };
        self.session.running = Some((due, tree));
        Ok(self.pending(check))
    }

    /// `look` is given if nothing has run since it was taken.
    fn go_on_with_trials(mut self, look: Option<Look>) -> Result<ValidateStep> {
        if let Some(trial) = self.session.trials.as_mut().and_then(|(trials, _)| trials.next(self.workspace.host)) {
            return Ok(self.pending(trial.into_request(self.time_limit()?)));
        }
        let (trials, tree) = self.session.trials.take().ok_or(Refusal::ProofOutdated)?;
        let command = compare::finish_trials(&self.workspace, trials, tree)?;
        let look = look.map_or_else(|| self.workspace.look(&self.workspace.active_run()?), Ok)?;
        self.record_and_go_on(look, command)
    }

    /// The ending in a worker's own worktree, where what passes has yet to be merged.
    fn report_to_home(&self, observed: &Observed) -> Result<ValidateStep> {
        let due = observed.status().due_checks(observed.status().spending()?, &self.request.steps);
        // Another worker may run the same command meanwhile, so the run's latest proof need not be this one's.
        let has_passed = due.iter().filter_map(|(_, check)| proof_key(check)).all(|key| self.session.has_passed(&key));
        for task in &self.request.steps {
            self.workspace.report_on_task(&observed.run, task, &observed.facts.drift, Some(has_passed))?;
        }
        let observed = run::observed(&self.workspace)?;
        let ok = has_passed && observed.facts.drift.is_empty();
        Ok(validation_report(&self.workspace, &observed, Some(&self.session), ok, false))
    }

    fn conclude(&self, mut observed: Observed, mut look: Look) -> Result<ValidateStep> {
        let (status, tasks) = (observed.status(), &self.request.steps);
        let due = status.due_checks(status.spending()?, tasks);
        let has_passed = |check| status.proof(check).is_some_and(|proof| proof.outcome == CheckOutcome::Met);
        // A step's check counts once, so another worker's write cannot undo a step that it has just finished.
        let are_met = due.iter().all(|&(subject, check)| {
            status.check_status(check).is_met() || (status.is_finished_step(subject) && has_passed(check))
        });
        let is_only_stale_through_others = !are_met
            && !self.session.is_disturbed
            && observed.run.are_delegated(tasks)
            && due.iter().all(|&(_, check)| has_passed(check));
        if is_only_stale_through_others {
            let deliver = DelegationCommand::Deliver { tasks: tasks.clone() }.into();
            observed = self.workspace.execute_after(&mut look, &self.session.run, deliver)?;
        }
        self.workspace.measure(&observed.run, &look, &mut observed.facts)?;
        let ok = are_met || is_only_stale_through_others;
        Ok(validation_report(&self.workspace, &observed, Some(&self.session), ok, false))
    }

    fn time_limit(&self) -> Result<u64> {
        let configured = || self.workspace.config().map(|config| config.check_timeout_seconds);
        match self.request.timeout_seconds.map_or_else(configured, Ok)? {
            0 => Err(RunError::bad("the time limit is 0 seconds", "give a limit of 1 or more").into()),
            seconds => Ok(seconds),
        }
    }

    fn pending(&self, check: CheckRequest) -> ValidateStep {
        ValidateStep { pending: Some(PendingCheck { check, session: self.session.to_text() }), report: None }
    }
}

fn validation_report(
    workspace: &Workspace,
    observed: &Observed,
    session: Option<&Session>,
    ok: bool,
    cancelled: bool,
) -> ValidateStep {
    let report = observed.status().report();
    let proof_keys = session.iter().flat_map(|session| &session.proof_keys);
    let report = ValidationReport {
        ok,
        cancelled,
        proofs: proof_keys.filter_map(|key| observed.run.proofs.get(key)).cloned().collect(),
        changed_paths: session.iter().flat_map(|session| &session.changed_paths).cloned().collect(),
        criteria: report.criteria,
        obstacles: report.obstacles.into_iter().chain(report.summary.moved_on().map(String::from)).collect(),
        work: report.work,
        run: report.summary,
        next: run::next_for(workspace, observed),
    };
    ValidateStep { pending: None, report: Some(report) }
}
