//! Handing a run's passing checks to the extra trials, and recording what those show.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::ids::Fingerprint;
use planrail_base::redact::OutputFilter;
use planrail_changes::{Change, ChangeKind};
use planrail_plan::Expectation;
use planrail_trial::{ChangedFile, Earlier, RunBy, Subject, Trials};

use super::outcome::{key, passing_key};
use crate::kept;
use crate::run::{Command, Contract};
use crate::workspace::{Observed, Workspace};

/// None until every final check is met, and once they have all been compared on this tree.
pub(super) fn plan_trials(
    workspace: &Workspace,
    observed: &Observed,
    contract: &Contract,
    changes: &[Change],
    by: RunBy,
) -> Option<Trials> {
    let status = observed.status();
    if !status.are_final_checks_met(contract) {
        return None;
    }
    let mut subjects = BTreeMap::new();
    for proof in status.final_proofs(contract).filter(|proof| proof.awaits_comparison) {
        let subject =
            Subject { command: proof.command.clone(), expect: proof.expect.clone(), tests: proof.tests.clone() };
        subjects.insert(proof.key(), subject);
    }
    // A test-first step whose tests already pass can still show that they fail without the work.
    let unmet =
        contract.commands().filter(|(_, check)| contract.is_test_first(check) && !status.check_status(check).is_met());
    for proof in unmet.filter_map(|(_, check)| status.proof(check)) {
        if proof.exit_code == Some(0) && observed.facts.is_tree(&proof.tree) {
            let subject =
                Subject { command: proof.command.clone(), expect: Expectation::Exits(0), tests: proof.tests.clone() };
            subjects.entry(passing_key(&proof.command)).or_insert(subject);
        }
    }
    if subjects.is_empty() {
        return None;
    }
    let find_copy = kept::copy_finder(workspace);
    let changed_file = |Change { path, kind, content, earlier_commit, uncommitted_before, .. }| {
        let copy = uncommitted_before.and_then(|before| find_copy(&path, &before));
        let earlier = match (kind, earlier_commit, copy) {
            (ChangeKind::Created, ..) => Earlier::Absent,
            (_, Some(commit), _) => Earlier::InCommit(commit),
            (_, None, Some(kept)) => Earlier::InCopy(workspace.locate(&kept.copy)),
            (_, None, None) => Earlier::Lost,
        };
        ChangedFile { path, earlier, exists: content.is_present() }
    };
    let changes = changes.iter().cloned().map(changed_file).collect();
    // In the plan's order, since one check may build what the next one runs.
    let in_order = contract.commands().filter_map(|(_, check)| {
        let command = check.command.as_ref()?;
        subjects
            .remove(&key(command, &check.expect))
            .or_else(|| contract.is_test_first(check).then(|| subjects.remove(&passing_key(command)))?)
    });
    let harness = observed.run.opening.settings.harness.clone();
    Some(Trials::plan(workspace.host, &workspace.root, changes, in_order.collect(), harness, by))
}

/// Ends the trials, and gives the command that records them. `tree` is the one that the trials were made for.
pub(super) fn finish_trials(workspace: &Workspace, trials: Trials, tree: Fingerprint) -> Result<Command> {
    let mut comparisons = BTreeMap::new();
    for (subject, comparison) in trials.finish(workspace.host) {
        let filter = OutputFilter::new(workspace.host, &subject.command, &workspace.root)?;
        comparisons.insert(key(&subject.command, &subject.expect), comparison.cleaned(&filter));
    }
    Ok(Command::RecordComparisons { tree, comparisons })
}
