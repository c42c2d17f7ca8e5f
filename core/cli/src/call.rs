//! `call`: any operation of the libraries, for a program that reaches the project only through a shell.

use planrail_base::error::Result;
use planrail_base::host::{CheckRequest, Host, PendingCheck};
use planrail_base::json;
use planrail_base::person_only::PersonOnly;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Outcome;
use crate::console::Console;

/// Runs the operation of this name, given its request and the workspace's options.
pub type Operations = fn(&dyn Host, &str, Value, Value) -> Result<Value>;

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Run one operation of the libraries, given as JSON on standard input
    ///
    /// The input has `operation`, and may have `request`, `workspace` and `run_checks`. The output has `answer` or
    /// `error`. The exit code is 0 for both, since many sandboxes throw away the output of a command that fails.
    Call,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    operation: String,
    #[serde(default)]
    request: Value,
    #[serde(default)]
    workspace: Value,
    /// Run each check that the operation waits for, instead of answering with it.
    #[serde(default)]
    run_checks: bool,
}

/// Standard input can be read only once, so the call is carried along while a check runs.
#[derive(Serialize, Deserialize)]
struct Session {
    call: Call,
    operations_session: String,
}

#[derive(Deserialize)]
struct Waiting {
    check: CheckRequest,
    session: String,
}

pub(super) fn run(Verb::Call: Verb, console: &Console) -> Result<Outcome> {
    let output = match advance(console) {
        Ok(Progress::Check(pending)) => return Ok(Outcome::Check(pending)),
        Ok(Progress::Answer(answer)) => json!({ "answer": answer }),
        Err(error) => json!({ "error": json::encode(&error) }),
    };
    console.terminal.write_out(&format!("{output}\n"));
    Ok(Outcome::YES)
}

enum Progress {
    Answer(Value),
    Check(PendingCheck),
}

fn advance(console: &Console) -> Result<Progress> {
    let (call, request) = match &console.finished {
        None => {
            console.workspace()?.actor.require_person(PersonOnly::CallOperation)?;
            let call: Call = console.read_json("-")?;
            (call.clone(), call.request)
        }
        Some(finished) => {
            let Session { call, operations_session } = json::from_text(&finished.session, "the session")?;
            let mut request = call.request.as_object().cloned().unwrap_or_default();
            request.insert("finished".into(), json!({ "session": operations_session, "result": finished.result }));
            (call, request.into())
        }
    };
    let answer = (console.operations)(console.host, &call.operation, request, call.workspace.clone())?;
    let Some(pending) = answer.get("pending").filter(|pending| call.run_checks && pending.is_object()) else {
        return Ok(Progress::Answer(answer));
    };
    let Waiting { check, session } = json::decode(pending.clone(), "the check")?;
    let session = json::encode(&Session { call, operations_session: session }).to_string();
    Ok(Progress::Check(PendingCheck { check, session }))
}
