//! Where a run stands on the tree as it is now: what is proven, and what is between it and done.

use std::collections::BTreeSet;

use planrail_base::config::Mode;
use planrail_base::ids::StepId;
use planrail_base::{json, paths};
use planrail_guard::Guardrails;
use planrail_plan::{Check, Criterion, Step};
use schemars::JsonSchema;
use serde::Serialize;

use super::contract::{Contract, Subject};
use super::facts::{Drift, Facts, PlanFile};
use super::refusal::Refusal;
use super::render;
use super::review::FixLoop;
use super::settings::{Resource, Tier};
use super::state::{Ending, Gate, Run, StepStatus};
use crate::layers::LayerRefusal;
use crate::proof::{CheckOutcome, Proof, ProofStatus, proof_key};
use crate::shaping::ShapingRefusal;

/// How far a run has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Frame,
    Plan,
    Build,
    Review,
    Done,
    Abandoned,
    Exhausted,
}

/// The decision that a person owes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Awaiting {
    /// An answer about the outcome.
    Question,
    Analysis,
    Plan,
    Amendment,
    /// Whatever lifts an open stop condition.
    Stop,
    Build,
    Findings,
    Review,
    /// Whether to raise the limit of an exhausted run.
    Limit,
}

#[derive(Clone, Copy)]
pub struct RunStatus<'a> {
    pub run: &'a Run,
    pub facts: &'a Facts,
}

impl<'a> RunStatus<'a> {
    pub fn proof(&self, check: &Check) -> Option<&'a Proof> {
        self.run.proofs.get(&proof_key(check)?)
    }

    pub fn check_status(&self, check: &Check) -> ProofStatus {
        if self.run.is_waived(check) {
            return ProofStatus::Waived;
        }
        if self.has_failed_first(check) {
            return ProofStatus::Proven;
        }
        let Some(proof) = self.proof(check) else { return ProofStatus::Unchecked };
        let is_fresh =
            self.facts.is_tree(&proof.tree) && self.run.approved.as_ref().is_some_and(|it| it.hash == proof.contract);
        match proof.outcome {
            CheckOutcome::Met if is_fresh => ProofStatus::Proven,
            CheckOutcome::Met => ProofStatus::Stale,
            CheckOutcome::Unmet => ProofStatus::Failing,
            CheckOutcome::Error => ProofStatus::Error,
        }
    }

    pub fn criterion_status(&self, contract: &Contract, criterion: &Criterion) -> ProofStatus {
        let worst = contract.commands_of(criterion).map(|check| self.check_status(check)).max();
        worst.unwrap_or_else(|| match self.run.attestations.get(&criterion.id) {
            Some(attestation) if attestation.tree == self.facts.tree => ProofStatus::Attested,
            Some(_) => ProofStatus::Stale,
            None => ProofStatus::Unchecked,
        })
    }

    /// The steps that hold up `done`.
    pub fn open_steps(&self, contract: &'a Contract) -> Vec<&'a Step> {
        let optional = contract.optional_steps();
        let is_open = |id: &str| !optional.contains(id) && !self.run.step_status(id).is_settled();
        contract.plan.steps.iter().filter(|step| is_open(&step.id)).collect()
    }

    pub fn unconfirmed_steps(&self) -> Vec<StepId> {
        let unconfirmed = self.run.steps.iter().filter(|(_, progress)| progress.status == StepStatus::Unconfirmed);
        let optional = self.run.approved.as_ref().map(Contract::optional_steps).unwrap_or_default();
        unconfirmed.filter(|(id, _)| !optional.contains(id.as_str())).map(|(id, _)| id.clone()).collect()
    }

    pub fn waits_for(&self, step: &'a Step) -> impl Iterator<Item = &'a StepId> {
        let run = self.run;
        step.after.iter().filter(move |id| !run.step_status(id).is_settled())
    }

    /// Why nothing more can be recorded.
    pub fn ended(&self) -> Option<Refusal> {
        Some(match self.run.ending.as_ref()? {
            Ending::Done(_) => Refusal::Finished(self.run.id().clone()),
            Ending::Abandoned(_) => Refusal::Abandoned(self.run.id().clone()),
            Ending::Exhausted(resource) => Refusal::Exhausted(*resource),
        })
    }

    /// Why no plan can be handed in yet.
    pub fn before_planning(&self) -> Option<Refusal> {
        let run = self.run;
        if run.opening.mode == Mode::ReviewOnly {
            return Some(Refusal::ReviewOnly);
        }
        if let Some(gap) = run.shape_gap() {
            return Some(gap);
        }
        let Some(track) = &run.track else { return Some(Refusal::NoTrack) };
        if let Some(question) = &track.question {
            return Some(Refusal::OpenQuestion(question.clone()));
        }
        let is_unanalysed = run.opening.is_sprint && !run.approvals.contains_key(&Gate::Analysis);
        run.layer_gap().or(is_unanalysed.then_some(Refusal::NotApproved(Gate::Analysis)))
    }

    /// Why a contract cannot be approved as it is.
    pub fn unfit(&self, contract: &Contract) -> Option<Refusal> {
        self.too_loose(&contract.guardrails)
    }

    pub(crate) fn too_loose(&self, guardrails: &Guardrails) -> Option<Refusal> {
        match self.run.opening.tier {
            Tier::Run | Tier::Loop if guardrails.allowed_paths.is_empty() => {
                Some(Refusal::EmptyGuardrails("allowed paths"))
            }
            Tier::Run | Tier::Loop if guardrails.constraints.is_empty() => {
                Some(Refusal::EmptyGuardrails("constraints"))
            }
            _ => None,
        }
    }

    /// The contract to build under, or why there is none.
    pub fn building(&self) -> Result<&'a Contract, Refusal> {
        if let Some(contract) = self.run.building_under() {
            return Ok(contract);
        }
        Err(self.ended().or_else(|| self.before_planning()).unwrap_or_else(|| {
            match (&self.run.approved, &self.run.proposed) {
                (Some(_), _) => Refusal::PlanOnly,
                (None, Some(proposed)) => {
                    self.broken_plan_file().or_else(|| self.unfit(proposed)).unwrap_or(Refusal::NotApproved(Gate::Plan))
                }
                (None, None) => Refusal::NoPlan,
            }
        }))
    }

    /// The contract to build under, once the token budget has been checked.
    pub fn spending(&self) -> Result<&'a Contract, Refusal> {
        let contract = self.building()?;
        match (self.run.opening.limits.tokens, self.run.spent.tokens) {
            (Some(_), None) => Err(Refusal::TokensUnaccounted),
            (Some(limit), Some(used)) if used >= limit => Err(Refusal::Exhausted(Resource::Tokens)),
            _ => Ok(contract),
        }
    }

    pub fn broken_plan_file(&self) -> Option<Refusal> {
        let PlanFile::Broken(cause) = &self.facts.plan_file else { return None };
        let path = self.run.latest_contract()?.source.as_ref()?.path.to_string();
        Some(Refusal::PlanFileBroken { path, cause: cause.clone() })
    }

    /// Leaves out what a person has accepted since the facts were gathered.
    fn drift(&self, by_agent: bool) -> Option<Vec<Drift>> {
        let is_accepted = |drift: &Drift| match self.run.accepted.get(drift.path.as_str()) {
            Some(Some(content)) => *content == drift.content,
            Some(None) => drift.blocked_by.as_deref().is_none_or(paths::is_default_block),
            None => false,
        };
        let drift = self.facts.drift.iter().filter(|drift| drift.by_agent == by_agent && !is_accepted(drift));
        Some(drift.cloned().collect::<Vec<_>>()).filter(|drift| !drift.is_empty())
    }

    pub fn agents_drift(&self) -> Option<Refusal> {
        self.drift(true).map(Refusal::Drifted)
    }

    pub fn others_drift(&self) -> Option<Refusal> {
        self.drift(false).map(Refusal::OthersDrift)
    }

    pub fn stops(&self) -> impl Iterator<Item = Refusal> + 'a {
        self.run.stops.iter().map(|stop| Refusal::Stopped(Box::new(stop.clone())))
    }

    pub fn unproven(&self, contract: &'a Contract) -> Option<Refusal> {
        let criteria = contract.plan.criteria.iter().filter_map(|it| Some((it.id.to_string(), it.check.as_ref()?)));
        let required = contract.required.iter().map(|check| (render::check(check), check));
        let of_finished_steps = self.final_checks(contract).filter_map(|(subject, check)| match subject {
            Subject::Step(id) if self.run.step_status(id).is_settled() => Some((id.to_string(), check)),
            _ => None,
        });
        let own: Vec<_> = criteria.chain(required).collect();
        let named: BTreeSet<_> = own.iter().map(|(_, check)| proof_key(check)).collect();
        let commands = own
            .into_iter()
            .chain(of_finished_steps.filter(|(_, check)| !named.contains(&proof_key(check))))
            .filter(|(_, check)| check.command.is_some());
        let statuses = commands.map(|(name, check)| (name, self.check_status(check)));
        let unmet: Vec<_> = statuses
            .filter(|(_, it)| !it.is_met())
            .map(|(name, it)| format!("{name} ({})", json::wire_name(&it)))
            .collect();
        (!unmet.is_empty()).then_some(Refusal::Unproven(unmet))
    }

    pub fn are_criteria_and_checks_met(&self, contract: &'a Contract) -> bool {
        self.unproven(contract).is_none()
            && contract.plan.criteria.iter().all(|criterion| self.criterion_status(contract, criterion).is_met())
    }

    /// What the builder has still to do.
    pub fn work_left(&self, contract: &'a Contract) -> Vec<Refusal> {
        let open: Vec<_> = self.open_steps(contract).iter().map(|step| step.id.clone()).collect();
        let by_evidence = contract.plan.criteria.iter().filter(|it| contract.commands_of(it).next().is_none());
        let unattested: Vec<_> =
            by_evidence.filter(|it| !self.criterion_status(contract, it).is_met()).map(|it| it.id.clone()).collect();
        let found = [
            self.unproven(contract),
            (!unattested.is_empty()).then_some(Refusal::Unattested(unattested)),
            (!open.is_empty()).then_some(Refusal::StepsOpen(open)),
        ];
        found.into_iter().flatten().collect()
    }

    fn sent_back(&self, contract: &Contract) -> Option<Refusal> {
        let rejection = self.run.rejection.as_ref().filter(|rejection| rejection.gate == self.run.last_gate())?;
        let is_unchanged = rejection.tree == self.facts.tree && rejection.contract.as_ref() == Some(&contract.hash);
        is_unchanged.then(|| Refusal::SentBack(rejection.reason.clone()))
    }

    fn has_passed_last_gate(&self, contract: &Contract) -> bool {
        self.run.approvals.get(&self.run.last_gate()).is_some_and(|approval| {
            approval.tree.as_ref().is_some_and(|tree| self.facts.is_tree(tree))
                && approval.contract.as_ref() == Some(&contract.hash)
        })
    }

    /// A sprint is reviewed after its last gate, and any other run before.
    fn owes_review(&self, contract: &Contract) -> bool {
        let opening = &self.run.opening;
        opening.settings.needs_review
            && self.run.review.as_ref().is_none_or(|review| review.self_review || review.tree != self.facts.tree)
            && (!opening.is_sprint || self.has_passed_last_gate(contract))
    }

    /// All that is between the run and done, the most pressing first.
    pub fn obstacles(&self) -> Vec<Refusal> {
        let run = self.run;
        if let Some(ended) = self.ended() {
            return vec![ended];
        }
        if run.opening.mode == Mode::ReviewOnly {
            return self.stops().chain(run.review.is_none().then_some(Refusal::NotReviewed)).collect();
        }
        if run.is_model_only() {
            return self.stops().chain(self.before_planning()).collect();
        }
        let contract = match self.building() {
            Ok(contract) => contract,
            Err(refusal) => return self.stops().chain([refusal]).collect(),
        };
        let mut found: Vec<_> = self.stops().chain(self.before_planning()).chain(self.broken_plan_file()).collect();
        found.extend(run.proposed.as_ref().map(|it| self.unfit(it).unwrap_or(Refusal::NotApproved(Gate::Amendment))));
        found.extend(run.feedback_gap());
        found.extend(self.agents_drift());
        found.extend(self.work_left(contract));
        found.extend(match run.fix_loop {
            FixLoop::Clear => None,
            FixLoop::Fixing => Some(Refusal::FindingsOpen),
            FixLoop::Escalated => Some(Refusal::NotApproved(Gate::Findings)),
        });
        found.extend(self.sent_back(contract));
        found.extend((found.is_empty() && self.owes_review(contract)).then_some(Refusal::NotReviewed));
        found.extend(self.others_drift());
        let unconfirmed = self.unconfirmed_steps();
        if !unconfirmed.is_empty() {
            found.push(Refusal::ProbeNotSeenFailing(unconfirmed));
        } else if found.is_empty() && !self.has_passed_last_gate(contract) {
            let asks = run.asks_at(run.last_gate()).then(|| Refusal::NotApproved(run.last_gate()));
            found.extend(asks.or_else(|| self.doubt_about_tests(contract)));
        }
        found
    }

    /// The gate at which `approve` and `reject` would act now.
    pub fn gate(&self) -> Option<Gate> {
        let obstacles = self.obstacles();
        let early = obstacles.iter().find_map(|obstacle| match obstacle {
            Refusal::NotApproved(gate @ (Gate::Analysis | Gate::Plan | Gate::Amendment | Gate::Findings)) => {
                Some(*gate)
            }
            _ => None,
        });
        early.or_else(|| match obstacles.first()? {
            Refusal::NotApproved(_)
            | Refusal::ProbeNotSeenFailing(_)
            | Refusal::SentBack(_)
            | Refusal::OthersDrift(_) => Some(self.run.last_gate()),
            _ => None,
        })
    }

    pub fn awaiting(&self) -> Option<Awaiting> {
        let at = |gate| match gate {
            Gate::Analysis => Awaiting::Analysis,
            Gate::Plan => Awaiting::Plan,
            Gate::Amendment => Awaiting::Amendment,
            Gate::Build => Awaiting::Build,
            Gate::Findings => Awaiting::Findings,
            Gate::Review => Awaiting::Review,
        };
        match self.obstacles().first()? {
            Refusal::Exhausted(_) => Some(Awaiting::Limit),
            Refusal::Stopped(_) => Some(Awaiting::Stop),
            Refusal::OpenQuestion(_) => Some(Awaiting::Question),
            Refusal::Shaping(ShapingRefusal::ShapeOpen) => Some(Awaiting::Question),
            Refusal::Layer(LayerRefusal::LayerNotReady { layer, .. }) => {
                self.run.layer_awaits_person(*layer).then_some(Awaiting::Question)
            }
            Refusal::SentBack(_) => None,
            _ => self.gate().map(at),
        }
    }

    pub fn stage(&self) -> Stage {
        let run = self.run;
        match (&run.ending, run.building_under()) {
            (Some(Ending::Done(_)), _) => Stage::Done,
            (Some(Ending::Abandoned(_)), _) => Stage::Abandoned,
            (Some(Ending::Exhausted(_)), _) => Stage::Exhausted,
            (None, Some(contract)) => {
                let is_reworking = run.fix_loop == FixLoop::Fixing || self.sent_back(contract).is_some();
                if is_reworking || !self.work_left(contract).is_empty() { Stage::Build } else { Stage::Review }
            }
            (None, None) if run.opening.mode == Mode::ReviewOnly => Stage::Review,
            (None, None) if self.before_planning().is_some() => Stage::Frame,
            (None, None) => Stage::Plan,
        }
    }
}
