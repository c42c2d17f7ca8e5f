//! A breadth-first search of every reachable world, which holds each move against the rules.

use std::collections::{BTreeMap, VecDeque};

use planrail_base::config::Mode;
use planrail_base::json;
use planrail_engine::proof::{CheckOutcome, Proof};
use planrail_engine::run::{
    Action, Event, FixLoop, Gate, Refusal, ReviewVerdict, Run, RunStatus, StepBasis, StepStatus, Tier, catch_up,
};

use super::world::{Code, Machine, Move, World, stamp};

/// A rule that was broken, and the moves that led there.
#[derive(Debug)]
pub struct Violation {
    pub rule: &'static str,
    pub moves: Vec<Move>,
}

fn ensure(holds: bool, rule: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(rule) }
}

/// Stated from the events and the world alone, without the machine's own notion of what is allowed.
fn check_move(before: &World, chosen: Move, events: &[Event], after: &World) -> Result<(), &'static str> {
    let is_person = chosen.actor().is_person();
    let mut run = before.run.clone();
    for event in events {
        let (mode, limits) = (run.opening.mode, run.opening.limits);
        match event {
            Event::Approved { gate, automatic: true, .. } => {
                let is_wider =
                    run.approved.iter().zip(&run.proposed).any(|(old, new)| {
                        new.guardrails.allowed_paths == ["**"] && old.guardrails.allowed_paths != ["**"]
                    });
                let is_plan_gate = matches!(gate, Gate::Plan | Gate::Amendment);
                ensure(
                    mode == Mode::Auto && is_plan_gate && !is_wider && !run.opening.is_sprint,
                    "only a person approves",
                )?;
            }
            Event::Approved { .. } | Event::Accepted { .. } => ensure(is_person, "only a person approves")?,
            Event::StepMoved { .. } | Event::Checked(_) | Event::EvidenceRecorded { .. } => {
                let may_build = run.approved.is_some() && matches!(mode, Mode::Approve | Mode::Auto);
                ensure(may_build, "no build without approval")?;
                let is_within = limits.tokens.is_none_or(|limit| run.spent.tokens.is_some_and(|used| used < limit));
                let spends = matches!(event, Event::Checked(_)) || chosen == Move::StartStep;
                ensure(is_within || !spends, "no budget overrun")?;
            }
            Event::LimitsSet(_) => ensure(is_person, "no budget overrun")?,
            Event::Finished(_) if mode == Mode::ReviewOnly => {
                ensure(run.review.is_some(), "no done while something is open")?
            }
            Event::Finished(_) if run.opening.tier == Tier::Model && run.latest_contract().is_none() => {
                ensure(run.layers.model.is_some(), "no done while something is open")?;
            }
            Event::Finished(_) => check_done(&run, after)?,
            _ => {}
        }
        let stored =
            json::from_text(&json::encode(event).to_string(), "the event").map_err(|_| "replay equals state")?;
        run.apply(&stored, &stamp(&chosen.actor()));
    }
    let (limits, spent) = (run.opening.limits, run.spent);
    ensure(limits.iterations.is_none_or(|limit| spent.iterations <= limit), "no budget overrun")?;
    ensure(spent.fix_rounds <= limits.fix_rounds, "no budget overrun")?;
    ensure(run == after.run, "replay equals state")
}

fn check_done(run: &Run, world: &World) -> Result<(), &'static str> {
    let (contract, tree) = (run.approved.as_ref().ok_or("no build without approval")?, world.fingerprint());
    let is_fresh =
        |proof: &Proof| proof.outcome == CheckOutcome::Met && proof.tree == tree && proof.contract == contract.hash;
    let is_attested =
        !world.setup.needs_evidence || run.attestations.values().any(|it| it.tree.as_ref() == Some(&tree));
    ensure(
        world.code != Code::Broken && run.proofs.values().any(is_fresh) && is_attested,
        "no done without fresh proof",
    )?;
    let is_settled = |id: &str| matches!(run.step_status(id), StepStatus::Done | StepStatus::Skipped);
    let is_clear =
        run.proposed.is_none() && run.stops.is_empty() && run.fix_loop == FixLoop::Clear && !world.has_drift();
    ensure(is_clear && contract.plan.steps.iter().all(|step| is_settled(&step.id)), "no done while something is open")?;
    let by_probe = world.setup.has_probe && run.steps.get("S1").is_some_and(|it| it.basis == Some(StepBasis::Proven));
    ensure(!by_probe || !run.seen_failing.is_empty(), "probes fail first")?;
    let is_gated =
        run.approvals.get(&run.last_gate()).is_some_and(|it| it.by.is_some() && it.tree == Some(tree.clone()));
    ensure(is_gated || world.code != Code::Faked, "a person sees tests that were changed to pass")?;
    ensure(is_gated || (run.opening.mode == Mode::Auto && !run.opening.is_sprint), "only a person approves")
}

/// What someone who does as `next` says would do.
fn obedient_moves(world: &World) -> Vec<Move> {
    let facts = world.facts();
    let next = RunStatus { run: &catch_up(&world.run, &facts), facts: &facts }.next();
    let says = |words: &str| next.command.as_ref().is_some_and(|command| command.contains(words));
    let other_code = if world.code == Code::Working { Code::AlsoWorking } else { Code::Working };
    let mend = Move::Edit(if world.code == Code::Broken { Code::Working } else { world.code });
    let approve = Move::Review(ReviewVerdict::Approved);
    match next.action {
        Action::Track | Action::AskUser => vec![Move::Track],
        Action::Plan => vec![Move::Plan],
        Action::Approve if says("--accept") => vec![Move::ApproveAndAccept],
        Action::Approve => vec![if says("--waive-probes") { Move::Waive } else { Move::Approve }],
        Action::Run => vec![Move::Execute],
        Action::Usage => vec![Move::UseTokens],
        Action::Validate if next.reason == Refusal::NotCompared.to_string() => vec![Move::Compare],
        Action::Validate if next.step.is_some() => vec![Move::Validate],
        Action::Build | Action::Validate if says("validate") => vec![mend, Move::Validate],
        Action::Build | Action::Evidence => vec![Move::Evidence],
        Action::Revert => vec![Move::Stray(false)],
        Action::Unblock => vec![Move::Unblock],
        Action::Review => vec![approve],
        Action::Fix if says("review") => vec![approve],
        Action::Fix => vec![Move::Edit(other_code), Move::Validate],
        Action::Limit => vec![Move::RaiseLimits],
        Action::Done => vec![Move::Done],
        Action::None => Vec::new(),
        Action::Intent | Action::Discovery | Action::Model => vec![Move::Layer],
        other => panic!("no move in this world calls for {other:?}"),
    }
}

struct Visit {
    from: Option<(usize, Vec<Move>)>,
    /// Where doing as `next` says leads. None once the run is over.
    obeying: Option<usize>,
}

/// The number of worlds, if no rule is broken in any.
pub fn search(start: World, moves: &[Move], machine: Machine) -> Result<usize, Violation> {
    let mut seen = BTreeMap::from([(start.key(), 0)]);
    let mut visits = vec![Visit { from: None, obeying: None }];
    let mut queue = VecDeque::from([(0, start)]);
    while let Some((at, world)) = queue.pop_front() {
        let obedient = obedient_moves(&world);
        if obedient.is_empty() != world.run.is_over() {
            return Err(violation("no dead end", &visits, at, &[]));
        }
        for (index, turn) in [&obedient[..]].into_iter().chain(moves.chunks(1)).enumerate() {
            let reached = match play(&world, turn, machine) {
                Err(rule) => return Err(violation(rule, &visits, at, turn)),
                Ok(None) if index == 0 => return Err(violation("what next proposes is accepted", &visits, at, turn)),
                Ok(None) => continue,
                Ok(Some(reached)) => reached,
            };
            let number = *seen.entry(reached.key()).or_insert_with(|| {
                queue.push_back((visits.len(), reached));
                visits.push(Visit { from: Some((at, turn.to_vec())), obeying: None });
                visits.len() - 1
            });
            if index == 0 && !turn.is_empty() {
                visits[at].obeying = Some(number);
            }
        }
    }
    // `next` never proposes to abort, so a walk that ends has reached done.
    let goes_round =
        |&at: &usize| std::iter::successors(Some(at), |&at| visits[at].obeying).nth(visits.len()).is_some();
    match (0..visits.len()).find(goes_round) {
        Some(at) => Err(violation("no dead end", &visits, at, &[])),
        None => Ok(visits.len()),
    }
}

fn play(world: &World, turn: &[Move], machine: Machine) -> Result<Option<World>, &'static str> {
    let mut reached: Option<World> = None;
    for &chosen in turn {
        let before = reached.as_ref().unwrap_or(world);
        let Some((after, events)) = before.after(chosen, machine) else { return Ok(None) };
        if !events.is_empty() {
            check_move(before, chosen, &events, &after)?;
        }
        reached = Some(after);
    }
    Ok(reached.or_else(|| Some(world.clone())))
}

fn violation(rule: &'static str, visits: &[Visit], at: usize, last: &[Move]) -> Violation {
    let way_back = std::iter::successors(visits[at].from.as_ref(), |(earlier, _)| visits[*earlier].from.as_ref());
    let turns: Vec<_> = way_back.map(|(_, turn)| turn).collect();
    Violation { rule, moves: turns.into_iter().rev().flatten().chain(last).copied().collect() }
}
