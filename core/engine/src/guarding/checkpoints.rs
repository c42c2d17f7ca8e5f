//! The judge's checkpoints that look at the run as a whole. Tool calls are the guard's.

use planrail_base::error::Problem;
use planrail_base::text;
use planrail_guard::{Checkpoint, Ruling, Verdict};

use crate::run::{Contract, Drift, Gate, MOVED_ON, Refusal, RunStatus, Tier, render};

/// Allows with `all_clear` as the reason if there is no obstacle.
fn verdict(checkpoint: Checkpoint, obstacles: Vec<Refusal>, all_clear: &str) -> Verdict {
    if obstacles.is_empty() {
        return Verdict::new(Ruling::Allow, checkpoint, all_clear);
    }
    let reasons: Vec<_> = obstacles.iter().map(ToString::to_string).collect();
    let mut verdict = Verdict::new(Ruling::Block, checkpoint, reasons.join("; "));
    let is_approvable =
        |it: &Refusal| matches!(it, Refusal::NotApproved(_) | Refusal::Drifted(_) | Refusal::OthersDrift(_));
    verdict.approvable = obstacles.iter().all(is_approvable);
    for obstacle in obstacles {
        if let Refusal::Drifted(drift) | Refusal::OthersDrift(drift) = obstacle {
            verdict.evidence.extend(drift.iter().map(render::drift));
            verdict.repair.extend(render::drift_repair(&drift));
        } else {
            verdict.evidence.push(obstacle.to_string());
            verdict.repair.push(obstacle.help());
        }
    }
    verdict
}

impl RunStatus<'_> {
    /// Whether there is a plan that can be approved. In the `model`, `run` and `loop` tiers, the model may come before
    /// its plan.
    pub fn model_ready(&self) -> Verdict {
        let (run, contract) = (self.run, self.run.latest_contract());
        let gap = self.before_planning().or_else(|| match contract {
            Some(contract) => self.unfit(contract),
            None if run.opening.tier == Tier::Plan => Some(Refusal::NoPlan),
            None => self.too_loose(&run.shelved),
        });
        let obstacles: Vec<_> = self.ended().into_iter().chain(gap).chain(self.broken_plan_file()).collect();
        if obstacles.is_empty() && contract.is_some_and(Contract::is_unscoped) {
            let repair = vec!["name what the work may write: `planrail guardrails set --allow GLOB`".into()];
            let reason = "the plan is ready, but unscoped: only its blocks apply";
            return Verdict { repair, ..Verdict::new(Ruling::Warn, Checkpoint::ModelReady, reason) };
        }
        let evidence = run.layers.readiness(run.needs_guardrails()).warnings;
        if obstacles.is_empty() && !evidence.is_empty() {
            let repair = vec!["record that layer again, as data: `planrail LAYER --file FILE`".into()];
            let reason = format!("the model is ready, with {}", text::count(evidence.len(), "warning", "warnings"));
            return Verdict { repair, evidence, ..Verdict::new(Ruling::Warn, Checkpoint::ModelReady, reason) };
        }
        let ready =
            if contract.is_some() { "the track, the plan and its guardrails are ready" } else { "the model is ready" };
        verdict(Checkpoint::ModelReady, obstacles, ready)
    }

    fn full_stops(&self) -> impl Iterator<Item = Refusal> {
        self.stops().filter(|stop| !matches!(stop, Refusal::Stopped(stop) if stop.step.is_some()))
    }

    pub fn pre_mutation(&self) -> Verdict {
        let obstacles = self.building().err().into_iter().chain(self.full_stops());
        let obstacles = obstacles.chain(self.agents_drift()).chain(self.others_drift()).collect();
        verdict(Checkpoint::PreMutation, obstacles, "the plan is approved, and every change is inside its guardrails")
    }

    pub fn continuation(&self) -> Verdict {
        let escalated = (self.gate() == Some(Gate::Findings)).then_some(Refusal::NotApproved(Gate::Findings));
        let obstacles = self.spending().err().into_iter().chain(self.stops()).chain(escalated).collect();
        verdict(Checkpoint::Continuation, obstacles, "nothing stops the run")
    }

    /// Whether the work is ready to be closed. The last gate is no part of the work, so it only warns.
    pub fn finalize(&self) -> Verdict {
        let obstacles = self.obstacles();
        let ruling = match obstacles.as_slice() {
            [Refusal::Finished(_)] if self.facts.tree_is_certified == Some(false) => {
                return Verdict::new(Ruling::Warn, Checkpoint::Finalize, format!("the run is done, but {MOVED_ON}"));
            }
            [Refusal::Finished(_)] => return verdict(Checkpoint::Finalize, Vec::new(), "the run is done"),
            [Refusal::NotApproved(gate)] if *gate == self.run.last_gate() => Some(Ruling::Warn),
            _ => None,
        };
        let verdict =
            verdict(Checkpoint::Finalize, obstacles, "every criterion is met on this tree, and nothing is open");
        Verdict {
            verdict: ruling.unwrap_or(verdict.verdict),
            approvable: verdict.approvable && ruling.is_none(),
            ..verdict
        }
    }

    /// Speaks only of drift that has not been reported yet.
    pub fn post_tool(&self) -> Verdict {
        // The agent hears once of a file that the person goes on editing.
        let is_new = |drift: &&Drift| match drift.by_agent {
            true => self.run.agents_drift.get(&drift.path) != Some(&drift.content),
            false => {
                !self.run.reported_drift.contains_key(&drift.path) || self.run.agents_drift.contains_key(&drift.path)
            }
        };
        let new: Vec<_> = self.facts.drift.iter().filter(is_new).cloned().collect();
        let all_clear = match self.facts.drift.len() {
            0 => "every change is inside the guardrails".into(),
            known => format!("no new drift; {} already reported", text::count(known, "path is", "paths are")),
        };
        verdict(
            Checkpoint::PostTool,
            (!new.is_empty()).then_some(Refusal::Drifted(new)).into_iter().collect(),
            &all_clear,
        )
    }
}
