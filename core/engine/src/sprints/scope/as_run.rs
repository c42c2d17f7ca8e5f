//! A sprint as a run: the request, track and plan that its file gives, and what the run gives back.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::ids::StepId;
use planrail_base::text::{self, code_span};
use planrail_base::{json, redact};
use planrail_plan::{Check, Criterion, Expectation, Plan, PlanFormat, Step, check_from_words};

use super::Scope;
use super::sprint::Sprint;
use super::sprint_edits::TaskProgress;
use super::task::{SprintTask, TaskMark};
use crate::document::ProjectError;
use crate::run::{
    Contract, Draft, Ending, Event, Gate, ReviewFinding, Run, Settings, StepBasis, StepProgress, StepStatus, Stop,
    StopKind, Track,
};
use crate::sprints::events::CARRIED_OVER;

/// Each step's mark, with any reason.
pub type Marks = BTreeMap<StepId, (TaskMark, Option<String>)>;

/// As a sprint's file words it, so that it reads back the same.
pub fn check_words(check: &Check) -> String {
    match (&check.command, &check.expect) {
        (None, _) => check.text.clone(),
        (Some(command), Expectation::Exits(exit)) => format!("{} exits {exit}", code_span(command)),
        (Some(command), Expectation::Prints(text)) => format!("{} prints {}", code_span(command), code_span(text)),
    }
}

/// In a sprint's file an id is one word, whatever another plan calls its steps.
pub fn task_id(id: &str) -> String {
    id.replace(|c: char| c.is_whitespace() || matches!(c, '*' | ':' | '<'), "-")
}

impl From<&Step> for SprintTask {
    fn from(step: &Step) -> Self {
        let (id, after) = (task_id(&step.id), step.after.iter().map(|id| task_id(id)).collect());
        let Step { title, files, .. } = step.clone();
        Self { id, title, files, after, verification: step.checks.iter().map(check_words).collect(), ..Self::default() }
    }
}

impl From<&Criterion> for SprintTask {
    fn from(criterion: &Criterion) -> Self {
        let verification = criterion.check.iter().map(check_words).collect();
        Self { id: task_id(&criterion.id), title: criterion.text.clone(), verification, ..Self::default() }
    }
}

impl Scope {
    /// The words of its run's id.
    pub fn run_name(&self, number: u32) -> String {
        format!("{} sprint {number}", self.name)
    }

    pub fn request(&self, sprint: &Sprint) -> String {
        format!("Sprint {} of {}: {}. {}", sprint.number, self.name, sprint.title(), sprint.objective())
    }

    /// What the scope's files say. The person sees it at the first gate, and can correct it.
    pub fn track(&self, sprint: &Sprint) -> Track {
        let stated = |label: &str, default: String| sprint.fact(label).unwrap_or(default);
        Track {
            deliverable: stated(
                "deliverable",
                format!("Sprint {}: {}", sprint.number, sprint.title().trim_end_matches('?')),
            ),
            done: stated(
                "done means",
                format!("The objective is met: {}", text::one_line(&sprint.objective()).trim_end_matches('?')),
            ),
            wrong: stated("wrong means", "Something that worked before is broken, or debt goes unrecorded".into()),
            ..Track::default()
        }
    }
}

impl Sprint {
    pub fn plan(&self) -> Plan {
        let step = |task: &SprintTask| Step {
            id: task.id.as_str().into(),
            title: task.title.clone(),
            done: task.mark == TaskMark::Done,
            phase: Some(task.phase.clone()),
            files: task.files.clone(),
            after: task.after.iter().map(|id| id.as_str().into()).collect(),
            checks: task.verification.iter().filter_map(|words| check_from_words(words)).collect(),
            ..Step::default()
        };
        let criterion = |item: &SprintTask| Criterion {
            id: item.id.as_str().into(),
            text: item.title.clone(),
            check: check_from_words(&item.verification.join(" and ")),
        };
        Plan {
            format: PlanFormat::Freeform,
            title: self.title(),
            steps: self.tasks().map(step).collect(),
            criteria: self.criteria.iter().map(criterion).collect(),
            files_complete: self.tasks().any(|task| !task.files.is_empty()),
            ..Plan::default()
        }
    }

    pub fn marks(&self) -> Marks {
        self.tasks().map(|task| (task.id.as_str().into(), (task.mark, task.reason.clone()))).collect()
    }

    /// Whether work on it has begun.
    pub fn is_under_way(&self) -> bool {
        self.tasks().any(|task| task.mark != TaskMark::Pending)
    }

    /// Writes down what its run knows. Doing so twice changes nothing more.
    pub fn follow(&mut self, run: &Run) -> Result<(), ProjectError> {
        self.adopt_plan(run)?;
        let steps: BTreeMap<String, &Step> =
            run.shown_contract().iter().flat_map(|it| &it.plan.steps).map(|step| (task_id(&step.id), step)).collect();
        let is_done = matches!(run.ending, Some(Ending::Done(_)));
        self.set_progress(|task| {
            let progress = steps.get(task.id.as_str()).and_then(|step| progress_of(run, step));
            // A tick by hand is a claim that the run has yet to hear of.
            let progress = progress.filter(|progress| progress.mark != TaskMark::InProgress || !task.mark.is_settled());
            let left = || TaskProgress {
                mark: TaskMark::CarriedOver,
                reason: Some("the sprint closed without it".into()),
                evidence: None,
            };
            progress.or_else(|| (is_done && !task.mark.is_settled()).then(left))
        })?;
        for deviation in &run.deviations {
            self.learn(&format!("Deviated from {}: {}", deviation.rule, deviation.reason))?;
        }
        if let Some(review) = &run.review {
            let described = |it: &ReviewFinding| {
                format!("{}{}", it.location.as_ref().map(|at| format!("{at}: ")).unwrap_or_default(), it.problem)
            };
            let open: Vec<_> = review
                .findings
                .iter()
                .map(|finding| (described(finding), json::wire_name(&finding.severity)))
                .collect();
            self.consolidate_findings(&open)?;
        }
        if is_done { self.close() } else { Ok(()) }
    }

    /// An approved plan that is kept elsewhere is copied in, so that a fresh clone has it.
    fn adopt_plan(&mut self, run: &Run) -> Result<(), ProjectError> {
        let Some(contract) = run.approved.as_ref().filter(|it| !it.own_files().contains(&self.document.name)) else {
            return Ok(());
        };
        let known: BTreeSet<String> = self.tasks().map(|task| task.id.clone()).collect();
        let is_emergent = run.approvals.contains_key(&Gate::Amendment);
        let new: Vec<&Step> = contract.plan.steps.iter().filter(|step| !known.contains(&task_id(&step.id))).collect();
        for steps in new.chunk_by(|left, right| left.phase == right.phase) {
            let phase = steps.first().and_then(|step| step.phase.as_deref()).unwrap_or_default();
            self.add_tasks(phase, is_emergent.then_some(""), steps.iter().map(|&step| step.into()).collect())?;
        }
        let criteria = contract.plan.criteria.iter().filter(|_| !contract.criterion_is_implied);
        self.add_criteria(&criteria.map(Into::into).collect::<Vec<_>>())
    }
}

/// None for a step that the run has not touched.
pub fn progress_of(run: &Run, step: &Step) -> Option<TaskProgress> {
    let progress = run.steps.get(&step.id).cloned().unwrap_or_default();
    let stop = run.stops.iter().find(|stop| stop.step.as_ref() == Some(&step.id));
    let carried = progress.reason.as_ref().and_then(|reason| reason.strip_prefix(CARRIED_OVER));
    let (mark, reason) = match (progress.status, stop) {
        (StepStatus::Done, _) => (TaskMark::Done, None),
        (StepStatus::Skipped, _) if carried.is_some() => {
            (TaskMark::CarriedOver, carried.map(|it| it.trim_start_matches([':', ' ']).into()))
        }
        (StepStatus::Skipped, _) => (TaskMark::Skipped, progress.reason.clone()),
        (_, Some(stop)) => (TaskMark::Blocked, Some(stop.reason.clone())),
        (StepStatus::Pending, None) => return None,
        (_, None) => (TaskMark::InProgress, None),
    };
    let evidence = match progress.basis {
        Some(StepBasis::Proven) => Some(format!("proven in run {}", run.id())),
        Some(StepBasis::Attested) => Some(format!("attested in run {}", run.id())),
        _ => None,
    };
    Some(TaskProgress { mark, reason, evidence })
}

pub fn stop(number: usize, reason: String, step: Option<StepId>) -> Event {
    let (number, kind) = (u32::try_from(number).unwrap_or(u32::MAX), StopKind::Other);
    Event::Stopped(Stop { number, kind, reason, unblock: kind.smallest_unblock().into(), step, criterion: None })
}

/// Proposes a plan that was partly carried out elsewhere. A step that was done there stays done, as a claim, since a
/// check such as "the new test fails" cannot hold twice. Its checks that must pass become required on the final tree.
pub fn carry_on(track: Track, mut draft: Draft, marks: &Marks, settings: &Settings) -> Vec<Event> {
    let (mut events, mut stops) = (Vec::new(), 0);
    for step in &draft.plan.steps {
        let (mark, reason) = marks.get(&step.id).cloned().unwrap_or_default();
        let reason = redact::secrets(&reason.unwrap_or_else(|| "no reason was recorded".into()));
        let (status, basis, reason) = match mark {
            TaskMark::Pending => continue,
            TaskMark::Blocked => {
                stops += 1;
                events.push(stop(stops, reason, Some(step.id.clone())));
                continue;
            }
            TaskMark::InProgress => (StepStatus::Active, None, None),
            TaskMark::Done => (StepStatus::Done, Some(StepBasis::Claimed), None),
            TaskMark::Skipped => (StepStatus::Skipped, None, Some(reason)),
            TaskMark::CarriedOver => (StepStatus::Skipped, None, Some(format!("{CARRIED_OVER}: {reason}"))),
        };
        let passing =
            step.checks.iter().filter(|check| mark == TaskMark::Done && check.expect == Expectation::Exits(0));
        draft.additions.guardrails.required_commands.extend(passing.filter_map(|check| check.command.clone()));
        events.push(Event::StepMoved { step: step.id.clone(), to: StepProgress { status, basis, reason } });
    }
    events.insert(0, Event::Proposed(Box::new(Contract::new(track, draft, settings))));
    events
}
