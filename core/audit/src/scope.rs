//! Placing each changed file in its ring.

use planrail_base::config::Config;
use planrail_base::diagnostic::{AuditRule, Finding};
use planrail_base::error::Result;
use planrail_base::paths::{Glob, Globs, RepoPath};
use planrail_engine::proof::{Ring, RunRecord, WorkFile};
use planrail_guard::{Bounds, PathAccess};

use crate::branch::Branch;
use crate::report::{AuditedPlan, finding};

struct Scope<'a> {
    plan: &'a AuditedPlan,
    record: Option<&'a RunRecord>,
    bounds: Bounds,
    accepted: Globs,
}

/// `records` holds the record of each of `plans`, or is empty.
pub(crate) fn judge(
    branch: &Branch,
    config: &Config,
    plans: &[AuditedPlan],
    records: &[RunRecord],
) -> Result<(Vec<WorkFile>, Vec<Finding>)> {
    let scopes = plans.iter().enumerate().map(|(position, plan)| Scope {
        plan,
        record: records.get(position),
        bounds: plan.contract.bounds().with_accepted(plan.accepted.iter()),
        accepted: Globs::new(&plan.accepted),
    });
    let scopes: Vec<Scope> = scopes.collect();
    let blocked_by_base: Globs = config.guard.blocked.iter().map(|pattern| Glob::of_block(pattern)).collect();
    let sizes = branch.tree.sizes(&branch.changes)?;
    let (mut files, mut findings) = (Vec::new(), Vec::new());
    for change in &branch.changes {
        let path = &change.path;
        let block = match blocked_by_base.find(path) {
            Some(pattern) => Some(format!("`{}` in the base's settings", pattern.as_str())),
            None => block_of_plans(&scopes, path).map(|pattern| format!("`{pattern}`")),
        };
        let ring = match block {
            Some(_) => Ring::Blocked,
            None => scopes.iter().map(|scope| scope.ring(path)).max().unwrap_or(Ring::Planned),
        };
        let fault = match block {
            Some(block) => Some((&AuditRule::BLOCKED_PATH, format!("{path} is blocked by {block}"))),
            None if ring != Ring::Outside => None,
            None if records.is_empty() => Some((&AuditRule::OUTSIDE_PLAN, format!("{path} is not in the plan"))),
            None => Some((&AuditRule::OUTSIDE_CONTRACT, format!("{path} is not in the approved plan"))),
        };
        findings.extend(fault.map(|(rule, message)| finding(rule, path, path, message)));
        let lines = sizes.get(path).copied();
        files.push(WorkFile { path: path.clone(), kind: change.kind, ring, lines, is_ignored: false });
    }
    Ok((files, findings))
}

/// What one plan leaves alone may be the very work of another on the same branch.
fn block_of_plans<'a>(scopes: &'a [Scope], path: &RepoPath) -> Option<&'a str> {
    let pattern = scopes.iter().find_map(|scope| match scope.bounds.access(path) {
        PathAccess::Blocked(pattern) => Some(pattern.as_str()),
        _ => None,
    });
    pattern.filter(|_| !scopes.iter().any(|scope| scope.has_as_its_work(path)))
}

impl Scope<'_> {
    fn ring(&self, path: &RepoPath) -> Ring {
        match self.bounds.access(path) {
            PathAccess::Blocked(_) => Ring::Blocked,
            PathAccess::Allowed => Ring::Planned,
            _ if self.plan.contract.plan_files.contains(path) => Ring::Planned,
            PathAccess::Near => Ring::Near,
            PathAccess::Unlisted if self.accepted.matches(path) => Ring::Accepted,
            PathAccess::Unlisted => Ring::Outside,
        }
    }

    fn has_as_its_work(&self, path: &RepoPath) -> bool {
        match self.record {
            Some(record) => record.files.contains_key(path) && self.ring(path) > Ring::Outside,
            None => self.bounds.is_scoped() && self.ring(path) == Ring::Planned,
        }
    }
}
