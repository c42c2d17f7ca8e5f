//! The project's files in brief: for `status`, for briefs, and for the start of a session. Nothing here writes.

use planrail_base::error::{Error, Result};

use super::briefs::BriefRole;
use crate::backlog::{self, BacklogRequest};
use crate::lessons::{self, LearnedRule, RuleCategory, memory};
use crate::run::render::section;
use crate::sprints::{self, HandoffRequest};
use crate::workspace::Workspace;

/// What `status` says of the project.
#[derive(Debug, Clone, Default)]
pub struct ProjectStatus {
    pub scopes: Vec<String>,
    pub backlog_open: Option<usize>,
    pub problems: Vec<String>,
}

fn described(error: Error) -> String {
    format!("{}; {}", error.message, error.help)
}

/// A file that needs mending is reported, and hides nothing else.
pub fn project_status(workspace: &Workspace) -> Result<ProjectStatus> {
    let mut status = ProjectStatus::default();
    for name in sprints::scope_names(workspace)? {
        match sprints::scope_report(workspace, &name) {
            Ok(report) => {
                status.scopes.push(format!("{name}: {}", report.summary));
                status.problems.extend(report.problems);
            }
            Err(error) => status.problems.push(described(error)),
        }
    }
    match backlog::backlog(workspace, BacklogRequest::default()) {
        Ok(backlog) => {
            status.backlog_open = Some(backlog.open);
            status.problems.extend(backlog.problems);
        }
        Err(error) => status.problems.push(described(error)),
    }
    Ok(status)
}

/// For `doctor`: all that is inconsistent in the rules, the memory, the backlog and the scopes, each with its place.
pub fn project_problems(workspace: &Workspace) -> Result<Vec<String>> {
    let mut problems = project_status(workspace)?.problems;
    match lessons::rule_book(workspace) {
        Ok(book) => problems.extend(book.problems.iter().cloned().chain(book.consolidation_advice())),
        Err(error) => problems.push(described(error)),
    }
    problems.extend(lessons::memory_file(workspace).err().map(described));
    Ok(problems)
}

fn rules_text(workspace: &Workspace, categories: &[RuleCategory]) -> String {
    let lines = match lessons::rule_book(workspace) {
        Ok(book) => book.active().filter(|rule| categories.contains(&rule.category)).map(LearnedRule::line).collect(),
        Err(error) => vec![format!("They cannot be read: {}", described(error))],
    };
    section("Learned rules (to depart from one, run `planrail rules deviate ID --reason TEXT`)", lines)
}

/// The rules of a role's categories, and the latest lessons.
pub fn guidance(workspace: &Workspace, role: BriefRole) -> String {
    use RuleCategory::{Architecture, Estimation, Process, Quality, Testing};
    let rules = rules_text(
        workspace,
        match role {
            BriefRole::Planner => &[Estimation, Architecture, Process],
            BriefRole::Builder | BriefRole::Reviewer => &[Quality, Testing, Process],
        },
    );
    let limit = workspace.usable_config().map_or(100, |usable| usable.config.review.memory_max_lines);
    let lessons = lessons::memory_file(workspace).map(|file| memory::lessons(&file));
    let lessons = lessons.unwrap_or_else(|error| vec![format!("They cannot be read: {}", described(error))]);
    let older = lessons.len().saturating_sub(usize::try_from(limit).unwrap_or(usize::MAX));
    rules + &section("Lessons from earlier reviews", lessons.into_iter().skip(older))
}

/// For the start of a session: every active rule, and where each unfinished scope carries on. Empty if there is none.
pub fn session_guidance(workspace: &Workspace) -> Result<String> {
    let loads_rules = workspace.usable_config().is_ok_and(|usable| usable.config.rules.auto_load);
    let rules = if loads_rules { rules_text(workspace, &RuleCategory::ALL) } else { String::new() };
    let scopes = sprints::readable_scopes(workspace)?.into_iter().filter(|scope| !scope.is_finished());
    Ok(rules
        + &section("Scopes to carry on", scopes.map(|scope| format!("{}: see {}", scope.name, scope.reentry_path()))))
}

/// The exception: before a compaction, this refreshes the current sprint's re-entry prompts and handoff, and says
/// where they are. None if the current run is no sprint.
pub fn checkpoint_sprint(workspace: &Workspace) -> Option<String> {
    let scope = Some(sprints::current_sprint(workspace)?.scope);
    Some(
        sprints::handoff(workspace, HandoffRequest { scope, ..Default::default() })
            .map_or_else(described, |change| change.message),
    )
}
