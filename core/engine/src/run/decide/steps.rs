//! Starting and finishing steps, and recording what they and the criteria rest on.

use std::collections::{BTreeSet, VecDeque};

use planrail_base::ids::StepId;
use planrail_plan::{CheckRole, Step, StepGraph};

use super::{Decision, refuse};
use crate::proof::{Proof, ProofStatus, proof_key};
use crate::run::contract::Contract;
use crate::run::event::Event;
use crate::run::refusal::Refusal;
use crate::run::state::{StepBasis, StepProgress, StepStatus};
use crate::run::status::RunStatus;

/// What is known of a contract's criteria, worked out once for all of its steps.
struct Criteria<'a> {
    met: BTreeSet<&'a str>,
    with_evidence: BTreeSet<&'a str>,
    /// The criteria can hold without these.
    optional_steps: BTreeSet<&'a str>,
}

impl<'a> Criteria<'a> {
    fn of(status: RunStatus, contract: &'a Contract) -> Self {
        let met = contract.plan.criteria.iter().filter(|it| status.criterion_status(contract, it).is_met());
        let met: BTreeSet<_> = met.map(|criterion| criterion.id.as_str()).collect();
        let with_evidence = met.iter().copied().filter(|id| status.run.attestations.contains_key(*id)).collect();
        Self { met, with_evidence, optional_steps: contract.optional_steps() }
    }

    /// Evidence for what a step serves is evidence for the step.
    fn attest(&self, step: &Step) -> bool {
        step.serves.iter().all(|id| self.met.contains(id.as_str()))
            && step.serves.iter().any(|id| self.with_evidence.contains(id.as_str()))
    }
}

pub(crate) fn step_of<'a>(contract: &'a Contract, id: &str) -> Result<&'a Step, Refusal> {
    contract.step(id).ok_or_else(|| Refusal::unknown("step", id, contract.plan.steps.iter().map(|step| &step.id)))
}

impl Decision<'_> {
    /// Why a step cannot be worked on now.
    pub(crate) fn hindrance(&self, step: &Step) -> Option<Refusal> {
        let stop = self.run.stops.iter().find(|stop| stop.step.as_ref().is_none_or(|id| *id == step.id));
        let waits_for: Vec<_> = self.status().waits_for(step).cloned().collect();
        let waits = (!waits_for.is_empty()).then(|| Refusal::WaitsForSteps { step: step.id.clone(), waits_for });
        stop.map(|stop| Refusal::Stopped(Box::new(stop.clone()))).or(waits)
    }

    /// What a step's checks allow it to become. `unchecked` is the basis for a step that has none.
    fn earned(&self, step: &Step, criteria: &Criteria, unchecked: Option<StepBasis>) -> Result<StepProgress, Refusal> {
        self.earned_by(step, criteria, unchecked, ProofStatus::is_met)
    }

    fn earned_by(
        &self,
        step: &Step,
        criteria: &Criteria,
        unchecked: Option<StepBasis>,
        counts: fn(ProofStatus) -> bool,
    ) -> Result<StepProgress, Refusal> {
        refuse(self.hindrance(step).or_else(|| self.unrepaired(step)))?;
        let (commands, by_hand): (Vec<_>, Vec<_>) = step.checks.iter().partition(|check| check.command.is_some());
        if commands.iter().any(|check| !counts(self.status().check_status(check))) {
            return Err(Refusal::StepUnproven(step.id.clone()));
        }
        // The criteria say nothing of an optional step that nobody took up.
        let is_left = criteria.optional_steps.contains(step.id.as_str())
            && self.run.step_status(&step.id) == StepStatus::Pending
            && !self.facts.ticked.contains(&step.id);
        let has_evidence = self.run.steps_with_evidence.contains(&step.id) || (criteria.attest(step) && !is_left);
        let basis = match (by_hand.is_empty(), commands.is_empty()) {
            (true, false) if commands.iter().any(|check| self.run.is_waived(check)) => Some(StepBasis::CheckWaived),
            (true, false) => Some(StepBasis::Proven),
            _ if has_evidence => Some(StepBasis::Attested),
            (true, true) => unchecked,
            (false, _) => None,
        };
        let basis = basis.ok_or_else(|| Refusal::StepNeedsEvidence(step.id.clone()))?;
        let probes = commands.iter().filter(|it| it.role == Some(CheckRole::Probe) && !self.run.is_waived(it));
        let mut probes = probes.filter_map(|it| proof_key(it));
        Ok(if probes.all(|probe| self.run.seen_failing.contains(&probe)) {
            StepProgress { status: StepStatus::Done, basis: Some(basis), reason: None }
        } else {
            StepProgress { status: StepStatus::Unconfirmed, basis: None, reason: None }
        })
    }

    fn move_step(&mut self, step: &StepId, to: StepProgress) -> bool {
        let moves = self.run.steps.get(step) != Some(&to);
        if moves {
            self.emit(Event::StepMoved { step: step.clone(), to });
        }
        moves
    }

    /// Finishes every step that has earned it, and then those that waited for it.
    pub(super) fn finish_proven_steps(&mut self) {
        let Ok(contract) = self.status().building().cloned() else { return };
        let criteria = Criteria::of(self.status(), &contract);
        let steps = &contract.plan.steps;
        let graph = StepGraph::new(steps);
        let is_whole_plan_met = contract.is_from_plan_mode() && self.status().are_criteria_and_checks_met(&contract);
        let mut queue: VecDeque<_> = steps.iter().collect();
        while let Some(step) = queue.pop_front() {
            if matches!(self.run.step_status(&step.id), StepStatus::Done | StepStatus::Skipped) {
                continue;
            }
            let is_settled = |part: &&Step| self.run.step_status(&part.id).is_settled();
            let unchecked = match graph.required_parts(&step.id) {
                parts @ [_, ..] if parts.iter().rev().all(is_settled) => Some(StepBasis::Parts),
                _ if self.facts.ticked.contains(&step.id) => Some(StepBasis::Claimed),
                _ => (is_whole_plan_met && !criteria.optional_steps.contains(step.id.as_str()))
                    .then_some(StepBasis::WholePlan),
            };
            if self.earned(step, &criteria, unchecked).is_ok_and(|to| self.move_step(&step.id, to)) {
                queue.extend(graph.followers(&step.id));
            }
        }
    }

    /// The caller vouches that these steps' checks have just run, and that their own files have not changed since.
    pub(crate) fn deliver(&mut self, ids: &[StepId]) -> Result<(), Refusal> {
        let contract = self.status().spending()?.clone();
        let criteria = Criteria::of(self.status(), &contract);
        for id in ids {
            let passed = |status| matches!(status, ProofStatus::Proven | ProofStatus::Waived | ProofStatus::Stale);
            if let Ok(to) = self.earned_by(step_of(&contract, id)?, &criteria, None, passed) {
                self.move_step(id, to);
            }
        }
        Ok(())
    }

    pub fn start_step(&mut self, id: &StepId) -> Result<(), Refusal> {
        let contract = self.status().spending()?;
        let step = step_of(contract, id)?;
        refuse(self.hindrance(step).or_else(|| self.run.path_clash(contract, step, false)))?;
        if self.run.step_status(id) == StepStatus::Done {
            return Err(Refusal::StepFinished(id.clone()));
        }
        self.move_step(id, StepProgress { status: StepStatus::Active, ..StepProgress::default() });
        Ok(())
    }

    pub(super) fn finish_steps(&mut self, ids: &[StepId]) -> Result<(), Refusal> {
        let contract = self.status().spending()?.clone();
        let criteria = Criteria::of(self.status(), &contract);
        for id in ids {
            let step = step_of(&contract, id)?;
            if self.run.step_status(id) != StepStatus::Done {
                let to = self.earned(step, &criteria, Some(StepBasis::Claimed))?;
                if to.status == StepStatus::Unconfirmed {
                    return Err(Refusal::ProbeNotSeenFailing(vec![id.clone()]));
                }
                self.move_step(id, to);
            }
        }
        Ok(())
    }

    pub(super) fn skip_steps(&mut self, ids: &[StepId], reason: &str) -> Result<(), Refusal> {
        for id in ids {
            step_of(self.status().building()?, id)?;
            if self.run.step_status(id) == StepStatus::Done {
                return Err(Refusal::StepFinished(id.clone()));
            }
            self.move_step(id, StepProgress { status: StepStatus::Skipped, basis: None, reason: Some(reason.into()) });
            let own_stops = self.run.stops.iter().filter(|stop| stop.step.as_ref() == Some(id));
            for number in own_stops.map(|stop| stop.number).collect::<Vec<_>>() {
                self.emit(Event::StopCleared { number, note: Some("its step was skipped".into()) });
            }
        }
        Ok(())
    }

    pub(super) fn record_proofs(&mut self, proofs: Vec<Proof>) -> Result<(), Refusal> {
        for proof in proofs {
            if proof.contract != self.status().spending()?.hash {
                return Err(Refusal::ProofOutdated);
            }
            self.emit(Event::Checked(Box::new(proof)));
        }
        Ok(())
    }

    pub(super) fn record_evidence(
        &mut self,
        subjects: Vec<String>,
        mut steps: Vec<StepId>,
        all: bool,
        text: String,
    ) -> Result<(), Refusal> {
        let contract = self.status().building()?;
        let mut criteria = Vec::new();
        for id in subjects {
            match (contract.criterion(&id), contract.step(&id)) {
                (Some(_), _) => criteria.push(id.into()),
                (None, Some(_)) => steps.push(id.into()),
                (None, None) => {
                    return Err(Refusal::unknown("criterion", &id, contract.plan.criteria.iter().map(|it| &it.id)));
                }
            }
        }
        steps.iter().try_for_each(|id| step_of(contract, id).map(drop))?;
        if all {
            let by_evidence = contract.plan.criteria.iter().filter(|it| contract.commands_of(it).next().is_none());
            criteria.extend(by_evidence.map(|criterion| criterion.id.clone()));
        }
        self.emit(Event::EvidenceRecorded { criteria, steps, text, tree: self.facts.tree.clone() });
        Ok(())
    }
}
