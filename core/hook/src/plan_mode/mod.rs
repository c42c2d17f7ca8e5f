//! A plan from the agent's own plan mode becomes the run's plan, and accepting it there approves it.

mod draft;
mod notes;
mod separate;
mod wording;

use planrail_agents::{Acceptance, HookEvent, HookReply, Opening, ProposedPlan, text};
use planrail_base::actor::Channel;
use planrail_base::error::{ErrorCode, Result};
use planrail_base::paths::HostPath;
use planrail_engine::run::{self, AcceptRequest, ApproveRequest, Gate, short_hash};

use crate::Hook;
use notes::{Telling, Waiting};
use separate::SeparatePlan;

/// What becomes of a plan that the agent presents.
enum Presented {
    /// The agent is asked to complete it first.
    SentBack(String),
    /// The person decides, with this in front of them.
    Shown(String),
}

impl Hook<'_> {
    /// What a plan should hold, the first time that a session is seen planning.
    pub(super) fn planning_advice(&self, event: HookEvent) -> Result<Option<String>> {
        let is_planning = self.adapter().is_planning(self.workspace.host, event, self.payload);
        Ok((is_planning && self.is_first_telling(Telling::Advice)?).then(|| wording::ADVICE.into()))
    }

    /// Where the call puts the agent's plan, if that is all that it does.
    pub(super) fn plan_file_written(&self) -> Option<HostPath> {
        self.adapter().plan_file_written(self.workspace.host, &self.workspace.root, self.payload)
    }

    /// Before the tool that opens the agent's own dialog.
    pub(super) fn plan_proposed(&self) -> Option<HookReply> {
        let (host, adapter) = (self.workspace.host, self.adapter());
        let plan = adapter.proposed_plan(host, self.payload).transpose()?;
        let is_planning = adapter.is_planning(host, HookEvent::PreTool, self.payload);
        Some(match self.present(plan, is_planning) {
            Presented::SentBack(request) => HookReply::Block(request),
            // An ask's reason appears inside the dialog that opens anyway. A message appears only after it.
            Presented::Shown(terms) if is_planning && adapter.can_ask(self.payload) => HookReply::Ask(terms),
            Presented::Shown(terms) => HookReply::Pass { model: None, person: Some(terms) },
        })
    }

    /// For an agent whose plan ends its turn.
    pub(super) fn plan_in_reply(&self) -> Option<HookReply> {
        let text = self.adapter().plan_in_reply(self.workspace.host, self.payload)?;
        let plan = ProposedPlan { text, file: None, is_accepted: false };
        Some(match self.present(Ok(plan), self.adapter().must_stop(self.payload) != Some(true)) {
            Presented::SentBack(request) => HookReply::KeepGoing(request),
            Presented::Shown(terms) => HookReply::Pass { model: None, person: Some(terms) },
        })
    }

    /// After the tool that opened the agent's own dialog.
    pub(super) fn plan_decided(&self) -> Option<HookReply> {
        let plan = self.adapter().proposed_plan(self.workspace.host, self.payload).transpose()?;
        Some(match plan {
            Ok(plan) if plan.is_accepted => self.accepted(Acceptance::Of(plan.text), plan.file),
            Ok(_) => HookReply::SILENT,
            Err(error) => HookReply::to_both(wording::not_taken(&error)),
        })
    }

    /// What a session that starts with a cleared context is told, while a plan waits.
    pub(super) fn context_cleared(&self) -> Result<Option<String>> {
        let is_cleared = text(self.payload, "/source") == Some("clear");
        let Some(waiting) = is_cleared.then(|| self.waiting()).flatten() else { return Ok(None) };
        self.set_waiting(&Waiting { next_session: Some(self.caller()), ..waiting })?;
        Ok(Some(wording::after_clearing()))
    }

    /// Notices an approval that no tool call reports: it arrives as a prompt, or as a new session that opens with the
    /// plan.
    pub(super) fn waiting_plan_accepted(&self, event: HookEvent) -> Result<Option<HookReply>> {
        let Some(waiting) = self.waiting() else { return Ok(None) };
        let (host, adapter, session) = (self.workspace.host, self.adapter(), self.caller());
        let (is_prompt, is_next_session) =
            (event == HookEvent::Prompt, waiting.next_session.as_ref() == Some(&session));
        let may_answer = is_next_session || (is_prompt && waiting.session == session);
        if !may_answer {
            return Ok(None);
        }
        let acceptance = match is_next_session.then(|| adapter.opening(host, self.payload)).flatten() {
            Some(Opening::Plan(plan)) => Some(Acceptance::Of(plan)),
            _ if is_prompt => adapter.acceptance_in_prompt(host, self.payload),
            Some(Opening::Other) => None,
            // A session that starts working with no prompt was handed an accepted plan. After a rejection and `/clear`,
            // it would wait for one.
            None => Some(Acceptance::AsShown),
        };
        let reply = acceptance.map(|acceptance| self.accepted(acceptance, waiting.file));
        self.forget_waiting()?;
        Ok(reply)
    }

    fn present(&self, plan: Result<ProposedPlan>, may_send_back: bool) -> Presented {
        let (terms, faults) = plan.and_then(|plan| self.propose(plan)).unwrap_or_else(|error| {
            let faults = Some(wording::findings(&error.findings)).filter(|findings| !findings.is_empty());
            let token = (error.code == ErrorCode::HoldsSecret).then(|| format!("{error}; {}.", error.help));
            let faults = faults.or(token);
            (wording::not_taken(&error), faults)
        });
        // If we cannot record that the agent was told, it would be told on every call, so it is not told at all.
        match faults.filter(|_| may_send_back && self.is_first_telling(Telling::Gaps).unwrap_or(false)) {
            Some(faults) => Presented::SentBack(wording::sent_back(&faults)),
            None => Presented::Shown(terms),
        }
    }

    /// What accepting the plan would mean, and what it lacks.
    fn propose(&self, plan: ProposedPlan) -> Result<(String, Option<String>)> {
        self.forget_waiting()?;
        let (observed, findings, sets_aside, separate) = match self.separate_plan(&plan.text)? {
            Some(SeparatePlan { sets_aside, draft, preview, findings }) => {
                (preview, findings, Some(sets_aside), Some(draft))
            }
            None => {
                let findings = self.submit(&plan.text)?.findings;
                (run::observed(self.workspace)?, findings, None, None)
            }
        };
        let contract = observed.run.latest_contract();
        let hash = contract.map_or("", |contract| short_hash(&contract.hash)).into();
        self.set_waiting(&Waiting { session: self.caller(), next_session: None, hash, file: plan.file, separate })?;
        let (terms, findings) = (wording::terms(observed.status().report()), wording::findings(&findings));
        Ok((wording::proposal(&terms, &findings, sets_aside.as_ref()), contract.and_then(wording::gaps)))
    }

    fn accepted(&self, acceptance: Acceptance, file: Option<HostPath>) -> HookReply {
        self.approve(acceptance, file).unwrap_or_else(|error| HookReply::to_both(wording::not_taken(&error)))
    }

    fn approve(&self, acceptance: Acceptance, file: Option<HostPath>) -> Result<HookReply> {
        let (workspace, person) = (self.workspace, self.as_person(Channel::PlanMode));
        let waiting = self.waiting();
        self.forget_waiting()?;
        self.forget_tellings(&waiting.as_ref().map_or_else(|| self.caller(), |it| it.session.clone()))?;
        let (plan, is_separate) = match (acceptance, &waiting) {
            (Acceptance::Of(plan), Some(waiting)) => (Some(plan), waiting.separate.is_some()),
            (Acceptance::Of(plan), None) => {
                let is_separate = self.separate_plan(&plan)?.is_some();
                (Some(plan), is_separate)
            }
            (Acceptance::AsShown, _) => (waiting.as_ref().and_then(|it| it.separate.clone()), true),
        };
        let mut offer = String::new();
        let hash = match plan {
            None => waiting.map(|waiting| waiting.hash).unwrap_or_default(),
            Some(plan) => {
                if is_separate {
                    offer = self.start_separately(&plan)?;
                }
                self.submit(&plan)?;
                self.latest_hash()?
            }
        };
        // Shown again, since the person may have edited the plan, or not scrolled to the end of a long one.
        let terms = self.terms()?;
        if matches!(run::observed(workspace)?.status().gate(), Some(Gate::Plan | Gate::Amendment)) {
            run::approve(&person, ApproveRequest { hash: Some(hash), ..ApproveRequest::default() })?;
        }
        let (_, _, next) = run::outlook(workspace)?;
        if workspace.active_run()?.building_under().is_none() {
            return Ok(HookReply::to_both(format!("planrail: the work cannot begin yet.\n{}", next.line())));
        }
        // Where the agent keeps its plan in the project, a later change to that file is no drift.
        if let Some(path) = file.and_then(|file| file.relative_to(&workspace.root)) {
            run::accept(&person, AcceptRequest { paths: vec![path.into()] })?;
        }
        self.note_building();
        let first = if offer.is_empty() { "" } else { "First offer the person this. " };
        Ok(HookReply::Pass {
            model: Some(format!("planrail: the plan is approved. {first}{offer}{}", wording::HOW_TO_FINISH)),
            person: Some(format!("planrail: the plan is approved.\n{terms}{offer}")),
        })
    }

    fn latest_hash(&self) -> Result<String> {
        Ok(self.workspace.active_run()?.latest_contract().map_or("", |contract| short_hash(&contract.hash)).into())
    }

    fn terms(&self) -> Result<String> {
        Ok(wording::terms(run::observed(self.workspace)?.status().report()))
    }
}
