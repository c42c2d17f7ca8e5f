//! Before and after a tool call.

use super::tickets::Drawer;
use super::{BadPayload, Hook, explain, is_guarding};
use crate::agents::HookEvent;
use crate::agents::adapters::{Reply, text};
use crate::error::Result;
use crate::guard::{self, Checkpoint, Guardrails, Policy, Reading, Ruling, Situation, ToolCall};
use crate::workspace::calls::FinishedCall;
use crate::workspace::checkpoint::judge_run;
use crate::workspace::judge::HostView;

impl Hook<'_> {
    pub(super) fn before_tool(&self) -> Result<Reply> {
        let call = self.call()?;
        if let Some(reply) = self.plan_proposed() {
            return Ok(reply);
        }
        if self.plan_file_written().is_some() {
            return Ok(Reply::SILENT);
        }
        let judgement = self.workspace.admit_tool_call(&call, &self.call_key(&call))?;
        let verdict = &judgement.verdict;
        if verdict.opaque && guard::is_malformed(&call) {
            return Err(BadPayload("does not say what the tool would write").into());
        }
        if verdict.opaque || !judgement.commands.is_empty() {
            self.void_unused_tickets(&call, verdict.opaque)?;
        }
        match verdict.verdict {
            Ruling::Allow if verdict.repair.is_empty() => Ok(Reply::SILENT),
            Ruling::Allow => Ok(Reply::to_both(format!("planrail: {}", verdict.repair.join("\n")))),
            Ruling::Warn => Ok(Reply::to_both(explain(verdict))),
            Ruling::Block if verdict.approvable => self.seek_permission(&call, &judgement),
            Ruling::Block => Ok(Reply::Block(explain(verdict))),
        }
    }

    pub(super) fn after_tool(&self) -> Result<Reply> {
        if let Some(reply) = self.plan_decided() {
            return Ok(reply);
        }
        let advice = Reply::Pass { model: self.planning_advice(HookEvent::PostTool)?, person: None };
        let wrote_its_plan =
            || self.plan_file_written().is_some_and(|file| self.workspace.host.exists(&file) == Ok(true));
        if !is_guarding(self.workspace) || wrote_its_plan() {
            return Ok(advice);
        }
        let call = self.call().ok();
        let mut notes = Vec::new();
        let key = call.as_ref().map(|call| self.call_key(call)).unwrap_or_default();
        let was_refused = text(self.payload, "/failure_type") == Some("permission_denied");
        for ticket in
            Drawer::Open.take(self.workspace, &|_, ticket| ticket.call == key)?.iter().filter(|_| !was_refused)
        {
            self.record_yes(ticket)?;
        }
        if call.as_ref().is_none_or(|call| self.may_have_written(call)) {
            let has_failed = was_refused || text(self.payload, "/error").is_some();
            let pending_paths = Drawer::Open.tickets(self.workspace).flat_map(|(_, ticket)| ticket.paths).collect();
            let finished = FinishedCall { key: &key, call: call.as_ref().filter(|_| !has_failed), pending_paths };
            let verdict = judge_run(self.workspace, Checkpoint::PostTool, &finished)?;
            notes.extend((verdict.verdict != Ruling::Allow).then(|| explain(&verdict)));
        }
        let person = notes.first().cloned();
        notes.extend(self.owed_restatement()?);
        Ok(Reply::Pass { model: (!notes.is_empty()).then(|| notes.join("\n\n")), person }.after(advice))
    }

    fn call(&self) -> Result<ToolCall> {
        Ok(self.adapter().call(self.payload).ok_or(BadPayload("names no tool"))?)
    }

    /// Comparing the tree takes git, which a tool that only reads need not wait for.
    fn may_have_written(&self, call: &ToolCall) -> bool {
        let policy = Policy::new(&self.workspace.root, &Guardrails::default(), Situation::Approved);
        guard::effects(call, &policy, &HostView::new(self.workspace.host)) != Reading::default()
    }
}
