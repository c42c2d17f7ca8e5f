//! Recording the track, and every way in which a contract comes to be proposed.

use planrail_base::diagnostic::{Finding, RuleCode, Severity};
use planrail_base::error::{Error, Result};
use planrail_guard::Guardrails;
use planrail_plan::{Criterion, Plan, Step};

use super::{Decision, refuse};
use crate::run::command::Submission;
use crate::run::contract::{Contract, Draft, untick};
use crate::run::event::Event;
use crate::run::facts::PlanFile;
use crate::run::refusal::Refusal;
use crate::run::settings::Resource;
use crate::run::track::Track;

impl Decision<'_> {
    pub(super) fn record_track(&mut self, mut track: Track) -> Result<()> {
        let is_correction = self.actor().is_person() && self.run.track.is_some() && !track.labels.is_empty();
        if let Some(pinned) = self.run.opening.settings.pinned_label.as_ref().filter(|_| !is_correction) {
            track.labels = vec![pinned.clone()];
        }
        track.check(&self.run.opening.request)?;
        if self.run.track.as_ref() != Some(&track) {
            self.emit(Event::TrackRecorded(track));
        }
        if let Some(contract) = self.run.latest_contract().and_then(|latest| self.contract_of(latest.draft())) {
            self.propose(contract);
        }
        Ok(())
    }

    /// None until the track is settled.
    pub(crate) fn contract_of(&self, draft: Draft) -> Option<Contract> {
        let track = self.run.track.clone().filter(|track| track.question.is_none())?;
        Some(Contract::new(track, draft, &self.run.opening.settings))
    }

    pub(crate) fn propose(&mut self, contract: Contract) {
        if self.run.latest_contract() == Some(&contract) {
            return;
        }
        let is_approved = self.run.approved.as_ref().is_some_and(|approved| approved.hash == contract.hash);
        self.emit(if is_approved { Event::Restored(Box::new(contract)) } else { Event::Proposed(Box::new(contract)) });
    }

    /// An edit to the plan's own file is an amendment, unless the person has already turned it down.
    pub(super) fn follow_plan_file(&mut self) {
        let PlanFile::Changed(reading) = &self.facts.plan_file else { return };
        let (plan, source) = (**reading).clone();
        let Some(contract) = self.contract_of(Draft { plan, source: Some(source), ..self.run.latest_draft() }) else {
            return;
        };
        if self.run.ending.is_none() && self.run.rejected_amendment.as_ref() != Some(&contract.hash) {
            self.propose(contract);
        }
    }

    /// An unsound plan is not refused here, because it counts against the budget of plan revisions and must be
    /// recorded.
    pub(super) fn submit(&mut self, submission: Submission) -> Result<(), Refusal> {
        refuse(self.status().before_planning())?;
        let Submission { mut plan, source, guardrails, errors, limits, spent } = submission;
        let Draft { plan: earlier, mut additions, .. } = self.run.latest_draft();
        keep_scope_if_unchanged(&mut plan, earlier);
        additions.guardrails = additions.guardrails.merged(guardrails);
        let file = source.as_ref().map(|source| source.path.clone());
        let contract = self.contract_of(Draft { plan, source, additions }).ok_or(Refusal::NoTrack)?;
        let known = [&self.run.proposed, &self.run.approved];
        if errors.is_empty() && known.into_iter().flatten().any(|known| known.hash == contract.hash) {
            self.propose(contract);
            return Ok(());
        }
        if self.run.opening.limits.is_spent(Resource::Iterations, &self.run.spent) {
            self.emit(Event::Exhausted { resource: Resource::Iterations });
            return Ok(());
        }
        let is_first = self.run.spent.iterations == 0;
        let own_revision = self.run.spent.iterations.saturating_add(1);
        let declared = spent.iterations.min(self.run.opening.limits.iterations.unwrap_or(u32::MAX));
        let is_sound = errors.is_empty();
        self.emit(Event::PlanVerified { revision: own_revision.max(declared), errors, file });
        if is_first {
            self.adopt_budget(limits, spent);
        }
        if is_sound {
            self.propose(contract);
        }
        Ok(())
    }

    pub(super) fn add_criterion(&mut self, mut criterion: Criterion) -> Result<()> {
        let taken = self.run.latest_contract().into_iter().flat_map(|it| &it.plan.criteria).map(|it| it.id.as_str());
        criterion.id = new_id("criterion", &criterion.id, 'C', &taken.collect::<Vec<_>>())?;
        self.edit(|draft| draft.additions.criteria.push(criterion))
    }

    pub(super) fn add_step(&mut self, mut step: Step) -> Result<()> {
        let taken = self.run.latest_contract().into_iter().flat_map(|it| &it.plan.steps).map(|it| it.id.as_str());
        step.id = new_id("step", &step.id, 'S', &taken.collect::<Vec<_>>())?;
        self.edit(|draft| draft.additions.steps.push(step))
    }

    pub(super) fn set_guardrails(&mut self, guardrails: Guardrails) -> Result<()> {
        self.edit(|draft| draft.additions.guardrails = guardrails)
    }

    /// A plan that is built a piece at a time has gaps on the way, so only contradictions are refused.
    pub fn edit(&mut self, change: impl FnOnce(&mut Draft)) -> Result<()> {
        const CONTRADICTIONS: [RuleCode; 5] = [
            RuleCode::UnknownCriterion,
            RuleCode::UnknownDependency,
            RuleCode::DependencyCycle,
            RuleCode::WritesNonGoal,
            RuleCode::WritesBlockedPath,
        ];
        refuse(self.status().before_planning())?;
        let mut draft = self.run.latest_draft();
        change(&mut draft);
        let contract = self.contract_of(draft).ok_or(Refusal::NoTrack)?;
        let mut findings: Vec<Finding> = planrail_plan::verify_plan(&contract.plan, &contract.guardrails.blocked_paths);
        findings.retain(|it| it.severity == Severity::Error && CONTRADICTIONS.contains(&it.code));
        if !findings.is_empty() {
            let refusal = Refusal::Unsound(findings.iter().map(|finding| finding.message.clone()).collect());
            return Err(Error::from(refusal).with_findings(findings));
        }
        self.propose(contract);
        Ok(())
    }
}

/// The id that was asked for, or else the next number.
fn new_id<Id: From<String>>(what: &'static str, asked: &str, letter: char, taken: &[&str]) -> Result<Id, Refusal> {
    if taken.contains(&asked) {
        return Err(Refusal::Duplicate { what, id: asked.into() });
    }
    if !asked.is_empty() {
        return Ok(asked.to_owned().into());
    }
    let highest = taken.iter().filter_map(|id| id.strip_prefix(letter)?.parse::<u32>().ok()).max();
    Ok(format!("{letter}{}", u64::from(highest.unwrap_or(0)) + 1).into())
}

/// The plan's file names may resolve to other paths once the work has created files. That is not an amendment.
fn keep_scope_if_unchanged(plan: &mut Plan, mut earlier: Plan) {
    let mut words = Plan { scope: Vec::new(), ..plan.clone() };
    untick(&mut words);
    let earlier_scope = std::mem::take(&mut earlier.scope);
    if words == earlier && !earlier_scope.is_empty() {
        plan.scope = earlier_scope;
    }
}
