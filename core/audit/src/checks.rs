//! Running the checks in the checkout, and then trying those that pass in a scratch copy.

use planrail_base::config::Config;
use planrail_base::diagnostic::AuditRule;
use planrail_base::error::Result;
use planrail_base::host::{CheckEnding, CheckRequest, CheckResult, Host, PendingCheck};
use planrail_base::paths::HostPath;
use planrail_base::redact::OutputFilter;
use planrail_base::{json, text};
use planrail_changes::{Change, ChangeKind};
use planrail_engine::proof::{ProofStatus, RecordedCheck, WorkCheck, excerpt};
use planrail_plan::Expectation;
use planrail_trial::{
    ChangedFile, CheckOutcome, Comparison, Earlier, Judged, RunBy, Subject, Trials, WithApprovedTests, judge, unmasked,
};
use serde::{Deserialize, Serialize};

use crate::branch::Branch;
use crate::report::{AuditReport, AuditedPlan, FailedCheck, finding};
use crate::{AuditRequest, AuditStep};

/// What is carried from one call to the next.
#[derive(Serialize, Deserialize)]
pub(crate) struct Session {
    root: HostPath,
    report: AuditReport,
    changes: Vec<ChangedFile>,
    configured_harness: Vec<String>,
    timeout_seconds: u64,
    /// None until every check has run in the checkout.
    trials: Option<Trials>,
}

impl AuditRequest {
    fn run_by(&self) -> RunBy {
        if self.own_runner { RunBy::Caller } else { RunBy::Planrail }
    }
}

impl Session {
    pub fn new(branch: &Branch, mut report: AuditReport, config: &Config, request: &AuditRequest) -> Self {
        let required: Vec<&String> = request.require.iter().chain(&config.checks).collect();
        report.work.checks = due_checks(&report.plans, &required);
        let waived = report.work.checks.iter().filter(|check| check.status == ProofStatus::Waived);
        report
            .work
            .attention
            .extend(waived.map(|it| format!("{} is not run: a record says that a person waived it", it.name())));
        Self {
            root: branch.root.clone(),
            report,
            changes: branch.changes.iter().map(changed_file).collect(),
            configured_harness: config.harness.clone(),
            timeout_seconds: request.timeout_seconds.unwrap_or(config.check_timeout_seconds),
            trials: None,
        }
    }

    /// Hands out the next command, or else gives the report.
    pub fn advance(mut self, host: &dyn Host, request: &AuditRequest) -> Result<AuditStep> {
        if request.run
            && !self.report.cancelled
            && let Some(check) = self.next_check().or_else(|| self.next_trial(host, request.run_by()))
        {
            let pending = PendingCheck { check, session: json::encode(&self).to_string() };
            return Ok(AuditStep { pending: Some(pending), report: None });
        }
        for (subject, comparison) in self.trials.take().map(|trials| trials.finish(host)).unwrap_or_default() {
            self.take_comparison(&OutputFilter::new(host, &subject.command, &self.root)?, &subject, comparison);
        }
        Ok(AuditStep { pending: None, report: Some(self.report.concluded(request.strict)) })
    }

    fn next_check(&self) -> Option<CheckRequest> {
        let check = self.report.work.checks.iter().find(|check| check.status == ProofStatus::Unchecked)?;
        let line = unmasked(&check.command, &check.expect);
        let label = (line != check.command).then(|| format!("`{}`", check.command));
        let subjects = check.subjects.clone();
        Some(CheckRequest { subjects, label, ..CheckRequest::new(line, self.root.clone(), self.timeout_seconds) })
    }

    fn next_trial(&mut self, host: &dyn Host, by: RunBy) -> Option<CheckRequest> {
        let trials = self.trials.get_or_insert_with(|| {
            let passing = self.report.work.checks.iter().filter(|check| check.status == ProofStatus::Proven);
            let subjects = passing.map(|it| Subject {
                command: it.command.clone(),
                expect: it.expect.clone(),
                tests: it.tests.clone(),
            });
            let (changes, harness) = (std::mem::take(&mut self.changes), self.configured_harness.clone());
            Trials::plan(host, &self.root, changes, subjects.collect(), harness, by)
        });
        Some(trials.next(host)?.into_request(self.timeout_seconds))
    }

    /// Takes the result of the command that [`Self::advance`] handed out.
    pub fn take(&mut self, host: &dyn Host, result: &CheckResult, request: &AuditRequest) -> Result<()> {
        match &mut self.trials {
            _ if result.ending == CheckEnding::Cancelled => self.report.cancelled = true,
            Some(trials) => trials.take(host, result),
            None => self.take_check(host, result, request.run_by())?,
        }
        Ok(())
    }

    fn take_check(&mut self, host: &dyn Host, result: &CheckResult, by: RunBy) -> Result<()> {
        let AuditReport { work, findings, failed_checks, .. } = &mut self.report;
        let Some(check) = work.checks.iter_mut().find(|check| check.status == ProofStatus::Unchecked) else {
            return Ok(());
        };
        let filter = OutputFilter::new(host, &check.command, &self.root)?;
        let read = |path: &str| host.read_text(&self.root.join(path)).ok();
        let Judged { outcome, detail, mut tests, caveat } = judge(&check.command, &check.expect, result, by, &read);
        tests.iter_mut().flat_map(|tests| &mut tests.failed_tests).for_each(|name| *name = filter.clean(name));
        (check.tests, check.caveat) = (tests, caveat);
        check.status = match outcome {
            CheckOutcome::Met => ProofStatus::Proven,
            CheckOutcome::Unmet => ProofStatus::Failing,
            CheckOutcome::Error => ProofStatus::Error,
        };
        if outcome != CheckOutcome::Met {
            let names = text::list(check.tests.iter().flat_map(|tests| &tests.failed_tests));
            let names = if names.is_empty() { names } else { format!(" ({names})") };
            // Code scanning drops a result that has no file, so the first changed one stands for the branch.
            let file = work.files.first().map_or("", |file| file.path.as_str());
            let message = format!("{} does not pass: {detail}{names}", check.name());
            findings.push(finding(&AuditRule::CHECK_FAILED, &check.command, file, message));
            let output = excerpt(&filter.clean(&result.output));
            failed_checks.push(FailedCheck { command: check.command.clone(), output });
        }
        Ok(())
    }

    fn take_comparison(&mut self, filter: &OutputFilter, subject: &Subject, comparison: Comparison) {
        let AuditReport { work, findings, .. } = &mut self.report;
        let Some(check) =
            work.checks.iter_mut().find(|it| it.command == subject.command && it.expect == subject.expect)
        else {
            return;
        };
        let comparison = comparison.cleaned(filter);
        let rule = match comparison.with_approved_tests {
            WithApprovedTests::Fails => Some(&AuditRule::TESTS_CHANGED_TO_PASS),
            WithApprovedTests::NotCompared => Some(&AuditRule::TESTS_NOT_COMPARED),
            _ => None,
        };
        match (comparison.concern(&check.name(), check.tests.as_ref()), rule) {
            (Some(concern), Some(rule)) => {
                findings.push(finding(rule, &check.command, file_to_read(&comparison), concern))
            }
            (concern, _) => work.attention.extend(concern),
        }
        check.comparison = Some(comparison);
    }
}

/// The plans' checks, and then the `required` ones, which no record can waive.
fn due_checks(plans: &[AuditedPlan], required: &[&String]) -> Vec<WorkCheck> {
    let of_plans = plans.iter().flat_map(|plan| plan.contract.checks.clone());
    let of_caller = required.iter().map(|&it| RecordedCheck {
        command: it.clone(),
        expect: Expectation::default(),
        subjects: Vec::new(),
    });
    let mut checks = Vec::new();
    of_plans.chain(of_caller).for_each(|check| check.add_to(&mut checks));
    let unchecked = |RecordedCheck { command, expect, subjects }| {
        let is_waived = !required.contains(&&command) && plans.iter().any(|plan| plan.waived.contains(&command));
        let status = if is_waived { ProofStatus::Waived } else { ProofStatus::Unchecked };
        WorkCheck { command, expect, subjects, status, tests: None, caveat: None, comparison: None }
    };
    checks.into_iter().map(unchecked).collect()
}

fn changed_file(change: &Change) -> ChangedFile {
    let earlier = match (change.kind, &change.earlier_commit) {
        (ChangeKind::Created, _) => Earlier::Absent,
        (_, Some(commit)) => Earlier::InCommit(commit.clone()),
        (_, None) => Earlier::Lost,
    };
    ChangedFile { path: change.path.clone(), earlier, exists: change.content.is_present() }
}

/// The changed file that a failed test's name points to, or else the harness's first.
fn file_to_read(comparison: &Comparison) -> &str {
    let failed = || comparison.approved_tests.iter().flat_map(|tests| &tests.failed_tests);
    let named = comparison.harness.iter().find(|path| failed().any(|name| name.contains(path.as_str())));
    named.or(comparison.harness.first()).map_or("", |path| path.as_str())
}
