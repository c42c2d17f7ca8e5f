//! One plan, read and judged.

use planrail_base::encoding::without_bom;
use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::paths::{self, HostPath};
use planrail_changes::Tree;
use planrail_plan::{
    Clash, GoalBudget, Mentions, ParsedPlan, Plan, PlanFile, PlanFiles, PlanReport, Repository, RuleSettings,
};

use crate::location::PlanLocation;
use crate::screen::read_screened;
use crate::{VerifyError, discover};

pub type LoadOptions = RuleSettings;

#[derive(Debug, Clone)]
pub struct LoadedPlan {
    pub plan: Plan,
    pub report: PlanReport,
    /// The plan's own files.
    pub files: Vec<HostPath>,
    pub budget: Option<GoalBudget>,
    pub clashes: Vec<Clash>,
    mentions: Mentions,
}

impl LoadedPlan {
    /// Fills in the plan's scope, which is all that depends on the repository.
    pub fn with_scope(mut self, host: &dyn Host, root: &HostPath) -> Result<Self> {
        if !self.mentions.is_empty() {
            let repository = Repository::of_files(&Tree::new(host, root, Vec::new()).files()?);
            self.plan.scope = self.mentions.resolve(&repository, root);
        }
        Ok(self)
    }
}

/// The one plan at a path. Its findings name files from `root`.
pub fn load_plan(host: &dyn Host, root: &HostPath, path: &HostPath, options: &LoadOptions) -> Result<LoadedPlan> {
    let sites = discover::find(host, path, path.relative_to(root).map(|_| root))?.sites;
    let Some(site) = sites.first().filter(|first| sites.len() == 1 || first.path == *path) else {
        let plans = sites.into_iter().map(|site| site.name).collect();
        return Err(VerifyError::SeveralPlans {
            path: paths::below(root, path).filter(|name| !name.is_empty()).unwrap_or(path).into(),
            plans,
        }
        .into());
    };
    let reading = read_screened(&site.read(host)?, Some(root))?.for_a_run();
    loaded(&reading, &site.name, options, site.files(host)?).with_scope(host, root)
}

/// Every plan at or below a path, as `verify` finds them. One that cannot be read does not hide the rest.
/// Their scopes are not filled in.
pub fn load_plans(
    host: &dyn Host,
    root: &HostPath,
    path: &HostPath,
    options: &LoadOptions,
) -> Result<Vec<Result<LoadedPlan>>> {
    let sites = discover::find(host, path, path.relative_to(root).map(|_| root))?.sites;
    let mut plans = Vec::new();
    for site in &sites {
        let plan = load_site(host, root, site, options);
        let is_a_note = sites.len() > 1 && plan.as_ref().is_ok_and(|plan| site.is_only_a_note(&plan.report));
        plans.extend((!is_a_note).then_some(plan));
    }
    Ok(plans)
}

fn load_site(host: &dyn Host, root: &HostPath, site: &PlanLocation, options: &LoadOptions) -> Result<LoadedPlan> {
    Ok(loaded(&read_screened(&site.read(host)?, Some(root))?, &site.name, options, site.files(host)?))
}

/// A run needs [`LoadedPlan::with_scope`] too.
pub fn load_plan_text(name: &str, text: &str, options: &LoadOptions) -> Result<LoadedPlan> {
    let reading =
        read_screened(&PlanFiles::Single(PlanFile { name: name.into(), text: without_bom(text).into() }), None)?;
    Ok(loaded(&reading, name, options, Vec::new()))
}

pub fn loaded(reading: &ParsedPlan, name: &str, options: &LoadOptions, files: Vec<HostPath>) -> LoadedPlan {
    let report = reading.judge(name, options, None);
    LoadedPlan {
        plan: reading.plan(),
        report,
        files,
        budget: reading.budget(),
        clashes: reading.clashes(),
        mentions: reading.mentions(),
    }
}
