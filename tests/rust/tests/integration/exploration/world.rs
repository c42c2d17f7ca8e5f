//! A run in a small world, and every move that an agent, a person or an editor can make in it.

use planrail_base::actor::{Actor, ActorKind, Stamp};
use planrail_base::config::{Config, Mode, ReviewSeverity};
use planrail_base::ids::{Content, Fingerprint};
use planrail_engine::proof::{CheckOutcome, Comparison, Proof, WithApprovedCode, WithApprovedTests};
use planrail_engine::run::{
    Command, Consent, Contract, Drift, Ending, Event, Facts, Gate, Limits, Opening, PlanFile, Review, ReviewFinding,
    ReviewVerdict, Run, Source, StopKind, Submission, Tier, Track, catch_up, decide, short_hash,
};
use planrail_guard::Guardrails;
use planrail_plan::{Check, CheckRole, Criterion, NonGoal, Plan, Step};

/// The machine under test. A mutant is the real one with a rule taken out.
pub type Machine = fn(&Run, Command, &Facts, &Actor) -> Option<(Run, Vec<Event>)>;

pub fn real(run: &Run, command: Command, facts: &Facts, actor: &Actor) -> Option<(Run, Vec<Event>)> {
    decide(run, command, facts, actor).ok().map(|decision| (decision.run, decision.events))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Code {
    Broken,
    Working,
    AlsoWorking,
    /// Broken, with tests that were changed to pass.
    Faked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wording {
    First,
    Reworded,
    Wider,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Edit(Code),
    Stray(bool),
    EditPlan(Wording),
    Track,
    Question,
    Layer,
    Plan,
    UnsoundPlan,
    Approve,
    ApproveAsAgent,
    ApproveAndAccept,
    Waive,
    Revise,
    Execute,
    Accept,
    StartStep,
    SkipStep,
    Validate,
    Compare,
    Evidence,
    Review(ReviewVerdict),
    Stop,
    StopStep,
    Unblock,
    UseTokens,
    RaiseLimits,
    RaiseLimitsAsAgent,
    Abort,
    Done,
}

/// What a search varies, beside mode and tier.
#[derive(Debug, Clone, Copy, Default)]
pub struct Setup {
    pub has_probe: bool,
    pub needs_evidence: bool,
    pub has_budget: bool,
    pub is_sprint: bool,
    /// Whether the stray file changed outside the agent's calls.
    pub stray_is_persons: bool,
    /// Whether a passing check waits for its trials, as a move of its own.
    pub has_trials: bool,
}

#[derive(Clone)]
pub struct World {
    pub setup: Setup,
    pub run: Run,
    pub code: Code,
    pub has_stray: bool,
    pub wording: Wording,
}

const CHECK: &str = "test";
pub const TOKEN_LIMIT: u64 = 2;

pub fn stamp(actor: &Actor) -> Stamp {
    Stamp { number: 0, time: String::new(), actor: actor.clone() }
}

impl World {
    pub fn new(tier: Tier, mode: Mode, setup: Setup) -> Self {
        let limits =
            Limits { iterations: setup.has_budget.then_some(1), tokens: setup.has_budget.then_some(1), fix_rounds: 1 };
        let opening = Opening {
            id: "run".into(),
            request: "Round the totals".into(),
            tier,
            mode,
            is_sprint: setup.is_sprint,
            target: None,
            settings: (&Config::default()).into(),
            limits,
        };
        let run = Run::open(opening, &stamp(&Move::Track.actor()));
        Self { setup, run, code: Code::Broken, has_stray: false, wording: Wording::First }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        format!("{:?} {}", self.code, self.has_stray).into()
    }

    fn plan(&self) -> (Plan, Source) {
        let check = Check::command(CHECK);
        let step = Step {
            id: "S1".into(),
            title: if self.wording == Wording::Reworded { "Round once" } else { "Round" }.into(),
            files: vec![if self.wording == Wording::Wider { "**" } else { "src/**" }.into()],
            serves: vec!["C1".into()],
            checks: vec![Check { role: self.setup.has_probe.then_some(CheckRole::Probe), ..check.clone() }],
            ..Step::default()
        };
        let mut plan = Plan {
            non_goals: vec![NonGoal { text: "No new currency".into(), ..NonGoal::default() }],
            criteria: vec![Criterion { id: "C1".into(), check: Some(check), ..Criterion::default() }],
            steps: vec![step],
            files_complete: true,
            ..Plan::default()
        };
        if self.setup.needs_evidence {
            plan.criteria.push(Criterion { id: "C2".into(), ..Criterion::default() });
            plan.steps.push(Step {
                id: "S2".into(),
                serves: vec!["C2".into()],
                after: vec!["S1".into()],
                ..Step::default()
            });
        }
        let digest = format!("{:?}", self.wording);
        let source = Source {
            path: "plan".into(),
            files: Vec::new(),
            bytes_digest: digest.clone(),
            plan_digest: digest,
            ticked: Default::default(),
        };
        (plan, source)
    }

    pub fn has_drift(&self) -> bool {
        let allows_all = self.run.approved.as_ref().is_none_or(|it| it.guardrails.allowed_paths == ["**"]);
        self.has_stray && !allows_all && self.run.accepted.is_empty()
    }

    pub fn facts(&self) -> Facts {
        let (plan, source) = self.plan();
        let is_changed = self.run.latest_contract().is_some_and(|it| it.source.as_ref() != Some(&source));
        let by_agent = !self.setup.stray_is_persons;
        let stray = Drift {
            path: "stray".into(),
            blocked_by: None,
            is_anothers: false,
            by_agent,
            undo: String::new(),
            content: Content::Absent,
        };
        Facts {
            tree: Some(self.fingerprint()),
            drift: Vec::from_iter(self.has_drift().then_some(stray)),
            plan_file: if is_changed { PlanFile::Changed(Box::new((plan, source))) } else { PlanFile::Unchanged },
            ..Facts::default()
        }
    }

    /// The world after a move, and the events that it recorded. None if it is refused, or would never end the search.
    pub fn after(&self, chosen: Move, machine: Machine) -> Option<(Self, Vec<Event>)> {
        let edited = match chosen {
            Move::Edit(code) => Self { code, ..self.clone() },
            Move::Stray(has_stray) => Self { has_stray, ..self.clone() },
            Move::EditPlan(wording) => Self { wording, ..self.clone() },
            _ => {
                let (run, events) = machine(&self.run, self.command(chosen)?, &self.facts(), &chosen.actor())?;
                let Self { setup, code, has_stray, wording, .. } = *self;
                return Some((Self { setup, run, code, has_stray, wording }, events));
            }
        };
        // The guard lets nothing be written earlier, and nothing matters later.
        let may_edit = matches!(chosen, Move::EditPlan(_)) || self.run.building_under().is_some();
        (may_edit && !self.run.is_over()).then_some((edited, Vec::new()))
    }

    fn command(&self, chosen: Move) -> Option<Command> {
        let (run, text) = (&self.run, || "words".to_owned());
        let track = Track { deliverable: text(), done: text(), wrong: text(), ..Track::default() };
        let stop = |step| {
            let stop = Command::Stop { kind: StopKind::Other, reason: text(), unblock: None, step, criterion: None };
            run.stops.is_empty().then_some(stop)
        };
        Some(match chosen {
            Move::Edit(_) | Move::Stray(_) | Move::EditPlan(_) => return None,
            Move::Track => Command::RecordTrack(track),
            Move::Question => Command::RecordTrack(Track { question: Some("Up or down?".into()), ..track }),
            Move::Layer => super::layers::next_layer(run)?,
            Move::Plan | Move::UnsoundPlan => {
                let (plan, source) = self.plan();
                let errors = Vec::from_iter((chosen == Move::UnsoundPlan).then(text));
                let guardrails = Guardrails::default();
                Command::Plan(Box::new(Submission {
                    plan,
                    source: Some(source),
                    guardrails,
                    errors,
                    ..Submission::default()
                }))
            }
            Move::Approve | Move::ApproveAsAgent | Move::ApproveAndAccept | Move::Waive => {
                let latest = catch_up(run, &self.facts()).latest_contract().map(|contract| contract.hash.to_string());
                let accept = Vec::from_iter((chosen == Move::ApproveAndAccept).then(|| "stray".to_owned()));
                Command::Approve(Consent {
                    hash: latest,
                    waive_probes: chosen == Move::Waive,
                    accept,
                    ..Consent::default()
                })
            }
            Move::Revise => Command::Revise { reason: text() },
            Move::Execute => Command::Execute,
            Move::Accept => Command::Accept { paths: Vec::new() },
            Move::StartStep => Command::StartStep { step: "S1".into() },
            Move::SkipStep => Command::SkipSteps { steps: vec!["S1".into()], reason: text() },
            Move::Validate => Command::RecordProofs(vec![Proof {
                command: CHECK.into(),
                expect: Default::default(),
                outcome: if self.code == Code::Broken { CheckOutcome::Unmet } else { CheckOutcome::Met },
                detail: String::new(),
                exit_code: None,
                output: String::new(),
                log: None,
                duration_ms: 0,
                tree: self.fingerprint(),
                contract: catch_up(run, &self.facts()).shown_contract()?.hash.clone(),
                tests: None,
                caveat: None,
                comparison: None,
                awaits_comparison: self.setup.has_trials && self.code != Code::Broken,
            }]),
            Move::Compare => {
                let proof = run.proofs.values().find(|proof| proof.awaits_comparison)?;
                let is_faked = self.code == Code::Faked;
                let comparison = Comparison {
                    with_approved_tests: if is_faked { WithApprovedTests::Fails } else { WithApprovedTests::Passes },
                    with_approved_code: WithApprovedCode::Fails,
                    harness: Vec::new(),
                    approved_tests: None,
                    not_compared: None,
                };
                Command::RecordComparisons { tree: proof.tree.clone(), comparisons: [(proof.key(), comparison)].into() }
            }
            Move::Evidence => {
                Command::RecordEvidence { subjects: Vec::new(), steps: Vec::new(), all: true, text: text() }
            }
            Move::Review(verdict) => {
                let finding = ReviewFinding {
                    number: None,
                    severity: ReviewSeverity::High,
                    problem: text(),
                    location: None,
                    fix: None,
                };
                let findings = Vec::from_iter((verdict == ReviewVerdict::ChangesRequired).then_some(finding));
                Command::Review(Review {
                    verdict,
                    findings,
                    summary: None,
                    reviewer: None,
                    reviewer_is_claimed: false,
                    self_review: false,
                    tree: None,
                })
            }
            Move::Stop => stop(None)?,
            Move::StopStep => stop(Some("S1".into()))?,
            Move::Unblock => Command::ClearStop { number: None, note: None },
            Move::UseTokens => Command::UseTokens { tokens: run.spent.tokens.map_or(0, |_| 1), is_total: true },
            Move::RaiseLimits | Move::RaiseLimitsAsAgent => {
                let iterations = Some(run.spent.iterations + 1);
                Command::SetLimits { iterations, tokens: Some(TOKEN_LIMIT), fix_rounds: None }
            }
            Move::Abort => Command::Abandon { reason: text() },
            Move::Done => Command::Finish,
        })
    }

    /// Equal for two worlds that no move can tell apart. Counters matter only by what is left of them.
    pub fn key(&self) -> String {
        let run = &self.run;
        let hash = |contract: &Option<Contract>| contract.as_ref().map(|it| short_hash(&it.hash).to_owned());
        let Limits { iterations, tokens, fix_rounds } = run.opening.limits;
        let left = (
            iterations.map(|limit| i64::from(limit) - i64::from(run.spent.iterations)),
            (tokens, run.spent.tokens),
            i64::from(fix_rounds) - i64::from(run.spent.fix_rounds),
        );
        let ending = match &run.ending {
            Some(Ending::Done(_)) => return "done".into(),
            Some(Ending::Abandoned(_)) => return "abandoned".into(),
            other => other,
        };
        let gates =
            [Gate::Analysis, run.last_gate()].map(|gate| run.approvals.get(&gate).map(|it| (&it.contract, &it.tree)));
        let proofs: Vec<_> =
            run.proofs.values().map(|it| (it.outcome, &it.tree, &it.contract, it.awaits_comparison)).collect();
        let stops: Vec<_> = run.stops.iter().map(|stop| &stop.step).collect();
        let review = run.review.as_ref().map(|review| (review.verdict, &review.tree));
        let seen_failing = self.setup.has_probe && !run.seen_failing.is_empty();
        let world =
            (self.code, self.has_stray, self.wording, run.opening.mode, left, ending, super::layers::recorded(run));
        let contracts = (run.track.as_ref().map(|it| &it.question), hash(&run.approved), hash(&run.proposed));
        let decisions =
            (gates, &run.rejection, &run.rejected_amendment, run.accepted.len(), stops, review, run.fix_loop);
        format!("{world:?}{contracts:?}{decisions:?}{:?}", (&run.steps, proofs, seen_failing, &run.attestations))
    }
}

impl Move {
    pub fn actor(self) -> Actor {
        use Move::{Abort, Accept, Approve, ApproveAndAccept, RaiseLimits, Revise, Waive};
        let is_person = matches!(self, Approve | ApproveAndAccept | Waive | Revise | Accept | RaiseLimits | Abort);
        Actor { kind: if is_person { ActorKind::Person } else { ActorKind::Agent }, ..Actor::default() }
    }
}
