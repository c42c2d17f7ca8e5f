//! The parts of a run, each in a line. Terminals, briefs and the Markdown views all use these.

use planrail_base::json;
use planrail_base::paths::RepoPath;
use planrail_base::text::{self, one_line, shell_word};
use planrail_plan::{Check, Criterion, Expectation, Step};

use super::amendment::ContractChange;
use super::facts::Drift;
use super::review::ReviewFinding;
use super::state::Gate;

pub fn gate(gate: Gate) -> &'static str {
    match gate {
        Gate::Analysis => "the analysis",
        Gate::Plan => "the plan",
        Gate::Amendment => "an amendment to the plan",
        Gate::Build => "the build",
        Gate::Findings => "leaving the review's findings open",
        Gate::Review => "the finished work",
    }
}

/// A code span on one line that loses nothing of the text. If anything needs an escape, backslashes get one too.
fn exact(text: &str) -> String {
    let needs_escape = |c: char| c.is_control() || (c.is_whitespace() && c != ' ');
    if !text.contains(needs_escape) {
        return text::code_span(text);
    }
    let escape = |c: char| if needs_escape(c) || c == '\\' { c.escape_default().to_string() } else { c.to_string() };
    let note = match text.lines().count() {
        0 | 1 => "escaped".into(),
        lines => format!("{lines} lines"),
    };
    format!("{} ({note})", text::code_span(&text.chars().map(escape).collect::<String>()))
}

pub fn expectation(command: &str, expect: &Expectation) -> String {
    let command = exact(command);
    match expect {
        Expectation::Exits(0) => command,
        Expectation::Exits(code) => format!("{command} exits {code}"),
        Expectation::Prints(text) if one_line(text) == *text && !text.contains('`') => {
            format!("{command} prints {text}")
        }
        Expectation::Prints(text) => format!("{command} prints {}", exact(text)),
    }
}

/// A command as the shell will read it, line by line.
pub fn command_lines(command: &str) -> impl Iterator<Item = String> {
    command.split('\n').enumerate().map(|(position, line)| format!("{} {line}", if position == 0 { '$' } else { '>' }))
}

pub fn commands<'a>(commands: impl IntoIterator<Item = &'a String>) -> String {
    commands.into_iter().map(|command| expectation(command, &Expectation::default())).collect::<Vec<_>>().join(", ")
}

pub fn check(check: &Check) -> String {
    let words = check.command.as_ref().map_or_else(|| one_line(&check.text), |it| expectation(it, &check.expect));
    match check.role {
        Some(role) => format!("{words} ({})", json::wire_name(&role)),
        None => words,
    }
}

pub fn criterion(criterion: &Criterion) -> String {
    with_details(&criterion.text, [("check", criterion.check.iter().map(check).collect())])
}

pub fn step(step: &Step) -> String {
    let checks = step.checks.iter().map(check).collect();
    let details = [
        ("files", step.files.iter().map(|file| one_line(file)).collect()),
        ("serves", step.serves.iter().map(|id| one_line(id)).collect()),
        ("after", step.after.iter().map(|id| one_line(id)).collect()),
        ("check", checks),
    ];
    with_details(&format!("{}{}", step.title, if step.optional { " (optional)" } else { "" }), details)
}

fn with_details<const N: usize>(text: &str, details: [(&str, Vec<String>); N]) -> String {
    let given = details.into_iter().filter(|(_, values)| !values.is_empty());
    let details: Vec<_> = given.map(|(label, values)| format!("{label}: {}", values.join(", "))).collect();
    let text = one_line(text);
    if details.is_empty() { text } else { format!("{text} [{}]", details.join("; ")) }
}

pub fn finding(finding: &ReviewFinding) -> String {
    let number = finding.number.map(|number| format!("{number}. ")).unwrap_or_default();
    let location = finding.location.as_ref().map(|location| format!("{location}: ")).unwrap_or_default();
    let fix = finding.fix.as_ref().map(|fix| format!(" (fix: {fix})")).unwrap_or_default();
    one_line(&format!("{number}{location}{}: {}{fix}", json::wire_name(&finding.severity), finding.problem))
}

fn change_subject(change: &ContractChange) -> String {
    one_line(&format!(
        "{} {}",
        json::wire_name(&change.part).replace('_', " "),
        change.id.as_deref().unwrap_or_default()
    ))
}

/// On one line, like [`one_line`], but the spaces in a command stay as they are.
pub fn unbroken(text: &str) -> String {
    text.trim().replace(|c: char| c.is_whitespace(), " ")
}

/// As in a diff: what went, then what came.
pub fn change_lines(change: &ContractChange) -> impl Iterator<Item = String> {
    let subject = change_subject(change);
    let sides = [('-', &change.before), ('+', &change.after)];
    sides.into_iter().filter_map(move |(sign, side)| Some(format!("{sign} {subject}: {}", unbroken(side.as_ref()?))))
}

pub fn change_in_brief(change: &ContractChange) -> String {
    let (what, text) = match (&change.before, &change.after) {
        (Some(_), Some(after)) => ("is now", after.as_str()),
        (None, Some(after)) => ("added:", after.as_str()),
        (before, None) => ("removed:", before.as_deref().unwrap_or_default()),
    };
    format!("{} {what} {}", change_subject(change), text::clip(text, 120))
}

pub fn drift(drift: &Drift) -> String {
    match &drift.blocked_by {
        Some(pattern) => format!("{} is blocked by `{pattern}`", drift.path),
        None if drift.is_anothers => format!("{} is not among the files of this worker's task", drift.path),
        None => format!("{} is not in the plan", drift.path),
    }
}

/// Empty if there are none.
pub fn changed_since_start(paths: &[RepoPath]) -> String {
    let heading = "Changed since the run began, and taken as they are";
    section(heading, (!paths.is_empty()).then(|| one_line(&text::list(paths))))
}

const NAMED_DRIFT: usize = 8;

/// How to undo the first few of the agent's changes, and how to keep them all.
pub fn drift_repair(drift: &[Drift]) -> Vec<String> {
    let (agents, others): (Vec<_>, Vec<_>) = drift.iter().partition(|drift| drift.by_agent);
    let mut lines: Vec<_> =
        agents.iter().take(NAMED_DRIFT).map(|it| format!("undo {}: {}", it.path, it.undo)).collect();
    if !agents.is_empty() {
        lines.push("planrail keeps a copy of what an undo discards (`planrail show kept`), or asks the person".into());
    }
    if !others.is_empty() {
        let paths = text::list(others.iter().map(|drift| &drift.path));
        lines.push(format!(
            "leave {paths} alone: planrail did not see that change in one of the agent's calls, so the person decides \
             on it, at the last gate or sooner"
        ));
    }
    let named = drift.iter().filter(|_| drift.len() <= NAMED_DRIFT).map(|it| format!(" {}", shell_word(&it.path)));
    lines.push(format!("a person keeps a change with `planrail accept{}`", named.collect::<String>()));
    lines
}

/// The options of `approve` that accept this drift. `.` is all of it.
pub fn accept_options(drift: &[Drift]) -> String {
    if drift.len() > NAMED_DRIFT {
        return " --accept .".into();
    }
    drift.iter().map(|drift| format!(" --accept={}", shell_word(&drift.path))).collect()
}

/// A heading and its items, or nothing if there are none.
pub fn section(heading: &str, items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| format!("  {item}\n")).collect();
    if items.is_empty() { items } else { format!("{heading}:\n{items}") }
}
