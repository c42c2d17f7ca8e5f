//! What to do now in a scope, and what a sprint must have before it may go on.

use planrail_base::config::SprintSettings;
use planrail_base::text::{count, shell_word};

use super::Scope;
use super::sprint::Sprint;
use crate::document::ProjectError;
use crate::run::{Action, Gate, Next, Run};

impl Scope {
    pub fn is_finished(&self) -> bool {
        !self.sprints.is_empty() && self.open_sprint().is_none() && self.next_planned().is_none()
    }

    fn step(&self, action: Action, reason: String, instruction: &str, command: &str) -> Next {
        Next::new(action, reason, instruction, &format!("{command} --scope {}", shell_word(&self.name)))
    }

    /// For a scope whose open sprint, if it has one, has no run in this checkout.
    pub fn next_without_run(&self) -> Next {
        let name = &self.name;
        match (self.open_sprint(), self.next_planned()) {
            (Some(sprint), _) => {
                let reason = format!("sprint {} is open, and has no run in this checkout", sprint.number);
                self.step(
                    Action::Start,
                    reason,
                    "Pick it up. It needs a fresh approval and fresh proof.",
                    "sprint start",
                )
            }
            _ if self.findings.is_empty() && self.sprints.is_empty() => {
                let instruction = "Read the code without changing it, and record each finding.";
                self.step(
                    Action::Analyse,
                    format!("the scope {name} has no findings"),
                    instruction,
                    "scope finding TITLE --severity SEVERITY",
                )
            }
            (None, Some(planned)) => {
                let reason = format!("sprint {} is next on the roadmap: {}", planned.number, planned.title);
                self.step(Action::Start, reason, "Finish the roadmap first, if it is not complete.", "sprint start")
            }
            (None, None) => match self.sprints.last().map(|last| last.left_over().count()) {
                Some(0) => Next::without_command(
                    Action::None,
                    format!("every sprint of {name} is closed"),
                    "`planrail scope roadmap TITLE` adds another.",
                ),
                left => {
                    let reason = match left {
                        Some(left) => {
                            format!("the roadmap has no sprint for {} carried over", count(left, "task", "tasks"))
                        }
                        None => format!("the scope {name} has no roadmap"),
                    };
                    self.step(Action::Plan, reason, "Add each sprint, in order.", "scope roadmap TITLE")
                }
            },
        }
    }

    /// What the run itself would do next, unless the sprint needs something first.
    pub fn next_with_run(&self, sprint: &Sprint, run: &Run, own: Next, settings: &SprintSettings) -> Next {
        let is_planning = run.approved.is_none() && run.approvals.contains_key(&Gate::Analysis) && run.ending.is_none();
        let file = shell_word(&sprint.document.name);
        if is_planning && matches!(own.action, Action::Plan | Action::Approve) {
            if let Some((number, text)) = self.undisposed(sprint).first() {
                let reason = format!("recommendation {number} of the last sprint has no disposition: {text}");
                let instruction = "ACTION is incorporated, deferred, resolved, not-applicable or converted.";
                return self.step(
                    Action::Plan,
                    reason,
                    instruction,
                    &format!("sprint dispose {number} ACTION --reason TEXT"),
                );
            }
            if run.proposed.is_none() {
                let reason = run
                    .rejection
                    .as_ref()
                    .map_or(format!("sprint {} has no plan", sprint.number), |_| own.reason.clone());
                let instruction =
                    format!("Add the tasks, phase by phase, with `planrail sprint task`. Then hand in {file}.");
                return match sprint.tasks.is_empty() {
                    true => {
                        self.step(Action::Plan, reason, &instruction, "sprint task TITLE --files GLOB --check COMMAND")
                    }
                    false => Next::new(Action::Plan, reason, instruction, &format!("plan {file}")),
                };
            }
        }
        match own.action {
            Action::Done if settings.require_retro && !sprint.has_retro() => {
                let instruction = "A review comes first, if one is wanted (`planrail brief`). Then say what happened, and what the next sprint should do.";
                self.step(
                    Action::Retro,
                    format!("sprint {} has no retro", sprint.number),
                    instruction,
                    "sprint retro --well TEXT --recommend TEXT",
                )
            }
            Action::Approve if !run.approvals.contains_key(&Gate::Analysis) => Next {
                instruction: format!("The findings are in {}/findings/. {}", self.folder, own.instruction),
                ..own
            },
            _ => own,
        }
    }

    pub fn check_dispositions(&self, sprint: &Sprint) -> Result<(), ProjectError> {
        let numbers: Vec<String> = self.undisposed(sprint).iter().map(|(number, _)| number.to_string()).collect();
        if numbers.is_empty() { Ok(()) } else { Err(ProjectError::Undisposed { sprint: sprint.number, numbers }) }
    }
}

impl Sprint {
    /// `tasks` leaves out emergent work.
    pub fn check_size(&self, tasks: usize, settings: &SprintSettings) -> Result<(), ProjectError> {
        let limit = usize::try_from(settings.max_tasks_per_sprint).unwrap_or(usize::MAX);
        if tasks > limit { Err(ProjectError::TooManyTasks { sprint: self.number, tasks, limit }) } else { Ok(()) }
    }
}
