//! What to do now. Whatever this proposes, the machine accepts.

use planrail_base::config::Mode;
use planrail_base::error::Problem;
use planrail_base::ids::StepId;
use planrail_base::json;
use planrail_base::text::{clip, shell_word};
use planrail_plan::{Check, CheckRole, Step};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::contract::{Contract, short_hash};
use super::refusal::Refusal;
use super::render;
use super::settings::Tier;
use super::state::{Gate, StepStatus};
use super::status::{Awaiting, RunStatus, Stage};
use super::track::{QUESTIONS, Track};
use crate::layers::LayerRefusal;
use crate::proof::{ProofStatus, proof_key};

/// The kinds of thing to do next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Start,
    Switch,
    Repair,
    Track,
    /// Record a scope's findings.
    Analyse,
    Shape,
    Intent,
    Discovery,
    Model,
    Invalidate,
    AskUser,
    Plan,
    Guardrails,
    Approve,
    Run,
    Usage,
    Build,
    /// Hand a ready task to a worker.
    Delegate,
    /// Workers hold all that can be worked on.
    Wait,
    /// Take in a worker's worktree.
    Merge,
    Validate,
    Evidence,
    Revert,
    Unblock,
    Review,
    Fix,
    Limit,
    Retro,
    Done,
    /// The run is over, or the worker's task is.
    None,
}

/// What to do now.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Next {
    pub action: Action,
    /// Whether the agent must stop here and leave it to a person.
    pub needs_person: bool,
    pub reason: String,
    /// How to go about it.
    pub instruction: String,
    /// The command that records it. Words in capitals are to be filled in.
    pub command: Option<String>,
    /// The step to work on.
    pub step: Option<StepId>,
    /// The JSON Schema of the record that is asked for.
    pub schema: Option<Value>,
}

const PLANNING: &str = "\
Find the facts with git, rg and ast-grep before you ask for them, and read each file before you plan to change it.
Write the plan to .planrail/drafts/plan.md, the least certain step first. Change nothing else yet.
  # Goal: one measurable end state
  ## Non-goals
  - `a/path/` stays as it is.
  ## Acceptance criteria
  | id | criterion | check |
  |----|-----------|-------|
  | C1 | what must hold | `a command` |
  ## Plan
  | step | change | files | serves | check |
  |------|--------|-------|--------|-------|
  | S1 | what changes | paths or globs | C1 | `a command` exits 0 |
  findings: order: why S1 is first";
const BUILDING: &str = "Write only inside the guardrails. If the plan proves wrong, edit its file and run `planrail amend`; \
    if something stops the work, run `planrail block REASON`. Commit only when asked.";
const NAMING_PATHS: &str = "Name the files and folders that the work will write, one `--allow` each, before the person \
    is asked. If that cannot be known, they may approve the plan as it is, and only its blocked paths are guarded.";
const MENDING: &str = "If a check fails, mend the work, never the check. If it is broken, or failed before the work, \
    tell the person: only they can waive it, with `planrail approve --waive COMMAND`.";
const REVIEWING: &str =
    "Hand `planrail brief` to a reviewer that has not seen your reasoning, and record its findings.";
const REVIEWING_AGAIN: &str = "This project requires a review, and your own does not count. Hand `planrail brief` to a \
    subagent or another model, and record its findings under its name. If you have neither, ask the person to run \
    `planrail review` in their own terminal.";

impl Next {
    pub fn new(action: Action, reason: impl Into<String>, instruction: impl Into<String>, command: &str) -> Self {
        Self { command: Some(format!("planrail {command}")), ..Self::without_command(action, reason, instruction) }
    }

    /// For when the command says all that there is to do.
    pub fn without_instruction(action: Action, reason: impl Into<String>, command: &str) -> Self {
        Self::new(action, reason, String::new(), command)
    }

    pub fn without_command(action: Action, reason: impl Into<String>, instruction: impl Into<String>) -> Self {
        let (reason, instruction) = (reason.into(), instruction.into());
        Self { action, needs_person: false, reason, instruction, command: None, step: None, schema: None }
    }

    pub fn for_person(self) -> Self {
        Self { needs_person: true, ..self }
    }

    pub fn without_run() -> Self {
        let command = "start REQUEST --deliverable TEXT --done TEXT --wrong TEXT";
        let instruction = format!("Pass the person's request word for word. {QUESTIONS}");
        Self::new(Action::Start, "there is no run", instruction, command)
    }
}

impl RunStatus<'_> {
    pub fn next(&self) -> Next {
        let obstacles = self.obstacles();
        // A stop on one step leaves the others free to go on.
        let is_local = |obstacle: &&Refusal| matches!(obstacle, Refusal::Stopped(stop) if stop.step.is_some());
        let can_go_on = self.run.building_under().is_none_or(|contract| self.next_step(contract).is_some());
        let Some(first) = obstacles.iter().find(|obstacle| !(can_go_on && is_local(obstacle))).or(obstacles.first())
        else {
            return self.closing();
        };
        let next =
            |action, instruction: &str, command: &str| Next::new(action, first.to_string(), instruction, command);
        let advice = first.help();
        match first {
            Refusal::Finished(_) | Refusal::Abandoned(_) => {
                Next::without_command(Action::None, first.to_string(), advice)
            }
            Refusal::Exhausted(resource) => {
                next(Action::Limit, "Stop, and tell the person.", &format!("limit --{} N", json::wire_name(resource)))
                    .for_person()
            }
            Refusal::Stopped(stop) => next(Action::Unblock, &advice, &format!("unblock {}", stop.number)).for_person(),
            Refusal::NoTrack => Next {
                schema: Some(Track::schema()),
                ..next(Action::Track, QUESTIONS, "track --deliverable TEXT --done TEXT --wrong TEXT --quote WORDS")
            },
            Refusal::OpenQuestion(_) => next(Action::AskUser, &advice, "track --done TEXT").for_person(),
            Refusal::NoPlan => match &self.run.rejection {
                Some(rejection) => Next::new(
                    Action::Plan,
                    format!("the plan was sent back: {}", rejection.reason),
                    PLANNING,
                    &format!("plan {}", self.run.plan_file().map_or("FILE".into(), |path| shell_word(path))),
                ),
                None => next(Action::Plan, PLANNING, "plan .planrail/drafts/plan.md"),
            },
            Refusal::PlanFileBroken { path, .. } => next(Action::Plan, &advice, &format!("plan {}", shell_word(path))),
            Refusal::EmptyGuardrails(_) => {
                next(Action::Guardrails, &advice, "guardrails set --allow GLOB --constraint TEXT")
            }
            Refusal::PlanOnly => next(Action::Run, "Stop here. The person says when to build it.", "run").for_person(),
            Refusal::Shaping(refusal) => self.run.next_in_shaping(refusal),
            Refusal::Layer(LayerRefusal::LayerNotReady { layer, .. }) => {
                self.run.next_for_layer(*layer, first.to_string())
            }
            Refusal::NotApproved(Gate::Plan) if self.run.proposed.as_ref().is_some_and(Contract::is_unscoped) => {
                Next::new(Action::Guardrails, "the plan names no file", NAMING_PATHS, "guardrails set --allow GLOB")
            }
            Refusal::NotApproved(gate) => self.approval(*gate, first),
            Refusal::ProbeNotSeenFailing(_) => next(Action::Approve, &advice, "approve --waive-probes").for_person(),
            Refusal::Drifted(_) => next(Action::Revert, &advice, "judge --checkpoint pre-mutation"),
            Refusal::OthersDrift(drift) => {
                let mut approval = self.approval(self.run.last_gate(), first);
                approval.command.iter_mut().for_each(|command| *command += &render::accept_options(drift));
                Next { instruction: format!("Leave those files alone. {}", approval.instruction), ..approval }
            }
            Refusal::NotCompared => next(Action::Validate, "Let it run to its end.", "validate --run"),
            Refusal::NotReviewed if self.run.review.as_ref().is_some_and(|review| review.self_review) => {
                next(Action::Review, REVIEWING_AGAIN, "review --file FINDINGS --reviewer NAME")
            }
            Refusal::NotReviewed => next(Action::Review, REVIEWING, "review --file FINDINGS"),
            _ => self.work(first),
        }
    }

    fn closing(&self) -> Next {
        if self.run.is_model_only() {
            let instruction =
                "Show the person `planrail show model`, and close the run. `planrail run from-model` executes it.";
            return Next::new(Action::Done, "the model is complete", instruction, "done");
        }
        let is_reviewed = self.run.review.as_ref().is_some_and(|review| review.tree == self.facts.tree);
        // Nobody else will look at the work of a run that passes its own last gate.
        if self.run.opening.mode == Mode::Auto && !self.run.opening.is_sprint && !is_reviewed {
            return Next::new(
                Action::Review,
                "the work is proven, and has not been reviewed",
                REVIEWING,
                "review --file FINDINGS",
            );
        }
        Next::new(Action::Done, "nothing is left open", "Close the run, and show the person its certificate.", "done")
    }

    fn approval(&self, gate: Gate, refusal: &Refusal) -> Next {
        let show = match gate {
            Gate::Analysis => "Show the person the analysis and the track.".into(),
            Gate::Plan => "Show the person the track, the plan and its scope (`planrail show plan`).".into(),
            Gate::Amendment => {
                "Show the person what changed (`planrail show changes`). The approved plan stays in force.".into()
            }
            Gate::Findings => {
                "Show the person the findings (`planrail show review`). Rejecting buys one more fix round.".into()
            }
            Gate::Build => "Show the person the work and its proof (`planrail show work`).".into(),
            Gate::Review => format!(
                "Show the person the work and its proof (`planrail show work`). A review first is optional. {REVIEWING}"
            ),
        };
        let hash = self.run.latest_contract().map_or("", |contract| short_hash(&contract.hash));
        let instruction = format!("{show} Then wait for their decision.");
        Next::new(Action::Approve, refusal.to_string(), instruction, format!("approve {hash}").trim_end()).for_person()
    }

    /// The active step, or else the first that is ready. An optional step is chosen only if a required one waits for
    /// it.
    pub fn next_step<'c>(&self, contract: &'c Contract) -> Option<&'c Step> {
        let status = RunStatus { run: self.run, facts: self.facts };
        let open = status.open_steps(contract);
        let is_stopped = |step: &Step| self.run.stops.iter().any(|stop| stop.step.as_ref() == Some(&step.id));
        let is_ready = |step: &&Step| status.waits_for(step).next().is_none() && !is_stopped(step);
        let parents: std::collections::BTreeSet<_> = open.iter().filter_map(|step| step.parent.as_ref()).collect();
        let ready = || open.iter().copied().filter(is_ready);
        let awaited = || {
            let is_open = |step: &&Step| !self.run.step_status(&step.id).is_settled();
            let awaited: std::collections::BTreeSet<_> =
                contract.plan.steps.iter().filter(is_open).flat_map(|it| &it.after).collect();
            contract
                .plan
                .steps
                .iter()
                .filter(is_open)
                .filter(is_ready)
                .find(|step| !open.is_empty() && awaited.contains(&step.id))
        };
        let chosen = ready()
            .find(|step| self.run.step_status(&step.id) == StepStatus::Active)
            .or_else(|| ready().find(|step| !parents.contains(&step.id)))
            .or_else(awaited)
            .or_else(|| ready().next())?;
        contract.step(&chosen.id)
    }

    fn work(&self, obstacle: &Refusal) -> Next {
        let contract = match self.spending() {
            Ok(contract) => contract,
            Err(refusal) => return Next::new(Action::Usage, refusal.to_string(), refusal.help(), "usage --tokens N"),
        };
        if self.awaiting() == Some(Awaiting::Findings) {
            return self.approval(Gate::Findings, &Refusal::NotApproved(Gate::Findings));
        }
        if let Some(step) = self.next_step(contract) {
            return Next { step: Some(step.id.clone()), ..self.step_work(contract, step) };
        }
        let next =
            |action, instruction: &str, command: &str| Next::new(action, obstacle.to_string(), instruction, command);
        match obstacle {
            Refusal::Unattested(ids) => {
                let named =
                    if ids.len() > 8 { "--all".into() } else { format!("--for {}", shell_word(&ids.join(","))) };
                let instruction =
                    "Check each on the work as it is now, and say what you saw. It will show as attested, not proven.";
                next(Action::Evidence, instruction, &format!("evidence {named} TEXT"))
            }
            Refusal::FindingsOpen => {
                let findings = self.run.review.iter().flat_map(|review| &review.findings);
                let due =
                    findings.filter(|it| it.severity >= self.run.opening.settings.fix_severity).map(render::finding);
                let instruction = format!(
                    "{}Fix them, and run `planrail validate --run`. {REVIEWING}",
                    render::section("Findings", due)
                );
                next(Action::Fix, &instruction, "review --file FINDINGS")
            }
            Refusal::SentBack(_) => next(Action::Fix, BUILDING, "validate --run"),
            _ => next(Action::Validate, MENDING, "validate --run"),
        }
    }

    pub(crate) fn step_work(&self, contract: &Contract, step: &Step) -> Next {
        let id = shell_word(&step.id);
        let is_untried = |check: &&Check| {
            proof_key(check).is_some_and(|key| !self.run.seen_failing.contains(&key))
                && self.check_status(check) == ProofStatus::Unchecked
        };
        if step.checks.iter().filter(is_untried).any(|check| check.role == Some(CheckRole::Probe)) {
            let reason = format!("the probe of step {} has not been seen failing", step.id);
            return Next::new(
                Action::Validate,
                reason,
                "Run it before you change anything. It should fail.",
                &format!("validate --run --step {id}"),
            );
        }
        let is_unproven = step.checks.iter().any(|it| it.command.is_some() && !self.check_status(it).is_met());
        if contract.is_from_plan_mode() && (is_unproven || !self.are_criteria_and_checks_met(contract)) {
            let has_commands_to_run = is_unproven || self.unproven(contract).is_some();
            let command = if has_commands_to_run { "validate --run" } else { "evidence --all TEXT" };
            let reason = "carry out the whole plan, then show that it works";
            return Next::new(Action::Build, reason, format!("{BUILDING} {MENDING}"), command);
        }
        let command = if is_unproven {
            format!("validate --run --step {id}")
        } else if step.checks.is_empty() {
            format!("task done {id}")
        } else {
            format!("evidence --step {id} TEXT")
        };
        let reason = format!("step {} is next: {}", step.id, clip(&render::step(step), 400));
        Next::new(Action::Build, reason, BUILDING, &command)
    }

    /// What an agent's goal mode is given, once a loop may run.
    pub fn goal_objective(&self) -> Option<String> {
        let is_looping = self.run.opening.tier == Tier::Loop && matches!(self.stage(), Stage::Build | Stage::Review);
        is_looping.then(|| {
            format!(
                "Finish planrail run {}. Before each piece of work, run `planrail judge --checkpoint continuation` and \
                 `planrail next`, and do what it says. Change the model only when new evidence changes what is feasible. \
                 Stop only when a verdict blocks, `next` needs a person, or `planrail done` has printed the certificate.",
                self.run.id()
            )
        })
    }
}
