//! What a validation carries from one call to the next, and how a check's result becomes proof.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::host::{CheckEnding, CheckResult};
use planrail_base::ids::{ContractHash, Fingerprint, RunId};
use planrail_base::json::JsonError;
use planrail_base::paths::RepoPath;
use planrail_base::{redact, text};
use planrail_changes::Snapshot;
use planrail_plan::{Check, Expectation};
use planrail_trial::{CheckOutcome, Judged, RunBy, Trials};
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::outcome::{Proof, key};
use super::output::{bounded, excerpt};
use crate::run::{Command, Contract, Subject};
use crate::workspace::Workspace;

/// A first run, one more if it changed the tree, and one more if a later check did.
const MAX_RUNS: u32 = 3;

#[derive(Serialize, Deserialize)]
pub(super) struct Session {
    pub run: RunId,
    pub contract: ContractHash,
    /// The command that is out, and the tree that it started on.
    pub running: Option<(DueCommand, Snapshot)>,
    pub batch: Option<Batch>,
    attempts: BTreeMap<String, Attempts>,
    unrecorded: Vec<Proof>,
    pub proof_keys: Vec<String>,
    /// The keys of the checks that did not pass when they last ran.
    failed: BTreeSet<String>,
    /// Whether a check ran on a tree that more than other workers' files had changed in.
    pub is_disturbed: bool,
    pub changed_paths: BTreeSet<RepoPath>,
    /// The extra trials that are under way, and the tree that they are for.
    pub trials: Option<(Trials, Fingerprint)>,
    pub has_made_trials: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Attempts {
    runs: u32,
    has_changed_tree: bool,
    /// The tree on which it last ran to a result.
    judged_on: Option<Fingerprint>,
}

/// A command to run, for all the checks that have it.
#[derive(Serialize, Deserialize)]
pub(super) struct DueCommand {
    pub command: String,
    /// Each once, in the plan's order.
    pub expectations: Vec<Expectation>,
    pub subjects: Vec<String>,
    pub is_test_first: bool,
}

impl DueCommand {
    /// In the order in which the checks first have them.
    pub fn all(contract: &Contract, checks: &[(Subject, &Check)]) -> Vec<Self> {
        let (mut all, mut positions) = (Vec::<Self>::new(), BTreeMap::new());
        for (subject, check) in checks {
            let Some(command) = &check.command else { continue };
            let position = *positions.entry(command).or_insert_with(|| {
                let command = command.clone();
                all.push(Self { command, expectations: Vec::new(), subjects: Vec::new(), is_test_first: false });
                all.len() - 1
            });
            let Some(due) = all.get_mut(position) else { continue };
            due.subjects.push(subject.id().unwrap_or("required").into());
            due.is_test_first |= contract.is_test_first(check);
            if !due.expectations.contains(&check.expect) {
                due.expectations.push(check.expect.clone());
            }
        }
        all
    }
}

/// What became of the tree while a command ran.
pub(super) struct Aftermath<'a> {
    pub before: &'a Fingerprint,
    pub after: &'a Fingerprint,
    pub writer: Writer,
}

pub(super) enum Writer {
    Nobody,
    /// All that changed, if anything, belongs to other workers. That makes the proof stale for the criteria, but it
    /// still counts for this worker's step.
    OtherWorkers,
    TheCheck(Vec<RepoPath>),
}

impl Session {
    pub fn new(run: RunId, contract: ContractHash) -> Self {
        Self {
            run,
            contract,
            running: None,
            batch: None,
            attempts: BTreeMap::new(),
            unrecorded: Vec::new(),
            proof_keys: Vec::new(),
            failed: BTreeSet::new(),
            is_disturbed: false,
            changed_paths: BTreeSet::new(),
            trials: None,
            has_made_trials: false,
        }
    }

    /// A session is read and written for every check, and going through a JSON value would take most of that time.
    pub fn from_text(text: &str) -> Result<Self, JsonError> {
        let name = "the check's session".into();
        serde_json::from_str(text).map_err(|cause| match cause.is_data() {
            true => JsonError::WrongShape { name, cause: cause.to_string() },
            false => JsonError::Malformed { name, cause },
        })
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Whether a command has still to run on this tree.
    pub fn wants(&self, command: &str, tree: &Fingerprint) -> bool {
        self.attempts.get(command).is_none_or(|it| it.runs < MAX_RUNS && it.judged_on.as_ref() != Some(tree))
    }

    /// Whether the check with this key passed when it last ran in this session.
    pub fn has_passed(&self, key: &String) -> bool {
        self.proof_keys.contains(key) && !self.failed.contains(key)
    }

    /// The command that records the proofs so far. None if there are no new ones.
    pub fn take_unrecorded(&mut self) -> Option<Command> {
        (!self.unrecorded.is_empty()).then(|| Command::RecordProofs(std::mem::take(&mut self.unrecorded)))
    }

    /// Counts a run of a command. False if it is no proof yet, because it changed the tree and gets another try.
    fn count_attempt(&mut self, command: &str, ending: CheckEnding, tree: &Aftermath) -> bool {
        self.is_disturbed |= !matches!(tree.writer, Writer::OtherWorkers);
        let attempts = self.attempts.entry(command.into()).or_default();
        attempts.runs += 1;
        if let Writer::TheCheck(paths) = &tree.writer {
            self.changed_paths.extend(paths.iter().cloned());
            let is_first_change = !std::mem::replace(&mut attempts.has_changed_tree, true);
            if is_first_change && ending == CheckEnding::Exited && attempts.runs < MAX_RUNS {
                return false;
            }
        }
        attempts.judged_on = Some(tree.after.clone());
        if !matches!(tree.writer, Writer::Nobody) || ending != CheckEnding::Exited {
            attempts.runs = MAX_RUNS;
        }
        true
    }

    /// Judges a command's result for each of its checks. The proofs wait to be recorded.
    pub fn take_result(
        &mut self,
        workspace: &Workspace,
        DueCommand { command, mut expectations, .. }: DueCommand,
        result: &CheckResult,
        tree: &Aftermath,
        run_by: RunBy,
    ) -> Result<()> {
        if !self.count_attempt(&command, result.ending, tree) {
            return Ok(());
        }
        let filter = redact::OutputFilter::new(workspace.host, &command, &workspace.root)?;
        let output = filter.clean(&result.output);
        let log = (!output.is_empty())
            .then(|| workspace.log(&self.run).put_blob(bounded(&output, result.omitted_bytes).as_bytes()))
            .transpose()?;
        expectations.sort_by_key(|expect| key(&command, expect));
        for expect in expectations {
            let read = |path: &str| workspace.host.read_text(&workspace.root.join(path)).ok();
            let Judged { mut outcome, mut detail, mut tests, caveat } =
                planrail_trial::judge(&command, &expect, result, run_by, &read);
            if let (Writer::TheCheck(paths), CheckEnding::Exited) = (&tree.writer, result.ending) {
                let paths = text::list(paths);
                outcome = CheckOutcome::Error;
                detail = format!(
                    "it changes {paths} each time it runs; have git ignore that, or make the check leave it alone"
                );
            }
            tests.iter_mut().flat_map(|tests| &mut tests.failed_tests).for_each(|name| *name = filter.clean(name));
            self.add(Proof {
                command: command.clone(),
                expect,
                outcome,
                detail,
                exit_code: result.exit_code,
                output: excerpt(&output),
                log: log.clone(),
                duration_ms: result.duration_ms,
                tree: if matches!(tree.writer, Writer::OtherWorkers) { tree.before } else { tree.after }.clone(),
                contract: self.contract.clone(),
                tests,
                caveat,
                comparison: None,
                awaits_comparison: outcome == CheckOutcome::Met,
            });
        }
        Ok(())
    }

    fn add(&mut self, proof: Proof) {
        let key = proof.key();
        self.failed.remove(&key);
        self.failed.extend((proof.outcome != CheckOutcome::Met).then(|| key.clone()));
        self.proof_keys.retain(|known| *known != key);
        self.proof_keys.push(key);
        self.unrecorded.push(proof);
    }
}
