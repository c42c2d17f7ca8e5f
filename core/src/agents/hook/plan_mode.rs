//! A plan from the agent's own plan mode becomes the run's plan, and accepting it there approves it.

use super::Hook;
use crate::agents::adapters::Reply;
use crate::config::Mode;
use crate::diagnostic::Finding;
use crate::error::{Error, Result};
use crate::run::{Channel, Gate, short_hash, words};
use crate::workspace::runs::{ApproveRequest, EmptyRequest, PlanRequest, StartRequest, TrackRequest};
use crate::workspace::verify::load_plan_text;
use crate::{redact, text};

const DRAFT: &str = "drafts/plan-mode.md";
const DONE: &str = "Every step of the plan is carried out, and its checks pass";
const WRONG: &str = "The work changes something that the plan does not call for";

impl Hook<'_> {
    /// The agent's own dialog follows whatever planrail makes of the plan, so this never blocks.
    pub(super) fn plan_proposed(&self) -> Option<Reply> {
        let plan = self.adapter().proposed_plan(self.workspace.host, self.payload).transpose()?;
        let shown = match plan.and_then(|plan| self.submit(&plan.text)) {
            Ok(summary) => format!("planrail: accepting this plan approves it, and holds the work to it.\n{summary}"),
            Err(error) => not_taken(&error),
        };
        Some(Reply::Pass { model: None, person: Some(shown) })
    }

    pub(super) fn plan_decided(&self) -> Option<Reply> {
        let plan = self.adapter().proposed_plan(self.workspace.host, self.payload).transpose()?;
        Some(match plan.and_then(|plan| plan.is_accepted.then(|| self.approve(&plan.text)).transpose()) {
            Ok(Some(outcome)) => Reply::Pass { model: Some(outcome), person: None },
            Ok(None) => Reply::SILENT,
            Err(error) => Reply::to_both(not_taken(&error)),
        })
    }

    fn approve(&self, plan: &str) -> Result<String> {
        self.submit(plan)?;
        let observed = self.workspace.observed()?;
        if matches!(observed.standing().gate(), Some(Gate::Plan | Gate::Amendment)) {
            let hash = observed.standing().summary().hash;
            self.as_person(Channel::PlanMode).approve(ApproveRequest { hash, ..ApproveRequest::default() })?;
        }
        let resume = self.workspace.resume(EmptyRequest {})?.text;
        Ok(format!("{resume}Follow `planrail next` from here to the end of the run."))
    }

    /// Starts a run if there is none, and says what the plan would allow.
    fn submit(&self, plan: &str) -> Result<String> {
        let workspace = self.workspace;
        let title = title(plan);
        let deliverable = Some(format!("The change that this plan describes: {title}"));
        let (done, wrong) = (Some(DONE.into()), Some(WRONG.into()));
        if !workspace.current()?.is_some_and(|current| current.is_active()) {
            let mode = Some(if workspace.config()?.mode == Mode::Auto { Mode::Auto } else { Mode::Approve });
            workspace.start(StartRequest {
                request: title.clone(),
                unrelated: Some("it began in the agent's plan mode".into()),
                mode,
                deliverable,
                done,
                wrong,
                ..Default::default()
            })?;
        } else if workspace.active_run()?.track.is_none() {
            workspace.track(TrackRequest { deliverable, done, wrong, ..TrackRequest::default() })?;
        }
        let options = workspace.load_options(&workspace.active_run()?, &[])?;
        let has_steps = load_plan_text("plan.md", plan, &options).is_ok_and(|loaded| !loaded.plan.steps.is_empty());
        let draft = redact::secrets(&if has_steps { plan.into() } else { as_one_step(&title, plan) });
        let path = workspace.state_path(DRAFT);
        workspace.host.replace_file(&path, draft.as_bytes())?;
        let reply = workspace.plan(PlanRequest { path: Some(path), ..PlanRequest::default() })?;
        Ok(format!("{}\n{}", reply.message.trim_end(), findings(&reply.findings)))
    }
}

fn title(plan: &str) -> String {
    let lines = plan.lines().map(|line| line.trim_start_matches(['#', ' ', '\u{feff}']).trim());
    let mut lines = lines.filter(|line| line.contains(char::is_alphanumeric));
    text::clip(lines.next().unwrap_or("A plan from plan mode"), 200)
}

/// Prose with no steps in it is still a plan that the person can accept.
fn as_one_step(title: &str, plan: &str) -> String {
    let indented: String = plan.lines().map(|line| format!("    {line}\n")).collect();
    let id = text::sha256(plan);
    format!("# {title}\n\n{indented}\n## Steps\n\n1. Carry out the plan above (text {})\n", short_hash(&id))
}

fn findings(findings: &[Finding]) -> String {
    let line = |finding: &Finding| format!("{}: {}", words::name(&finding.severity), text::one_line(&finding.message));
    words::section("Findings", findings.iter().take(12).map(line))
}

fn not_taken(error: &Error) -> String {
    format!(
        "planrail cannot hold the work to this plan, so accepting it approves nothing: {}; {}.\n{}",
        error.message,
        error.help,
        findings(&error.findings)
    )
}
