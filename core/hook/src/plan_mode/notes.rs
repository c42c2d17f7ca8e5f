//! What one hook call in plan mode leaves for a later one.

use planrail_base::error::Result;
use planrail_base::paths::HostPath;
use planrail_base::{json, text};
use planrail_engine::run::short_hash;
use planrail_engine::workspace::local;
use serde::{Deserialize, Serialize};

use crate::Hook;

/// What a session is told only once for each plan.
#[derive(Debug, Clone, Copy)]
pub(super) enum Telling {
    Advice,
    Gaps,
}

/// A plan that was shown to the person, and for which no answer has arrived.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Waiting {
    pub session: String,
    /// The session that began when the context was cleared.
    pub next_session: Option<String>,
    /// The short hash of the contract that the person was shown.
    pub hash: String,
    /// Where the agent keeps the plan.
    pub file: Option<HostPath>,
    /// The text of a plan that will start a run of its own, and so is not handed in yet.
    #[serde(default)]
    pub separate: Option<String>,
}

impl Hook<'_> {
    /// Whether the session has yet to be told this. From now on, it has been.
    pub(super) fn is_first_telling(&self, telling: Telling) -> Result<bool> {
        let name = telling_name(telling, &self.caller());
        let is_first = local::read(self.workspace, &name).is_none();
        if is_first {
            local::write(self.workspace, &name, "")?;
        }
        Ok(is_first)
    }

    pub(super) fn forget_tellings(&self, session: &str) -> Result<()> {
        for telling in [Telling::Advice, Telling::Gaps] {
            local::take(self.workspace, &telling_name(telling, session))?;
        }
        Ok(())
    }

    pub(super) fn waiting(&self) -> Option<Waiting> {
        let name = self.waiting_name();
        json::from_text(&local::read(self.workspace, &name)?, &name).ok()
    }

    pub(super) fn set_waiting(&self, waiting: &Waiting) -> Result<()> {
        local::write(self.workspace, &self.waiting_name(), &json::pretty(waiting))
    }

    pub(super) fn forget_waiting(&self) -> Result<()> {
        local::take(self.workspace, &self.waiting_name()).map(drop)
    }

    fn waiting_name(&self) -> String {
        format!("plan-mode/waiting-{}", self.agent.name())
    }
}

fn telling_name(telling: Telling, session: &str) -> String {
    let subject = match telling {
        Telling::Advice => "advice",
        Telling::Gaps => "gaps",
    };
    format!("plan-mode/{subject}-{}", short_hash(&text::sha256(session)))
}
