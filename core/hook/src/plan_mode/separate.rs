//! A plan for other work than the active run's. It gets a run of its own, once the person has accepted it.

use planrail_base::actor::Channel;
use planrail_base::config::Mode;
use planrail_base::diagnostic::Finding;
use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_engine::run::{self, Contract, Run, Stage, StartRequest};
use planrail_engine::shaping::repeat_share;
use planrail_engine::workspace::{Observed, local};
use planrail_guard::PathAccess;
use planrail_verify::LoadOptions;

use super::{draft, wording};
use crate::Hook;

/// Names the run and the chat of the latest plan from plan mode.
const PLANNER_NOTE: &str = "plan-mode/planner";

pub(super) struct SeparatePlan {
    /// The active run, which it would set aside.
    pub sets_aside: RunId,
    /// The plan as it would be kept.
    pub draft: String,
    pub preview: Observed,
    pub findings: Vec<Finding>,
}

impl Hook<'_> {
    pub(super) fn note_planner(&self, run: &Run) -> Result<()> {
        local::write(self.workspace, PLANNER_NOTE, &self.planner(run))
    }

    fn planner(&self, run: &Run) -> String {
        format!("{} {}", run.id(), self.chat_name())
    }

    /// None if there is no active run, or the plan is that run's first or a revision. In doubt it is separate, since
    /// a second run loses nothing.
    pub(super) fn separate_plan(&self, plan: &str) -> Result<Option<SeparatePlan>> {
        let workspace = self.workspace;
        let Some(run) = workspace.current()?.filter(|it| it.is_active()).and_then(|it| it.run) else { return Ok(None) };
        let is_same_chat = local::read(workspace, PLANNER_NOTE) == Some(self.planner(&run));
        let awaits_plan = run.approved.is_none() && (is_same_chat || run.proposed.is_none());
        if awaits_plan && run.opening.mode != Mode::ReviewOnly {
            return Ok(None);
        }
        let request = self.start_request(plan)?;
        let draft = draft::readable(plan, &LoadOptions::from(&workspace.config()?))?;
        let (preview, findings) = run::preview(workspace, &request, &draft)?;
        if let Some((old, new)) = run.latest_contract().zip(preview.run.latest_contract())
            && share_files(old, new)
        {
            let old_subject = subject(&format!("{} {}", run.opening.request, old.plan.title));
            let is_mid_work = is_same_chat && workspace.observe(&run)?.status().stage() == Stage::Build;
            if is_mid_work || repeat_share(&subject(&request.request), &old_subject).is_some() {
                return Ok(None);
            }
        }
        Ok(Some(SeparatePlan { sets_aside: run.id().clone(), draft, preview, findings }))
    }

    /// Starts the plan's run, and returns the offer to close the one that this sets aside.
    pub(super) fn start_separately(&self, plan: &str) -> Result<String> {
        let is_active = self.workspace.current()?.is_some_and(|current| current.is_active());
        let old = is_active.then(|| run::observed(self.workspace)).transpose()?;
        run::start(&self.as_person(Channel::PlanMode), StartRequest { another: true, ..self.start_request(plan)? })?;
        Ok(old.map(|old| wording::offer_to_close(old.run.id(), old.status().stage())).unwrap_or_default())
    }
}

/// A plan that names no file may be about any.
fn share_files(old: &Contract, new: &Contract) -> bool {
    let reaches_into = |one: &Contract, other: &Contract| {
        let bounds = other.bounds();
        one.is_unscoped()
            || one.guardrails.allowed_paths.iter().any(|it| matches!(bounds.access(it), PathAccess::Allowed))
    };
    reaches_into(old, new) || reaches_into(new, old)
}

/// A title without the words that any plan's title may have.
fn subject(title: &str) -> String {
    let is_generic = |word: &str| ["plan", "implementation", "implement", "goal", "context"].contains(&word);
    let title = title.to_lowercase();
    title.split(|c: char| !c.is_alphanumeric()).filter(|word| !is_generic(word)).collect::<Vec<_>>().join(" ")
}
