//! An audit's answer in words, for a terminal or a log.

use planrail_base::diagnostic::{self, Finding, Location, Severity};
use planrail_base::text::{self, one_line};
use planrail_engine::proof::ProofStatus;
use planrail_engine::run::render::{self, section};
use planrail_engine::run::{quoted, short_hash};

use crate::report::{AuditReport, AuditedPlan, PlanOrigin};

/// More criteria or steps than this are counted, and left to the plan's own file.
const MAX_LISTED: usize = 20;

impl AuditReport {
    pub fn text(&self) -> String {
        let plans = self.plans.iter().map(|plan| section(&plan.heading(), plan.lines()));
        let outputs = self
            .failed_checks
            .iter()
            .map(|it| section(&format!("Output of {}", render::commands([&it.command])), quoted(&it.output)));
        // Each message names its file, and no finding is about one line of it.
        let findings: Vec<_> =
            self.findings.iter().map(|it| Finding { location: Location::default(), ..it.clone() }).collect();
        let body: String = plans.chain([self.work.text()]).chain(outputs).collect();
        let gap = if body.is_empty() { "" } else { "\n" };
        format!("{body}{gap}{}{}\n", diagnostic::render_text(&findings), self.verdict())
    }

    /// Annotations, and then the text for the job's log. Each line of that is fenced off, since GitHub obeys a line that
    /// starts with `::` or holds `##[`.
    pub fn github(&self) -> String {
        let log: String =
            self.text().lines().map(|line| format!("| {line}").trim_end().replace("##[", "## [") + "\n").collect();
        diagnostic::render_github(&self.findings) + &log
    }

    /// One line.
    pub fn verdict(&self) -> String {
        let outcome = match (self.cancelled, self.ok) {
            (true, _) => "was cancelled",
            (_, true) => "passed",
            (_, false) => "failed",
        };
        let counts = [(Severity::Error, "error", "errors"), (Severity::Warning, "warning", "warnings")];
        let counts = counts.into_iter().filter(|(severity, ..)| self.count(*severity) > 0);
        let counts = text::list(counts.map(|(severity, one, many)| text::count(self.count(severity), one, many)));
        let has = |status| self.work.checks.iter().any(|check| check.status == status);
        let unproven = if self.work.checks.is_empty() {
            " Nothing is proven, as there is no check: name one with `--require`."
        } else if has(ProofStatus::Unchecked) && !self.cancelled {
            " Nothing is proven, as no check was run: add `--run`."
        } else {
            ""
        };
        one_line(&format!(
            "Audit against {} ({}) {outcome}: {}.{}{unproven}",
            self.base.name,
            short_hash(&self.base.merge_base),
            if counts.is_empty() { "no findings" } else { &counts },
            if self.plans.is_empty() { " The branch has no plan." } else { "" },
        ))
    }
}

impl AuditedPlan {
    pub(crate) fn heading(&self) -> String {
        let title = text::clip(&self.contract.title, 100);
        let title = if title.is_empty() { title } else { format!(" \"{title}\"") };
        one_line(&format!("Plan{title}, from {}", self.path))
    }

    /// The contract, for a reviewer to judge.
    pub(crate) fn lines(&self) -> Vec<String> {
        let contract = &self.contract;
        let track = [("Delivers", &contract.deliverable), ("Done when", &contract.done), ("Wrong if", &contract.wrong)];
        let track = track.into_iter().filter_map(|(label, answer)| Some(format!("{label}: {}", answer.as_ref()?)));
        let unscoped = contract.allowed_paths.is_empty().then(|| "May write: anywhere that is not blocked".into());
        let patterns = [
            ("May write", &contract.allowed_paths),
            ("Plan's files", &contract.plan_files.iter().map(ToString::to_string).collect()),
            ("Workflow's files", &contract.workflow_paths),
            ("Blocked", &contract.blocked_paths),
            ("Said to be accepted by a person", &self.accepted),
        ];
        // None is left out: one wide pattern is all it takes to let anything through.
        let patterns = patterns.into_iter().filter(|(_, patterns)| !patterns.is_empty());
        let patterns = patterns.map(|(label, patterns)| format!("{label}: `{}`", patterns.join("`, `")));
        let lines = track
            .chain(some_of("Criterion", &contract.criteria))
            .chain(some_of("Step", &contract.steps))
            .chain(some_of("Constraint:", &contract.constraints))
            .chain(unscoped)
            .chain(patterns)
            .chain([self.approval_line()]);
        lines.map(|line| one_line(&line)).collect()
    }

    fn approval_line(&self) -> String {
        if self.origin != PlanOrigin::Record {
            return "Nobody is known to have approved this plan".into();
        }
        let approvals = self.approvals.iter().map(|approval| match &approval.by {
            Some(actor) => format!("{} approved {}", actor.describe(), render::gate(approval.gate)),
            None => format!("{} passed automatically", render::gate(approval.gate)),
        });
        let approvals = approvals.collect::<Vec<_>>().join("; ");
        format!("The author's claim, not confirmed: {}", if approvals.is_empty() { "no approval" } else { &approvals })
    }
}

fn some_of<'a>(label: &'a str, items: &'a [String]) -> impl Iterator<Item = String> + 'a {
    let more = items.get(MAX_LISTED..).filter(|rest| !rest.is_empty()).map(|rest| format!("and {} more", rest.len()));
    items.iter().take(MAX_LISTED).map(move |item| format!("{label} {}", text::clip(item, 160))).chain(more)
}
