//! How a person's yes in the chat reaches planrail.
//!
//! Where the agent can ask, the ask leaves a ticket, which only the call that it let through can use. Where it cannot,
//! the block leaves an offer, whose code the person types to turn it into a ticket.

use std::collections::BTreeMap;

use planrail_base::actor::Channel;
use planrail_base::error::Result;
use planrail_base::ids::Content;
use planrail_base::paths::RepoPath;
use planrail_base::{json, redact, text};
use planrail_engine::workspace::{Workspace, local};
use serde::{Deserialize, Serialize};

use crate::commands::{names_planrail, planrail_arguments};

/// The folders in which a ticket can lie.
#[derive(Debug, Clone, Copy)]
pub(super) enum TicketState {
    /// Blocked, until a person types its code.
    Offered,
    /// Its code was typed, and the call has not been made again yet.
    Granted,
    /// Its call is before the person, or running.
    Open,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Ticket {
    /// The run and its newest contract. The ticket is void once either changes.
    pub terms: String,
    pub call: String,
    /// The agent's own id for the call.
    #[serde(default)]
    pub call_id: Option<String>,
    /// The session or subagent that made the call.
    pub caller: String,
    pub via: Channel,
    /// To accept once the call has run.
    pub paths: Vec<String>,
    /// The learned rules to depart from, once the call has run.
    pub rules: Vec<String>,
    /// The words of a `planrail` command that may act as the person, once.
    pub command: Vec<String>,
    /// The drift that the last gate's question showed, which the yes accepts too: each path, and its content's id.
    #[serde(default)]
    pub drift: BTreeMap<RepoPath, Content>,
    /// Whether recording the paths and the rules is enough to let the call through.
    pub is_lasting: bool,
}

impl Ticket {
    /// Whether the ticket's command has these arguments. A part that was not known in advance matches any word.
    pub fn covers(&self, arguments: &[String]) -> bool {
        let Some(program_words) = self.command.len().checked_sub(arguments.len()) else { return false };
        let (program, expected) = self.command.split_at(program_words);
        let is_same =
            |(expected, given): (&String, &String)| *expected == redact::secrets(given) || expected.contains('*');
        program.last().is_some_and(|word| names_planrail(word)) && expected.iter().zip(arguments).all(is_same)
    }
}

impl TicketState {
    fn folder(self) -> &'static str {
        match self {
            Self::Offered => "offered",
            Self::Granted => "granted",
            Self::Open => "tickets",
        }
    }

    pub fn put(self, workspace: &Workspace, name: &str, ticket: &Ticket) -> Result<()> {
        let command = ticket.command.iter().map(|word| redact::secrets(word)).collect();
        let ticket = Ticket { command, ..ticket.clone() };
        local::write(workspace, &format!("{}/{name}", self.folder()), &json::pretty(&ticket))
    }

    /// Removes and returns the tickets that match. If two processes ask at once, only one of them gets each ticket.
    pub fn take(self, workspace: &Workspace, wanted: &dyn Fn(&str, &Ticket) -> bool) -> Result<Vec<Ticket>> {
        let mut taken = Vec::new();
        for (name, ticket) in self.tickets(workspace) {
            if wanted(&name, &ticket) && local::take(workspace, &format!("{}/{name}", self.folder()))? {
                taken.push(ticket);
            }
        }
        Ok(taken)
    }

    /// Each ticket that can be read, with its name.
    pub fn tickets(self, workspace: &Workspace) -> impl Iterator<Item = (String, Ticket)> {
        let entries = workspace.host.entries(&local::path(workspace, self.folder())).unwrap_or_default();
        entries.into_iter().filter_map(move |entry| {
            let text = local::read(workspace, &format!("{}/{}", self.folder(), entry.name))?;
            let ticket = json::from_text(&text, &entry.name).ok()?;
            Some((entry.name, ticket))
        })
    }
}

/// Opens a ticket for the call's writes, and one for each `planrail` command in it.
pub(super) fn open(workspace: &Workspace, ticket: &Ticket, commands: &[Vec<String>]) -> Result<()> {
    if !ticket.paths.is_empty() || !ticket.rules.is_empty() {
        TicketState::Open.put(workspace, &ticket.call, ticket)?;
    }
    for words in commands {
        let Some(arguments) = planrail_arguments(words) else { continue };
        let ticket = Ticket { paths: Vec::new(), rules: Vec::new(), command: words.clone(), ..ticket.clone() };
        TicketState::Open.put(workspace, &text::sha256(arguments.join("\0")), &ticket)?;
    }
    Ok(())
}
