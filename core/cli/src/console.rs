//! What a verb has to work with: the host, the terminal and the global options.

use std::cell::OnceCell;

use planrail_base::actor::Actor;
use planrail_base::error::{Error, ErrorKind, Result};
use planrail_base::host::{FinishedCheck, Host, HostResult, TooLarge};
use planrail_base::limits::MAX_BYTES;
use planrail_base::paths::HostPath;
use planrail_base::{diagnostic, json, text};
use planrail_engine::workspace::{Workspace, WorkspaceOptions};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Operations, Outcome};

/// The standard streams. Writing to a closed stream is not an error: the command's work is already done.
pub trait Terminal {
    /// The next bytes of standard input, as soon as there are any. Empty at its end.
    fn read(&self) -> HostResult<Vec<u8>>;
    fn write_out(&self, text: &str);
    fn write_err(&self, text: &str);
    /// Whether standard output goes to a screen.
    fn is_interactive(&self) -> bool;
    /// Starts the server for `planrail view`, as this JSON describes it. False if this program has no server.
    fn serve(&self, _order: &str) -> bool {
        false
    }
}

pub(super) struct Console<'a> {
    pub host: &'a dyn Host,
    pub terminal: &'a dyn Terminal,
    pub operations: Operations,
    pub json: bool,
    pub options: WorkspaceOptions,
    /// The result of the check that this command was waiting for.
    pub finished: Option<FinishedCheck>,
    arguments: &'a [String],
    /// Worked out once, because that may spend a ticket.
    actor: OnceCell<Actor>,
}

impl<'a> Console<'a> {
    pub fn new(
        host: &'a dyn Host,
        terminal: &'a dyn Terminal,
        operations: Operations,
        arguments: &'a [String],
        finished: Option<FinishedCheck>,
    ) -> Self {
        Self {
            host,
            terminal,
            operations,
            json: false,
            options: WorkspaceOptions::default(),
            finished,
            arguments,
            actor: OnceCell::new(),
        }
    }

    pub fn workspace(&self) -> Result<Workspace<'a>> {
        let workspace = Workspace::open(self.host, self.options.clone())?;
        let actor = match self.actor.get() {
            Some(actor) => actor.clone(),
            None => planrail_hook::command_line_actor(&workspace, self.arguments, self.terminal.is_interactive())?,
        };
        Ok(Workspace { actor: self.actor.get_or_init(|| actor).clone(), ..workspace })
    }

    /// Where a path argument leads, honouring `-C`.
    pub fn resolve(&self, path: &str) -> Result<HostPath> {
        Ok(self.host.absolute(self.options.root.as_deref().unwrap_or("."))?.join(path))
    }

    /// The text of a file, or of standard input for `-`.
    pub fn read_text(&self, path: &str) -> Result<String> {
        if path != "-" {
            return self.host.read_text(&self.resolve(path)?);
        }
        let mut bytes = Vec::new();
        loop {
            match self.terminal.read()? {
                more if more.is_empty() => return Ok(text::decode(&bytes, STANDARD_INPUT)?),
                more if bytes.len() + more.len() > MAX_BYTES => return Err(TooLarge(STANDARD_INPUT.into()).into()),
                more => bytes.extend(more),
            }
        }
    }

    pub fn read_json<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        let name = if path == "-" { STANDARD_INPUT } else { path };
        Ok(json::decode(json::parse_answer(&self.read_text(path)?, name)?, name)?)
    }

    /// Prints the answer as JSON under `--json`, and otherwise in words.
    pub fn answer<T: Serialize>(&self, answer: &T, words: impl FnOnce(&T) -> String) -> Outcome {
        if self.json {
            self.terminal.write_out(&json::pretty(answer))
        } else {
            self.print(&words(answer))
        }
        Outcome::YES
    }

    /// A result, on standard output.
    pub fn print(&self, text: &str) {
        self.terminal.write_out(&as_lines(text));
    }

    /// Progress or advice, on standard error.
    pub fn chatter(&self, text: &str) {
        self.terminal.write_err(&as_lines(text));
    }

    pub fn fail(&self, error: &Error) -> Outcome {
        if self.json {
            self.terminal.write_out(&json::pretty(&serde_json::json!({ "error": json::encode(error) })));
        } else {
            let findings = diagnostic::render_text(&error.findings);
            self.chatter(&format!("{findings}error[{}]: {}\nhelp: {}", error.code, error.message, error.help));
        }
        match error.kind {
            ErrorKind::Refused => Outcome::NO,
            ErrorKind::Invalid => Outcome::BAD_CALL,
        }
    }
}

const STANDARD_INPUT: &str = "standard input";

fn as_lines(text: &str) -> String {
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    format!("{}{end}", text::printable(text))
}
