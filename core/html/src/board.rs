//! A plan, with all that is known about it, indexed for drawing. Plan pages and run pages share it.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use planrail_base::diagnostic::{Finding, RuleCode};
use planrail_engine::run::{Contract, RunReport, StepBasis, StepReport, StepStatus};
use planrail_plan::{Clash, Plan, PlanAspect, PlanReport, Step};

use crate::parts::{Key, Tone, badge, keys, spoken};

pub struct Board<'a> {
    pub plan: &'a Plan,
    /// What a run of the plan is held to.
    pub contract: &'a Contract,
    /// The paths that a person let through.
    pub accepted: &'a [String],
    /// None for a run whose plan can no longer be read as it was approved.
    pub report: Option<&'a PlanReport>,
    pub clashes: &'a [Clash],
    pub positions: BTreeMap<&'a str, usize>,
    /// For each criterion, the positions of the steps that serve it.
    pub servers: BTreeMap<&'a str, Vec<usize>>,
    /// The criteria that a rule found uncovered.
    pub gaps: BTreeSet<&'a str>,
    /// For each id that steps name and the plan does not define, those steps.
    strays: BTreeMap<&'a str, Vec<&'a str>>,
    progress: BTreeMap<&'a str, &'a StepReport>,
}

impl<'a> Board<'a> {
    pub fn new(plan: &'a Plan, contract: &'a Contract, verified: Option<(&'a PlanReport, &'a [Clash])>) -> Self {
        let (report, clashes) = verified.unzip();
        let positions: BTreeMap<_, _> = plan.steps.iter().map(|step| step.id.as_str()).zip(0..).collect();
        let mut servers: BTreeMap<_, _> = plan.criteria.iter().map(|it| (it.id.as_str(), Vec::new())).collect();
        let mut strays: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (position, step) in plan.steps.iter().enumerate() {
            for id in &step.serves {
                match servers.get_mut(id.as_str()) {
                    Some(steps) => steps.push(position),
                    None => strays.entry(id).or_default().push(&step.id),
                }
            }
            for id in step.after.iter().filter(|id| !positions.contains_key(id.as_str())) {
                strays.entry(id).or_default().push(&step.id);
            }
        }
        let uncovered =
            report.iter().flat_map(|report| &report.findings).filter(|it| it.code == RuleCode::UncoveredCriterion);
        // A run's added steps may serve what its plan's file leaves uncovered.
        let gaps = uncovered.map(|it| it.subject.as_str()).filter(|id| servers.get(id).is_some_and(Vec::is_empty));
        let (gaps, clashes) = (gaps.collect(), clashes.unwrap_or_default());
        Self {
            plan,
            contract,
            accepted: &[],
            report,
            clashes,
            positions,
            servers,
            gaps,
            strays,
            progress: BTreeMap::new(),
        }
    }

    pub fn with_progress(self, run: &'a RunReport) -> Self {
        let progress = run.steps.iter().map(|report| (report.step.id.as_str(), report)).collect();
        Self { progress, accepted: &run.accepted_paths, ..self }
    }

    pub fn findings(&self) -> &'a [Finding] {
        self.report.map_or(&[], |report| &report.findings)
    }

    /// Why no rule could look at one side of the plan.
    pub fn unchecked(&self, aspect: PlanAspect) -> Option<&'static str> {
        self.report?.unchecked.iter().find(|it| it.aspect == aspect).map(|it| it.reason)
    }

    pub fn step(&self, id: &str) -> Option<&'a Step> {
        self.plan.steps.get(*self.positions.get(id)?)
    }

    pub fn progress(&self, step: &Step) -> Option<&'a StepReport> {
        self.progress.get(step.id.as_str()).copied()
    }

    /// The keys of what a finding is about. A step and a criterion may share an id, as in Kiro's `1.2`.
    pub fn subjects(&self, finding: &Finding) -> String {
        let id = finding.subject.as_str();
        if let Some(steps) = self
            .strays
            .get(id)
            .filter(|_| matches!(finding.code, RuleCode::UnknownCriterion | RuleCode::UnknownDependency))
        {
            return keys(self.steps_around(finding, steps).map(Key::Step));
        }
        let is_criterion = self.servers.contains_key(id);
        match self.step(id) {
            Some(_) if finding.code != RuleCode::UncoveredCriterion => Key::Step(id).word(),
            _ if is_criterion => Key::Criterion(id).word(),
            _ => String::new(),
        }
    }

    /// Of these steps, which are in the order of the text, the last that begins above the finding.
    fn steps_around(&self, finding: &Finding, ids: &[&'a str]) -> impl Iterator<Item = &'a str> {
        let place = |id: &str| Some(&self.report?.steps.get(*self.positions.get(id)?)?.location);
        let start = (finding.location.line, finding.location.column);
        let above = ids.partition_point(|id| place(id).is_some_and(|it| (it.line, it.column) <= start));
        ids.get(above.saturating_sub(1)).copied().into_iter()
    }

    /// How far a step has come. Outside a run, a tick is only a claim.
    pub fn step_badge(&self, step: &Step) -> Markup {
        let Some(progress) = self.progress(step) else {
            return html! { @if step.done { (badge(Tone::Said, "ticked")) } };
        };
        match (progress.status, progress.basis) {
            (StepStatus::Done, Some(StepBasis::Proven | StepBasis::Parts) | None) => badge(Tone::Good, "done"),
            (StepStatus::Done, Some(basis)) => badge(Tone::Said, &spoken(&basis)),
            (StepStatus::Unconfirmed, _) => badge(Tone::Caution, "unconfirmed"),
            (StepStatus::Active, _) => badge(Tone::Info, "active"),
            (status, _) => badge(Tone::Quiet, &spoken(&status)),
        }
    }
}
