//! The completion certificate. It is stored in the last event, so it reads the same for ever.

use std::collections::BTreeSet;

use planrail_base::actor::Actor;
use planrail_base::ids::{ContractHash, CriterionId, Fingerprint, RunId};
use planrail_base::json;
use planrail_base::paths::{self, RepoPath};
use planrail_base::text::{self, count, one_line};
use planrail_changes::HOOKS_PATH;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::outcome::ProofStatus;
use super::work::WorkSummary;
use crate::run::render::{self, section};
use crate::run::{Contract, RunStatus, StepBasis, StepStatus, short_hash};

/// What a finished run showed, and what it did not.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Certificate {
    pub run: RunId,
    /// The hash of the contract. Null for a review-only run.
    pub contract: Option<ContractHash>,
    /// The fingerprint of the final tree.
    #[serde(with = "planrail_base::ids::none_as_empty")]
    #[schemars(with = "String")]
    pub tree: Option<Fingerprint>,
    pub objective: String,
    pub hard_constraints: Vec<String>,
    pub binding_constraints: Vec<String>,
    pub validation_evidence: Vec<CertifiedCriterion>,
    pub residual_risk: Vec<String>,
    /// The changed files that the plan did not name, and that lie in its near ring.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub near_changes: Vec<RepoPath>,
    /// The commands that a person decided need not pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waived: Vec<String>,
    /// The work as the last gate showed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work: Option<WorkSummary>,
}

/// A criterion or required check, and what it rests on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CertifiedCriterion {
    /// Null for a required check.
    pub id: Option<CriterionId>,
    pub text: String,
    /// `proven`, `attested` or `waived`.
    pub status: ProofStatus,
    pub evidence: String,
}

impl Certificate {
    pub(crate) fn of(status: RunStatus) -> Self {
        let run = status.run;
        let contract = run.approved.as_ref();
        let stated = run.track.as_ref().map_or(&run.opening.request, |track| &track.done);
        let validation_evidence = contract.map(|contract| evidence(status, contract)).unwrap_or_default();
        let waived: Vec<String> = waivers(status).map(|(command, _)| command.clone()).collect();
        let work = contract.map(|_| status.work_summary());
        let outcome = outcome(work.as_ref(), &validation_evidence, &waived);
        Self {
            run: run.id().clone(),
            contract: contract.map(|contract| contract.hash.clone()),
            tree: status.facts.tree.clone(),
            objective: format!("{outcome}: {}", text::clip(stated, 300)),
            hard_constraints: contract.map(|contract| hard_constraints(status, contract)).unwrap_or_default(),
            binding_constraints: contract.map(|contract| binding_constraints(status, contract)).unwrap_or_default(),
            residual_risk: work
                .iter()
                .flat_map(|work| work.attention.clone())
                .chain(residual_risk(status, &validation_evidence))
                .collect(),
            validation_evidence,
            near_changes: status.facts.near_changes.clone(),
            waived,
            work,
        }
    }

    pub fn text(&self) -> String {
        let or_none = |items: Vec<String>| if items.is_empty() { vec!["none".into()] } else { items };
        let evidence = self.validation_evidence.iter().map(|it| {
            let id = it.id.as_ref().map(|id| format!("{id} ")).unwrap_or_default();
            format!("{:8}  {id}{}: {}", json::wire_name(&it.status), it.text, it.evidence)
        });
        let contract =
            self.contract.as_deref().map(|hash| format!("contract {}, ", short_hash(hash))).unwrap_or_default();
        [
            format!(
                "Completion certificate for {} ({contract}tree {})\n",
                self.run,
                self.tree.as_deref().map_or("", short_hash)
            ),
            format!("Objective: {}\n", self.objective),
            self.work.as_ref().map(WorkSummary::text).unwrap_or_default(),
            section("Hard constraints", or_none(self.hard_constraints.clone())),
            section("Binding constraints", or_none(self.binding_constraints.clone())),
            section("Validation evidence", or_none(evidence.collect())),
            section("Residual risk", or_none(self.residual_risk.clone())),
        ]
        .concat()
    }
}

/// Only what was proven is called satisfied. Anything else was accepted, on the first of these terms that applies.
fn outcome(work: Option<&WorkSummary>, evidence: &[CertifiedCriterion], waived: &[String]) -> &'static str {
    let Some(work) = work else { return "completed, with nothing to prove" };
    let terms = [
        (!waived.is_empty(), "accepted with a waiver"),
        (
            work.checks.iter().flat_map(|check| &check.comparison).any(|it| it.needs_person()),
            "accepted with changed tests",
        ),
        (work.files.is_empty(), "accepted with no change"),
        (evidence.is_empty() || evidence.iter().any(|it| it.status != ProofStatus::Proven), "accepted as attested"),
    ];
    terms.into_iter().find(|(applies, _)| *applies).map_or("satisfied", |(_, words)| words)
}

/// Leaves out the waiver of a check that an amendment has since removed.
fn waivers(status: RunStatus<'_>) -> impl Iterator<Item = (&String, &Actor)> {
    let checks = status.run.approved.iter().flat_map(Contract::commands);
    let commands: BTreeSet<_> = checks.filter_map(|(_, check)| check.command.as_ref()).collect();
    status.run.waivers.iter().filter(move |(command, _)| commands.contains(command))
}

fn evidence(status: RunStatus, contract: &Contract) -> Vec<CertifiedCriterion> {
    let in_words = |check| render::check(check) + if status.run.is_waived(check) { " (waived)" } else { "" };
    let criteria = contract.plan.criteria.iter().map(|criterion| {
        let commands: Vec<_> = contract.commands_of(criterion).map(in_words).collect();
        let attested = status.run.attestations.get(&criterion.id).filter(|_| commands.is_empty());
        CertifiedCriterion {
            id: Some(criterion.id.clone()),
            text: one_line(&criterion.text),
            status: status.criterion_status(contract, criterion),
            evidence: attested.map_or_else(|| commands.join(", "), |attestation| attestation.text.clone()),
        }
    });
    let required =
        contract.required.iter().filter(|_| !contract.criterion_is_implied).map(|check| CertifiedCriterion {
            id: None,
            text: "required check".into(),
            status: status.check_status(check),
            evidence: render::check(check),
        });
    criteria.chain(required).collect()
}

fn hard_constraints(status: RunStatus, contract: &Contract) -> Vec<String> {
    // Of `.git`, only the hooks are watched.
    let watched = contract.guardrails.blocked_paths.iter().filter_map(|pattern| match pattern.as_str() {
        ".git/**" => Some(HOOKS_PATH),
        pattern => (!pattern.starts_with(".git/") || pattern.starts_with(HOOKS_PATH)).then_some(pattern),
    });
    let blocked = text::list(watched);
    let excused: Vec<_> =
        status.run.accepted.iter().filter(|(_, content)| content.is_some()).map(|(path, _)| path).collect();
    let named = contract.guardrails.allowed_paths.iter().chain(status.run.let_through());
    let lifted: Vec<_> = named.filter(|path| paths::is_blocked_by_default(path)).collect();
    let blocked =
        if lifted.is_empty() { blocked } else { format!("{blocked}, apart from the allowed {}", text::list(lifted)) };
    let paths = if excused.is_empty() {
        format!("satisfied: nothing changed in {blocked}")
    } else {
        format!("a person accepted changes to {}; nothing else changed in {blocked}", text::list(excused))
    };
    let checked: Vec<_> = contract.plan.non_goals.iter().filter(|it| !it.paths.is_empty()).map(|it| &it.text).collect();
    let in_words = contract.guardrails.constraints.iter().filter(|constraint| !checked.contains(constraint));
    [paths].into_iter().chain(in_words.map(|it| format!("not checked by planrail: {}", one_line(it)))).collect()
}

fn binding_constraints(status: RunStatus, contract: &Contract) -> Vec<String> {
    let run = status.run;
    let scope = match contract.guardrails.allowed_paths.as_slice() {
        [] => "the run was unscoped, so only its blocks applied".into(),
        allowed if status.facts.near_changes.is_empty() => {
            format!("respected: the work stayed in {}", text::list(allowed))
        }
        allowed => format!("respected: the work stayed in or near {}", text::list(allowed)),
    };
    let added: Vec<_> = run.let_through().collect();
    let widened = (!added.is_empty()).then(|| format!("changed: a person also allowed {}", text::list(added)));
    let approvals = run.approvals.values().map(|approval| match &approval.by {
        Some(actor) => format!("{} was approved by {}", render::gate(approval.gate), actor.describe()),
        None => {
            let ground = approval.note.as_ref().map(|note| format!(": {}", one_line(note))).unwrap_or_default();
            format!("{} passed its gate automatically{ground}", render::gate(approval.gate))
        }
    });
    let choice = run.layers.model.as_ref().and_then(|model| model.choice());
    let modelled = choice.into_iter().flat_map(|it| it.binding).map(|id| format!("`{id}` shaped the selected plan"));
    [scope].into_iter().chain(widened).chain(modelled).chain(approvals).collect()
}

fn residual_risk(status: RunStatus, evidence: &[CertifiedCriterion]) -> Vec<String> {
    let run = status.run;
    let mut risks = Vec::new();
    let mut name_all =
        |ids: Vec<&str>, risk: &str| risks.extend((!ids.is_empty()).then(|| format!("{risk}: {}", text::list(ids))));
    let attested = evidence.iter().filter(|it| it.status == ProofStatus::Attested).filter_map(|it| it.id.as_deref());
    name_all(attested.collect(), "attested, not proven");
    let steps = || run.approved.iter().flat_map(|contract| &contract.plan.steps).map(|step| step.id.as_str());
    let resting_on =
        |basis| steps().filter(|id| run.steps.get(*id).is_some_and(|it| it.basis == Some(basis))).collect();
    name_all(resting_on(StepBasis::Claimed), "steps that have no check, and were only claimed");
    name_all(resting_on(StepBasis::Waived), "probes that were never seen failing, waived by a person");
    name_all(resting_on(StepBasis::WholePlan), "steps that have no check of their own");
    let is_undone = |id: &&str| !matches!(run.step_status(id), StepStatus::Done | StepStatus::Skipped);
    name_all(steps().filter(is_undone).collect(), "optional steps that were not done");
    let waiver =
        |(command, by): (_, &Actor)| format!("{} was waived by {}", render::commands([command]), by.describe());
    risks.extend(waivers(status).map(waiver));
    risks.extend(status.facts.due_debt.iter().map(|debt| format!("debt that was due is not resolved: {debt}")));
    let skips = run.steps.iter().filter_map(|(id, progress)| Some((id, progress.reason.as_ref()?)));
    risks.extend(skips.map(|(id, reason)| format!("step {id} was skipped: {}", one_line(reason))));
    risks.extend(
        run.layers
            .model
            .iter()
            .flat_map(|model| &model.risks)
            .filter(|risk| *risk != "none")
            .map(|risk| one_line(risk)),
    );
    risks.extend(run.was_unguarded.then(|| {
        "the agent worked while no hook was firing: nothing was guarded, and only the changed files were checked".into()
    }));
    match &run.review {
        None => risks.push("no review was recorded".into()),
        Some(review) => {
            risks.extend(review.self_review.then(|| "the only review was the builder's own".into()));
            let claimed = review.reviewer.as_ref().filter(|_| review.reviewer_is_claimed);
            risks.extend(claimed.map(|name| format!("that {} reviewed the work is the agent's claim", one_line(name))));
            risks.extend((review.tree != status.facts.tree).then(|| "the work changed after its review".into()));
            let open = review.findings.len();
            risks.extend((open > 0).then(|| {
                format!(
                    "the review ended `{}` with {}",
                    json::wire_name(&review.verdict),
                    count(open, "open finding", "open findings")
                )
            }));
            risks.extend(review.findings.iter().map(render::finding));
        }
    }
    risks
}
