//! The one way in which a run changes: load, gather facts, decide, append.

use planrail_base::actor::Actor;
use planrail_base::diagnostic::Finding;
use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_base::json;
use planrail_base::paths::RepoPath;
use planrail_guard::Bounds;
use schemars::JsonSchema;
use serde::Serialize;

use super::attachments::ATTACHMENTS;
use super::look::Look;
use super::open::Workspace;
use super::requests::RunError;
use crate::kept;
use crate::proof::Certificate;
use crate::run::{
    self, Command, ContractChange, Decision, Event, Facts, Next, Run, RunStatus, RunSummary, catch_up, decide,
};
use crate::store::VerifyDepth;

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

    pub fn status(&self) -> RunStatus<'_> {
        RunStatus { run: &self.run, facts: &self.facts }
    }
}

/// What a command recorded.
pub struct Executed {
    pub before: Run,
    pub events: Vec<Event>,
    pub run: Run,
    /// If there was no baseline before: the files that had changed since the run began.
    pub changed_since_start: Vec<RepoPath>,
    /// If they were gathered, and still describe the run.
    facts: Option<Facts>,
    unwritten: Vec<String>,
}

impl Workspace<'_> {
    pub fn observe(&self, run: &Run) -> Result<Observed> {
        Ok(Observed::new(run, self.facts(run)?))
    }

    pub fn execute(&self, command: Command) -> Result<Executed> {
        let id = self.active_run()?.opening.id;
        self.tie_to_branch()?;
        self.execute_on(&id, command)
    }

    fn tie_to_branch(&self) -> Result<()> {
        self.selection()?.map_or(Ok(()), |selection| self.keep_carrying(&selection))
    }

    pub fn execute_and_observe(&self, command: impl Into<Command>) -> Result<Observed> {
        Ok(self.afterwards(self.execute(command.into())?))
    }

    /// For a caller that has just loaded the active run, and looked at its tree.
    /// The look is taken again only if the run has outdated it.
    pub(crate) fn execute_after(&self, look: &mut Look, id: &RunId, command: Command) -> Result<Observed> {
        self.tie_to_branch()?;
        let Executed { before, run, facts, .. } = self.decide_and_store(id, command, Some(look))?;
        let facts = facts.filter(|_| look.is_for(&before) && look.is_for(&run));
        if !look.is_for(&run) {
            *look = self.look(&run)?;
        }
        Ok(Observed::new(&run, facts.map_or_else(|| self.unmeasured_facts(&run, look), Ok)?))
    }

    pub fn execute_on(&self, id: &RunId, command: Command) -> Result<Executed> {
        self.decide_and_store(id, command, None)
    }

    /// The facts are gathered under the lock, so they are those of the state that is decided on.
    fn decide_and_store(&self, id: &RunId, command: Command, look: Option<&Look>) -> Result<Executed> {
        let command = ATTACHMENTS.iter().try_fold(command, |command, feature| feature.adapt(self, id, command))?;
        let is_final_word = matches!(command, Command::Approve(_) | Command::Finish);
        let scrutiny = if is_final_word { VerifyDepth::WholeChain } else { VerifyDepth::Snapshot };
        let facts_of = |run: &Run| match look.filter(|look| look.is_for(run)) {
            _ if is_final_word => self.facts(run),
            Some(look) => self.unmeasured_facts(run, look),
            None => self.unmeasured_facts(run, &self.look(run)?),
        };
        let mut seen = None;
        let run = self.log(id).update(scrutiny, &self.actor, &mut |state| {
            let before = state.ok_or(RunError::NoRun)?;
            let facts = command.needs_facts().then(|| facts_of(before)).transpose()?;
            let unseen = Facts::last_known(before);
            let mut decision = decide(before, command.clone(), facts.as_ref().unwrap_or(&unseen), &self.actor)?;
            self.take_baseline(&mut decision)?;
            ATTACHMENTS.iter().try_for_each(|feature| feature.before_storing(self, &decision))?;
            let events = decision.events;
            seen = Some((before.clone(), events.clone(), facts));
            Ok(events)
        })?;
        let (before, events, facts) = seen.ok_or(RunError::NoRun)?;
        let failures =
            ATTACHMENTS.iter().filter_map(|feature| feature.after_storing(self, &before, &events, &run).err());
        let unwritten = failures.map(|error| error.message).collect();
        self.keep_spare(id);
        let outdates_facts = |event: &Event| {
            use Event::{Accepted, Approved, BaselineTaken, Proposed, Rejected, Restored};
            matches!(
                event,
                Proposed(_) | Restored(_) | Approved { .. } | Rejected(_) | Accepted { .. } | BaselineTaken { .. }
            )
        };
        let changed_since_start = facts.as_ref().map(|it| it.changed_since_start.clone()).unwrap_or_default();
        let facts = facts.filter(|_| !events.iter().any(outdates_facts));
        Ok(Executed { before, events, run, changed_since_start, facts, unwritten })
    }

    /// Whatever is dirty when building can first begin is not the work's doing.
    pub fn take_baseline(&self, decision: &mut Decision) -> Result<()> {
        let run = &decision.run;
        if let Some(contract) = run.building_under().filter(|_| run.baseline.is_none()) {
            let baseline = self.tree(run).baseline(&Bounds::new(&contract.guardrails))?;
            kept::keep_versions(self, baseline.uncommitted());
            let blob = self.log(run.id()).put_blob(json::encode(&baseline).to_string().as_bytes())?;
            decision.emit(Event::BaselineTaken { blob });
        }
        Ok(())
    }

    /// The events are on disk by now, so a failure to look at the tree again must not read as a failure to record.
    pub fn afterwards(&self, executed: Executed) -> Observed {
        let Executed { run, facts, unwritten, .. } = executed;
        let facts = facts.or_else(|| self.facts(&run).ok()).unwrap_or_else(|| Facts::last_known(&run));
        Observed::new(&run, Facts { unwritten, ..facts })
    }

    pub fn reply(&self, observed: &Observed, message: impl Into<String>) -> Reply {
        let (run, next) = (observed.status().summary(), run::next_for(self, observed));
        let mut message: String = message.into();
        for cause in &observed.facts.unwritten {
            message = format!(
                "{}\nThe run has recorded this, but a file could not be brought up to date: {cause}",
                message.trim_end()
            );
        }
        Reply { message, run, next, findings: Vec::new(), changes: Vec::new(), certificate: None }
    }

    /// For a verb whose answer is one fixed message.
    pub fn perform(&self, command: Command, message: impl Into<String>) -> Result<Reply> {
        Ok(self.reply(&self.afterwards(self.execute(command)?), message))
    }
}
