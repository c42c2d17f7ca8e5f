//! The verbs that a builder uses along the way.

use planrail_base::error::Result;
use planrail_base::ids::{CriterionId, StepId};
use planrail_engine::run::{
    self, AddCriterionRequest, AddTaskRequest, BlockRequest, BriefRequest, BriefRole, EvidenceRequest,
    FinishTasksRequest, NoteRequest, ShowPart, SkipTasksRequest, StartTaskRequest, StopKind, UnblockRequest,
    UsageRequest,
};
use planrail_engine::workspace::{EmptyRequest, Reply, Workspace};

use super::{plan, print_reply, show, start};
use crate::Outcome;
use crate::choice::choice;
use crate::console::Console;
use crate::input::Text;

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Record or correct what the work is
    Track(start::Track),
    /// Propose a change to the plan, and show only what differs
    Amend(plan::Plan),
    /// List or add acceptance criteria
    Criteria {
        #[command(subcommand)]
        verb: Option<CriteriaVerb>,
    },
    /// List, add, start, finish or skip steps
    Task {
        #[command(subcommand)]
        verb: Option<TaskVerb>,
    },
    /// Attest to criteria or steps that have no command
    Evidence {
        #[command(flatten)]
        text: Text,
        /// The criteria that it is for, joined by commas
        #[arg(long = "for", value_name = "ID", value_delimiter = ',')]
        criteria: Vec<String>,
        /// The steps that it is for, joined by commas
        #[arg(long = "step", value_name = "ID", value_delimiter = ',')]
        steps: Vec<StepId>,
        /// For every criterion that has no command
        #[arg(long)]
        all: bool,
        /// A command that it came from; recorded, not run
        #[arg(long)]
        command: Option<String>,
    },
    /// Record how the work is going
    Progress(Text),
    /// Record an observation or an assumption
    Notes(Text),
    /// Raise a stop condition
    Block(Block),
    /// Clear a stop condition, or all of them
    Unblock {
        /// The stop's number
        number: Option<u32>,
        /// What lifted it
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    /// Report token usage
    Usage {
        /// Tokens used since the last report
        #[arg(long, value_name = "N")]
        tokens: u64,
        /// The number is instead all that the run has used
        #[arg(long)]
        total: bool,
    },
    /// Print what a fresh agent needs to go on
    Resume,
    /// Print the brief for the run's stage
    Brief {
        /// planner, builder or reviewer
        #[arg(value_parser = choice::<BriefRole>())]
        role: Option<BriefRole>,
    },
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Block {
    #[command(flatten)]
    reason: Text,
    /// no-feasible-plan, destructive-action, credentials, external-access, paid-service, scope-expansion or other
    #[arg(long, value_parser = choice::<StopKind>())]
    kind: Option<StopKind>,
    /// The smallest thing that would lift it
    #[arg(long, value_name = "TEXT")]
    unblock: Option<String>,
}

impl Block {
    fn request(self, console: &Console) -> Result<BlockRequest> {
        let (reason, kind) = (self.reason.read(console)?.unwrap_or_default(), self.kind.unwrap_or_default());
        Ok(BlockRequest { reason, kind, unblock: self.unblock, step: None, criterion: None })
    }
}

#[derive(clap::Subcommand)]
pub(crate) enum CriteriaVerb {
    /// Add a criterion
    Add {
        #[command(flatten)]
        text: Text,
        /// Its id; the next of C1, C2 and so on by default
        #[arg(long)]
        id: Option<CriterionId>,
        /// A command that must exit 0, or a check as a goal file words it
        #[arg(long)]
        check: Option<String>,
    },
    /// Say whether a criterion is met; with text, record that as its evidence first
    Satisfy {
        id: String,
        #[command(flatten)]
        evidence: Text,
    },
    /// Raise a stop, because a criterion cannot be met
    Block {
        id: String,
        #[command(flatten)]
        block: Block,
    },
}

#[derive(clap::Subcommand)]
pub(crate) enum TaskVerb {
    /// Add a step
    Add {
        #[command(flatten)]
        title: Text,
        /// Its id; the next of S1, S2 and so on by default
        #[arg(long)]
        id: Option<StepId>,
        /// A path or glob that it writes; may be repeated
        #[arg(long, value_name = "GLOB")]
        files: Vec<String>,
        /// The criteria that it serves, joined by commas
        #[arg(long, value_name = "ID", value_delimiter = ',')]
        serves: Vec<CriterionId>,
        /// The steps that must finish first, joined by commas
        #[arg(long, value_name = "ID", value_delimiter = ',')]
        after: Vec<StepId>,
        /// A command that must exit 0, or a check as a goal file words it
        #[arg(long)]
        check: Option<String>,
        /// A check that must be seen failing first
        #[arg(long, value_name = "CHECK")]
        probe: Option<String>,
    },
    /// Start a step whose dependencies are settled
    Start { id: StepId },
    /// Finish steps whose checks are met, or that have none
    Done {
        #[arg(value_name = "ID", required = true, value_delimiter = ',')]
        ids: Vec<StepId>,
    },
    /// Leave steps out
    Skip {
        #[arg(value_name = "ID", required = true, value_delimiter = ',')]
        ids: Vec<StepId>,
        /// Why; it goes on the certificate
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
    /// Raise a stop on one step; the others may go on
    Block {
        id: String,
        #[command(flatten)]
        block: Block,
    },
}

pub(crate) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let reply = match verb {
        Verb::Track(track) => match track.request(console)? {
            Some(request) => run::track(&workspace, request)?,
            None => return show(console, ShowPart::Track),
        },
        Verb::Amend(plan) => run::amend(&workspace, plan.request(console)?)?,
        Verb::Criteria { verb: None } => return show(console, ShowPart::Criteria),
        Verb::Criteria { verb: Some(verb) } => criteria(verb, &workspace, console)?,
        Verb::Task { verb: None } => return show(console, ShowPart::Steps),
        Verb::Task { verb: Some(verb) } => task(verb, &workspace, console)?,
        Verb::Evidence { text, criteria, steps, all, command } => match text.read(console)? {
            None if criteria.is_empty() && steps.is_empty() && !all && command.is_none() => {
                return show(console, ShowPart::Evidence);
            }
            text => run::evidence(
                &workspace,
                EvidenceRequest { text: text.unwrap_or_default(), criteria, steps, all, command },
            )?,
        },
        Verb::Progress(text) => match text.read(console)? {
            Some(text) => run::progress(&workspace, NoteRequest { text })?,
            None => return show(console, ShowPart::Progress),
        },
        Verb::Notes(text) => match text.read(console)? {
            Some(text) => run::notes(&workspace, NoteRequest { text })?,
            None => return show(console, ShowPart::Notes),
        },
        Verb::Block(block) => run::block(&workspace, block.request(console)?)?,
        Verb::Unblock { number, note } => run::unblock(&workspace, UnblockRequest { number, note })?,
        Verb::Usage { tokens, total } => run::usage(&workspace, UsageRequest { tokens, total })?,
        Verb::Resume => {
            return Ok(console.answer(&run::resume(&workspace, EmptyRequest {})?, |brief| brief.text.clone()));
        }
        Verb::Brief { role } => {
            return Ok(console.answer(&run::brief(&workspace, BriefRequest { role })?, |brief| brief.text.clone()));
        }
    };
    Ok(print_reply(console, &reply))
}

fn criteria(verb: CriteriaVerb, workspace: &Workspace, console: &Console) -> Result<Reply> {
    match verb {
        CriteriaVerb::Add { text, id, check } => run::add_criterion(
            workspace,
            AddCriterionRequest { text: text.read(console)?.unwrap_or_default(), id, check },
        ),
        CriteriaVerb::Satisfy { id, evidence } => run::satisfy(workspace, &id, evidence.read(console)?),
        CriteriaVerb::Block { id, block } => {
            run::block(workspace, BlockRequest { criterion: Some(id.into()), ..block.request(console)? })
        }
    }
}

fn task(verb: TaskVerb, workspace: &Workspace, console: &Console) -> Result<Reply> {
    match verb {
        TaskVerb::Add { title, id, files, serves, after, check, probe } => {
            let title = title.read(console)?.unwrap_or_default();
            run::add_task(workspace, AddTaskRequest { title, id, files, serves, after, check, probe })
        }
        TaskVerb::Start { id } => run::start_task(workspace, StartTaskRequest { id }),
        TaskVerb::Done { ids } => run::finish_tasks(workspace, FinishTasksRequest { ids }),
        TaskVerb::Skip { ids, reason } => run::skip_tasks(workspace, SkipTasksRequest { ids, reason }),
        TaskVerb::Block { id, block } => {
            run::block(workspace, BlockRequest { step: Some(id.into()), ..block.request(console)? })
        }
    }
}
