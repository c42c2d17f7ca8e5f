//! Folding events into state. Replay is this same fold, so nothing here may refuse or look at the world.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::actor::Stamp;
use planrail_base::config::Mode;
use planrail_base::text;
use planrail_guard::Guardrails;
use planrail_trial::WithApprovedCode;

use super::contract::Contract;
use super::event::{Event, NoteKind};
use super::review::FixLoop;
use super::settings::Spent;
use super::state::{Approval, Ending, Gate, Opening, Run, StepBasis};
use crate::archive::Archive;
use crate::backlog::PutOff;
use crate::delegation::DelegationState;
use crate::layers::Layers;
use crate::proof::{Attestation, CheckOutcome, proof_key};
use crate::shaping::ShapingState;

const RECENT_PROGRESS: usize = 3;

impl Run {
    pub fn evolve(state: Option<Self>, event: &Event, stamp: &Stamp) -> Option<Self> {
        match (state, event) {
            (None, Event::Started(opening)) => Some(Self::open((**opening).clone(), stamp)),
            (None, _) => None,
            (Some(mut run), _) => {
                run.apply(event, stamp);
                Some(run)
            }
        }
    }

    pub fn open(opening: Opening, stamp: &Stamp) -> Self {
        Self {
            opening,
            started: stamp.time.clone(),
            updated: stamp.time.clone(),
            starter: stamp.actor.clone(),
            spent: Spent::default(),
            track: None,
            approved: None,
            proposed: None,
            last_plan_file: None,
            shelved: Guardrails::default(),
            approvals: BTreeMap::new(),
            rejection: None,
            rejected_amendment: None,
            baseline: None,
            steps: BTreeMap::new(),
            proofs: BTreeMap::new(),
            seen_failing: BTreeSet::new(),
            waivers: BTreeMap::new(),
            attestations: BTreeMap::new(),
            steps_with_evidence: BTreeSet::new(),
            last_tree: None,
            accepted: BTreeMap::new(),
            reported_drift: BTreeMap::new(),
            agents_drift: BTreeMap::new(),
            was_unguarded: false,
            stops: Vec::new(),
            last_stop: 0,
            review: None,
            fix_loop: FixLoop::Clear,
            last_finding: 0,
            recent_progress: Vec::new(),
            sprint: None,
            imported: None,
            deviations: Vec::new(),
            put_off: PutOff::default(),
            shaping: ShapingState::default(),
            layers: Layers::default(),
            withdrawn: None,
            delegation: DelegationState::default(),
            archive: Archive::default(),
            ending: None,
        }
    }

    pub fn apply(&mut self, event: &Event, stamp: &Stamp) {
        self.updated.clone_from(&stamp.time);
        self.apply_to_features(event, stamp);
        match event.clone() {
            Event::Project(_) | Event::Feature(_) => {}
            Event::Started(_) | Event::Noted { kind: NoteKind::Note | NoteKind::Checkpoint, .. } => {}
            Event::TrackRecorded(track) => self.track = Some(track),
            Event::PlanVerified { revision, file, .. } => {
                (self.spent.iterations, self.last_plan_file) = (revision, file)
            }
            Event::Proposed(contract) => {
                self.rejection.take_if(|rejection| matches!(rejection.gate, Gate::Plan | Gate::Amendment));
                (self.proposed, self.rejected_amendment) = (Some(*contract), None);
            }
            Event::Restored(contract) => (self.approved, self.proposed) = (Some(*contract), None),
            Event::Approved { gate, automatic, contract, tree, note } => {
                let by = (!automatic).then(|| stamp.actor.clone());
                self.approve(Approval { gate, by, time: stamp.time.clone(), contract, tree, note });
            }
            Event::Rejected(rejection) => {
                if matches!(rejection.gate, Gate::Plan | Gate::Amendment) {
                    match (self.proposed.take(), &self.approved) {
                        (rejected, Some(approved)) => {
                            self.track = Some(approved.track.clone());
                            self.rejected_amendment = rejected.map(|contract| contract.hash);
                        }
                        (Some(rejected), None) => self.shelved = rejected.additions.guardrails,
                        (None, None) => {}
                    }
                }
                self.rejection = Some(rejection);
            }
            Event::Executing {} => self.opening.mode = Mode::Approve,
            Event::BaselineTaken { blob } => self.baseline = Some(blob),
            Event::StepMoved { step, to } => drop(self.steps.insert(step, to)),
            Event::Compared { tree, comparisons } => {
                for (key, comparison) in comparisons {
                    if comparison.with_approved_code == WithApprovedCode::Fails {
                        self.seen_failing.insert(key.clone());
                    }
                    if let Some(proof) = self.proofs.get_mut(&key).filter(|proof| proof.tree == tree) {
                        (proof.comparison, proof.awaits_comparison) = (Some(comparison), false);
                    }
                }
            }
            Event::Checked(mut proof) => {
                if let Some(earlier) = self.proofs.get(&proof.key()) {
                    proof.keep_comparison_of(earlier);
                }
                if proof.outcome == CheckOutcome::Unmet {
                    self.seen_failing.insert(proof.key());
                }
                self.last_tree = Some(proof.tree.clone());
                self.proofs.insert(proof.key(), *proof);
            }
            Event::Waived { commands } => {
                self.waivers.extend(commands.into_iter().map(|command| (command, stamp.actor.clone())));
            }
            Event::EvidenceRecorded { criteria, steps, text, tree } => {
                let attestation = Attestation { text: text::clip(&text, 300), tree: tree.clone() };
                self.attestations.extend(criteria.into_iter().map(|id| (id, attestation.clone())));
                self.steps_with_evidence.extend(steps);
                self.last_tree = tree;
            }
            Event::Noted { kind: NoteKind::Progress, text } => {
                self.recent_progress.push(text::clip(&text, 200));
                self.recent_progress.drain(..self.recent_progress.len().saturating_sub(RECENT_PROGRESS));
            }
            Event::Accepted { paths } => self.accepted.extend(paths),
            Event::DriftReported { paths, by_agent } => (self.reported_drift, self.agents_drift) = (paths, by_agent),
            Event::FoundUnguarded {} => self.was_unguarded = true,
            Event::Stopped(stop) => {
                self.last_stop = stop.number;
                self.stops.push(stop);
            }
            Event::StopCleared { number, .. } => self.stops.retain(|stop| stop.number != number),
            Event::Reviewed(review) => {
                self.last_finding = review.findings.iter().filter_map(|it| it.number).fold(self.last_finding, u32::max);
                self.rejection.take_if(|rejection| !matches!(rejection.gate, Gate::Plan | Gate::Amendment));
                (self.review, self.fix_loop) = (Some(review), FixLoop::Clear);
            }
            Event::FixLoopMoved { to } => {
                self.spent.fix_rounds = self.spent.fix_rounds.saturating_add(u32::from(to == FixLoop::Fixing));
                self.fix_loop = to;
            }
            Event::TokensUsed { total } => self.spent.tokens = Some(total),
            Event::LimitsSet(limits) => {
                self.opening.limits = limits;
                let spent = self.spent;
                self.ending
                    .take_if(|it| matches!(it, Ending::Exhausted(resource) if !limits.is_spent(*resource, &spent)));
            }
            Event::Exhausted { resource } => self.ending = Some(Ending::Exhausted(resource)),
            Event::Abandoned { reason } => self.ending = Some(Ending::Abandoned(reason)),
            Event::Finished(certificate) => {
                self.last_tree.clone_from(&certificate.tree);
                self.ending = Some(Ending::Done(certificate));
            }
        }
    }

    fn approve(&mut self, approval: Approval) {
        match approval.gate {
            Gate::Plan | Gate::Amendment => {
                if let Some(contract) = self.proposed.take() {
                    self.keep_what_still_holds(&contract);
                    self.approved = Some(contract);
                }
            }
            Gate::Findings => self.fix_loop = FixLoop::Clear,
            Gate::Analysis | Gate::Build | Gate::Review => {}
        }
        self.rejection = None;
        self.approvals.insert(approval.gate, approval);
    }

    /// A step stays finished while its checks and files are the same, and evidence stays with an unchanged criterion.
    /// A new title reopens the step too, unless a command proved it, since its id may now name another step.
    fn keep_what_still_holds(&mut self, new: &Contract) {
        let Some(old) = self.approved.take().or(self.withdrawn.take()) else { return };
        let old_steps: BTreeMap<_, _> = old.plan.steps.iter().map(|step| (&step.id, step)).collect();
        let rests_on_words = |id| {
            self.steps_with_evidence.contains(id)
                || self.steps.get(id).is_some_and(|it| it.status.is_settled() && it.basis != Some(StepBasis::Proven))
        };
        let kept_steps = new.plan.steps.iter().filter(|step| {
            old_steps.get(&step.id).is_some_and(|old| {
                old.checks == step.checks
                    && old.files == step.files
                    && (old.title == step.title || !rests_on_words(&step.id))
            })
        });
        let kept_steps: BTreeSet<_> = kept_steps.map(|step| &step.id).collect();
        self.steps.retain(|id, _| kept_steps.contains(id));
        self.steps_with_evidence.retain(|id| kept_steps.contains(id));

        let old_criteria: BTreeMap<_, _> = old.plan.criteria.iter().map(|it| (&it.id, it)).collect();
        let kept_criteria = new.plan.criteria.iter().filter(|it| old_criteria.get(&it.id) == Some(it));
        let kept_criteria: BTreeSet<_> = kept_criteria.map(|criterion| &criterion.id).collect();
        self.attestations.retain(|id, _| kept_criteria.contains(id));

        let kept_checks: BTreeSet<_> = new.commands().filter_map(|(_, check)| proof_key(check)).collect();
        self.proofs.retain(|key, _| kept_checks.contains(key));
        self.seen_failing.retain(|key| kept_checks.contains(key));
        self.carry_tasks_over(&old, new);
    }
}
