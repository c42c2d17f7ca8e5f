//! The contract: everything that an approval covers.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::ids::{ContractHash, CriterionId, StepId};
use planrail_base::json;
use planrail_base::paths::{DEFAULT_BLOCKED, ProjectPath};
use planrail_base::text::{self, distinct};
use planrail_guard::{Bounds, Guardrails};
use planrail_plan::{Check, Criterion, Plan, Step};
use serde::{Deserialize, Serialize};

use super::rings::{NearPaths, near_ring};
use super::settings::Settings;
use super::track::Track;
use crate::proof::proof_key;

/// The id of the criterion that stands in for a plan that has none.
pub const IMPLIED_CRITERION: &str = "done";

/// Where a plan from an agent's plan mode is kept.
/// The name goes on with `.md`, or with a number first if an unfinished run has that file.
pub const PLAN_MODE_DRAFT: &str = ".planrail/drafts/plan-mode";

/// What commands have added to the plan. It outlives a new reading of the plan's file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Additions {
    pub criteria: Vec<Criterion>,
    pub steps: Vec<Step>,
    pub guardrails: Guardrails,
    /// The criteria of the run that this one continues.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inherited: Vec<Criterion>,
    /// Probes for defects, each with the id of its step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub step_checks: Vec<(StepId, Check)>,
}

/// Where a plan was read from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub path: ProjectPath,
    /// The plan's own files, which are neither drift nor part of the proof.
    pub files: Vec<ProjectPath>,
    /// Of those files' bytes. While it holds, they need not be parsed again.
    pub bytes_digest: String,
    /// Of the plan as read, without its ticks and its resolved scope.
    pub plan_digest: String,
    /// The steps that were ticked.
    pub ticked: BTreeSet<StepId>,
}

/// A plan as it is handed in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Draft {
    pub plan: Plan,
    pub source: Option<Source>,
    pub additions: Additions,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contract {
    /// Of the track, plan, guardrails and required checks.
    pub hash: ContractHash,
    pub track: Track,
    /// With the additions, and without ticks.
    pub plan: Plan,
    pub guardrails: Guardrails,
    /// What may be written beside the allowed paths. It follows from them, so the hash leaves it out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub near: Vec<NearPaths>,
    /// Checks on the final tree that belong to no criterion.
    pub required: Vec<Check>,
    /// Whether the track's `done` stands in as the one criterion.
    pub criterion_is_implied: bool,
    pub additions: Additions,
    pub source: Option<Source>,
}

/// Clears the ticks, and returns the steps that had one.
pub fn untick(plan: &mut Plan) -> BTreeSet<StepId> {
    plan.steps.iter_mut().for_each(|step| step.is_marked = false);
    plan.steps.iter_mut().filter_map(|step| std::mem::take(&mut step.done).then(|| step.id.clone())).collect()
}

pub fn short_hash(hash: &str) -> &str {
    hash.get(..8).unwrap_or(hash)
}

impl Contract {
    pub fn new(track: Track, draft: Draft, settings: &Settings) -> Self {
        let Draft { mut plan, source, mut additions } = draft;
        untick(&mut plan);
        // A criterion or step that was added by command is dropped once the plan's file defines the same id.
        additions.criteria.retain(|added| plan.criteria.iter().all(|criterion| criterion.id != added.id));
        additions.steps.retain(|added| plan.steps.iter().all(|step| step.id != added.id));
        let planned = planned_paths(&plan, &additions);
        plan.criteria.extend(additions.criteria.iter().cloned());
        plan.steps.extend(additions.steps.iter().cloned());
        let criterion_is_implied = plan.criteria.is_empty();
        if criterion_is_implied {
            plan.criteria.push(Criterion {
                id: IMPLIED_CRITERION.into(),
                text: track.done.clone(),
                ..Criterion::default()
            });
        }
        additions.step_checks.retain(|(id, check)| {
            let step = plan.steps.iter_mut().find(|step| step.id == *id && !step.checks.contains(check));
            step.map(|step| step.checks.push(check.clone())).is_some()
        });
        let required = required_checks(&plan, &additions.guardrails, settings);
        let is_restated =
            |old: &Criterion, new: &Criterion| old.id == new.id || (old.text == new.text && old.check == new.check);
        additions.inherited.retain(|old| !plan.criteria.iter().any(|new| is_restated(old, new)));
        plan.criteria.extend(additions.inherited.iter().cloned());
        let guardrails = guardrails(&plan, planned, &additions.guardrails, &required, settings);
        let near = near_ring(&plan, &guardrails.allowed_paths);
        let hash = text::sha256(json::encode(&(&track, &plan, &guardrails, &required)).to_string()).into();
        Self { hash, track, plan, guardrails, near, required, criterion_is_implied, additions, source }
    }

    /// What this contract was made from, to make the next one.
    pub fn draft(&self) -> Draft {
        let mut plan = self.plan.clone();
        for (id, check) in &self.additions.step_checks {
            plan.steps.iter_mut().filter(|step| step.id == *id).for_each(|step| step.checks.retain(|it| it != check));
        }
        let added_criteria =
            self.additions.criteria.len() + self.additions.inherited.len() + usize::from(self.criterion_is_implied);
        plan.criteria.truncate(plan.criteria.len().saturating_sub(added_criteria));
        plan.steps.truncate(plan.steps.len().saturating_sub(self.additions.steps.len()));
        Draft { plan, source: self.source.clone(), additions: self.additions.clone() }
    }

    pub fn step(&self, id: &str) -> Option<&Step> {
        self.plan.steps.iter().find(|step| step.id == id)
    }

    /// The ids of the steps that are marked optional, and of their sub-steps at any depth.
    pub fn optional_steps(&self) -> BTreeSet<&str> {
        let steps = &self.plan.steps;
        let mut parts: BTreeMap<&str, Vec<&Step>> = BTreeMap::new();
        for step in steps {
            step.parent.iter().for_each(|parent| parts.entry(parent).or_default().push(step));
        }
        let mut pending: Vec<&Step> = steps.iter().filter(|step| step.optional).collect();
        let mut optional = BTreeSet::new();
        while let Some(step) = pending.pop() {
            optional.insert(step.id.as_str());
            pending.extend(parts.remove(step.id.as_str()).unwrap_or_default());
        }
        optional
    }

    pub fn criterion(&self, id: &str) -> Option<&Criterion> {
        self.plan.criteria.iter().find(|criterion| criterion.id == id)
    }

    /// The commands that prove a criterion. With none, it needs recorded evidence.
    pub fn commands_of<'a>(&'a self, criterion: &'a Criterion) -> impl Iterator<Item = &'a Check> {
        let stand_ins = self.required.iter().filter(|_| self.criterion_is_implied && criterion.id == IMPLIED_CRITERION);
        criterion.check.iter().chain(stand_ins).filter(|check| check.command.is_some())
    }

    /// Every check that has a command, with the id of what it is for.
    pub fn commands(&self) -> impl Iterator<Item = (Subject<'_>, &Check)> {
        let steps =
            self.plan.steps.iter().flat_map(|step| step.checks.iter().map(|check| (Subject::Step(&step.id), check)));
        let criteria =
            self.plan.criteria.iter().filter_map(|it| Some((Subject::Criterion(&it.id), it.check.as_ref()?)));
        let required = self.required.iter().map(|check| (Subject::Required, check));
        steps.chain(criteria).chain(required).filter(|(_, check)| check.command.is_some())
    }

    pub fn bounds(&self) -> Bounds {
        let near = self.near.iter().flat_map(|near| &near.patterns);
        Bounds::new(&self.guardrails).with_near(near).with_non_goals(self.non_goal_paths())
    }

    pub fn non_goal_paths(&self) -> impl Iterator<Item = &String> {
        self.plan.non_goals.iter().flat_map(|non_goal| &non_goal.paths)
    }

    pub fn is_unscoped(&self) -> bool {
        self.guardrails.allowed_paths.is_empty()
    }

    /// Such a plan has no boxes to tick, so its steps are finished together, when its checks pass.
    pub fn is_from_plan_mode(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.path.starts_with(PLAN_MODE_DRAFT))
    }

    pub fn own_files(&self) -> &[ProjectPath] {
        self.source.as_ref().map_or(&[], |source| &source.files)
    }
}

/// What a check is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject<'a> {
    Step(&'a StepId),
    Criterion(&'a CriterionId),
    Required,
}

impl Subject<'_> {
    pub fn id(&self) -> Option<&str> {
        match self {
            Self::Step(id) => Some(id),
            Self::Criterion(id) => Some(id),
            Self::Required => None,
        }
    }
}

/// The plan's own, then those that were added, then the project's. One that a criterion has is not repeated.
fn required_checks(plan: &Plan, added: &Guardrails, settings: &Settings) -> Vec<Check> {
    let of_criteria = plan.criteria.iter().filter_map(|criterion| proof_key(criterion.check.as_ref()?));
    let of_criteria: BTreeSet<_> = of_criteria.collect();
    let of_project = settings.checks.iter().map(|command| Check::command(command));
    let of_project = of_project.filter(|check| proof_key(check).is_some_and(|key| !of_criteria.contains(&key)));
    let added = added.required_commands.iter().map(|command| Check::command(command));
    let mut seen = BTreeSet::new();
    let all = plan.integration_checks.iter().cloned().chain(added).chain(of_project);
    all.filter(|check| proof_key(check).is_some_and(|key| seen.insert(key))).collect()
}

/// A plan whose names were resolved against the repository has them in `scope`. Any other's are paths already.
fn planned_paths(plan: &Plan, additions: &Additions) -> Vec<String> {
    let unresolved = plan.steps.iter().filter(|_| plan.scope.is_empty()).chain(&additions.steps);
    let files = plan.scope.iter().chain(unresolved.flat_map(|step| &step.files));
    distinct(files.chain(&additions.guardrails.allowed_paths).cloned())
}

fn guardrails(
    plan: &Plan,
    allowed_paths: Vec<String>,
    added: &Guardrails,
    required: &[Check],
    settings: &Settings,
) -> Guardrails {
    let non_goal_paths = plan.non_goals.iter().flat_map(|non_goal| &non_goal.paths);
    let blocked = settings.blocked_paths.iter().chain(non_goal_paths).chain(&added.blocked_paths).cloned();
    let checks = plan.criteria.iter().filter_map(|criterion| criterion.check.as_ref()).chain(required);
    Guardrails {
        allowed_paths,
        blocked_paths: distinct(DEFAULT_BLOCKED.into_iter().map(String::from).chain(blocked)),
        required_commands: distinct(checks.filter_map(|check| check.command.clone())),
        constraints: distinct(plan.non_goals.iter().map(|non_goal| &non_goal.text).chain(&added.constraints).cloned()),
        block_env_example: added.block_env_example,
    }
}
