//! The project's files in brief: for `status`, for briefs, and for the start of a session. Nothing here writes.

use schemars::JsonSchema;
use serde::Serialize;

use super::{BacklogRequest, ScopeRequest};
use crate::error::{Error, Result};
use crate::project::memory;
use crate::project::rules::{LearnedRule, RuleCategory};
use crate::project::scope::ScopeReport;
use crate::run::words::section;
use crate::workspace::Workspace;
use crate::workspace::runs::BriefRole;

/// Scopes, by name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ScopeList {
    pub scopes: Vec<ScopeReport>,
}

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

impl Workspace<'_> {
    fn scope_report(&self, name: &str) -> Result<ScopeReport> {
        let mut scope = self.scope_named(name)?;
        self.follow_run(&mut scope)?;
        Ok(scope.report())
    }

    pub fn scopes(&self, request: ScopeRequest) -> Result<ScopeList> {
        let names = request.scope.map_or_else(|| self.scope_names(), |name| Ok(vec![name]))?;
        Ok(ScopeList { scopes: names.iter().map(|name| self.scope_report(name)).collect::<Result<_>>()? })
    }

    /// A file that needs mending is reported, and hides nothing else.
    pub fn project_status(&self) -> Result<ProjectStatus> {
        let mut status = ProjectStatus::default();
        for name in self.scope_names()? {
            match self.scope_report(&name) {
                Ok(report) => {
                    status.scopes.push(format!("{name}: {}", report.summary));
                    status.problems.extend(report.problems);
                }
                Err(error) => status.problems.push(described(error)),
            }
        }
        match self.backlog(BacklogRequest::default()) {
            Ok(backlog) => {
                status.backlog_open = Some(backlog.open);
                status.problems.extend(backlog.problems);
            }
            Err(error) => status.problems.push(described(error)),
        }
        Ok(status)
    }

    /// For `doctor`: all that is inconsistent in the rules, the memory, the backlog and the scopes, each with its place.
    pub fn project_problems(&self) -> Result<Vec<String>> {
        let mut problems = self.project_status()?.problems;
        match self.rule_book() {
            Ok(book) => problems.extend(book.problems.iter().cloned().chain(book.consolidation_advice())),
            Err(error) => problems.push(described(error)),
        }
        problems.extend(self.memory_file().err().map(described));
        Ok(problems)
    }

    fn rules_text(&self, categories: &[RuleCategory]) -> String {
        let lines = match self.rule_book() {
            Ok(book) => {
                book.active().filter(|rule| categories.contains(&rule.category)).map(LearnedRule::line).collect()
            }
            Err(error) => vec![format!("They cannot be read: {}", described(error))],
        };
        section("Learned rules (to depart from one, run `planrail rules deviate ID --reason TEXT`)", lines)
    }

    /// The rules of a role's categories, and the latest lessons.
    pub fn guidance(&self, role: BriefRole) -> String {
        use RuleCategory::{Architecture, Estimation, Process, Quality, Testing};
        let rules = self.rules_text(match role {
            BriefRole::Planner => &[Estimation, Architecture, Process],
            BriefRole::Builder | BriefRole::Reviewer => &[Quality, Testing, Process],
        });
        let limit = self.config_for(&["review"]).map_or(100, |config| config.review.memory_max_lines);
        let lessons = self.memory_file().map(|file| memory::lessons(&file));
        let lessons = lessons.unwrap_or_else(|error| vec![format!("They cannot be read: {}", described(error))]);
        let older = lessons.len().saturating_sub(usize::try_from(limit).unwrap_or(usize::MAX));
        rules + &section("Lessons from earlier reviews", lessons.into_iter().skip(older))
    }

    /// For the start of a session: every active rule, and where each unfinished scope carries on. Empty if there is none.
    pub fn session_guidance(&self) -> Result<String> {
        let loads_rules = self.config_for(&["rules"]).is_ok_and(|config| config.rules.auto_load);
        let rules = if loads_rules { self.rules_text(&RuleCategory::ALL) } else { String::new() };
        let scopes = self.readable_scopes()?.into_iter().filter(|scope| !scope.is_finished());
        Ok(rules
            + &section(
                "Scopes to carry on",
                scopes.map(|scope| format!("{}: see {}", scope.name, scope.reentry_path())),
            ))
    }

    /// The exception: before a compaction, this refreshes the current sprint's re-entry prompts and handoff, and says
    /// where they are. None if the current run is no sprint.
    pub fn checkpoint_sprint(&self) -> Option<String> {
        let scope = Some(self.current_sprint()?.scope);
        Some(
            self.handoff(super::HandoffRequest { scope, ..Default::default() })
                .map_or_else(described, |change| change.message),
        )
    }
}
