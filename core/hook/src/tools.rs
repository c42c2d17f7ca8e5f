//! Before and after a tool call.

use planrail_agents::{HookEvent, HookReply, text};
use planrail_base::error::Result;
use planrail_base::tool_call::ToolCall;
use planrail_engine::guarding::{self, FinishedCall, judge_run, read_call};
use planrail_guard::{CallEffects, Checkpoint, Ruling};

use crate::tickets::TicketState;
use crate::{BadPayload, Hook, explain, is_guarding};

impl Hook<'_> {
    pub(super) fn before_tool(&self) -> Result<HookReply> {
        let call = self.call()?;
        if let Some(reply) = self.plan_proposed() {
            return Ok(reply);
        }
        if self.plan_file_written().is_some() {
            return Ok(HookReply::SILENT);
        }
        let judgement = guarding::admit_tool_call(self.workspace, &call, &self.call_key(&call))?;
        let verdict = &judgement.verdict;
        if verdict.opaque && planrail_guard::is_malformed(&call) {
            return Err(BadPayload("does not say what the tool would write").into());
        }
        self.note_call(&call, &judgement);
        self.void_unused_tickets(&call)?;
        if let Some(reply) = self.ask_about_auto_mode(&call, &judgement)? {
            return Ok(reply);
        }
        match verdict.verdict {
            Ruling::Allow if verdict.repair.is_empty() => Ok(HookReply::SILENT),
            Ruling::Allow => Ok(HookReply::to_both(format!("planrail: {}", verdict.repair.join("\n")))),
            Ruling::Warn => Ok(HookReply::to_both(explain(verdict))),
            Ruling::Block if verdict.approvable => self.seek_permission(&call, &judgement),
            Ruling::Block => Ok(HookReply::Block(explain(verdict))),
        }
    }

    pub(super) fn after_tool(&self) -> Result<HookReply> {
        if let Some(reply) = self.plan_decided() {
            return Ok(reply);
        }
        let call = self.call().ok();
        let key = call.as_ref().map(|call| self.call_key(call)).unwrap_or_default();
        if call.is_some() {
            guarding::note_call_ran(self.workspace, &key)?;
        }
        let advice = HookReply::Pass { model: self.planning_advice(HookEvent::PostTool)?, person: None };
        let wrote_its_plan =
            || self.plan_file_written().is_some_and(|file| self.workspace.host.exists(&file) == Ok(true));
        if !is_guarding(self.workspace) || wrote_its_plan() {
            return Ok(advice);
        }
        let mut notes = Vec::new();
        let was_refused = text(self.payload, "/failure_type") == Some("permission_denied");
        for ticket in
            TicketState::Open.take(self.workspace, &|_, ticket| ticket.call == key)?.iter().filter(|_| !was_refused)
        {
            self.record_yes(ticket)?;
        }
        let reading = call.map(|call| read_call(self.workspace, &call));
        if reading.as_ref().is_none_or(may_have_written) {
            let has_failed = was_refused || text(self.payload, "/error").is_some();
            let pending_paths =
                TicketState::Open.tickets(self.workspace).flat_map(|(_, ticket)| ticket.paths).collect();
            let finished = FinishedCall { key: &key, reading: reading.as_ref().filter(|_| !has_failed), pending_paths };
            let verdict = judge_run(self.workspace, Checkpoint::PostTool, &finished)?;
            notes.extend((verdict.verdict != Ruling::Allow).then(|| explain(&verdict)));
        }
        if let Some(reading) = reading.filter(|_| !was_refused) {
            notes.extend(self.last_gate_after_commit(&reading)?);
        }
        let person = notes.first().cloned();
        notes.extend(self.owed_restatement()?);
        Ok(HookReply::Pass { model: (!notes.is_empty()).then(|| notes.join("\n\n")), person }.after(advice))
    }

    fn call(&self) -> Result<ToolCall> {
        Ok(self.adapter().call(self.payload).ok_or(BadPayload("names no tool"))?)
    }
}

/// Comparing the tree takes git, which a tool that only reads need not wait for.
pub(super) fn may_have_written(reading: &CallEffects) -> bool {
    *reading != CallEffects::default()
}
