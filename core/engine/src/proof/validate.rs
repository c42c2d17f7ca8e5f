//! Running the checks. The host runs each command between two calls, so no lock is held meanwhile.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::host::{CheckEnding, CheckRequest, CheckResult, FinishedCheck, PendingCheck};
use planrail_base::ids::{ContractHash, Fingerprint, RunId, StepId};
use planrail_base::paths::RepoPath;
use planrail_base::{json, redact, text};
use planrail_changes::Snapshot;
use planrail_plan::Check;
use planrail_trial::{CheckOutcome, Judged, RunBy, Trials};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::compare;
use super::outcome::{Proof, proof_key};
use super::work::WorkSummary;
use crate::delegation::DelegationCommand;
use crate::run::{self, Command, Contract, CriterionReport, Next, Refusal, Run, RunSummary, StepStatus, Subject};
use crate::workspace::{Observed, RunError, Workspace};
const LOG_CHARACTERS: usize = 64 * 1024;
const EXCERPT_LINES: usize = 20;
/// A first run, one more if it changed the tree, and one more if a later check did.
const MAX_RUNS: u32 = 3;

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

/// What is carried from one call to the next.
#[derive(Serialize, Deserialize)]
struct Session {
    run: RunId,
    contract: ContractHash,
    /// The command that is out, and the tree that it started on.
    running: Option<(String, Snapshot)>,
    commands: BTreeMap<String, Attempts>,
    proof_keys: Vec<String>,
    /// The keys of the checks that passed when they last ran.
    passed: BTreeSet<String>,
    /// Whether a check ran on a tree that more than other workers' files had changed in.
    is_disturbed: bool,
    changed_paths: BTreeSet<RepoPath>,
    /// The extra trials that are under way, and the tree that they are for.
    trials: Option<(Trials, Fingerprint)>,
    has_made_trials: bool,
}

impl Session {
    fn new(run: RunId, contract: ContractHash) -> Self {
        Self {
            run,
            contract,
            running: None,
            commands: BTreeMap::new(),
            proof_keys: Vec::new(),
            passed: BTreeSet::new(),
            is_disturbed: false,
            changed_paths: BTreeSet::new(),
            trials: None,
            has_made_trials: false,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Attempts {
    runs: u32,
    has_changed_tree: bool,
    /// The tree on which it last ran to a result.
    judged_on: Option<Fingerprint>,
}

impl ValidateRequest {
    fn run_by(&self) -> RunBy {
        if self.own_runner { RunBy::Caller } else { RunBy::Planrail }
    }
}

/// The checks to run: the named steps', or else all that must hold at the end and those of open test-first steps.
fn due<'a>(
    run: &'a Run,
    contract: &'a Contract,
    steps: &'a [StepId],
) -> impl Iterator<Item = (Subject<'a>, &'a Check)> {
    let optional = contract.optional_steps();
    let unwaived = contract.commands().filter(|(_, check)| !run.is_waived(check));
    unwaived.filter(move |(subject, check)| match subject {
        Subject::Step(id) if !steps.is_empty() => steps.iter().any(|step| step == *id),
        Subject::Step(id) => match run.step_status(id) {
            StepStatus::Pending => !optional.contains(id.as_str()),
            StepStatus::Active | StepStatus::Unconfirmed => true,
            StepStatus::Done => !contract.is_test_first(check),
            StepStatus::Skipped => false,
        },
        Subject::Criterion(_) | Subject::Required => steps.is_empty(),
    })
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
    let workspace = &workspace;
    let Some(FinishedCheck { session, result }) = request.finished.take() else {
        let observed = workspace.observe(&workspace.active_run()?)?;
        let contract = observed.status().spending()?;
        if let Some(id) = request.steps.iter().find(|id| contract.step(id).is_none()) {
            return Err(Refusal::unknown("step", id, contract.plan.steps.iter().map(|step| &step.id)).into());
        }
        let session = Session::new(observed.run.id().clone(), contract.hash.clone());
        return hand_out_check(workspace, session, &request);
    };
    let mut session: Session = json::from_text(&session, "the check's session")?;
    let pinned = Workspace { run: Some(session.run.to_string()), ..workspace.clone() };
    if result.ending == CheckEnding::Cancelled {
        session.trials.take().into_iter().for_each(|(trials, _)| drop(trials.finish(workspace.host)));
        return Ok(validation_report(workspace, &run::observed(&pinned)?, Some(&session), false, true));
    }
    if let Some((trials, _)) = &mut session.trials {
        trials.take(workspace.host, &result);
        return hand_out_trial(&pinned, session, &request);
    }
    take_result(&pinned, &mut session, &request, &result)?;
    hand_out_check(&pinned, session, &request)
}

fn hand_out_trial(workspace: &Workspace, mut session: Session, request: &ValidateRequest) -> Result<ValidateStep> {
    if let Some(trial) = session.trials.as_mut().and_then(|(trials, _)| trials.next(workspace.host)) {
        return Ok(pending(trial.into_request(time_limit(workspace, request)?), &session));
    }
    if let Some((trials, tree)) = session.trials.take() {
        compare::record_trials(workspace, trials, tree)?;
    }
    hand_out_check(workspace, session, request)
}

fn time_limit(workspace: &Workspace, request: &ValidateRequest) -> Result<u64> {
    let seconds =
        request.timeout_seconds.map_or_else(|| workspace.config().map(|config| config.check_timeout_seconds), Ok)?;
    if seconds == 0 {
        return Err(RunError::bad("the time limit is 0 seconds", "give a limit of 1 or more").into());
    }
    Ok(seconds)
}

fn pending(check: CheckRequest, session: &Session) -> ValidateStep {
    ValidateStep { pending: Some(PendingCheck { check, session: json::encode(session).to_string() }), report: None }
}

fn hand_out_check(workspace: &Workspace, mut session: Session, request: &ValidateRequest) -> Result<ValidateStep> {
    let observed = workspace.afterwards(workspace.execute(Command::CatchUp)?);
    let (run, status) = (&observed.run, observed.status());
    let contract = status.spending()?;
    if contract.hash != session.contract {
        return Err(Refusal::ProofOutdated.into());
    }
    let wants_running = |command: &&String| {
        session.commands.get(*command).is_none_or(|it| {
            it.runs < MAX_RUNS && !it.judged_on.as_ref().is_some_and(|tree| observed.facts.is_tree(tree))
        })
    };
    let due = || due(run, contract, &request.steps);
    let mut commands = due().filter_map(|(_, check)| Some((check.command.as_ref()?, &check.expect)));
    let Some((command, expect)) = commands.find(|(command, _)| wants_running(command)) else {
        if observed.facts.is_workers_tree {
            // Another worker may run the same command meanwhile, so the run's latest proof need not be this one's.
            let has_passed = due().filter_map(|(_, check)| proof_key(check)).all(|key| session.passed.contains(&key));
            for task in &request.steps {
                workspace.report_on_task(run, task, &observed.facts.drift, Some(has_passed))?;
            }
            let observed = run::observed(workspace)?;
            let ok = has_passed && observed.facts.drift.is_empty();
            return Ok(validation_report(workspace, &observed, Some(&session), ok, false));
        }
        if !std::mem::replace(&mut session.has_made_trials, true)
            && let Some(trials) = compare::plan_trials(workspace, &observed, contract, request.run_by())?
        {
            session.trials = observed.facts.tree.clone().map(|tree| (trials, tree));
            return hand_out_trial(workspace, session, request);
        }
        let has_passed = |check| status.proof(check).is_some_and(|proof| proof.outcome == CheckOutcome::Met);
        // A step's check counts once, so another worker's write cannot undo a step that it has just finished.
        let is_done = |subject| matches!(subject, Subject::Step(id) if run.step_status(id) == StepStatus::Done);
        let ok = due()
            .all(|(subject, check)| status.check_status(check).is_met() || (is_done(subject) && has_passed(check)));
        if !ok
            && !session.is_disturbed
            && run.are_delegated(&request.steps)
            && due().all(|(_, check)| has_passed(check))
        {
            let delivered = workspace.execute(DelegationCommand::Deliver { tasks: request.steps.clone() }.into())?;
            return Ok(validation_report(workspace, &workspace.afterwards(delivered), Some(&session), true, false));
        }
        return Ok(validation_report(workspace, &observed, Some(&session), ok, false));
    };
    let subjects =
        due().filter(|(_, check)| check.command.as_ref() == Some(command)).map(|(subject, _)| match subject {
            Subject::Step(id) => id.to_string(),
            Subject::Criterion(id) => id.to_string(),
            Subject::Required => "required".into(),
        });
    let line = planrail_trial::unmasked(command, expect);
    let label = (line != *command).then(|| format!("`{command}`"));
    let check = CheckRequest::new(line, workspace.root.clone(), time_limit(workspace, request)?);
    let check = CheckRequest { subjects: subjects.collect(), label, ..check };
    session.running = Some((command.clone(), workspace.tree(run).snapshot()?));
    Ok(pending(check, &session))
}

fn take_result(
    workspace: &Workspace,
    session: &mut Session,
    request: &ValidateRequest,
    result: &CheckResult,
) -> Result<()> {
    let run = workspace.active_run()?;
    let (command, before) = session.running.take().ok_or(Refusal::ProofOutdated)?;
    let contract = run.approved.as_ref().filter(|it| it.hash == session.contract).ok_or(Refusal::ProofOutdated)?;
    let tree = workspace.tree(&run);
    let after = tree.snapshot()?;
    let changed = if after.fingerprint == before.fingerprint { None } else { Some(tree.changed_since(&before)?) };
    // Other workers may write while the check runs. That makes the proof stale for the criteria, but it still counts
    // for this step.
    let is_shared = run.only_others_changed(contract, &request.steps, changed.as_deref().unwrap_or_default());
    let changed = changed.filter(|_| !is_shared);
    session.is_disturbed |= !is_shared;
    session.changed_paths.extend(changed.iter().flatten().cloned());
    let attempts = session.commands.entry(command.clone()).or_default();
    attempts.runs += 1;
    let is_first_change = changed.is_some() && !std::mem::replace(&mut attempts.has_changed_tree, true);
    if is_first_change && result.ending == CheckEnding::Exited && attempts.runs < MAX_RUNS {
        return Ok(());
    }
    attempts.judged_on = Some(after.fingerprint.clone());
    if changed.is_some() || is_shared || result.ending != CheckEnding::Exited {
        attempts.runs = MAX_RUNS;
    }

    let filter = redact::OutputFilter::new(workspace.host, &command)?;
    let output = filter.clean(&result.output);
    let log = (!output.is_empty())
        .then(|| workspace.log(run.id()).put_blob(bounded(&output, result.omitted_bytes).as_bytes()))
        .transpose()?;
    let checks =
        due(&run, contract, &request.steps).map(|(_, check)| check).filter(|it| it.command.as_ref() == Some(&command));
    let checks: BTreeMap<_, _> = checks.filter_map(|check| Some((proof_key(check)?, check))).collect();
    let proofs = checks.values().map(|check| {
        let read = |path: &str| workspace.host.read_text(&workspace.root.join(path)).ok();
        let Judged { mut outcome, mut detail, mut tests, caveat } =
            planrail_trial::judge(&command, &check.expect, result, request.run_by(), &read);
        if let Some(paths) = changed.as_ref().filter(|_| result.ending == CheckEnding::Exited) {
            let paths = text::list(paths);
            outcome = CheckOutcome::Error;
            detail =
                format!("it changes {paths} each time it runs; have git ignore that, or make the check leave it alone");
        }
        tests.iter_mut().flat_map(|tests| &mut tests.failed_tests).for_each(|name| *name = filter.clean(name));
        Proof {
            command: command.clone(),
            expect: check.expect.clone(),
            outcome,
            detail,
            exit_code: result.exit_code,
            output: excerpt(&output),
            log: log.clone(),
            duration_ms: result.duration_ms,
            tree: if is_shared { &before } else { &after }.fingerprint.clone(),
            contract: session.contract.clone(),
            tests,
            caveat,
            comparison: None,
            awaits_comparison: outcome == CheckOutcome::Met,
        }
    });
    let proofs: Vec<Proof> = proofs.collect();
    session.passed.retain(|key| !checks.contains_key(key));
    session.passed.extend(proofs.iter().filter(|proof| proof.outcome == CheckOutcome::Met).map(Proof::key));
    workspace.execute(Command::RecordProofs(proofs))?;
    session.proof_keys.retain(|key| !checks.contains_key(key));
    session.proof_keys.extend(checks.into_keys());
    Ok(())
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

/// The last lines of a check's output.
pub fn excerpt(output: &str) -> String {
    let mut lines: Vec<_> = output
        .trim_end()
        .lines()
        .rev()
        .take(EXCERPT_LINES)
        .map(|line| line.chars().take(200).collect::<String>())
        .collect();
    lines.reverse();
    lines.join("\n")
}

/// The start and the end of long output.
fn bounded(output: &str, already_omitted: u64) -> String {
    let excess = output.chars().count().saturating_sub(LOG_CHARACTERS);
    if excess == 0 && already_omitted == 0 {
        return output.into();
    }
    let mut characters = output.chars();
    let start: String = characters.by_ref().take(LOG_CHARACTERS / 2).collect();
    format!("{start}\n[the middle of the output is left out]\n{}", characters.skip(excess).collect::<String>())
}
