//! Which checks must hold on the final tree, and whether their trials leave anything to a person.

use planrail_base::ids::StepId;
use planrail_plan::{Check, Expectation};
use planrail_trial::{expects_failure, starts_test_runner};

use super::outcome::{Proof, ProofStatus, passing_key};
use crate::run::{Contract, Refusal, RunStatus, StepStatus, Subject};

impl Contract {
    /// Whether this is a test-first step's check: it expects tests to fail that a later step makes pass.
    pub fn is_test_first(&self, check: &Check) -> bool {
        let Some(command) = check.command.as_ref().filter(|command| expects_failure(command, &check.expect)) else {
            return false;
        };
        let must_pass =
            |(_, other): (_, &Check)| other.command == check.command && other.expect == Expectation::Exits(0);
        let is_criterions = self.plan.criteria.iter().any(|criterion| criterion.check.as_ref() == Some(check));
        !is_criterions && (starts_test_runner(command) || self.commands().any(must_pass))
    }
}

impl<'a> RunStatus<'a> {
    /// Those of the criteria, of the project and of every step that is taken up.
    fn checks_taken_up(&self, contract: &'a Contract) -> impl Iterator<Item = (Subject<'a>, &'a Check)> + use<'a> {
        let (run, optional) = (self.run, contract.optional_steps());
        contract.commands().filter(move |(subject, _)| match subject {
            Subject::Step(id) => match run.step_status(id) {
                StepStatus::Skipped => false,
                StepStatus::Pending => !optional.contains(id.as_str()),
                StepStatus::Active | StepStatus::Unconfirmed | StepStatus::Done => true,
            },
            Subject::Criterion(_) | Subject::Required => true,
        })
    }

    /// The checks that must hold on the final tree.
    pub(crate) fn final_checks(
        &self,
        contract: &'a Contract,
    ) -> impl Iterator<Item = (Subject<'a>, &'a Check)> + use<'a> {
        self.checks_taken_up(contract)
            .filter(|(subject, check)| !(matches!(subject, Subject::Step(_)) && contract.is_test_first(check)))
    }

    pub(crate) fn are_final_checks_met(&self, contract: &'a Contract) -> bool {
        self.final_checks(contract).all(|(_, check)| self.check_status(check).is_met())
    }

    /// The checks to run: the named steps', or else the final ones and those of open test-first steps.
    pub(super) fn due_checks(&self, contract: &'a Contract, steps: &[StepId]) -> Vec<(Subject<'a>, &'a Check)> {
        let mut due: Vec<_> = if steps.is_empty() {
            let checks = self.checks_taken_up(contract);
            checks
                .filter(|(subject, check)| !(self.is_finished_step(*subject) && contract.is_test_first(check)))
                .collect()
        } else {
            contract
                .commands()
                .filter(|(subject, _)| matches!(subject, Subject::Step(id) if steps.contains(id)))
                .collect()
        };
        due.retain(|(_, check)| !self.run.is_waived(check));
        due
    }

    pub(super) fn is_finished_step(&self, subject: Subject) -> bool {
        matches!(subject, Subject::Step(id) if self.run.step_status(id) == StepStatus::Done)
    }

    /// Whether a test-first check's tests have failed, in the tree or with the earlier code.
    pub(crate) fn has_failed_first(&self, check: &Check) -> bool {
        let was_seen =
            check.command.as_ref().is_some_and(|command| self.run.seen_failing.contains(&passing_key(command)));
        was_seen && self.run.approved.as_ref().is_some_and(|contract| contract.is_test_first(check))
    }

    /// The proofs that the final checks rest on now.
    pub(crate) fn final_proofs(&self, contract: &'a Contract) -> impl Iterator<Item = &'a Proof> + use<'a> {
        let status = *self;
        let proven =
            self.final_checks(contract).filter(move |(_, check)| status.check_status(check) == ProofStatus::Proven);
        proven.filter_map(move |(_, check)| status.proof(check))
    }

    /// Why the last gate cannot pass by itself, in a run where it otherwise would.
    pub(crate) fn doubt_about_tests(&self, contract: &'a Contract) -> Option<Refusal> {
        if self.final_proofs(contract).any(|proof| proof.awaits_comparison) {
            return Some(Refusal::NotCompared);
        }
        let needs_person = self.final_proofs(contract).flat_map(|proof| &proof.comparison).any(|it| it.needs_person());
        needs_person.then(|| Refusal::NotApproved(self.run.last_gate()))
    }
}
