//! Taking a run from start to done.

pub(crate) mod building;
mod plan;
pub(crate) mod short_path;
mod start;
pub(crate) mod steering;
pub(crate) mod validate;

use planrail_base::diagnostic::render_text;
use planrail_base::error::Result;
use planrail_engine::kept;
use planrail_engine::run::{self, Next, ShowPart, ShowRequest};
use planrail_engine::workspace::Reply;

use crate::Outcome;
use crate::console::Console;

/// What happened is the result. What to do next is advice.
pub(super) fn print_reply(console: &Console, reply: &Reply) -> Outcome {
    console.answer(reply, |reply| render_text(&reply.findings) + &reply.message);
    if !console.json && reply.certificate.is_none() {
        console.chatter(&reply.next.line());
    }
    Outcome::YES
}

pub(super) fn show(console: &Console, part: ShowPart) -> Result<Outcome> {
    // Copies outlive every run, so a person can list them when there is none.
    if part == ShowPart::Kept && !console.json {
        let copies = kept::kept_text(&console.workspace()?)?;
        return Ok(console.answer(&copies, String::clone));
    }
    let shown = run::show(&console.workspace()?, ShowRequest { part })?;
    if shown.text.is_empty() && !console.json {
        console.chatter("There is nothing to show yet.");
    }
    Ok(console.answer(&shown, |shown| shown.text.clone()))
}

pub(super) fn advise(console: &Console, notices: impl Iterator<Item = String>, next: &Next) -> Outcome {
    if !console.json {
        console.chatter(&(notices.map(|notice| notice + "\n").collect::<String>() + &next.line()));
    }
    Outcome::YES
}
