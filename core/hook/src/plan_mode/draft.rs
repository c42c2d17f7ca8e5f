//! Making the run's plan out of the text that plan mode produced.

use planrail_base::config::Mode;
use planrail_base::encoding::without_bom;
use planrail_base::error::{ErrorCode, Result};
use planrail_base::{redact, text};
use planrail_engine::run::{self, PLAN_MODE_DRAFT, PlanRequest, Run, StartRequest, TrackRequest, short_hash};
use planrail_engine::workspace::Reply;
use planrail_verify::{LoadOptions, load_plan_text};

use crate::Hook;

const DONE: &str = "Every step of the plan is carried out, and its checks pass";
const WRONG: &str = "The work changes something that the plan does not call for";

impl Hook<'_> {
    /// Starts a run if there is none, and hands the plan in.
    pub(super) fn submit(&self, plan: &str) -> Result<Reply> {
        let workspace = self.workspace;
        let request = self.start_request(plan)?;
        if !workspace.current()?.is_some_and(|current| current.is_active()) {
            run::start(workspace, request)?;
        } else if workspace.active_run()?.track.is_none() {
            let StartRequest { deliverable, done, wrong, .. } = request;
            run::track(workspace, TrackRequest { deliverable, done, wrong, ..TrackRequest::default() })?;
        }
        let run = workspace.active_run()?;
        let draft = readable(plan, &workspace.load_options(&run, &[])?)?;
        let path = workspace.path(self.draft_path(&run)?);
        workspace.host.replace_file(&path, draft.as_bytes())?;
        self.note_planner(&run)?;
        run::plan(workspace, PlanRequest { path: Some(path.into()), ..PlanRequest::default() })
    }

    pub(super) fn start_request(&self, plan: &str) -> Result<StartRequest> {
        let title = title(plan);
        Ok(StartRequest {
            unrelated: Some("it began in the agent's plan mode".into()),
            mode: Some(if self.workspace.config()?.mode == Mode::Auto { Mode::Auto } else { Mode::Approve }),
            deliverable: Some(format!("The change that this plan describes: {title}")),
            done: Some(DONE.into()),
            wrong: Some(WRONG.into()),
            request: title,
            ..Default::default()
        })
    }

    /// A file that no other unfinished run reads its plan from.
    fn draft_path(&self, run: &Run) -> Result<String> {
        let file_of = |run: &Run| Some(run.latest_contract()?.source.as_ref()?.path.to_string());
        if let Some(own) = file_of(run).filter(|file| file.starts_with(PLAN_MODE_DRAFT)) {
            return Ok(own);
        }
        let runs = self.workspace.run_ids()?.into_iter().filter_map(|id| self.workspace.recorded_run(&id));
        let taken: Vec<_> = runs.filter(|run| !run.is_over()).filter_map(|run| file_of(&run)).collect();
        let endings = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
        let mut paths = endings.map(|ending| format!("{PLAN_MODE_DRAFT}{ending}.md"));
        Ok(paths.find(|path| !taken.contains(path)).unwrap_or_default())
    }
}

/// The plan as it is kept: with at least one step, and with no secret.
pub(super) fn readable(plan: &str, options: &LoadOptions) -> Result<String> {
    without_secrets(&with_steps(&title(plan), plan, options), options)
}

/// The checks stay word for word. Reading the plan refuses one that holds a token, before the draft is written.
fn without_secrets(draft: &str, options: &LoadOptions) -> Result<String> {
    let plan = load_plan_text("plan.md", draft, options)?.plan;
    let checks = plan.exact_texts();
    let clean = redact::secrets_outside(draft, &checks);
    let has_same_checks =
        |text| load_plan_text("plan.md", text, options).is_ok_and(|it| it.plan.exact_texts() == checks);
    Ok(if clean == draft || has_same_checks(&clean) { clean } else { redact::tokens(draft) })
}

fn title(plan: &str) -> String {
    let plan = redact::secrets(plan);
    let lines = without_bom(&plan).lines().map(|line| line.trim_start_matches(['#', ' ']).trim());
    let mut lines = lines.filter(|line| line.contains(char::is_alphanumeric));
    text::clip(lines.next().unwrap_or("A plan from plan mode"), 200)
}

/// Prose with no steps in it is still a plan that the person can accept, so it gains one step.
fn with_steps(title: &str, plan: &str, options: &LoadOptions) -> String {
    let has_steps = |text: &String| match load_plan_text("plan.md", text, options) {
        Ok(loaded) => !loaded.plan.steps.is_empty(),
        Err(error) => error.code == ErrorCode::HoldsSecret,
    };
    // With the text's hash in the step, a change to the prose is a change to the contract.
    let prose = without_bom(plan).trim_end();
    let step = format!("## Steps\n\n1. Carry out the plan above (text {})\n", short_hash(&text::sha256(prose)));
    let readable = [plan.to_owned(), format!("{prose}\n\n{step}"), format!("# Plan\n\n{prose}\n\n{step}")];
    readable.into_iter().find(has_steps).unwrap_or_else(|| {
        // An unclosed code fence in the text would hide the added step, so such text is indented.
        let indented: String = prose.lines().map(|line| format!("    {line}\n")).collect();
        format!("# {title}\n\n{indented}\n{step}")
    })
}
