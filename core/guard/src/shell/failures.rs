//! What a call does if one of its commands fails.
//!
//! A call is first played as if `&&` always went on. In `make && cd out; rm -r *`, the `rm` runs even if `make` fails,
//! but in another folder. So wherever a failure would leave later commands with another shell or other files, the call
//! is played again with that failure.

use std::collections::VecDeque;
use std::rc::Rc;

use super::control::Fork;
use super::state::LAST_WORD;
use super::{MAX_WORK, Ran, Shell, Status, unknown};
use crate::policy::Policy;
use crate::simulation::Simulation;

const MAX_REPLAYS: usize = 16;
const WORK_PER_LOOK: usize = 1_000;

/// A failure that would matter to later commands.
#[derive(Debug, Clone)]
struct Failure {
    /// Counts the places of a pass at which a command may fail.
    place: usize,
    /// The variables that get their first value only if it succeeds.
    unset: Vec<Rc<str>>,
    /// Otherwise it leaves out only writes.
    changes_shell: bool,
    /// How many commands had begun when it stopped holding them back.
    commands_before: usize,
}

/// The failures of one pass.
#[derive(Debug, Default)]
pub(super) struct Failures {
    /// Those that this pass plays, in order.
    played: Vec<Failure>,
    found: Vec<Failure>,
    places: usize,
    pub commands_begun: usize,
}

impl Failures {
    /// The sets of failures to play next. Only those that change the shell are tried together.
    fn further(self) -> impl Iterator<Item = Vec<Failure>> {
        let Self { played, mut found, commands_begun, .. } = self;
        let may_follow = |failure: &Failure| {
            played.last().is_none_or(|last| last.place < failure.place && last.changes_shell && failure.changes_shell)
        };
        found.retain(|failure| failure.commands_before < commands_begun && may_follow(failure));
        found.sort_by_key(|failure| !failure.changes_shell);
        found.into_iter().map(move |failure| played.iter().cloned().chain([failure]).collect())
    }
}

/// How things stood at a place where a command may have failed.
pub(super) struct Risk {
    place: usize,
    before: Fork,
    functions: usize,
}

impl Shell<'_, '_> {
    /// Comes to a place where a command may fail, and says whether it does in this pass.
    pub(super) fn fails_here(&mut self) -> bool {
        self.failures.places += 1;
        let Failures { played, places, .. } = &self.failures;
        let failure = played.iter().find(|failure| failure.place == *places);
        failure.iter().flat_map(|failure| &failure.unset).for_each(|name| self.state.set_list(name, Vec::new()));
        failure.is_some()
    }

    /// A project's own task is left to the check after the call.
    pub(super) fn risk(&mut self) -> Option<Risk> {
        let (place, functions) = (self.failures.places, self.functions.len());
        self.tasks.is_empty().then(|| Risk { place, before: self.fork(), functions })
    }

    /// For a command that often refuses and changes nothing. Later ones would then find what it was to remove.
    pub(super) fn unless_it_refuses(&mut self, run: impl FnOnce(&mut Self) -> Option<Ran>) -> Option<Ran> {
        if self.fails_here() {
            return Some(Ran::silent(Status::Failure));
        }
        let risk = self.risk();
        let ran = run(self);
        let risk = risk.filter(|risk| self.simulation.has_removed_since(risk.before.effects));
        self.settle(risk);
        ran
    }

    /// What comes next runs whether or not the commands at these places failed.
    pub(super) fn settle(&mut self, risks: impl IntoIterator<Item = Risk>) {
        for Risk { place, before: Fork { mut state, effects }, functions } in risks {
            state.set(LAST_WORD, unknown());
            self.state.set(LAST_WORD, unknown());
            let changes_shell = state != self.state || functions != self.functions.len();
            if changes_shell || self.simulation.has_written_since(effects) {
                // A name in capitals may have a value from the environment.
                let is_new =
                    |name: &&Rc<str>| name.contains(char::is_lowercase) && !state.variables.contains_key(*name);
                let unset = self.state.variables.keys().filter(is_new).cloned().collect();
                let commands_before = self.failures.commands_begun;
                self.failures.found.push(Failure { place, unset, changes_shell, commands_before });
            }
        }
    }
}

/// Adds to the simulation what the call does after each failure that its first pass found.
pub(super) fn replay(
    simulation: &mut Simulation,
    policy: &Policy,
    cwd: &str,
    may_look: bool,
    first: Failures,
    run: &dyn Fn(&mut Shell) -> Ran,
) {
    let mut pending: VecDeque<_> = first.further().take(MAX_REPLAYS + 1).collect();
    let mut work = 0;
    for _ in 0..MAX_REPLAYS {
        let Some(played) = (work <= MAX_WORK).then(|| pending.pop_front()).flatten() else { break };
        let mut other = Simulation::new(simulation.files.view, simulation.files.root);
        let mut shell = Shell::new(&mut other, policy, cwd, may_look);
        shell.failures.played = played;
        shell.pass(run);
        work += shell.work;
        pending.extend(shell.failures.further().take(MAX_REPLAYS));
        work += other.files.looks() * WORK_PER_LOOK;
        simulation.adopt_after_failure(other);
    }
    if pending.iter().flatten().any(|failure| failure.changes_shell) && simulation.has_written_since(0) {
        simulation.opaque("too much depends on which of its commands fail");
    }
}
