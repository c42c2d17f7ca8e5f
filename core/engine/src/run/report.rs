//! A run as callers see it. The stored state is free to change shape; these are not.

use planrail_base::config::Mode;
use planrail_base::ids::{CriterionId, RunId, StepId};
use planrail_base::paths::{ProjectPath, RepoPath};
use planrail_base::text;
use planrail_guard::Guardrails;
use planrail_plan::{Check, LeftOut, Step};
use schemars::JsonSchema;
use serde::Serialize;

use super::amendment::{ContractChange, changes};
use super::contract::{Contract, short_hash};
use super::facts::Drift;
use super::groundwork::Groundwork;
use super::review::Review;
use super::rings::NearPaths;
use super::settings::{Limits, Spent, Tier};
use super::state::{Approval, Ending, StepBasis, StepStatus};
use super::status::{Awaiting, RunStatus, Stage};
use super::stop::Stop;
use super::track::Track;
use crate::proof::{Certificate, Proof, ProofStatus, WorkSummary};

/// Where a run stands.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct RunSummary {
    pub id: RunId,
    pub stage: Stage,
    /// The decision that a person owes.
    pub awaiting: Option<Awaiting>,
    pub tier: Tier,
    pub mode: Mode,
    /// The start of the request.
    pub title: String,
    /// The short hash of the newest contract, for `approve`.
    pub hash: Option<String>,
    /// Whether the plan names no files, so that only blocks apply.
    pub unscoped: bool,
    pub criteria_met: usize,
    pub criteria_total: usize,
    pub steps_settled: usize,
    pub steps_total: usize,
    pub started: String,
    pub updated: String,
    /// For the current run, once it is done: whether the tree is still the one on its certificate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree_is_certified: Option<bool>,
}

/// All about one run, on the tree as it is now.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct RunReport {
    #[serde(flatten)]
    pub summary: RunSummary,
    pub request: String,
    pub track: Option<Track>,
    /// The track, stated back.
    pub track_sentence: Option<String>,
    /// The file or folder that the plan was read from.
    pub plan_path: Option<ProjectPath>,
    /// Of the contract in force, or else of the one that waits. So are the steps and the guardrails.
    pub criteria: Vec<CriterionReport>,
    pub steps: Vec<StepReport>,
    pub required_checks: Vec<CheckReport>,
    pub guardrails: Option<Guardrails>,
    /// What may be written beside the allowed paths.
    pub near: Vec<NearPaths>,
    /// The changed files that lie there.
    pub near_changes: Vec<RepoPath>,
    /// Until the plan is approved: the files that have changed since the run began.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed_since_start: Vec<RepoPath>,
    /// Commands in the plan that planrail will not run.
    pub left_out: Vec<LeftOut>,
    /// The commands that a person decided need not pass.
    pub waived: Vec<String>,
    /// The work as the last gate shows it.
    pub work: WorkSummary,
    /// What a pending amendment would change.
    pub changes: Vec<ContractChange>,
    pub drift: Vec<Drift>,
    /// Paths that a person let through.
    pub accepted_paths: Vec<String>,
    pub stops: Vec<Stop>,
    pub review: Option<Review>,
    /// The latest approval at each gate.
    pub approvals: Vec<Approval>,
    pub limits: Limits,
    pub spent: Spent,
    /// All that is between the run and done.
    pub obstacles: Vec<String>,
    pub certificate: Option<Certificate>,
    #[serde(rename = "deep")]
    pub groundwork: Groundwork,
}

/// A check, and its latest run.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct CheckReport {
    pub check: Check,
    pub status: ProofStatus,
    pub proof: Option<Proof>,
}

/// A criterion, and how it stands.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct CriterionReport {
    pub id: CriterionId,
    pub text: String,
    pub status: ProofStatus,
    pub checks: Vec<CheckReport>,
    /// The latest evidence recorded for it.
    pub evidence: Option<String>,
}

/// A step, and how far it has come.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct StepReport {
    /// Here `done` is the engine's word, not a tick.
    #[serde(flatten)]
    pub step: Step,
    pub status: StepStatus,
    pub basis: Option<StepBasis>,
    /// Why it was skipped.
    pub reason: Option<String>,
    /// The unfinished steps that it comes after.
    pub waits_for: Vec<StepId>,
    /// The latest run of each of its commands.
    pub proofs: Vec<Proof>,
}

impl RunStatus<'_> {
    pub fn summary(&self) -> RunSummary {
        let run = self.run;
        let contract = run.shown_contract();
        let criteria =
            || contract.into_iter().flat_map(|it| it.plan.criteria.iter().map(move |criterion| (it, criterion)));
        let steps = || contract.into_iter().flat_map(|contract| &contract.plan.steps);
        RunSummary {
            id: run.id().clone(),
            stage: self.stage(),
            awaiting: self.awaiting(),
            tier: run.opening.tier,
            mode: run.opening.mode,
            title: text::clip(&run.opening.request, 72),
            hash: run.latest_contract().map(|contract| short_hash(&contract.hash).into()),
            unscoped: contract.is_some_and(Contract::is_unscoped),
            criteria_met: criteria().filter(|(contract, it)| self.criterion_status(contract, it).is_met()).count(),
            criteria_total: criteria().count(),
            steps_settled: steps().filter(|step| run.step_status(&step.id).is_settled()).count(),
            steps_total: steps().count(),
            started: run.started.clone(),
            updated: run.updated.clone(),
            tree_is_certified: self.facts.tree_is_certified,
        }
    }

    pub fn report(&self) -> RunReport {
        let run = self.run;
        let contract = run.shown_contract();
        RunReport {
            summary: self.summary(),
            request: run.opening.request.clone(),
            track: run.track.clone(),
            track_sentence: run.track.as_ref().map(Track::sentence),
            plan_path: run.latest_contract().and_then(|it| it.source.as_ref()).map(|source| source.path.clone()),
            criteria: contract.map(|contract| self.criterion_reports(contract)).unwrap_or_default(),
            steps: contract.into_iter().flat_map(|it| &it.plan.steps).map(|step| self.step_report(step)).collect(),
            required_checks: contract.into_iter().flat_map(|it| &it.required).map(|it| self.check_report(it)).collect(),
            guardrails: contract.map(|contract| contract.guardrails.clone()),
            near: contract.map(|contract| contract.near.clone()).unwrap_or_default(),
            near_changes: self.facts.near_changes.clone(),
            changed_since_start: self.facts.changed_since_start.clone(),
            left_out: contract.map(|contract| contract.plan.left_out.clone()).unwrap_or_default(),
            work: match &run.ending {
                Some(Ending::Done(certificate)) => certificate.work.clone().unwrap_or_default(),
                _ => self.work_summary(),
            },
            waived: run.waivers.keys().cloned().collect(),
            changes: run
                .approved
                .as_ref()
                .zip(run.proposed.as_ref())
                .map(|(old, new)| changes(old, new))
                .unwrap_or_default(),
            drift: self.facts.drift.clone(),
            accepted_paths: run.accepted.keys().cloned().collect(),
            stops: run.stops.clone(),
            review: run.review.clone(),
            approvals: run.approvals.values().cloned().collect(),
            groundwork: run.groundwork(),
            limits: run.opening.limits,
            spent: run.spent,
            obstacles: self.obstacles().iter().filter(|_| !run.is_over()).map(ToString::to_string).collect(),
            certificate: match &run.ending {
                Some(Ending::Done(certificate)) => Some((**certificate).clone()),
                _ => None,
            },
        }
    }

    fn check_report(&self, check: &Check) -> CheckReport {
        CheckReport { check: check.clone(), status: self.check_status(check), proof: self.proof(check).cloned() }
    }

    fn criterion_reports(&self, contract: &Contract) -> Vec<CriterionReport> {
        let reports = contract.plan.criteria.iter().map(|criterion| {
            let by_hand = criterion.check.iter().filter(|check| check.command.is_none());
            let status = self.criterion_status(contract, criterion);
            let by_hand = by_hand.map(|check| CheckReport { check: check.clone(), status, proof: None });
            CriterionReport {
                id: criterion.id.clone(),
                text: criterion.text.clone(),
                status,
                checks: contract.commands_of(criterion).map(|check| self.check_report(check)).chain(by_hand).collect(),
                evidence: self.run.attestations.get(&criterion.id).map(|attestation| attestation.text.clone()),
            }
        });
        reports.collect()
    }

    fn step_report(&self, step: &Step) -> StepReport {
        let progress = self.run.steps.get(&step.id).cloned().unwrap_or_default();
        StepReport {
            step: Step { done: progress.status == StepStatus::Done, ..step.clone() },
            status: progress.status,
            basis: progress.basis,
            reason: progress.reason,
            waits_for: step.after.iter().filter(|id| !self.run.step_status(id).is_settled()).cloned().collect(),
            proofs: step.checks.iter().filter_map(|check| self.proof(check)).cloned().collect(),
        }
    }
}
