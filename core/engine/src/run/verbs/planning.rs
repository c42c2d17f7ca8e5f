//! Handing in a plan, amending it, and adding to it.

use planrail_base::error::{Error, ErrorCode, Result};
use planrail_base::ids::{CriterionId, StepId};
use planrail_base::paths::{HostPath, ProjectPath};
use planrail_base::{json, redact};
use planrail_guard::{Guardrails, GuardrailsFile, HostView};
use planrail_plan::{Check, CheckRole, Criterion, Step, check_from_words};
use planrail_verify::{LoadedPlan, load_plan, load_plan_text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::run::amendment::changes;
use crate::run::command::{Command, Submission};
use crate::run::contract::short_hash;
use crate::run::event::{Event, NoteKind};
use crate::run::facts::Facts;
use crate::run::refusal::Refusal;
use crate::run::render;
use crate::run::settings::{Limits, Spent};
use crate::run::state::Run;
use crate::run::status::RunStatus;
use crate::sprints;
use crate::workspace::{Executed, Reply, RunError, Workspace, errors_of, storable, storable_if_given};

const PROSE_HELP: &str =
    "`plan` takes a file; give a plan in words as a list of steps, as in `echo '- [ ] TEXT' | planrail plan -`";

/// A plan: one of `path`, `text` and `plan`. With none, the file of the run's plan is read again.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PlanRequest {
    /// A file or a plan's folder, in any format that `verify` reads.
    pub path: Option<String>,
    /// The text of a plan that is one file.
    pub text: Option<String>,
    /// A plan in planrail's JSON.
    #[schemars(with = "Option<planrail_plan::formats::JsonPlan>")]
    pub plan: Option<Value>,
    /// Globs to allow, beyond the steps' files.
    pub allow: Vec<String>,
    /// Globs to block, beyond the non-goals.
    pub block: Vec<String>,
    /// Commands that must pass, beyond the criteria's checks.
    pub require: Vec<String>,
    /// Why the plan changed. It is kept as a note.
    pub reason: Option<String>,
}

/// A criterion to add to the plan.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddCriterionRequest {
    pub text: String,
    /// The next of C1, C2 and so on, if left out.
    pub id: Option<CriterionId>,
    /// A command that must exit 0, or a check as a goal file words it: `` `grep -c x f` prints 0 ``.
    pub check: Option<String>,
}

/// A step to add to the plan.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddTaskRequest {
    pub title: String,
    /// The next of S1, S2 and so on, if left out.
    pub id: Option<StepId>,
    #[serde(default)]
    pub files: Vec<String>,
    #[serde(default)]
    pub serves: Vec<CriterionId>,
    #[serde(default)]
    pub after: Vec<StepId>,
    /// Worded as a criterion's check is.
    pub check: Option<String>,
    /// A check that must be seen failing first.
    pub probe: Option<String>,
}

/// A check word for word, unless the text is blank.
pub(crate) fn given_check(text: Option<String>, role: Option<CheckRole>) -> Result<Option<Check>> {
    let Some(text) = text.filter(|text| !text.trim().is_empty()) else { return Ok(None) };
    redact::refuse_tokens("a check", [&text])?;
    let worded = text.trim_start().starts_with('`').then(|| check_from_words(&text)).flatten();
    Ok(Some(Check { role, ..worded.unwrap_or_else(|| Check::command(&text)) }))
}

pub fn plan(workspace: &Workspace, request: PlanRequest) -> Result<Reply> {
    let run = workspace.active_run()?;
    let status = RunStatus { run: &run, facts: &Facts::default() };
    if let Some(refusal) = status.ended().or_else(|| status.before_planning()) {
        return Err(refusal.into());
    }
    let PlanRequest { path, text, plan, allow, block, require, reason } = request;
    let guardrails =
        Guardrails { allowed_paths: allow, blocked_paths: block, required_commands: require, ..Guardrails::default() };
    let guardrails = checked_guardrails(workspace, guardrails)?;
    planrail_guard::check_patterns(&guardrails)?;
    planrail_guard::check_depths(&guardrails.blocked_paths, &workspace.root, &HostView::new(workspace.host))?;
    let options = workspace.load_options(&run, &guardrails.blocked_paths)?;
    let own_path = || run.plan_file().map(|path| workspace.locate(path));
    let may_be_prose = path.as_ref().is_some_and(|path| path.trim().contains(char::is_whitespace));
    let (path, loaded) = match (path.map(|path| workspace.resolve(&path)), text, plan) {
        (None, Some(text), None) => {
            let name = if text.trim_start().starts_with('{') { "plan.json" } else { "plan.md" };
            (None, load_plan_text(name, &text, &options)?.with_scope(workspace.host, &workspace.root)?)
        }
        (None, None, Some(plan)) => (None, load_plan_text("plan.json", &json::pretty(&plan), &options)?),
        (path, None, None) => match path.or_else(own_path) {
            Some(path) => {
                let loaded = read_plan(workspace, &run, &path, &guardrails.blocked_paths).map_err(|error| {
                    let is_no_file = matches!(error.code, ErrorCode::NotFound | ErrorCode::IoError);
                    if may_be_prose && is_no_file { Error { help: PROSE_HELP.into(), ..error } } else { error }
                });
                (Some(workspace.relative(&path)), loaded?)
            }
            None if run.latest_contract().is_some() => return widen_or_narrow(workspace, &run, guardrails),
            None => return Err(RunError::bad("no plan was given", "name its file: `planrail plan FILE`").into()),
        },
        _ => {
            return Err(RunError::bad("more than one plan was given", "give one of `path`, `text` and `plan`").into());
        }
    };
    let reply = submit(workspace, path.as_ref(), loaded, guardrails)?;
    if let Some(text) = storable_if_given(reason) {
        workspace.execute(Command::Note { kind: NoteKind::Note, text })?;
    }
    Ok(reply)
}

/// The one place where a run's plan is read from its files.
pub fn read_plan(workspace: &Workspace, run: &Run, path: &HostPath, also_blocked: &[String]) -> Result<LoadedPlan> {
    let options = workspace.load_options(run, also_blocked)?;
    let of_sprint = sprints::read_sprint_plan(workspace, path, &options)?;
    let mut loaded = of_sprint.map_or_else(|| load_plan(workspace.host, &workspace.root, path, &options), Ok)?;
    // An optional task often loses its star when it is begun or ticked. That is progress.
    let was_optional = |id: &str| run.shown_contract().and_then(|it| it.step(id)).is_some_and(|it| it.optional);
    loaded
        .plan
        .steps
        .iter_mut()
        .filter(|step| step.done || step.is_marked)
        .for_each(|step| step.optional |= was_optional(&step.id));
    Ok(loaded)
}

pub fn amend(workspace: &Workspace, request: PlanRequest) -> Result<Reply> {
    let run = workspace.active_run()?;
    if run.latest_contract().is_none() && !run.is_over() {
        return Err(Refusal::NoPlan.into());
    }
    plan(workspace, request)
}

/// For a plan that has no file to read again.
fn widen_or_narrow(workspace: &Workspace, run: &Run, guardrails: Guardrails) -> Result<Reply> {
    set_guardrails(workspace, run.latest_draft().additions.guardrails.merged(guardrails))
}

/// Replaces all that was added to the plan's own guardrails.
pub fn set_guardrails(workspace: &Workspace, guardrails: Guardrails) -> Result<Reply> {
    let command = Command::SetGuardrails(checked_guardrails(workspace, guardrails)?);
    Ok(proposal_reply(workspace, workspace.execute(command)?, "The guardrails are set."))
}

/// Patterns are relative to the root. An absolute one is converted.
pub(crate) fn checked_guardrails(workspace: &Workspace, mut guardrails: Guardrails) -> Result<Guardrails> {
    for pattern in guardrails.allowed_paths.iter_mut().chain(&mut guardrails.blocked_paths) {
        *pattern = workspace.strip_root(pattern);
    }
    Ok(GuardrailsFile::read(json::encode(&guardrails), "the guardrails")?.guardrails.without_secrets()?)
}

/// Hands in a plan that has been read. `path` is where it can be read again.
pub fn submit(
    workspace: &Workspace,
    path: Option<&ProjectPath>,
    loaded: LoadedPlan,
    guardrails: Guardrails,
) -> Result<Reply> {
    let errors = errors_of(&loaded);
    let source = path.map(|path| workspace.source_of(path, &loaded)).transpose()?.map(|(_, source)| source);
    let LoadedPlan { plan, report, budget, .. } = loaded;
    let budget = budget.unwrap_or_default();
    let small = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
    let limits = Limits { iterations: budget.iterations.map(small), tokens: budget.tokens, fix_rounds: 0 };
    let spent = Spent { iterations: small(budget.iterations_used), tokens: budget.tokens_used, fix_rounds: 0 };
    let submission = Submission { plan, source, guardrails, errors: errors.clone(), limits, spent };
    let executed = workspace.execute(Command::Plan(Box::new(submission)))?;
    let ended = RunStatus { run: &executed.run, facts: &Facts::default() }.ended();
    match ended {
        Some(refusal)
            if errors.is_empty() || !executed.events.iter().any(|it| matches!(it, Event::PlanVerified { .. })) =>
        {
            Err(refusal.into())
        }
        _ if errors.is_empty() => {
            Ok(Reply { findings: report.findings, ..proposal_reply(workspace, executed, "The plan is sound.") })
        }
        _ => Err(Error::from(Refusal::Unsound(errors)).with_findings(report.findings)),
    }
}

/// A first plan is shown whole. Of an amendment, only the difference is.
pub fn proposal_reply(workspace: &Workspace, executed: Executed, opening: &str) -> Reply {
    let in_force = executed.before.approved.clone();
    let observed = workspace.afterwards(executed);
    let run = &observed.run;
    let hash = run.latest_contract().map_or("", |contract| short_hash(&contract.hash));
    let status = match (&run.proposed, run.latest_contract() == in_force.as_ref()) {
        (Some(_), _) => format!("Contract {hash} waits for approval."),
        (None, true) => format!("Contract {hash} is unchanged."),
        (None, false) => format!("Contract {hash} is in force."),
    };
    let changes = in_force.as_ref().zip(run.latest_contract()).map(|(old, new)| changes(old, new));
    let body = match &changes {
        Some(changes) => render::section("Changes", changes.iter().flat_map(render::change_lines)),
        None => observed.status().report().plan_text(),
    };
    Reply { changes: changes.unwrap_or_default(), ..workspace.reply(&observed, format!("{opening} {status}\n{body}")) }
}

pub fn add_criterion(workspace: &Workspace, request: AddCriterionRequest) -> Result<Reply> {
    redact::refuse_tokens("an id", &request.id)?;
    let criterion = Criterion {
        id: request.id.unwrap_or_default(),
        text: storable(&request.text, "the criterion")?,
        check: given_check(request.check, None)?,
    };
    Ok(proposal_reply(workspace, workspace.execute(Command::AddCriterion(criterion))?, "The criterion is added."))
}

pub fn add_task(workspace: &Workspace, request: AddTaskRequest) -> Result<Reply> {
    let AddTaskRequest { title, id, files, serves, after, check, probe } = request;
    redact::refuse_tokens(
        "an id",
        id.as_deref().into_iter().chain(serves.iter().map(CriterionId::as_str)).chain(after.iter().map(StepId::as_str)),
    )?;
    let checks = given_check(probe, Some(CheckRole::Probe))?.into_iter().chain(given_check(check, None)?).collect();
    let files =
        checked_guardrails(workspace, Guardrails { allowed_paths: files, ..Guardrails::default() })?.allowed_paths;
    let (id, title) = (id.unwrap_or_default(), storable(&title, "the task")?);
    let step = Step { id, title, files, serves, after, checks, ..Step::default() };
    Ok(proposal_reply(workspace, workspace.execute(Command::AddStep(Box::new(step)))?, "The step is added."))
}
