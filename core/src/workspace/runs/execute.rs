//! The one way in which a run changes: load, gather facts, decide, append.

use schemars::JsonSchema;
use serde::Serialize;

use super::RunError;
use crate::diagnostic::Finding;
use crate::error::Result;
use crate::guard::Bounds;
use crate::json;
use crate::run::{
    Actor, Certificate, Command, ContractChange, Decision, Event, Facts, Next, Run, RunSummary, Standing, catch_up,
    decide,
};
use crate::workspace::Workspace;
use crate::workspace::log::Scrutiny;

/// What a verb did, and where that leaves the run.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Reply {
    /// What happened, in words.
    pub message: String,
    pub run: RunSummary,
    pub next: Next,
    /// A sound plan's warnings and notes.
    pub findings: Vec<Finding>,
    /// The amendment that this proposed or approved.
    pub changes: Vec<ContractChange>,
    pub certificate: Option<Certificate>,
}

/// A run, and the world that it stands in.
pub struct Observed {
    pub run: Run,
    pub facts: Facts,
}

impl Observed {
    pub fn new(run: &Run, facts: Facts) -> Self {
        Self { run: catch_up(run, &facts), facts }
    }

    /// As it would be if a person waived these checks. Nothing is recorded.
    pub fn with_waivers(self, names: &[String]) -> Self {
        let decision = decide(&self.run, Command::Waive { names: names.to_vec() }, &self.facts, &Actor::default());
        match decision.map(|decision| decision.run) {
            Ok(run) => Self { run, ..self },
            Err(_) => self,
        }
    }

    pub fn standing(&self) -> Standing<'_> {
        Standing { run: &self.run, facts: &self.facts }
    }
}

/// What a command recorded.
pub struct Executed {
    pub before: Run,
    pub events: Vec<Event>,
    pub run: Run,
    /// If they were gathered, and still describe the run.
    facts: Option<Facts>,
}

impl Workspace<'_> {
    pub fn observe(&self, run: &Run) -> Result<Observed> {
        Ok(Observed::new(run, self.facts(run)?))
    }

    pub fn execute(&self, command: Command) -> Result<Executed> {
        let id = self.active_run()?.opening.id;
        if let Some(selection) = self.selection()? {
            self.keep_carrying(&selection)?;
        }
        self.execute_on(&id, command)
    }

    /// The facts are gathered under the lock, so they are those of the state that is decided on.
    pub fn execute_on(&self, id: &str, command: Command) -> Result<Executed> {
        let command = self.adapt_to_sprint(id, command)?;
        let is_final_word = matches!(command, Command::Approve(_) | Command::Finish);
        let scrutiny = if is_final_word { Scrutiny::WholeChain } else { Scrutiny::Snapshot };
        let mut seen = None;
        let run = self.log(id).update(scrutiny, &self.actor, &mut |state| {
            let before = state.ok_or(RunError::NoRun)?;
            let facts = command.needs_facts().then(|| self.facts(before)).transpose()?;
            let unseen = Facts::last_known(before);
            let mut decision = decide(before, command.clone(), facts.as_ref().unwrap_or(&unseen), &self.actor)?;
            self.take_baseline(&mut decision)?;
            self.before_storing(&decision)?;
            let events = decision.events;
            seen = Some((before.clone(), events.clone(), facts));
            Ok(events)
        })?;
        let (before, events, facts) = seen.ok_or(RunError::NoRun)?;
        self.after_storing(&before, &events, &run);
        let outdates_facts = |event: &Event| {
            use Event::{Accepted, Approved, BaselineTaken, Proposed, Rejected, Restored};
            matches!(
                event,
                Proposed(_) | Restored(_) | Approved { .. } | Rejected(_) | Accepted { .. } | BaselineTaken { .. }
            )
        };
        let facts = facts.filter(|_| !events.iter().any(outdates_facts));
        Ok(Executed { before, events, run, facts })
    }

    /// Whatever is dirty when building can first begin is not the work's doing.
    pub fn take_baseline(&self, decision: &mut Decision) -> Result<()> {
        let run = &decision.run;
        if let Some(contract) = run.building_under().filter(|_| run.baseline.is_none()) {
            let baseline = self.tree(run).baseline(&Bounds::new(&contract.guardrails))?;
            self.keep_versions(baseline.uncommitted());
            let blob = self.log(run.id()).put_blob(json::encode(&baseline).to_string().as_bytes())?;
            decision.emit(Event::BaselineTaken { blob });
        }
        Ok(())
    }

    /// The events are on disk by now, so a failure to look at the tree again must not read as a failure to record.
    pub fn afterwards(&self, executed: Executed) -> Observed {
        let Executed { run, facts, .. } = executed;
        let facts = facts.or_else(|| self.facts(&run).ok()).unwrap_or_else(|| Facts::last_known(&run));
        Observed::new(&run, facts)
    }

    pub fn reply(&self, observed: &Observed, message: impl Into<String>) -> Reply {
        let (run, next) = (observed.standing().summary(), self.next_for(observed));
        Reply { message: message.into(), run, next, findings: Vec::new(), changes: Vec::new(), certificate: None }
    }

    /// For a verb whose answer is one fixed message.
    pub fn perform(&self, command: Command, message: impl Into<String>) -> Result<Reply> {
        Ok(self.reply(&self.afterwards(self.execute(command)?), message))
    }
}
