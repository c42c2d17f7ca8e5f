//! Recording a review, and the bounded loop that fixes its findings.

use planrail_base::config::Mode;

use super::{Decision, refuse};
use crate::run::event::Event;
use crate::run::refusal::Refusal;
use crate::run::review::{FixLoop, Review, ReviewFinding, ReviewVerdict};
use crate::run::state::Gate;

impl Decision<'_> {
    pub(super) fn review(&mut self, mut review: Review) -> Result<(), Refusal> {
        let is_audit = self.run.opening.mode == Mode::ReviewOnly;
        if !is_audit {
            refuse(self.status().unproven(self.status().building()?))?;
            if self.run.opening.is_sprint && !self.run.approvals.contains_key(&Gate::Build) {
                return Err(Refusal::NotApproved(Gate::Build));
            }
            // Only a person ends an escalation. Otherwise the agent could clear it by recording another review.
            if self.run.fix_loop == FixLoop::Escalated && !self.actor().is_person() {
                return Err(Refusal::NotApproved(Gate::Findings));
            }
            let starter = &self.run.starter;
            let is_another_agent = !starter.is_person() && starter.name != self.actor().name;
            review.self_review |= review.reviewer.is_none() && !self.actor().is_person() && !is_another_agent;
        }
        review.reviewer_is_claimed =
            review.reviewer.is_some() && !self.actor().is_person() && review.reviewer != self.actor().name;
        self.number(&mut review.findings);
        review.tree.clone_from(&self.facts.tree);
        let to = if is_audit { FixLoop::Clear } else { self.fix_loop_after(&review) };
        self.emit(Event::Reviewed(review));
        if to != FixLoop::Clear {
            self.emit(Event::FixLoopMoved { to });
        }
        Ok(())
    }

    /// A finding that is still open keeps its number.
    fn number(&self, findings: &mut [ReviewFinding]) {
        let mut earlier: Vec<_> = self.run.review.iter().flat_map(|review| &review.findings).collect();
        let mut last = self.run.last_finding;
        for finding in findings {
            let is_same = |it: &&ReviewFinding| {
                it.number == finding.number || (it.problem == finding.problem && it.location == finding.location)
            };
            finding.number =
                earlier.iter().position(is_same).and_then(|at| earlier.swap_remove(at).number).or_else(|| {
                    last = last.saturating_add(1);
                    Some(last)
                });
        }
    }

    pub(super) fn fix_loop_after(&self, review: &Review) -> FixLoop {
        let settings = &self.run.opening.settings;
        let wants_changes = review.verdict == ReviewVerdict::ChangesRequired;
        let is_fixable = review.findings.iter().any(|finding| finding.severity >= settings.fix_severity)
            || (wants_changes && review.findings.is_empty());
        let has_rounds = self.run.spent.fix_rounds < self.run.opening.limits.fix_rounds;
        if review.verdict == ReviewVerdict::Rejected {
            FixLoop::Escalated
        } else if is_fixable && settings.auto_fix && has_rounds {
            FixLoop::Fixing
        } else if is_fixable || wants_changes || (!settings.auto_fix && !review.findings.is_empty()) {
            FixLoop::Escalated
        } else {
            FixLoop::Clear
        }
    }
}
