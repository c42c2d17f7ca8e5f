//! A run in words: for the person at a gate, for a fresh agent, and for a reviewer.

use planrail_base::json;
use planrail_base::text::{self, clip, one_line};
use planrail_plan::LeftOut;

use super::next::Next;
use super::render::{self, section};
use super::report::{RunReport, RunSummary};
use super::state::{Gate, StepStatus};
use super::status::Stage;
use crate::proof::{Proof, ProofStatus};

pub const MOVED_ON: &str = "the tree has changed since the certificate";
const UNSCOPED: &str = "any path (unscoped). The plan names no file, so only the blocked paths are guarded; \
    `planrail guardrails set --allow GLOB` gives it a scope";

impl RunSummary {
    /// What to say of a finished run whose certificate is for other files than those that are here now.
    pub fn moved_on(&self) -> Option<&'static str> {
        (self.tree_is_certified == Some(false)).then_some(MOVED_ON)
    }

    /// `2026-09-14-round-totals: build, 1/3 steps, 0/2 criteria met`
    pub fn line(&self) -> String {
        let mut parts = vec![json::wire_name(&self.stage)];
        parts.extend(self.awaiting.map(|awaiting| format!("waiting on you ({})", json::wire_name(&awaiting))));
        if self.hash.is_some() {
            parts.push(format!("{}/{} steps", self.steps_settled, self.steps_total));
            parts.push(format!("{}/{} criteria met", self.criteria_met, self.criteria_total));
        }
        parts.extend(self.unscoped.then(|| "unscoped".into()));
        parts.extend(self.moved_on().map(String::from));
        format!("{}: {}", self.id, parts.join(", "))
    }
}

impl Next {
    pub fn line(&self) -> String {
        let who = if self.needs_person { "Waiting on a person" } else { "Next" };
        let command = self.command.as_ref().map(|command| format!("\n  {command}")).unwrap_or_default();
        format!("{who}: {}{command}\n", clip(&self.reason, 500))
    }
}

impl Proof {
    pub fn line(&self) -> String {
        format!(
            "{:5}  {}: {}",
            json::wire_name(&self.outcome),
            render::expectation(&self.command, &self.expect),
            self.tests.iter().fold(self.detail.clone(), |detail, tests| format!("{detail} ({})", tests.in_words()))
        )
    }
}

/// Users' text in a block of its own, where no line of it can pass for one of planrail's.
pub fn quoted(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|line| format!("> {line}"))
}

fn at_most(limit: usize, lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<_> = lines.map(|line| clip(&line, 240)).collect();
    if lines.len() > limit {
        let more = lines.drain(limit.saturating_sub(1)..).count();
        lines.push(format!("and {more} more (`planrail show`)"));
    }
    lines
}

fn left_out_line(left_out: &LeftOut) -> String {
    format!("{}: {}", render::commands([&left_out.text]), left_out.reason.in_words())
}

impl RunReport {
    pub fn track_text(&self) -> String {
        self.track_sentence.as_ref().map(|sentence| format!("Track: {sentence}\n")).unwrap_or_default()
    }

    pub fn criterion_lines(&self, wanted: fn(ProofStatus) -> bool) -> impl Iterator<Item = String> {
        self.criteria.iter().filter(move |criterion| wanted(criterion.status)).map(|criterion| {
            let checks: Vec<_> = criterion.checks.iter().map(|report| render::check(&report.check)).collect();
            let checks =
                if checks.is_empty() { "needs evidence".into() } else { format!("check: {}", checks.join(", ")) };
            format!(
                "{:9}  {} {} [{checks}]",
                json::wire_name(&criterion.status),
                criterion.id,
                one_line(&criterion.text)
            )
        })
    }

    pub fn step_lines(&self, wanted: fn(StepStatus) -> bool) -> impl Iterator<Item = String> {
        self.steps.iter().filter(move |step| wanted(step.status)).map(|report| {
            let reason = report.reason.as_ref().map(|reason| format!(": {}", one_line(reason))).unwrap_or_default();
            format!("{:9}  {} {}{reason}", json::wire_name(&report.status), report.step.id, render::step(&report.step))
        })
    }

    /// With `list` as the way to name many paths.
    fn scope_text(&self, list: fn(&[String]) -> String) -> String {
        let Some(guardrails) = &self.guardrails else { return String::new() };
        let allowed = if self.summary.unscoped { UNSCOPED.into() } else { list(&guardrails.allowed_paths) };
        let near: Vec<_> = self.near.iter().map(|near| near.kind.in_words()).collect();
        let required: Vec<_> = self.required_checks.iter().map(|report| render::check(&report.check)).collect();
        let lines = [
            ("Allowed", allowed),
            ("Near (allowed, and listed at the end)", near.join(", ")),
            ("Also accepted", list(&self.accepted_paths)),
            ("Blocked", list(&guardrails.blocked_paths)),
            ("Required", list(&required)),
            ("Waived", render::commands(&self.waived)),
        ];
        lines
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(label, text)| format!("{label}: {}\n", render::unbroken(text)))
            .collect()
    }

    fn commands_of_several_lines(&self) -> Vec<String> {
        let of_criteria = self.criteria.iter().flat_map(|criterion| &criterion.checks);
        let of_steps = self.steps.iter().flat_map(|report| &report.step.checks);
        let checks = of_criteria.chain(&self.required_checks).map(|report| &report.check).chain(of_steps);
        let commands = checks.filter_map(|check| check.command.clone()).filter(|command| command.contains('\n'));
        text::distinct(commands).iter().flat_map(|command| render::command_lines(command)).collect()
    }

    /// All that a first approval covers.
    pub fn plan_text(&self) -> String {
        let constraints = self.guardrails.iter().flat_map(|it| &it.constraints).map(|constraint| one_line(constraint));
        [
            self.track_text(),
            self.groundwork.text(),
            section("Criteria", self.criterion_lines(|_| true)),
            section("Steps", self.step_lines(|_| true)),
            section("Constraints", constraints),
            self.scope_text(|paths| paths.join(", ")),
            section("Commands of several lines", self.commands_of_several_lines()),
            section("Not run", self.left_out.iter().map(left_out_line)),
            render::changed_since_start(&self.changed_since_start),
        ]
        .concat()
    }

    /// What a person is told once they have approved the plan.
    pub fn approved_text(&self) -> String {
        let unscoped = if self.summary.unscoped { format!("Allowed: {UNSCOPED}\n") } else { String::new() };
        self.track_text() + &unscoped
    }

    /// What the person weighs when they approve the finished work.
    pub fn last_gate_text(&self) -> String {
        let by_evidence = self.criterion_lines(|status| status == ProofStatus::Attested);
        [self.work.text(), section("Attested, not proven", by_evidence), self.review_text()].concat()
    }

    pub fn changes_text(&self) -> String {
        section("Changes that wait for approval", self.changes.iter().flat_map(render::change_lines))
    }

    pub fn review_text(&self) -> String {
        let Some(review) = &self.review else { return String::new() };
        let by = match (review.reviewer_in_words(), review.self_review) {
            (_, true) => " (self-review)".into(),
            (Some(reviewer), _) => format!(" by {reviewer}"),
            (None, _) => String::new(),
        };
        let lines =
            review.summary.iter().map(|summary| one_line(summary)).chain(review.findings.iter().map(render::finding));
        format!(
            "Review{by}: {}\n{}",
            json::wire_name(&review.verdict),
            lines.map(|line| format!("  {line}\n")).collect::<String>()
        )
    }

    fn stop_lines(&self) -> impl Iterator<Item = String> {
        self.stops
            .iter()
            .map(|stop| one_line(&format!("{}. {} (to lift it: {})", stop.number, stop.reason, stop.unblock)))
    }

    pub fn text(&self) -> String {
        let is_at_last_gate = matches!(self.summary.stage, Stage::Review | Stage::Done);
        [
            format!("{}\n", self.summary.line()),
            if is_at_last_gate { self.work.text() } else { String::new() },
            section("Request", quoted(&self.request)),
            self.plan_text(),
            self.changes_text(),
            if is_at_last_gate {
                String::new()
            } else {
                section("Changed near the plan", self.near_changes.iter().map(|path| one_line(path)))
            },
            section("Drift", self.drift.iter().map(render::drift)),
            section("Stops", self.stop_lines()),
            self.review_text(),
        ]
        .concat()
    }

    /// What a fresh agent needs, in at most 50 lines however large the run.
    pub fn resume_text(&self, recent_progress: &[String], next: &Next) -> String {
        let approval = match (&self.summary.hash, self.approvals.iter().any(|it| it.gate == Gate::Plan)) {
            (None, _) => "there is no plan yet; write nothing but drafts",
            (Some(_), false) => "the plan is not approved; write nothing but drafts",
            (Some(_), true) if self.changes.is_empty() => "the plan is approved",
            (Some(_), true) => "the plan is approved, and an amendment waits",
        };
        let findings = self.review.iter().flat_map(|review| &review.findings).map(render::finding);
        [
            format!("planrail run {}\n", self.summary.line()),
            format!("Request (all of it: `planrail show request`): {}\n", clip(&self.request, 600)),
            self.track_text(),
            format!("Approval: {approval}\n"),
            self.plan_path.as_ref().map(|path| format!("Plan: {}\n", one_line(path))).unwrap_or_default(),
            self.scope_text(|paths| text::list(paths)),
            section("Open steps", at_most(7, self.step_lines(|status| !status.is_settled()))),
            section("Criteria not met", at_most(7, self.criterion_lines(|status| !status.is_met()))),
            section("Stops", at_most(3, self.stop_lines())),
            section("Drift", at_most(3, self.drift.iter().map(render::drift))),
            section("Findings", at_most(4, findings)),
            section("Latest progress", recent_progress.iter().cloned()),
            next.line(),
        ]
        .concat()
    }

    /// All that is settled before the plan, so that the planner does not decide it again.
    pub fn planner_text(&self) -> String {
        let inherited = self.groundwork.lineage.criteria.iter().map(|criterion| {
            let check = criterion.check.as_ref().map(|check| format!(" [check: {}]", render::check(check)));
            format!("{} {}{}", criterion.id, one_line(&criterion.text), check.unwrap_or_default())
        });
        [
            section("Request", quoted(&self.request)),
            self.track_text(),
            section("Feedback", self.groundwork.feedback.iter().flat_map(|feedback| quoted(feedback))),
            self.groundwork.text(),
            section("Inherited criteria (they still hold, and the plan need not repeat them)", inherited),
        ]
        .concat()
    }

    /// Holds nothing that the builder wrote about its own work: no notes, progress or evidence.
    pub fn reviewer_text(&self, subject: &str) -> String {
        let earlier = self.review.iter().flat_map(|review| &review.findings).map(render::finding);
        [
            "Review this work. Look first for what the track calls wrong, then for a criterion that is not really met, \
             and for anything that the plan did not ask for. Change no file.\n"
                .into(),
            section("Request", quoted(&self.request)),
            self.plan_text(),
            self.vendor_text(),
section("Earlier findings (repeat each that is still open, with its number)", earlier),
            "Answer with JSON, for `planrail review --file`:\n  {\"verdict\": \"approved | approved-with-notes | \
             changes-required | rejected\", \"findings\": [{\"severity\": \"critical | high | medium | low\", \
             \"location\": \"file:line\", \"problem\": \"…\", \"fix\": \"…\"}], \
             \"lessons\": [\"what later work should know, if anything\"]}\n"
                .into(),
            subject.into(),
        ]
        .concat()
    }
}
