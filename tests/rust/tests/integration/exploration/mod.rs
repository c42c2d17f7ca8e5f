//! Every state that a run can reach, in every mode and tier.
//!
//! Each theme adds its moves to those that `next` proposes, and is searched to the end.

mod layers;
mod search;
mod world;

use planrail_base::actor::Actor;
use planrail_base::config::Mode;
use planrail_engine::run::ReviewVerdict::{Approved, ChangesRequired, Rejected};
use planrail_engine::run::{Command, Event, Facts, Run, Tier};
use search::search;
use world::Move::*;
use world::{Code, Machine, Move, Setup, Wording, World, real};

type Theme = (Setup, &'static [Move]);

const PLAIN: Setup = Setup {
    has_probe: false,
    needs_evidence: false,
    has_budget: false,
    is_sprint: false,
    stray_is_persons: false,
    has_trials: false,
};
const GATE_MOVES: &[Move] =
    &[Track, Question, Plan, Approve, ApproveAsAgent, Revise, Execute, StartStep, Validate, Evidence, Abort, Done];

const GATES: Theme = (PLAIN, GATE_MOVES);
const SPRINT: Theme = (Setup { is_sprint: true, ..PLAIN }, GATE_MOVES);
const AMENDMENTS: Theme =
    (PLAIN, &[EditPlan(Wording::First), EditPlan(Wording::Reworded), EditPlan(Wording::Wider), Done]);
const REJECTED_AMENDMENTS: Theme = (PLAIN, &[EditPlan(Wording::First), EditPlan(Wording::Wider), Revise, Done]);
const PROOF: Theme = (
    Setup { has_probe: true, needs_evidence: true, ..PLAIN },
    &[Edit(Code::Broken), Edit(Code::Working), Validate, Evidence, SkipStep, Approve, Waive, Done],
);
const TRIALS: Theme = (
    Setup { has_trials: true, ..PLAIN },
    &[Edit(Code::Working), Edit(Code::Faked), Validate, Compare, Approve, ApproveAsAgent, Revise, Done],
);
const REVIEWS: Theme =
    (PLAIN, &[Review(Approved), Review(ChangesRequired), Review(Rejected), Edit(Code::Broken), Approve, Revise, Done]);
const BUDGETS: Theme = (
    Setup { has_budget: true, ..PLAIN },
    &[Plan, UnsoundPlan, UseTokens, RaiseLimitsAsAgent, StartStep, Validate, Review(ChangesRequired), Done],
);
const SCOPE: Theme = (PLAIN, &[Stray(true), Stray(false), Accept, Stop, StopStep, Unblock, Validate, Approve, Done]);
const PERSONS_EDITS: Theme = (
    Setup { stray_is_persons: true, ..PLAIN },
    &[Stray(true), Stray(false), Accept, Validate, Approve, ApproveAndAccept, Revise, Done],
);

fn holds_everywhere((setup, moves): Theme) {
    let mut total = 0;
    for tier in [Tier::Plan, Tier::Model, Tier::Run, Tier::Loop] {
        // In the model tier `next` stops at the model, and a plan is the agent's own idea.
        let moves = &[moves, if tier == Tier::Model { &[Plan] } else { &[] }].concat();
        for mode in [Mode::PlanOnly, Mode::Approve, Mode::Auto, Mode::ReviewOnly] {
            match search(World::new(tier, mode, setup), moves, real) {
                Ok(worlds) => total += worlds,
                Err(broken) => panic!("tier {tier:?}, mode {mode:?} breaks \"{}\" by {:?}", broken.rule, broken.moves),
            }
        }
    }
    println!("{total} worlds");
}

#[test]
fn gates() {
    holds_everywhere(GATES);
}

#[test]
fn a_sprints_gates() {
    holds_everywhere(SPRINT);
}

#[test]
fn amendments() {
    holds_everywhere(AMENDMENTS);
}

#[test]
fn rejected_amendments() {
    holds_everywhere(REJECTED_AMENDMENTS);
}

#[test]
fn proof_evidence_and_probes() {
    holds_everywhere(PROOF);
}

#[test]
fn trials_and_changed_tests() {
    holds_everywhere(TRIALS);
}

#[test]
fn reviews() {
    holds_everywhere(REVIEWS);
}

#[test]
fn budgets() {
    holds_everywhere(BUDGETS);
}

#[test]
fn drift_and_stops() {
    holds_everywhere(SCOPE);
}

#[test]
fn a_persons_own_edits() {
    holds_everywhere(PERSONS_EDITS);
}

fn rule_broken_by((setup, moves): Theme, mutant: Machine) -> &'static str {
    search(World::new(Tier::Plan, Mode::Approve, setup), moves, mutant).expect_err("the search missed it").rule
}

#[test]
fn the_search_fails_when_a_rule_is_removed() {
    let trusts_old_proof: Machine = |run, command, facts, actor| {
        let facts = if command == Command::Finish { &Facts::last_known(run) } else { facts };
        real(run, command, facts, actor)
    };
    assert_eq!(rule_broken_by(PROOF, trusts_old_proof), "no done without fresh proof");

    let skips_trials: Machine = |run, command, facts, actor| match command {
        Command::RecordProofs(mut proofs) => {
            proofs.iter_mut().for_each(|proof| proof.awaits_comparison = false);
            real(run, Command::RecordProofs(proofs), facts, actor)
        }
        command => real(run, command, facts, actor),
    };
    let missed = search(World::new(Tier::Plan, Mode::Auto, TRIALS.0), TRIALS.1, skips_trials).expect_err("missed it");
    assert_eq!(missed.rule, "a person sees tests that were changed to pass");

    let anyone_decides: Machine = |run, command, facts, actor| {
        let is_decision = matches!(command, Command::Approve { .. } | Command::SetLimits { .. });
        real(run, command, facts, &if is_decision { Actor::default() } else { actor.clone() })
    };
    assert_eq!(rule_broken_by(GATES, anyone_decides), "only a person approves");
    assert_eq!(rule_broken_by(BUDGETS, anyone_decides), "no budget overrun");

    let builds_on_a_proposal: Machine = |run, command, facts, actor| {
        let is_early = matches!(command, Command::StartStep { .. }) && run.approved.is_none();
        let assumed = is_early.then(|| Run { approved: run.proposed.clone(), ..run.clone() });
        real(assumed.as_ref().unwrap_or(run), command, facts, actor)
    };
    assert_eq!(rule_broken_by(GATES, builds_on_a_proposal), "no build without approval");

    let overlooks_drift: Machine =
        |run, command, facts, actor| real(run, command, &Facts { drift: Vec::new(), ..facts.clone() }, actor);
    assert_eq!(rule_broken_by(SCOPE, overlooks_drift), "no done while something is open");

    let never_unblocks: Machine = |run, command, facts, actor| match command {
        Command::ClearStop { .. } => Some((run.clone(), Vec::new())),
        command => real(run, command, facts, actor),
    };
    assert_eq!(rule_broken_by(SCOPE, never_unblocks), "no dead end");

    let refuses_evidence: Machine = |run, command, facts, actor| {
        real(run, Some(command).filter(|it| !matches!(it, Command::RecordEvidence { .. }))?, facts, actor)
    };
    assert_eq!(rule_broken_by(PROOF, refuses_evidence), "what next proposes is accepted");

    let loses_an_event: Machine = |run, command, facts, actor| {
        let (run, mut events) = real(run, command, facts, actor)?;
        events.retain(|event| !matches!(event, Event::StepMoved { .. }));
        Some((run, events))
    };
    assert_eq!(rule_broken_by(GATES, loses_an_event), "replay equals state");
}
