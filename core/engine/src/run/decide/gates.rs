//! A person's decisions: approving, sending back, and accepting drift.

use std::collections::BTreeMap;

use planrail_base::config::Mode;
use planrail_base::error::{self, Result};
use planrail_base::person_only::PersonOnly;
use planrail_base::{paths, text};
use planrail_guard::PathAccess;

use super::{Decision, refuse, refuse_all};
use crate::run::amendment::changes;
use crate::run::command::Consent;
use crate::run::contract::short_hash;
use crate::run::event::Event;
use crate::run::refusal::Refusal;
use crate::run::render;
use crate::run::review::FixLoop;
use crate::run::state::{Gate, Rejection, Run, StepBasis, StepProgress, StepStatus};

impl Decision<'_> {
    /// Passes the plan gate where mode or settings leave it open. Widening a contract always needs a person.
    pub(super) fn pass_open_gates(&mut self) {
        let Some(gate @ (Gate::Plan | Gate::Amendment)) = self.run.proposed.as_ref().and_then(|_| self.status().gate())
        else {
            return;
        };
        let widens = match (self.run.approved.as_ref().or(self.run.withdrawn.as_ref()), &self.run.proposed) {
            (Some(approved), Some(proposed)) => changes(approved, proposed).iter().any(|change| change.widens),
            // A plan that is still being put together has nothing to build yet. One that lifts a block is wider than no plan.
            (_, proposed) => proposed
                .as_ref()
                .is_none_or(|proposed| proposed.plan.steps.is_empty() || proposed.guardrails.lifts_a_default_block()),
        };
        if !self.run.asks_at(gate) && !widens {
            self.pass(gate, true, None);
        }
    }

    fn pass(&mut self, gate: Gate, automatic: bool, note: Option<String>) {
        let contract = self.run.latest_contract().map(|contract| contract.hash.clone());
        let tree = self.facts.tree.clone().filter(|_| matches!(gate, Gate::Build | Gate::Findings | Gate::Review));
        self.emit(Event::Approved { gate, automatic, contract, tree, note });
    }

    fn waiting_gate(&self) -> Result<Gate> {
        if let Some(gate) = self.status().gate() {
            return Ok(gate);
        }
        refuse_all(&self.status().obstacles())?;
        Err(error::Error { help: "run `planrail done`".into(), ..Refusal::NothingToDecide.into() })
    }

    pub(super) fn approve(&mut self, shown: &Run, consent: Consent) -> Result<()> {
        let Consent { hash, note, waive_probes, waive, accept } = consent;
        self.require_person(PersonOnly::Approve)?;
        refuse(self.status().broken_plan_file())?;
        let lets_something_stand = !waive.is_empty() || !accept.is_empty();
        // The agent's dialog may have recorded the acceptance a moment ago.
        let is_accepted = |path: &String| self.run.accepted.contains_key(path) || path.is_empty();
        let is_recorded = self.facts.drift.is_empty() && accept.iter().all(is_accepted);
        if !accept.is_empty() && !is_recorded {
            self.accept(accept)?;
        }
        self.waive(&waive)?;
        self.finish_proven_steps();
        // That can be decided while other work is still open, and then there is nothing else to approve.
        if lets_something_stand && self.status().gate().is_none() {
            return Ok(self.check_hash(shown, hash)?);
        }
        let gate = self.waiting_gate()?;
        self.check_hash(shown, hash)?;
        if gate != self.run.last_gate() {
            self.pass(gate, false, note.clone());
        }
        // One yes to the findings is also a yes to the work, if nothing else is open.
        let unconfirmed = self.status().unconfirmed_steps();
        let goes_on = gate == Gate::Findings
            && (waive_probes || unconfirmed.is_empty())
            && self.status().others_drift().is_none();
        let last_gate = self.run.last_gate();
        if gate == last_gate || (goes_on && self.status().gate() == Some(last_gate)) {
            refuse(self.status().others_drift())?;
            if !waive_probes && !unconfirmed.is_empty() {
                return Err(Refusal::ProbeNotSeenFailing(unconfirmed).into());
            }
            for step in unconfirmed {
                let to = StepProgress { status: StepStatus::Done, basis: Some(StepBasis::Waived), reason: None };
                self.emit(Event::StepMoved { step, to });
            }
            self.pass(last_gate, false, note);
        }
        Ok(())
    }

    /// Without a hash, a person approves what they were last shown, and nothing newer.
    fn check_hash(&self, shown: &Run, given: Option<String>) -> Result<(), Refusal> {
        let Some(latest) = self.run.latest_contract() else { return Ok(()) };
        let hash = short_hash(&latest.hash).to_owned();
        match (given, &shown.proposed) {
            (Some(given), _) if given.len() >= 6 && latest.hash.starts_with(&given.to_ascii_lowercase()) => Ok(()),
            (Some(given), _) => Err(Refusal::WrongHash { given, current: hash }),
            (None, Some(shown)) if shown.hash != latest.hash => {
                let changes = text::list(changes(shown, latest).iter().map(render::change_in_brief));
                Err(Refusal::PlanChanged { changes, hash })
            }
            (None, _) => Ok(()),
        }
    }

    pub(super) fn revise(&mut self, reason: String) -> Result<()> {
        let gate = self.status().gate().ok_or(Refusal::NothingToDecide)?;
        if gate == Gate::Findings {
            self.require_person(PersonOnly::RaiseLimit)?;
            let mut limits = self.run.opening.limits;
            if limits.fix_rounds <= self.run.spent.fix_rounds {
                limits.fix_rounds = self.run.spent.fix_rounds.saturating_add(1);
                self.emit(Event::LimitsSet(limits));
            }
            self.emit(Event::FixLoopMoved { to: FixLoop::Fixing });
        }
        let contract = self.run.latest_contract().map(|contract| contract.hash.clone());
        self.emit(Event::Rejected(Rejection { gate, reason, contract, tree: self.facts.tree.clone() }));
        Ok(())
    }

    pub(super) fn execute(&mut self) -> Result<(), Refusal> {
        if self.run.opening.mode != Mode::PlanOnly {
            return Err(Refusal::NotPlanOnly);
        }
        if self.run.latest_contract().is_none() {
            return self.status().building().map(drop);
        }
        self.emit(Event::Executing {});
        Ok(())
    }

    pub(super) fn accept(&mut self, asked: Vec<String>) -> Result<(), Refusal> {
        self.require_person(PersonOnly::Accept)?;
        let bounds = self.status().building()?.bounds();
        let covers = |folder: &String, path: &str| paths::below(folder, path).is_some();
        let drift =
            self.facts.drift.iter().filter(|it| asked.is_empty() || asked.iter().any(|path| covers(path, &it.path)));
        let mut paths: BTreeMap<_, _> =
            drift.map(|it| (it.path.to_string(), it.blocked_by.as_ref().map(|_| it.content.clone()))).collect();
        for path in asked {
            match bounds.access(&path) {
                // Naming the file lifts a default block for the rest of the run.
                PathAccess::Blocked(block) if bounds.is_precaution(block) => drop(paths.insert(path, None)),
                _ if path.is_empty() || paths.contains_key(&path) => {}
                PathAccess::Blocked(_) if paths.keys().any(|drifted| covers(&path, drifted)) => {}
                PathAccess::Blocked(pattern) => {
                    return Err(Refusal::AcceptsBlocked { path, pattern: pattern.as_str().into() });
                }
                _ => drop(paths.insert(path, None)),
            }
        }
        if paths.is_empty() {
            return Err(Refusal::NoDrift);
        }
        self.emit(Event::Accepted { paths });
        Ok(())
    }
}
