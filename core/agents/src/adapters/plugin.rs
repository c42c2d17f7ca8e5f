//! What OpenCode and pi share: a JavaScript plugin that forwards each event and acts on the answer.

use serde_json::{Value, json};

use super::{HookReply, fields};
use crate::files::{Content, Place};

const CONNECT: &str = include_str!("../plugins/connect.js");

pub(super) fn source(place: &Place, handlers: &str) -> Content {
    let program = Value::from(place.program.path());
    Content::Whole(format!("{CONNECT}\nconst PROGRAM = {program};\n\n{handlers}").replace("\r\n", "\n"))
}

/// An ask is also a block, so that a caller who cannot ask fails closed.
pub(super) fn answer(reply: HookReply) -> Value {
    match reply {
        HookReply::Block(reason) => json!({ "block": true, "reason": reason }),
        HookReply::Ask(reason) => json!({ "block": true, "reason": reason, "ask": true }),
        HookReply::KeepGoing(reason) => json!({ "keep_going": reason }),
        HookReply::Pass { model, person } => {
            fields([("context", model.map(Into::into)), ("notice", person.map(Into::into))])
        }
    }
}

/// The plugin says so when it has a dialog to show.
pub(super) fn can_ask(payload: &Value) -> bool {
    payload.get("can_ask") == Some(&Value::Bool(true))
}
