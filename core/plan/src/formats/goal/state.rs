//! A goal file's own record: its front matter, what its Plan section claims, and its ledger.

use planrail_base::config::yaml;
use planrail_base::error::Result;
use planrail_base::text;
use planrail_markdown::{Line, inline};
use serde_json::Value;

use crate::read::PlanError;
use crate::read::markdown::Document;
use crate::reading::{Claim, GoalBudget, GoalState, GoalStatus, LedgerAuthor, LedgerEntry};
use crate::report::PlanVerdict;
use crate::rules::rule;
use crate::source::{Source, Span};

pub(super) fn read(document: &Document, source: &Source, plan: &[Line], ledger: &[Line]) -> Result<GoalState> {
    let mut notes = plan.iter().filter(|line| !line.whole.starts_with('|'));
    let mut state = GoalState {
        claim: claim(plan, document),
        order_note: notes.find_map(|line| Some((order_note(line.text)?, document.span(line.whole)))),
        ledger: entries(ledger, document),
        has_ledger_section: !ledger.is_empty(),
        ..GoalState::default()
    };
    match &document.front_matter {
        Some(range) => read_front_matter(source, Span { file: 0, start: range.start, end: range.end }, &mut state)?,
        // Reading on would drop its status and limits without a word.
        None if source.text.trim_start().starts_with("---") && source.text.contains("\nstatus:") => {
            return Err(PlanError::OpenFrontMatter(source.name.clone()).into());
        }
        None => {}
    }
    Ok(state)
}

fn read_front_matter(source: &Source, span: Span, state: &mut GoalState) -> Result<()> {
    let (first, last) = (source.line_index(span.start), source.line_index(span.end));
    // Blank lines in front keep the parser's line numbers true. YAML forbids the tabs that editors put in.
    let lines =
        (0..last).map(|index| if index > first { source.line(index).replace('\t', "  ") + "\n" } else { "\n".into() });
    let yaml::Document { value, lines } = yaml::Document::parse(&lines.collect::<String>(), &source.name)?;
    let line_of =
        |key: &str| lines.get(key).or_else(|| lines.get(key.split('.').next()?)).copied().unwrap_or(first + 1);
    let field = |key: &str| value.get(key).or_else(|| key.split('.').try_fold(&value, |value, key| value.get(key)));
    let wrong = |key, found: &Value, expected| PlanError::FrontMatter {
        name: source.name.clone(),
        line: line_of(key),
        key,
        found: text::clip(&found.to_string(), 40),
        expected,
    };
    let count = |key| match field(key) {
        None | Some(Value::Null) => Ok(None),
        Some(found) => whole_number(found).map(Some).ok_or_else(|| wrong(key, found, "a whole number or null")),
    };
    if let Some(found) = field("budget").filter(|budget| !budget.is_object() && !budget.is_null()) {
        return Err(wrong("budget", found, "a mapping of `iterations` and `tokens`").into());
    }
    if let Some(found) = field("status").filter(|status| !status.is_null()) {
        let is_named =
            |status: &GoalStatus| found.as_str().is_some_and(|name| name.eq_ignore_ascii_case(status.name()));
        let status = GoalStatus::ALL.into_iter().find(is_named);
        state.status = status.ok_or_else(|| wrong("status", found, "draft, active, met, blocked or exhausted"))?;
    }
    let plans_made = state.ledger.iter().filter(|entry| entry.author == LedgerAuthor::Plan).count() as u64;
    state.budget = GoalBudget {
        iterations: count("budget.iterations")?,
        iterations_used: count("iterations_used")?.unwrap_or(plans_made),
        tokens: count("budget.tokens")?,
        tokens_used: count("tokens_used")?,
    };
    state.front_matter = Some(span);
    for key in ["status", "budget.iterations", "budget.tokens", "iterations_used", "tokens_used"] {
        let line = source.line(line_of(key).saturating_sub(1)).trim();
        let place = field(key).map(|_| Span::of(0, &source.text, line));
        state.key_lines.extend(place.map(|place| (key.trim_start_matches("budget.").into(), place)));
    }
    Ok(())
}

/// Also `"5"`, `50_000` and `50,000`.
fn whole_number(value: &Value) -> Option<u64> {
    let Some(text) = value.as_str() else {
        return value.as_u64().or_else(|| {
            value.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as u64)
        });
    };
    let groups = || text.trim().split([',', '_', ' ']);
    groups().skip(1).all(|group| group.len() == 3).then(|| groups().collect::<String>().parse().ok())?
}

fn claim(lines: &[Line], document: &Document) -> Claim {
    let mut claim = Claim::default();
    for line in lines {
        let Some((name, value)) = inline::label(line.text) else { continue };
        let span = document.span(line.whole);
        let word = inline::split_while(inline::bare(value), char::is_alphanumeric).0;
        match inline::letters(name).as_str() {
            "revision" | "planrevision" => {
                claim.revision = claim.revision.or(word.parse().ok().map(|number| (number, span)))
            }
            "verifyplan" => {
                let verdicts = [PlanVerdict::Sound, PlanVerdict::Unsound];
                let verdict = verdicts.into_iter().find(|verdict| word.eq_ignore_ascii_case(verdict.name()));
                claim.verdict = claim.verdict.or(verdict.map(|verdict| (verdict, span)));
                claim.verdict_line = claim.verdict_line.or(Some(span));
            }
            "findings" => claim.findings = claim.findings.or(Some(span)),
            _ => {}
        }
    }
    claim
}

/// The words after `order:`, up to the next note.
fn order_note(line: &str) -> Option<String> {
    let label = |word: &str| {
        inline::bare(word)
            .strip_suffix(':')
            .filter(|_| !word.contains('`'))
            .map(|name| inline::bare(name).to_lowercase())
    };
    let opens_note = |word: &str| {
        label(word).is_some_and(|name| {
            matches!(name.as_str(), "coverage" | "scope" | "budget" | "check") || rule(&name).is_some()
        })
    };
    let words = line.split_whitespace().skip_while(|word| label(word).is_none_or(|name| name != "order")).skip(1);
    Some(words.take_while(|word| !opens_note(word)).collect::<Vec<_>>().join(" ")).filter(|note| !note.is_empty())
}

fn entries(ledger: &[Line], document: &Document) -> Vec<LedgerEntry> {
    let entry = |lines: &[Line]| {
        let heading = lines.first()?.text.to_lowercase();
        let author = match inline::letters(heading.rsplit_once(" by ")?.1).as_str() {
            "plan" => LedgerAuthor::Plan,
            "verifygoal" => LedgerAuthor::VerifyGoal,
            "refinegoal" => LedgerAuthor::RefineGoal,
            _ => return None,
        };
        Some(LedgerEntry { author, claim: claim(lines, document) })
    };
    ledger.chunk_by(|_, next| next.level().is_none()).filter_map(entry).collect()
}
