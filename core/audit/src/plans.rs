//! The plans that a branch is held against: one that was named, those of its records, or those that it adds or ticks.

use std::collections::BTreeSet;

use planrail_base::config::Config;
use planrail_base::error::{ErrorCode, Result};
use planrail_base::host::{Host, MemoryHost};
use planrail_base::ids::StepId;
use planrail_base::paths::{self, HostPath, RepoPath};
use planrail_engine::proof::{RecordedContract, RunRecord};
use planrail_engine::run::{Contract, Draft, Settings, Subject, Track};
use planrail_plan::Plan;
use planrail_verify::{LoadOptions, LoadedPlan, load_plan, load_plans};

use crate::branch::Branch;
use crate::report::{AuditedPlan, PlanOrigin};

pub(crate) fn recorded(path: &RepoPath, record: &RunRecord) -> AuditedPlan {
    AuditedPlan {
        origin: PlanOrigin::Record,
        path: path.to_string(),
        contract: record.contract.clone(),
        approvals: record.approvals.clone(),
        accepted: record.accepted.clone(),
        waived: record.waived.clone(),
    }
}

pub(crate) fn named(branch: &Branch, path: &HostPath, config: &Config) -> Result<AuditedPlan> {
    let loaded = load_plan(branch.host, &branch.root, path, &LoadOptions::from(config))?;
    Ok(unapproved(branch, loaded, PlanOrigin::Named))
}

pub(crate) fn added_or_ticked(branch: &Branch, config: &Config) -> Result<Vec<AuditedPlan>> {
    let options = LoadOptions::from(config);
    let found = match load_plans(branch.host, &branch.root, &branch.root, &options) {
        Err(error) if error.code == ErrorCode::NoPlan => Vec::new(),
        found => found?,
    };
    let mut plans = Vec::new();
    for loaded in found.into_iter().flatten().filter(|loaded| !loaded.plan.steps.is_empty()) {
        let files = own_files(branch, &loaded);
        let is_test_data = paths::is_in_test_folder(&loaded.report.path);
        if is_test_data || !files.iter().any(|file| branch.has_changed(file)) {
            continue;
        }
        let earlier = earlier_version(branch, &loaded, &options)?;
        if earlier.is_none_or(|earlier| !ticked(&loaded.plan).is_subset(&ticked(&earlier))) {
            let mut plan = unapproved(branch, loaded.with_scope(branch.host, &branch.root)?, PlanOrigin::Found);
            // A branch that only proposes a plan has no work for the plan's checks to judge.
            if branch.changes.iter().all(|change| files.contains(&change.path)) {
                plan.contract.checks.clear();
            }
            plans.push(plan);
        }
    }
    Ok(plans)
}

/// None if the merge base has no such plan, or has it without steps.
fn earlier_version(branch: &Branch, loaded: &LoadedPlan, options: &LoadOptions) -> Result<Option<Plan>> {
    let memory = MemoryHost::new();
    for file in own_files(branch, loaded) {
        if let Some(bytes) = branch.read_earlier(&file)? {
            memory.put(&file, &bytes)?;
        }
    }
    let root = memory.current_folder()?;
    let earlier = load_plan(&memory, &root, &root.join(&loaded.report.path), options).ok();
    Ok(earlier.map(|earlier| earlier.plan).filter(|plan| !plan.steps.is_empty()))
}

fn own_files(branch: &Branch, loaded: &LoadedPlan) -> Vec<RepoPath> {
    loaded.files.iter().filter_map(|file| file.relative_to(&branch.root)).collect()
}

fn ticked(plan: &Plan) -> BTreeSet<StepId> {
    plan.steps.iter().filter(|step| step.done).map(|step| step.id.clone()).collect()
}

/// A plan that is partly ticked is under way, so only its ticked steps' checks must pass yet.
fn unapproved(branch: &Branch, loaded: LoadedPlan, origin: PlanOrigin) -> AuditedPlan {
    let (plan_files, ticked) = (own_files(branch, &loaded), ticked(&loaded.plan));
    let draft = Draft { plan: loaded.plan, ..Draft::default() };
    let contract = Contract::new(Track::default(), draft, &Settings::from(&Config::default()));
    let optional = contract.optional_steps();
    let mut steps = contract.plan.steps.iter().map(|step| &step.id);
    let is_whole = ticked.is_empty() || steps.all(|id| ticked.contains(id) || optional.contains(id.as_str()));
    let checks = contract.commands().filter(|(subject, check)| match subject {
        Subject::Step(_) if contract.is_test_first(check) => false,
        Subject::Step(id) => ticked.contains(*id) || (is_whole && !optional.contains(id.as_str())),
        Subject::Criterion(_) | Subject::Required => is_whole,
    });
    AuditedPlan {
        origin,
        path: loaded.report.path,
        contract: RecordedContract { plan_files, ..RecordedContract::of(&contract, checks) },
        approvals: Vec::new(),
        accepted: Vec::new(),
        waived: Vec::new(),
    }
}
