//! Turning a command into events, or a refusal.

mod budget;
mod gates;
mod planning;
mod review;
mod steps;
mod stops;

pub(crate) use steps::step_of;

use planrail_base::actor::{Actor, Stamp};
use planrail_base::error::{Error, Problem, Result};
use planrail_base::person_only::PersonOnly;

use super::command::Command;
use super::event::Event;
use super::facts::Facts;
use super::refusal::Refusal;
use super::state::Run;
use super::status::RunStatus;
use crate::delegation::DelegationRefusal;
use crate::proof::Certificate;

/// The events decided so far, and the run as they leave it.
pub struct Decision<'a> {
    pub run: Run,
    pub events: Vec<Event>,
    pub(crate) facts: &'a Facts,
    stamp: Stamp,
}

/// Before the command, the run catches up with what the facts imply; after it, with what the command does.
pub fn decide<'a>(run: &Run, command: Command, facts: &'a Facts, actor: &Actor) -> Result<Decision<'a>> {
    let mut decision = Decision::new(run, facts, actor);
    if let Some(ended) = decision.status().ended().filter(|_| run.is_over()) {
        return Err(ended.into());
    }
    let needs_facts = command.needs_facts();
    if needs_facts {
        // A plan that is being handed in replaces whatever its file held a moment ago.
        if !matches!(command, Command::Plan(_)) {
            decision.follow_plan_file();
        }
        decision.settle();
    }
    decision.handle(command, run)?;
    if needs_facts {
        decision.settle();
    }
    Ok(decision)
}

/// The run as the next command would find it. For readers, which record nothing.
pub fn catch_up(run: &Run, facts: &Facts) -> Run {
    decide(run, Command::CatchUp, facts, &Actor::default()).map_or_else(|_| run.clone(), |decision| decision.run)
}

impl<'a> Decision<'a> {
    fn new(run: &Run, facts: &'a Facts, actor: &Actor) -> Self {
        let stamp = Stamp { number: 0, time: run.updated.clone(), actor: actor.clone() };
        Self { run: run.clone(), events: Vec::new(), facts, stamp }
    }

    pub fn emit(&mut self, event: Event) {
        self.run.apply(&event, &self.stamp);
        self.events.push(event);
    }

    pub fn status(&self) -> RunStatus<'_> {
        RunStatus { run: &self.run, facts: self.facts }
    }

    pub fn actor(&self) -> &Actor {
        &self.stamp.actor
    }

    pub(crate) fn require_person(&self, act: PersonOnly) -> Result<(), Refusal> {
        self.actor().require_person(act).map_err(Refusal::NeedsPerson)
    }

    fn settle(&mut self) {
        if self.run.ending.is_none() {
            self.pass_open_gates();
            if !self.facts.is_workers_tree {
                self.finish_proven_steps();
            }
            self.check_tokens();
        }
        if self.facts.is_unguarded && self.run.building_under().is_some() && !self.run.was_unguarded {
            self.emit(Event::FoundUnguarded {});
        }
    }

    /// `recorded` is the run as it was last shown to anyone.
    fn handle(&mut self, command: Command, recorded: &Run) -> Result<()> {
        match command {
            Command::CatchUp => {}
            Command::Note { kind, text } => self.emit(Event::Noted { kind, text }),
            Command::ReportDrift { paths, by_agent } => self.emit(Event::DriftReported { paths, by_agent }),
            Command::UseTokens { tokens, is_total } => self.use_tokens(tokens, is_total)?,
            Command::SetLimits { iterations, tokens, fix_rounds } => self.set_limits(iterations, tokens, fix_rounds)?,
            Command::Abandon { reason } => {
                self.require_person(PersonOnly::Abort)?;
                self.emit(Event::Abandoned { reason });
            }
            _ if self.run.ending.is_some() => refuse(self.status().ended())?,
            Command::RecordTrack(track) => self.record_track(track)?,
            Command::Plan(submission) => self.submit(*submission)?,
            Command::AddCriterion(criterion) => self.add_criterion(criterion)?,
            Command::AddStep(step) => self.add_step(*step)?,
            Command::SetGuardrails(guardrails) => self.set_guardrails(guardrails)?,
            Command::Approve(consent) => self.approve(recorded, consent)?,
            Command::Waive { names } => self.waive(&names)?,
            Command::Revise { reason } => self.revise(reason)?,
            Command::Lesson(command) => self.handle_lesson_command(command),
            Command::Shaping(command) => self.handle_shaping_command(command)?,
            Command::Layer(command) => self.handle_layer_command(command)?,
            Command::Delegation(command) => self.handle_delegation_command(command)?,
            Command::Archive(command) => self.handle_archive_command(command)?,

            Command::Execute => self.execute()?,
            Command::Accept { paths } => self.accept(paths)?,
            Command::StartStep { step } => self.start_step(&step)?,
            Command::FinishSteps { steps } => self.finish_steps(&steps)?,
            Command::SkipSteps { steps, reason } => self.skip_steps(&steps, &reason)?,
            Command::RecordProofs(proofs) => self.record_proofs(proofs)?,
            // If the tree changed while the trials ran, they may have seen some of each.
            Command::RecordComparisons { tree, .. } if !self.facts.is_tree(&tree) => {}
            Command::RecordComparisons { tree, comparisons } => self.emit(Event::Compared { tree, comparisons }),
            Command::RecordEvidence { subjects, steps, all, text } => {
                self.record_evidence(subjects, steps, all, text)?
            }
            Command::Stop { kind, reason, unblock, step, criterion } => {
                self.stop(kind, reason, unblock, step, criterion)?
            }
            Command::ClearStop { number, note } => self.clear_stops(number, note)?,
            Command::Review(review) => self.review(review)?,
            Command::Finish if self.facts.is_workers_tree => refuse(Some(DelegationRefusal::OtherWorktree.into()))?,
            Command::Finish => {
                refuse_all(&self.status().obstacles())?;
                self.emit(Event::Finished(Box::new(Certificate::of(self.status()))));
            }
        }
        Ok(())
    }
}

pub(crate) fn refuse(refusal: Option<Refusal>) -> Result<(), Refusal> {
    refusal.map_or(Ok(()), Err)
}

/// One error that names every obstacle, under the code of the first.
fn refuse_all(obstacles: &[Refusal]) -> Result<()> {
    let Some(first) = obstacles.first() else { return Ok(()) };
    let all = |part: fn(&Refusal) -> String, separator| obstacles.iter().map(part).collect::<Vec<_>>().join(separator);
    Err(Error { message: all(Refusal::to_string, "; "), help: all(Refusal::help, "\n"), ..first.clone().into() })
}
