//! Finding plans on a host, reading them and judging them.

#![forbid(unsafe_code)]

mod discover;
mod explain;
mod load;
mod location;
mod record;
mod screen;

pub use explain::{ExplainRequest, Explanation, explain, rule_pages};
pub use load::{LoadOptions, LoadedPlan, load_plan, load_plan_text, load_plans, loaded};
pub use record::keep_goal_file;

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::diagnostic::Severity;
use planrail_base::error::{Error, ErrorCode, Problem, Result};
use planrail_base::host::{Host, MemoryHost};
use planrail_base::paths::HostPath;
use planrail_base::project_folder::ProjectFolder;
use planrail_base::{paths, text};
use planrail_plan::{PlanReport, PlanVerdict, RULES, Repository, RuleSettings};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use location::PlanLocation;

/// What to verify, and how strictly.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct VerifyRequest {
    /// Each is a plan's file, a plan's folder or a tree to search. The current folder, if left out.
    pub paths: Vec<String>,
    /// Texts by relative path, which are read in place of the host's files.
    pub files: Option<BTreeMap<String, String>>,
    /// The folder that relative paths start from.
    pub cwd: Option<String>,
    /// Count a warning as an error.
    pub strict: bool,
    /// Compare the files that the steps name with those in the repository.
    pub repo: bool,
    /// Patterns that no step may write, beside those in the project's settings.
    pub blocked: Vec<String>,
    /// Record the verdict in the goal file, which uses one of its iterations.
    pub write: bool,
}

/// The verdict on every plan that was found.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct VerifyReport {
    /// Whether every plan could be read, and is sound.
    pub ok: bool,
    pub plans: Vec<PlanReport>,
    /// Among several plans, those that could not be read.
    pub unreadable: Vec<UnreadablePlan>,
    /// What a search passed over, though it may look like a plan.
    pub skipped: Vec<SkippedPath>,
    /// The goal file, if `write` changed it.
    pub written: Option<String>,
    pub summary: VerifySummary,
}

/// A plan that could not be read.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct UnreadablePlan {
    pub path: String,
    pub error: Error,
}

/// A file or folder that a search passed over. Name it to verify it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct SkippedPath {
    pub path: String,
    pub reason: &'static str,
}

/// Plans by verdict, and findings by severity.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct VerifySummary {
    pub sound: usize,
    pub unsound: usize,
    pub refused: usize,
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error("no plan was found in {path}")]
    NoPlan { path: String, archives: Vec<String> },
    #[error("{path} holds {} plans, and one is needed", plans.len())]
    SeveralPlans { path: String, plans: Vec<String> },
    #[error("a verdict can be recorded only in a goal file on the host, not in `files`")]
    WriteInMemory,
    #[error("there is no rule named `{0}`")]
    UnknownRule(String),
    #[error("`verify.severity` names `{0}`, which is not a rule")]
    UnknownRuleInSettings(String),
    #[error("`verify.severity` names `{0}`, whose severity cannot be changed")]
    FixedRule(String),
}

impl Problem for VerifyError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::NoPlan { .. } => ErrorCode::NoPlan,
            Self::SeveralPlans { .. } => ErrorCode::SeveralPlans,
            Self::WriteInMemory => ErrorCode::InvalidInput,
            Self::UnknownRule(_) => ErrorCode::UnknownRule,
            Self::UnknownRuleInSettings(_) | Self::FixedRule(_) => ErrorCode::InvalidConfig,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::NoPlan { archives, .. } if !archives.is_empty() => {
                format!("a search passes over finished plans; to verify them, name {}", text::list(archives))
            }
            Self::NoPlan { .. } => "name a plan's file or folder; a search takes Markdown in no known format only if \
                it has `plan` in its name or its folder's"
                .into(),
            Self::SeveralPlans { plans, .. } => format!("name one of them: {}", text::list(plans)),
            Self::WriteInMemory => "leave out `write`, or give `paths` without `files`".into(),
            Self::UnknownRule(code) | Self::UnknownRuleInSettings(code) => {
                let names: Vec<String> = RULES.iter().map(|rule| rule.code.to_string()).collect();
                match text::nearest(code, names.iter().map(String::as_str)) {
                    Some(near) => format!("a rule named `{near}` exists"),
                    None => "`planrail explain` lists the rules".into(),
                }
            }
            Self::FixedRule(_) => "remove that line from .planrail/config.yml".into(),
        }
    }
}

pub fn verify(host: &dyn Host, mut request: VerifyRequest) -> Result<VerifyReport> {
    match request.files.take() {
        None => verify_on(host, request),
        Some(_) if request.write => Err(VerifyError::WriteInMemory.into()),
        Some(files) => {
            let relative = |name: &str| paths::normalise(&format!("/{}", name.replace('\\', "/"))).split_off(1);
            let names: Vec<String> = files.keys().map(|name| relative(name)).collect();
            let memory = MemoryHost::with_files(names.iter().zip(files.values()))?;
            match verify_on(&memory, VerifyRequest { cwd: None, ..request.clone() }) {
                // Whoever hands over a text means it as a plan, whatever its name.
                Err(error) if error.code == ErrorCode::NoPlan && request.paths.is_empty() && !names.is_empty() => {
                    verify_on(&memory, VerifyRequest { paths: names, cwd: None, ..request })
                }
                answer => answer,
            }
        }
    }
}

fn verify_on(host: &dyn Host, request: VerifyRequest) -> Result<VerifyReport> {
    let here = ProjectFolder::find(host, request.cwd.as_deref())?;
    let mut report = VerifyReport::default();
    let sites = find_sites(&here, &request.paths, &mut report.skipped)?;
    if request.write && sites.len() > 1 {
        let plans = sites.iter().map(|site| site.name.clone()).collect();
        return Err(VerifyError::SeveralPlans { path: text::list(&request.paths), plans }.into());
    }
    let mut projects: BTreeMap<HostPath, Project> = BTreeMap::new();
    let mut has_drafts = false;
    for site in &sites {
        let project = project_of(&here, site)?;
        if !projects.contains_key(&project.root) {
            projects.insert(project.root.clone(), Project::open(&project, &request)?);
        }
        let Some(Project { settings, repository }) = projects.get(&project.root) else { continue };
        let judge = || -> Result<_> {
            let files = site.read(host)?;
            if site.is_only_a_draft(&files) {
                return Ok(None);
            }
            let reading = screen::read_screened(&files, Some(&project.root))?;
            let judged = reading.judge(&site.name, settings, repository.as_ref());
            let is_written = request.write && record::record(host, site, &files, &reading, &judged)?;
            Ok(Some((judged, is_written)))
        };
        match judge() {
            Ok(None) => {
                has_drafts = true;
                report.skipped.push(SkippedPath { path: site.name.clone(), reason: "its tasks are not written yet" });
            }
            Ok(Some((judged, _))) if site.is_only_a_note(&judged) && sites.len() > 1 => {
                report.skipped.push(SkippedPath { path: judged.path, reason: "it has no recognisable step" });
            }
            Ok(Some((judged, is_written))) => {
                report.written = is_written.then(|| site.name.clone());
                report.plans.push(judged);
            }
            Err(error) if sites.len() == 1 => return Err(error),
            Err(error) => report.unreadable.push(UnreadablePlan { path: site.name.clone(), error }),
        }
    }
    if report.plans.is_empty() && report.unreadable.is_empty() && !has_drafts {
        return Err(VerifyError::NoPlan { path: text::list(&request.paths), archives: Vec::new() }.into());
    }
    report.summary = VerifySummary::of(&report.plans);
    report.ok = report.unreadable.is_empty() && report.summary.sound == report.plans.len();
    Ok(report)
}

/// Each plan once, however many of its files are named.
fn find_sites(here: &ProjectFolder, paths: &[String], skipped: &mut Vec<SkippedPath>) -> Result<Vec<PlanLocation>> {
    let (mut sites, mut seen) = (Vec::new(), BTreeSet::new());
    for given in paths.iter().map(String::as_str).chain(paths.is_empty().then_some(".")) {
        let base = if paths::is_absolute(given) { None } else { Some(&here.folder) };
        let found = discover::find(here.host, &here.resolve(given), base)?;
        skipped.extend(found.skipped);
        sites.extend(found.sites.into_iter().filter(|site| seen.insert((site.path.clone(), site.part.clone()))));
    }
    Ok(sites)
}

/// The project that holds the plan, or else the caller's.
fn project_of<'h>(here: &ProjectFolder<'h>, site: &PlanLocation) -> Result<ProjectFolder<'h>> {
    let own = ProjectFolder::find(here.host, Some(&site.folder()))?;
    let is_project =
        here.host.exists(&own.root.child(".git"))? || here.host.exists(&own.root.child(paths::STATE_FOLDER))?;
    Ok(if is_project { own } else { here.clone() })
}

struct Project {
    settings: RuleSettings,
    repository: Option<Repository>,
}

impl Project {
    fn open(project: &ProjectFolder, request: &VerifyRequest) -> Result<Self> {
        let config = project.config()?;
        let mut settings = RuleSettings::from(&config);
        for code in config.verify.severity.keys() {
            match planrail_plan::rule(code) {
                None => return Err(VerifyError::UnknownRuleInSettings(code.clone()).into()),
                Some(rule) if !rule.is_adjustable() => return Err(VerifyError::FixedRule(code.clone()).into()),
                Some(_) => {}
            }
        }
        settings.blocked.extend_from_slice(&request.blocked);
        (settings.strict, settings.counts_as_new_plan) = (request.strict, request.write);
        let repository = request.repo.then(|| discover::list_repository(project.host, &project.root)).transpose()?;
        Ok(Self { settings, repository })
    }
}

impl VerifySummary {
    fn of(plans: &[PlanReport]) -> Self {
        let judged = |verdict| plans.iter().filter(|plan| plan.verdict == verdict).count();
        let found = |severity| {
            plans.iter().flat_map(|plan| &plan.findings).filter(|finding| finding.severity == severity).count()
        };
        Self {
            sound: judged(PlanVerdict::Sound),
            unsound: judged(PlanVerdict::Unsound),
            refused: judged(PlanVerdict::Refused),
            errors: found(Severity::Error),
            warnings: found(Severity::Warning),
            notes: found(Severity::Note),
        }
    }
}
