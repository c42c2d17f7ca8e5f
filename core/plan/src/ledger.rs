//! Recording a verdict, or what a run has spent, in a goal file. Whole lines are replaced or added, and every other byte stays.

use std::collections::BTreeMap;

use planrail_base::diagnostic::RuleCode;
use planrail_base::error::Result;
use planrail_base::text;

use crate::read::{PlanError, PlanFile, PlanFiles, read};
use crate::reading::{GoalBudget, GoalState, GoalStatus, ParsedPlan};
use crate::report::{PlanReport, PlanVerdict};
use crate::source::{Source, Span};

/// A ledger entry is a summary. `planrail verify` shows the rest.
const MAX_RECORDED_FINDINGS: usize = 20;

/// The goal file's new text, or none if there is nothing to record. `reading` and `report` are those of `file`.
pub fn record_verdict(
    file: &PlanFile,
    reading: &ParsedPlan,
    report: &PlanReport,
    date: &str,
) -> Result<Option<String>> {
    let (Some(goal), Some(source)) = (&reading.goal, reading.sources.first()) else {
        return Err(PlanError::NotAGoal(file.name.clone()).into());
    };
    let mut edits = Edits { source, lines: split_lines(&file.text), replaced: BTreeMap::new(), added: BTreeMap::new() };
    let (mut status, mut used) = (goal.status, goal.budget.iterations_used);
    match (report.verdict, status_after_refusal(goal, report), goal.table_end) {
        (PlanVerdict::Refused, Some(stopped), _) => {
            status = stopped;
            edits.set_key(goal, "status", status.name());
        }
        (PlanVerdict::Refused, None, _) | (_, _, None) => return Ok(None),
        (_, _, Some(table_end)) => {
            used = used.saturating_add(1);
            edits.set_key(goal, "iterations_used", &used.to_string());
            record_plan(&mut edits, goal, (reading.steps_span, table_end), report, used, date);
        }
    }
    let updated = PlanFile { name: file.name.clone(), text: edits.apply() };
    let reread = read(&PlanFiles::Single(updated.clone())).ok().and_then(|reading| reading.goal);
    match reread.is_some_and(|goal| (goal.status, goal.budget.iterations_used) == (status, used)) {
        true => Ok(Some(updated.text)),
        false => Err(PlanError::NotUpdatable(file.name.clone()).into()),
    }
}

/// What a run has to tell its goal file.
#[derive(Debug, Clone, Default)]
pub struct GoalProgress {
    /// The revision that was just handed in, and its verdict.
    pub plan: Option<(u64, PlanVerdict)>,
    pub tokens_used: Option<u64>,
    /// The limits that a person has just set.
    pub iteration_limit: Option<u64>,
    pub token_limit: Option<u64>,
    /// The status to leave, and the one to take. A file that has any other keeps it.
    pub status_change: Option<(GoalStatus, GoalStatus)>,
}

/// The goal file's new text, or none if it has no front matter or is up to date. No counter goes down.
pub fn record_progress(
    file: &PlanFile,
    reading: &ParsedPlan,
    report: &PlanReport,
    progress: &GoalProgress,
    date: &str,
) -> Result<Option<String>> {
    let goal = reading.goal.as_ref().filter(|goal| goal.front_matter.is_some());
    let (Some(goal), Some(source)) = (goal, reading.sources.first()) else { return Ok(None) };
    let mut edits = Edits { source, lines: split_lines(&file.text), replaced: BTreeMap::new(), added: BTreeMap::new() };
    let (mut status, mut budget) = (goal.status, goal.budget);
    let is_new = |revision: u64| revision > goal.budget.iterations_used && report.verdict != PlanVerdict::Refused;
    if let Some((revision, verdict)) = progress.plan.filter(|(revision, _)| is_new(*revision)) {
        budget.iterations_used = revision;
        edits.set_key(goal, "iterations_used", &revision.to_string());
        if let Some(table_end) = goal.table_end {
            let report = PlanReport { verdict, ..report.clone() };
            record_plan(&mut edits, goal, (reading.steps_span, table_end), &report, revision, date);
        }
    }
    if let Some(used) = progress.tokens_used.filter(|used| Some(*used) > goal.budget.tokens_used) {
        budget.tokens_used = Some(used);
        edits.set_key(goal, "tokens_used", &used.to_string());
    }
    // A limit that the file does not have stays the run's own.
    budget.iterations = budget.iterations.map(|own| progress.iteration_limit.unwrap_or(own));
    budget.tokens = budget.tokens.map(|own| progress.token_limit.unwrap_or(own));
    edits.set_limits(goal, &budget);
    if let Some((_, to)) = progress.status_change.filter(|(from, _)| *from == goal.status) {
        status = to;
        edits.set_key(goal, "status", status.name());
        if status == GoalStatus::Met {
            let heading = format!("### Iteration {} ({date}) by verify-goal", budget.iterations_used);
            edits.add_entry(goal, [heading, "status: met".into()]);
        }
    }
    let updated = PlanFile { name: file.name.clone(), text: edits.apply() };
    if updated.text == file.text {
        return Ok(None);
    }
    let reread = read(&PlanFiles::Single(updated.clone()))?;
    match reread.goal.is_some_and(|goal| (goal.status, goal.budget) == (status, budget)) {
        true => Ok(Some(updated.text)),
        false => Err(PlanError::NotUpdatable(file.name.clone()).into()),
    }
}

fn status_after_refusal(goal: &GoalState, report: &PlanReport) -> Option<GoalStatus> {
    let found = |code| goal.status == GoalStatus::Active && report.findings.iter().any(|finding| finding.code == code);
    if found(RuleCode::TokensExhausted) || (found(RuleCode::IterationsExhausted) && !found(RuleCode::LedgerMismatch)) {
        Some(GoalStatus::Exhausted)
    } else {
        found(RuleCode::TokensUnmeasured).then_some(GoalStatus::Blocked)
    }
}

fn record_plan(
    edits: &mut Edits,
    goal: &GoalState,
    table: (Span, Span),
    report: &PlanReport,
    revision: u64,
    date: &str,
) {
    let (header, after_table) = (edits.line_of(table.0), edits.line_of(table.1) + 1);
    let verdict = report.verdict.name();
    match goal.claim.revision {
        Some((_, line)) => edits.replace(line, format!("revision: {revision}")),
        None => edits
            .add(goal.claim.verdict_line.map_or(header, |line| edits.line_of(line)), [format!("revision: {revision}")]),
    }
    match goal.claim.verdict_line {
        Some(line) => edits.replace(line, format!("verify-plan: {verdict} ({date})")),
        None => edits.add(header, [format!("verify-plan: {verdict} ({date})")]),
    }
    // The note on order is the author's. It stays on the line where it was written.
    let note = goal.order_note.as_ref();
    match goal.claim.findings {
        Some(line) => {
            let own_note = note.filter(|(_, place)| *place == line);
            edits.replace(line, findings_line(report, own_note.map(|(note, _)| note)));
        }
        None => edits.add(after_table, [String::new(), findings_line(report, None)]),
    }

    let heading = format!("### Iteration {revision} ({date}) by plan");
    let findings = findings_line(report, note.map(|(note, _)| note));
    edits.add_entry(goal, [heading, format!("plan revision: {revision}"), format!("verify-plan: {verdict}"), findings]);
}

fn findings_line(report: &PlanReport, order_note: Option<&String>) -> String {
    let order = match order_note {
        None if report.steps.len() == 1 => Some("order: one step, so there is nothing to compare.".into()),
        note => note.map(|note| format!("order: {note}")),
    };
    let shown = report.findings.iter().take(MAX_RECORDED_FINDINGS);
    let notes = shown
        .map(|finding| format!("{}: {}.", finding.code, text::one_line(&finding.message).replace("<!--", "<\\!--")));
    let more = report.findings.len().checked_sub(MAX_RECORDED_FINDINGS).filter(|more| *more > 0);
    let notes: Vec<String> =
        order.into_iter().chain(notes).chain(more.map(|more| format!("And {more} more."))).collect();
    format!("findings: {}", if notes.is_empty() { "none".into() } else { notes.join(" ") })
}

/// Each line of the original, and its ending.
fn split_lines(mut text: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let (line, rest) = text.split_at_checked(text.find(['\r', '\n']).unwrap_or(text.len())).unwrap_or((text, ""));
        let (ending, rest) = rest.split_at_checked(if rest.starts_with("\r\n") { 2 } else { 1 }).unwrap_or_default();
        lines.push((line, ending));
        text = rest;
    }
    lines
}

struct Edits<'a> {
    source: &'a Source,
    lines: Vec<(&'a str, &'a str)>,
    replaced: BTreeMap<usize, String>,
    /// By the line that they go above.
    added: BTreeMap<usize, Vec<String>>,
}

impl Edits<'_> {
    fn line_of(&self, span: Span) -> usize {
        self.source.line_index(span.start)
    }

    fn replace(&mut self, line: Span, text: String) {
        self.replaced.insert(self.line_of(line), text);
    }

    fn add(&mut self, above: usize, lines: impl IntoIterator<Item = String>) {
        self.added.entry(above).or_default().extend(lines);
    }

    /// At the end of the ledger, which is begun if there is none.
    fn add_entry(&mut self, goal: &GoalState, lines: impl IntoIterator<Item = String>) {
        let after_table = goal.table_end.map_or(0, |end| self.line_of(end) + 1);
        let mut at = goal.after_ledger.map_or(self.lines.len(), |heading| self.line_of(heading));
        while at > after_table && self.source.line(at - 1).trim().is_empty() {
            at -= 1;
        }
        if !goal.has_ledger_section {
            self.add(at, [String::new(), "## Iterations".into()]);
        } else if !goal.ledger.is_empty() {
            self.add(at, [String::new()]);
        }
        self.add(at, lines);
    }

    fn set_limits(&mut self, goal: &GoalState, budget: &GoalBudget) {
        let number = |limit: Option<u64>| limit.map_or("null".into(), |limit| limit.to_string());
        let limits =
            [("iterations", goal.budget.iterations, budget.iterations), ("tokens", goal.budget.tokens, budget.tokens)];
        for (key, _, limit) in limits.into_iter().filter(|(_, old, new)| old != new) {
            let line = goal.key_lines.get(key).map(|span| self.source.line(self.line_of(*span)));
            // `budget: {iterations: 3, tokens: 1000}` has both on one line.
            let value = if line.is_some_and(|line| line.starts_with("budget:")) {
                format!("{{iterations: {}, tokens: {}}}", number(budget.iterations), number(budget.tokens))
            } else {
                number(limit)
            };
            self.set_key(goal, key, &value);
        }
    }

    /// A comment after the value stays.
    fn set_key(&mut self, goal: &GoalState, key: &str, value: &str) {
        let line = goal
            .key_lines
            .get(key)
            .and_then(|span| Some((*span, self.lines.get(self.line_of(*span))?.0.split_once(':')?)));
        match (line, goal.front_matter) {
            (Some((span, (name, rest))), _) => {
                let old = rest.split('#').next().unwrap_or_default().trim_end();
                let comment = rest.get(old.len()..).unwrap_or_default();
                self.replace(span, format!("{name}: {value}{comment}"));
            }
            (None, Some(block)) => self.add(self.source.line_index(block.end), [format!("{key}: {value}")]),
            (None, None) => self.add(0, ["---".into(), format!("{key}: {value}"), "---".into()]),
        }
    }

    fn apply(&self) -> String {
        let usual_ending =
            self.lines.first().map(|(_, ending)| *ending).filter(|ending| !ending.is_empty()).unwrap_or("\n");
        let mut text = String::new();
        for index in 0..=self.lines.len() {
            for added in self.added.get(&index).into_iter().flatten() {
                if !text.is_empty() && !text.ends_with(['\n', '\r']) {
                    text.push_str(usual_ending);
                }
                text.extend([added, usual_ending]);
            }
            if let Some(&(line, ending)) = self.lines.get(index) {
                text.extend([self.replaced.get(&index).map_or(line, String::as_str), ending]);
            }
        }
        text
    }
}
