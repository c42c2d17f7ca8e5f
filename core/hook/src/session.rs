//! Around the tool calls: a session's start, prompts, compaction and stopping.

use planrail_agents::{HookEvent, HookReply};
use planrail_base::error::Result;
use planrail_base::text::sha256;
use planrail_engine::guarding::{JudgeRequest, end_turn, judge};
use planrail_engine::run::{self, Stage, render};
use planrail_engine::workspace::{EmptyRequest, local};
use planrail_guard::{Checkpoint, Ruling};

use crate::Hook;
use crate::tickets::TicketState;

const QUIET_TURNS: u8 = 20;

impl Hook<'_> {
    pub(super) fn restate(&self) -> Result<HookReply> {
        let run = self.context_cleared()?.map_or_else(|| self.restatement(), |text| Ok(Some(text)))?;
        let text = run.unwrap_or_default() + &run::session_guidance(self.workspace)?;
        Ok(HookReply::Pass { model: Some(text).filter(|text| !text.is_empty()), person: None })
    }

    fn restatement(&self) -> Result<Option<String>> {
        let has_run = self
            .workspace
            .current()
            .map_or(true, |current| current.is_some_and(|current| current.run.is_none_or(|run| !run.is_over())));
        has_run.then(|| Ok(run::resume(self.workspace, EmptyRequest {})?.text)).transpose()
    }

    fn note(&self, name: &str) -> String {
        format!("{name}-{}", self.agent.name())
    }

    pub(super) fn before_compaction(&self) -> Result<HookReply> {
        if !self.workspace.current()?.is_some_and(|current| current.is_active()) {
            return Ok(HookReply::SILENT);
        }
        if self.adapter().may_not_compact(self.payload) && !self.is_checkpoint_due()? {
            return Ok(HookReply::SILENT);
        }
        let verdict = judge(self.workspace, JudgeRequest { checkpoint: Checkpoint::PreCompact, call: None })?;
        if verdict.verdict != Ruling::Allow {
            return Ok(HookReply::to_both(crate::explain(&verdict)));
        }
        if !self.adapter().calls_after_compaction() {
            local::write(self.workspace, &self.note("compacted"), "")?;
        }
        let lines: Vec<_> = verdict.evidence.into_iter().chain(run::checkpoint_sprint(self.workspace)).collect();
        Ok(HookReply::Pass { model: Some(lines.join("\n")), person: None })
    }

    /// When the run has moved on, and otherwise only now and then.
    fn is_checkpoint_due(&self) -> Result<bool> {
        let (name, state) = (self.note("turns"), sha256(self.restatement()?.unwrap_or_default()));
        let note = local::read(self.workspace, &name).unwrap_or_default();
        let turns = note.strip_prefix(&state).and_then(|turns| turns.trim().parse::<u8>().ok());
        let turns = turns.map_or(0, |turns| turns.saturating_add(1) % QUIET_TURNS);
        local::write(self.workspace, &name, &format!("{state} {turns}"))?;
        Ok(turns == 0)
    }

    /// For an agent that has no hook after a compaction, the next hook that reaches the model restates the run.
    pub(super) fn owed_restatement(&self) -> Result<Option<String>> {
        let is_owed = !self.adapter().calls_after_compaction() && local::take(self.workspace, &self.note("compacted"))?;
        if is_owed { self.restatement() } else { Ok(None) }
    }

    pub(super) fn prompt(&self) -> Result<HookReply> {
        if let Some(prompt) = self.adapter().typed_prompt(self.payload) {
            self.void_open_tickets()?;
            self.note_choice_of_mode(prompt)?;
        }
        let advice = HookReply::Pass { model: self.planning_advice(HookEvent::Prompt)?, person: None };
        Ok(self.typed_approval()?.map_or(HookReply::SILENT, HookReply::to_both).after(advice))
    }

    pub(super) fn stop(&self) -> Result<HookReply> {
        let workspace = self.workspace;
        self.void_open_tickets()?;
        TicketState::Granted.take(workspace, &|_, ticket| ticket.caller == self.caller())?;
        if let Some(reply) = self.plan_in_reply() {
            return Ok(reply);
        }
        if self.adapter().awaits_background_work(self.payload) {
            return Ok(HookReply::SILENT);
        }
        let was_building = end_turn(workspace, &self.chat_name())?;
        let told = self.adapter().must_stop(self.payload);
        let must_stop = told.map_or_else(|| local::take(workspace, &self.note("objected")), Ok)?;
        // A delegated worker answers for its task, not for the run's criteria.
        if must_stop || !was_building || workspace.task.is_some() {
            return Ok(HookReply::SILENT);
        }
        let (Some(current), Some(observed), next) = run::outlook(workspace)? else { return Ok(HookReply::SILENT) };
        let report = observed.status().report();
        let unproven = render::section("Not proven", report.criterion_lines(|status| !status.is_met()).take(8));
        let is_building = current.is_active() && report.summary.stage == Stage::Build;
        let has_nothing_to_do = next.needs_person || next.action == run::Action::None;
        if !is_building || report.summary.awaiting.is_some() || has_nothing_to_do || unproven.is_empty() {
            return Ok(HookReply::SILENT);
        }
        if told.is_none() {
            local::write(workspace, &self.note("objected"), "")?;
        }
        Ok(HookReply::KeepGoing(format!(
            "planrail: run {} is not finished.\n{unproven}{}If you need the person, or they asked you to stop, say that \
             the work is unproven, and stop.",
            current.id,
            next.line()
        )))
    }
}
