//! `sprint`.

use planrail_base::error::Result;
use planrail_engine::sprints::{
    self, AddSprintTaskRequest, AdjustEstimateRequest, CarryTasksRequest, DisposeRequest, DispositionAction,
    HandoffRequest, RetroRequest, StartSprintRequest,
};

use super::scope::change_text;
use crate::Outcome;
use crate::choice::choice;
use crate::console::Console;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Which scope, if there are several
    #[arg(long, global = true, value_name = "NAME")]
    scope: Option<String>,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Start the next sprint as a run, or pick up the open one in a fresh clone
    Start {
        /// What will exist afterwards, if not the sprint's focus
        #[arg(long, value_name = "TEXT")]
        deliverable: Option<String>,
        /// What counts as done
        #[arg(long, value_name = "TEXT")]
        done: Option<String>,
        /// The failure that it must not have
        #[arg(long, value_name = "TEXT")]
        wrong: Option<String>,
        /// Start although another run is active
        #[arg(long)]
        another: bool,
    },
    /// Add a task. Once the plan is approved, it is emergent work and an amendment
    Task {
        title: String,
        /// The phase's name or number. A new name makes a new phase
        #[arg(long, value_name = "NAME")]
        phase: Option<String>,
        /// What it writes
        #[arg(long, value_name = "GLOB", value_delimiter = ',')]
        files: Vec<String>,
        /// A command that must exit 0
        #[arg(long = "check", value_name = "COMMAND")]
        checks: Vec<String>,
        /// A check in words, which needs evidence
        #[arg(long, value_name = "TEXT")]
        verify: Option<String>,
        /// A task that must finish first
        #[arg(long, value_name = "ID", value_delimiter = ',')]
        after: Vec<String>,
        /// Why emergent work is needed
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Carry tasks over to the next sprint
    Carry {
        #[arg(required = true, value_name = "ID")]
        tasks: Vec<String>,
        /// Why
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
    /// Answer a recommendation of the last sprint
    Dispose {
        number: u32,
        #[arg(value_parser = choice::<DispositionAction>())]
        action: DispositionAction,
        /// The phase, task or later sprint that takes it up
        #[arg(long = "where", value_name = "PLACE")]
        place: Option<String>,
        /// Why
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
    /// Note that a rule adjusted a task's estimate
    Estimate {
        task: String,
        /// The rule
        #[arg(long, value_name = "ID")]
        rule: String,
        /// The estimate without the rule
        #[arg(long, value_name = "AMOUNT")]
        before: String,
        /// The estimate with it
        #[arg(long, value_name = "AMOUNT")]
        after: String,
    },
    /// Write the retro, which `done` needs
    Retro {
        /// What went well
        #[arg(long = "well", value_name = "TEXT")]
        went_well: Vec<String>,
        /// What did not
        #[arg(long = "badly", value_name = "TEXT")]
        went_badly: Vec<String>,
        /// What was unexpected
        #[arg(long = "surprise", value_name = "TEXT")]
        surprises: Vec<String>,
        /// New technical debt
        #[arg(long, value_name = "TEXT")]
        debt: Vec<String>,
        /// A recommendation for the next sprint
        #[arg(long = "recommend", value_name = "TEXT")]
        recommendations: Vec<String>,
    },
    /// Refresh the handoff, with what only you know. An empty TEXT clears a list
    Handoff {
        /// What you suspect
        #[arg(long = "hypothesis", value_name = "TEXT")]
        hypotheses: Option<Vec<String>>,
        /// A decision still to be made
        #[arg(long = "decision", value_name = "TEXT")]
        decisions: Option<Vec<String>>,
        /// What the person corrected
        #[arg(long = "correction", value_name = "TEXT")]
        corrections: Option<Vec<String>>,
    },
}

pub(super) fn run(Arguments { scope, action }: Arguments, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let change = match action {
        Action::Start { deliverable, done, wrong, another } => {
            sprints::start_sprint(&workspace, StartSprintRequest { scope, deliverable, done, wrong, another })
        }
        Action::Task { title, phase, files, checks, verify, after, reason } => sprints::add_sprint_task(
            &workspace,
            AddSprintTaskRequest { scope, title, phase, files, checks, verify, after, reason },
        ),
        Action::Carry { tasks, reason } => sprints::carry_tasks(&workspace, CarryTasksRequest { scope, tasks, reason }),
        Action::Dispose { number, action, place, reason } => sprints::dispose_recommendation(
            &workspace,
            DisposeRequest { scope, number, action, place: place.unwrap_or_default(), reason },
        ),
        Action::Estimate { task, rule, before, after } => {
            sprints::adjust_estimate(&workspace, AdjustEstimateRequest { scope, task, rule, before, after })
        }
        Action::Retro { went_well, went_badly, surprises, debt, recommendations } => {
            sprints::retro(&workspace, RetroRequest { scope, went_well, went_badly, surprises, debt, recommendations })
        }
        Action::Handoff { hypotheses, decisions, corrections } => {
            sprints::handoff(&workspace, HandoffRequest { scope, hypotheses, decisions, corrections })
        }
    };
    Ok(console.answer(&change?, change_text))
}
