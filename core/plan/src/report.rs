//! The verdict on one plan.

use std::collections::BTreeSet;

use planrail_base::diagnostic::{Finding, Location, Severity};
use planrail_base::ids::{CriterionId, StepId};
use schemars::JsonSchema;
use serde::Serialize;

use crate::reading::{GoalBudget, ParsedPlan, StepShape};
use crate::repository::Repository;
use crate::rules::{self, RuleSettings};
use crate::types::{Check, LeftOut, PlanFormat};

/// Whether a plan may run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlanVerdict {
    Sound,
    /// The plan breaks a rule.
    Unsound,
    /// The goal's state forbids planning or working, whatever the plan says.
    Refused,
}

impl PlanVerdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Unsound => "unsound",
            Self::Refused => "refused",
        }
    }
}

/// What was read in one plan, and what was found.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct PlanReport {
    /// The plan's file or folder.
    pub path: String,
    pub format: PlanFormat,
    pub title: String,
    /// How its steps are written.
    pub shape: StepShape,
    pub verdict: PlanVerdict,
    pub criteria: Vec<VerifiedCriterion>,
    pub steps: Vec<VerifiedStep>,
    /// Checks on the whole result, which belong to no one step or criterion.
    pub checks: Vec<Check>,
    /// Commands that the plan spells out and planrail will not run.
    pub left_out: Vec<LeftOut>,
    /// The gravest first, then in the order of the text.
    pub findings: Vec<Finding>,
    /// How many more findings the plan's own comments silence.
    pub silenced: usize,
    /// What the plan does not say enough about to check.
    pub unchecked: Vec<Unchecked>,
    /// A goal file's limits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<GoalBudget>,
}

impl PlanReport {
    /// The different commands that its checks run.
    pub fn commands(&self) -> BTreeSet<&str> {
        let of_criteria = self.criteria.iter().filter_map(|criterion| criterion.check.as_ref());
        let checks = of_criteria.chain(self.steps.iter().flat_map(|step| &step.checks)).chain(&self.checks);
        checks.filter_map(|check| check.command.as_deref()).collect()
    }
}

/// A criterion, as it was read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct VerifiedCriterion {
    pub id: CriterionId,
    pub text: String,
    pub check: Option<Check>,
    pub location: Location,
}

/// A step, as it was read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct VerifiedStep {
    pub id: StepId,
    pub title: String,
    /// Whether its box is ticked.
    pub done: bool,
    pub optional: bool,
    pub parallel: bool,
    pub files: Vec<String>,
    pub serves: Vec<CriterionId>,
    pub after: Vec<StepId>,
    pub checks: Vec<Check>,
    pub location: Location,
}

/// One side of a plan that no rule could look at.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Unchecked {
    pub aspect: PlanAspect,
    pub reason: &'static str,
}

/// The sides of a plan that rules look at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlanAspect {
    Coverage,
    Scope,
    Order,
    Checks,
}

impl PlanAspect {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Coverage => "coverage",
            Self::Scope => "scope",
            Self::Order => "order",
            Self::Checks => "how each step is proved",
        }
    }
}

impl ParsedPlan {
    /// Runs every rule. With a repository, the plan's files are compared with it too.
    pub fn judge(&self, path: &str, settings: &RuleSettings, repository: Option<&Repository>) -> PlanReport {
        let (findings, silenced) = rules::run_all(self, settings, repository);
        let fails_from = if settings.strict { Severity::Warning } else { Severity::Error };
        let verdict = if findings.iter().any(rules::is_refusal) {
            PlanVerdict::Refused
        } else if findings.iter().any(|finding| finding.severity >= fails_from) {
            PlanVerdict::Unsound
        } else {
            PlanVerdict::Sound
        };
        let plan = self.plan();
        let criteria = plan.criteria.into_iter().zip(&self.criteria).map(|(criterion, read)| VerifiedCriterion {
            id: criterion.id,
            text: criterion.text,
            check: criterion.check,
            location: self.locate(read.span),
        });
        let steps = plan.steps.into_iter().zip(&self.steps).map(|(step, read)| VerifiedStep {
            id: step.id,
            title: step.title,
            done: step.done,
            optional: step.optional,
            parallel: step.parallel,
            files: step.files,
            serves: step.serves,
            after: step.after,
            checks: step.checks,
            location: self.locate(read.span),
        });
        PlanReport {
            path: path.into(),
            format: plan.format,
            title: plan.title,
            shape: self.shape,
            verdict,
            criteria: criteria.collect(),
            steps: steps.collect(),
            checks: plan.integration_checks,
            left_out: plan.left_out,
            findings,
            silenced,
            unchecked: self.unchecked(),
            budget: self.budget(),
        }
    }

    fn unchecked(&self) -> Vec<Unchecked> {
        if self.steps.is_empty() {
            return Vec::new();
        }
        let coverage = match self.format() {
            PlanFormat::Openspec => Some("OpenSpec does not tie tasks to requirements"),
            _ if self.criteria.is_empty() => Some("the plan has no numbered criteria"),
            _ => (!self.is_traced()).then_some("no step names a criterion"),
        };
        let scope = match self.steps.iter().any(|read| !read.files.is_empty()) {
            false => Some("no step names a file"),
            true => (!self.head.files_complete).then_some("the steps may write more files than they name"),
        };
        let says_order =
            self.is_own_format() || self.steps.iter().any(|read| read.step.parallel || !read.after.is_empty());
        let order = (!says_order && self.steps.len() > 1).then_some("no step names a dependency or is marked parallel");
        let checks = match self.steps.iter().filter(|read| !read.step.checks.is_empty()).count() {
            _ if self.is_own_format() => None,
            0 if self.checks().next().is_some() => Some("the plan's checks are for the whole result"),
            0 => Some("the plan gives no command that can be run as a check"),
            checked => (checked < self.steps.len()).then_some("only some steps have a check"),
        };
        let aspects = [PlanAspect::Coverage, PlanAspect::Scope, PlanAspect::Order, PlanAspect::Checks];
        let reasons = aspects.into_iter().zip([coverage, scope, order, checks]);
        reasons.filter_map(|(aspect, reason)| Some(Unchecked { aspect, reason: reason? })).collect()
    }
}
