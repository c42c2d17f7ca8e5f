//! Taking a run from start to done.

pub(super) mod building;
mod plan;
pub(super) mod short_path;
mod start;
pub(super) mod steering;
mod validate;

use super::{Console, Outcome};
use crate::diagnostic::render_text;
use crate::error::Result;
use crate::workspace::runs::{Reply, ShowPart, ShowRequest};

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
        let copies = console.workspace()?.kept_text()?;
        return Ok(console.answer(&copies, String::clone));
    }
    let shown = console.workspace()?.show(ShowRequest { part })?;
    if shown.text.is_empty() && !console.json {
        console.chatter("There is nothing to show yet.");
    }
    Ok(console.answer(&shown, |shown| shown.text.clone()))
}
