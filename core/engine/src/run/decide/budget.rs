//! Counting what a run spends, and changing its limits.

use planrail_base::person_only::PersonOnly;

use super::Decision;
use crate::run::event::Event;
use crate::run::refusal::Refusal;
use crate::run::review::FixLoop;
use crate::run::settings::{Limits, Resource, Spent};
use crate::run::status::Stage;

impl Decision<'_> {
    /// Work that is already proven may still be closed.
    pub(super) fn check_tokens(&mut self) {
        let is_spent = self.run.opening.limits.is_spent(Resource::Tokens, &self.run.spent);
        if is_spent && self.status().stage() != Stage::Review {
            self.emit(Event::Exhausted { resource: Resource::Tokens });
        }
    }

    pub(super) fn use_tokens(&mut self, tokens: u64, is_total: bool) -> Result<(), Refusal> {
        let used = self.run.spent.tokens.unwrap_or(0);
        let total = if is_total { tokens } else { used.saturating_add(tokens) };
        if total < used {
            return Err(Refusal::UsageWentDown { used, total });
        }
        self.emit(Event::TokensUsed { total });
        Ok(())
    }

    /// Takes over what a goal file declares, where that is stricter.
    pub(super) fn adopt_budget(&mut self, declared: Limits, spent: Spent) {
        let own = self.run.opening.limits;
        let limits = Limits {
            iterations: own
                .iterations
                .into_iter()
                .chain(declared.iterations)
                .min()
                .map(|it| it.max(self.run.spent.iterations)),
            tokens: own.tokens.into_iter().chain(declared.tokens).min(),
            ..own
        };
        if limits != own {
            self.emit(Event::LimitsSet(limits));
        }
        if let Some(total) = spent.tokens.filter(|total| Some(*total) > self.run.spent.tokens) {
            self.emit(Event::TokensUsed { total });
        }
    }

    pub(super) fn set_limits(
        &mut self,
        iterations: Option<u32>,
        tokens: Option<u64>,
        fix_rounds: Option<u32>,
    ) -> Result<(), Refusal> {
        self.require_person(PersonOnly::RaiseLimit)?;
        let (own, spent) = (self.run.opening.limits, self.run.spent);
        let asked = [
            ("iterations", u64::from(spent.iterations), iterations.map(u64::from)),
            ("tokens", spent.tokens.unwrap_or(0), tokens),
            ("fix rounds", u64::from(spent.fix_rounds), fix_rounds.map(u64::from)),
        ];
        for (what, used, limit) in asked {
            if let Some(limit) = limit.filter(|limit| *limit < used) {
                return Err(Refusal::LimitBelowUse { what, used, limit });
            }
        }
        self.emit(Event::LimitsSet(Limits {
            iterations: iterations.or(own.iterations),
            tokens: tokens.or(own.tokens),
            fix_rounds: fix_rounds.unwrap_or(own.fix_rounds),
        }));
        let escalated = self.run.review.as_ref().filter(|_| self.run.fix_loop == FixLoop::Escalated);
        if escalated.is_some_and(|review| self.fix_loop_after(review) == FixLoop::Fixing) {
            self.emit(Event::FixLoopMoved { to: FixLoop::Fixing });
        }
        Ok(())
    }
}
