//! The verbs of an ordinary run, in their order.

use planrail_base::error::Result;
use planrail_engine::run::{self, ApproveRequest, ReviewRequest, ReviewVerdict, ShowPart};
use planrail_engine::workspace::EmptyRequest;

use super::{plan, print_reply, show, start, validate};
use crate::choice::choice;
use crate::console::Console;
use crate::{Outcome, agents};

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Begin a run from a request
    Start(start::Start),
    /// Verify a plan, and derive its guardrails
    Plan(plan::Plan),
    /// Approve whatever the run waits on (a person)
    Approve {
        /// The contract's hash, to approve nothing else; or a few words on what is approved
        #[arg(value_name = "HASH")]
        hash_or_note: Option<String>,
        /// At the last gate, let probes count that were never seen failing
        #[arg(long)]
        waive_probes: bool,
        /// Let a check that is broken, or failed before the work, go unmet: its command, or its criterion's or step's id
        #[arg(long, value_name = "CHECK")]
        waive: Vec<String>,
        /// Let a change outside the plan stand; may be repeated
        #[arg(long, value_name = "PATH")]
        accept: Vec<String>,
    },
    /// Show how the checks stand; with --run, run them and record proof
    Validate(validate::Validate),
    /// Record a review and its findings
    Review(Review),
    /// Close the run on fresh proof, and print its certificate
    Done,
    /// Say what to do now
    Next,
    /// List the runs, and what waits on you
    Status {
        /// Print one short line, for an agent's status line
        #[arg(long)]
        line: bool,
    },
    /// Show the run, or one part of it
    Show {
        /// state, request, track, plan, criteria, steps, guardrails, changes, progress, evidence, notes, ledger,
        /// review, certificate, log, history or kept
        #[arg(value_parser = choice::<ShowPart>())]
        part: Option<ShowPart>,
    },
}

#[derive(clap::Args)]
pub(crate) struct Review {
    /// What the reviewer concluded
    #[arg(long, ignore_case = true, value_parser = choice::<ReviewVerdict>())]
    verdict: Option<ReviewVerdict>,
    /// The review as JSON, or just the list of its findings; - for standard input
    #[arg(long, value_name = "FILE")]
    file: Option<String>,
    /// The review in a few words
    #[arg(long, value_name = "TEXT")]
    summary: Option<String>,
    /// Who reviewed
    #[arg(long, value_name = "NAME")]
    reviewer: Option<String>,
    /// The builder reviewed its own work
    #[arg(long = "self")]
    self_review: bool,
    /// What later work should know; it goes to memory.md
    #[arg(long = "lesson", value_name = "TEXT")]
    lessons: Vec<String>,
}

impl Review {
    fn request(self, console: &Console) -> Result<ReviewRequest> {
        let Self { verdict, file, summary, reviewer, self_review, lessons } = self;
        let text = file.map(|file| console.read_text(&file)).transpose()?;
        Ok(ReviewRequest { verdict, findings: None, summary, reviewer, self_review, lessons, text })
    }
}

/// A mistyped hash must fail as a hash, never pass as a note.
fn looks_like_hash(word: &str) -> bool {
    let is_hex = |c: char| c.is_ascii_hexdigit();
    word.chars().all(|c| c.is_ascii_alphanumeric())
        && (word.contains(|c: char| c.is_ascii_digit()) || word.chars().all(is_hex))
}

pub(crate) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let reply = match verb {
        Verb::Start(start) => run::start(&workspace, start.request(console)?)?,
        Verb::Plan(plan) => run::plan(&workspace, plan.request(console)?)?,
        Verb::Approve { hash_or_note: mut note, waive_probes, waive, accept } => {
            let hash = note.take_if(|word| looks_like_hash(word));
            run::approve(&workspace, ApproveRequest { hash, note, waive_probes, waive, accept })?
        }
        Verb::Validate(validate) => return validate.run(console),
        Verb::Review(review) => run::review(&workspace, review.request(console)?)?,
        Verb::Done => run::done(&workspace, EmptyRequest {})?,
        Verb::Next => {
            return Ok(console.answer(&run::next(&workspace, EmptyRequest {})?, |next| next.line() + &next.instruction));
        }
        Verb::Status { line: true } => return Ok(agents::status_line(console)),
        Verb::Status { line: false } => {
            return Ok(console.answer(&run::status(&workspace, EmptyRequest {})?, |status| status.text()));
        }
        Verb::Show { part } => return show(console, part.unwrap_or_default()),
    };
    Ok(print_reply(console, &reply))
}
