//! Raising and clearing stop conditions.

use planrail_base::ids::{CriterionId, StepId};
use planrail_base::person_only::PersonOnly;

use super::Decision;
use crate::run::event::Event;
use crate::run::refusal::Refusal;
use crate::run::stop::{Stop, StopKind};

impl Decision<'_> {
    pub fn stop(
        &mut self,
        kind: StopKind,
        reason: String,
        unblock: Option<String>,
        step: Option<StepId>,
        criterion: Option<CriterionId>,
    ) -> Result<(), Refusal> {
        let plan = || self.run.shown_contract().map(|contract| &contract.plan).ok_or(Refusal::NoPlan);
        if let Some(id) = &step {
            require_known("step", id, plan()?.steps.iter().map(|step| &step.id))?;
        }
        if let Some(id) = &criterion {
            require_known("criterion", id, plan()?.criteria.iter().map(|criterion| &criterion.id))?;
        }
        let unblock = unblock.unwrap_or_else(|| kind.smallest_unblock().into());
        let number = self.run.last_stop.saturating_add(1);
        self.emit(Event::Stopped(Stop { number, kind, reason, unblock, step, criterion }));
        Ok(())
    }

    pub(super) fn clear_stops(&mut self, number: Option<u32>, note: Option<String>) -> Result<(), Refusal> {
        let open = self.run.stops.iter().map(|stop| stop.number);
        let cleared: Vec<_> = open.filter(|open| number.is_none_or(|asked| asked == *open)).collect();
        if self.run.stops.iter().any(|stop| stop.kind == StopKind::RepairCycles && cleared.contains(&stop.number)) {
            self.require_person(PersonOnly::Unblock)?;
        }
        if cleared.is_empty() {
            return Err(Refusal::NoSuchStop);
        }
        cleared.into_iter().for_each(|number| self.emit(Event::StopCleared { number, note: note.clone() }));
        Ok(())
    }
}

fn require_known<'a, Id: AsRef<str> + PartialEq + 'a>(
    what: &'static str,
    id: &Id,
    known: impl Iterator<Item = &'a Id> + Clone,
) -> Result<(), Refusal> {
    if known.clone().any(|known| known == id) { Ok(()) } else { Err(Refusal::unknown(what, id.as_ref(), known)) }
}
