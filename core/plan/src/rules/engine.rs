//! What a rule is, and running the rules over a plan.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use planrail_base::config::{Config, RuleLevel};
use planrail_base::diagnostic::{Finding, RuleCode, Severity};

use super::RULES;
use super::scope::{self, Breach};
use super::silence::Silences;
use crate::reading::ParsedPlan;
use crate::repository::Repository;
use crate::source::Span;
use crate::types::Plan;

/// Looking for a near name reads every name, so only a rule's first few findings get one.
const MAX_SUGGESTIONS: usize = 50;
/// A run can do without what these rules find wrong.
const SLIPS: [RuleCode; 3] = [RuleCode::UnknownCriterion, RuleCode::MissingScenario, RuleCode::ConflictingDeltas];

pub struct Rule {
    pub code: RuleCode,
    /// What it finds, in one sentence.
    pub summary: &'static str,
    /// In Markdown.
    pub(super) why: &'static str,
    /// A finding's help, unless it has better.
    pub(super) fix: &'static str,
    pub(super) grade: Grade,
    pub(super) basis: Basis,
    pub(super) check: fn(&Context, &mut Findings),
}

/// How grave a rule's findings are, format by format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Grade {
    Always(Severity),
    /// An error in goal files and JSON, and a warning elsewhere.
    ErrorOrWarning,
    /// Silent outside goal files and JSON.
    OwnFormats(Severity),
    /// An error that nothing can soften or silence.
    Fatal,
    /// Fatal, and the verdict is `refused`.
    Refusal,
}

/// What a rule needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Basis {
    /// A [`Plan`] is enough.
    Structure,
    /// The plan as its author wrote it.
    Text,
}

/// What a caller can change about the rules.
#[derive(Debug, Clone, Default)]
pub struct RuleSettings {
    /// Patterns that no step may write, beside those that are always blocked.
    pub blocked: Vec<String>,
    /// None turns the rule off.
    pub severities: BTreeMap<RuleCode, Option<Severity>>,
    /// Whether a warning makes a plan unsound.
    pub strict: bool,
    /// Whether the verdict will be recorded in the goal file, which takes an iteration.
    pub counts_as_new_plan: bool,
}

pub(super) struct Context<'a> {
    pub reading: &'a ParsedPlan,
    pub settings: &'a RuleSettings,
    pub repository: Option<&'a Repository>,
    pub breaches: Vec<Breach<'a>>,
}

/// One rule's findings, before they are graded and placed.
#[derive(Default)]
pub(super) struct Findings(Vec<Draft>);

pub(super) struct Draft {
    span: Span,
    subject: String,
    message: String,
    help: Option<String>,
    ceiling: Severity,
}

impl Findings {
    pub fn add(&mut self, span: Span, subject: &str, message: String) -> LastFinding<'_> {
        self.0.push(Draft { span, subject: subject.into(), message, help: None, ceiling: Severity::Error });
        LastFinding(self.0.last_mut())
    }

    pub fn may_suggest(&self) -> bool {
        self.0.len() < MAX_SUGGESTIONS
    }
}

pub(super) struct LastFinding<'a>(Option<&'a mut Draft>);

impl LastFinding<'_> {
    pub fn help(&mut self, help: impl Into<String>) {
        if let Some(draft) = &mut self.0 {
            draft.help = Some(help.into());
        }
    }

    /// For a case that is less certain than the rule's usual one.
    pub fn soften_to(&mut self, ceiling: Severity) {
        if let Some(draft) = &mut self.0 {
            draft.ceiling = ceiling;
        }
    }
}

impl Rule {
    /// Whether settings and comments can change it.
    pub fn is_adjustable(&self) -> bool {
        !matches!(self.grade, Grade::Fatal | Grade::Refusal)
    }

    /// None where the format cannot say what the rule asks for.
    pub(super) fn severity(&self, is_own_format: bool) -> Option<Severity> {
        match self.grade {
            Grade::Always(severity) => Some(severity),
            Grade::OwnFormats(severity) => is_own_format.then_some(severity),
            Grade::ErrorOrWarning if !is_own_format => Some(Severity::Warning),
            Grade::ErrorOrWarning | Grade::Fatal | Grade::Refusal => Some(Severity::Error),
        }
    }
}

pub(crate) fn is_refusal(finding: &Finding) -> bool {
    RULES.iter().any(|rule| rule.code == finding.code && rule.grade == Grade::Refusal)
}

/// The rules on ids, coverage, dependencies and scope, for a plan that has no text. Its findings have no location.
pub fn verify_plan(plan: &Plan, blocked: &[String]) -> Vec<Finding> {
    let settings = RuleSettings { blocked: blocked.to_vec(), ..RuleSettings::default() };
    run(&ParsedPlan::of_plan(plan), &settings, None, |rule| rule.basis == Basis::Structure).0
}

/// The findings, and how many more were silenced.
pub(crate) fn run_all(
    reading: &ParsedPlan,
    settings: &RuleSettings,
    repository: Option<&Repository>,
) -> (Vec<Finding>, usize) {
    run(reading, settings, repository, |_| true)
}

fn run(
    reading: &ParsedPlan,
    settings: &RuleSettings,
    repository: Option<&Repository>,
    applies: fn(&Rule) -> bool,
) -> (Vec<Finding>, usize) {
    let context = Context { reading, settings, repository, breaches: scope::breaches(reading, &settings.blocked) };
    let silences = Silences::new(&reading.sources);
    let (mut placed, mut silenced) = (BTreeMap::new(), 0);
    for rule in RULES.iter().filter(|rule| applies(rule)) {
        let Some(usual) = rule.severity(reading.is_own_format()) else { continue };
        let usual = if reading.forgives_slips && SLIPS.contains(&rule.code) { Severity::Warning } else { usual };
        let chosen = match settings.severities.get(&rule.code).filter(|_| rule.is_adjustable()) {
            Some(None) => continue,
            chosen => chosen.copied().flatten(),
        };
        let mut drafts = Findings::default();
        (rule.check)(&context, &mut drafts);
        for Draft { span, subject, message, help, ceiling } in drafts.0 {
            let source = reading.sources.get(span.file);
            let line = source.map_or(0, |source| source.line_index(span.start));
            if rule.is_adjustable() && silences.covers(span.file, line, rule.code) {
                silenced += 1;
                continue;
            }
            let finding = Finding {
                code: rule.code,
                severity: chosen.unwrap_or(usual.min(ceiling)),
                subject,
                message,
                help: help.unwrap_or_else(|| rule.fix.into()),
                location: reading.locate(span),
                source_line: source.and_then(|source| source.shown_line(span)),
            };
            placed.insert((rule.grade != Grade::Refusal, Reverse(finding.severity), span, placed.len()), finding);
        }
    }
    let placed = placed.into_iter().map(|((.., span, _), finding)| (span, finding)).collect();
    (without_follow_ons(placed), silenced)
}

/// A row with a stray pipe is read under the wrong columns, so what it seems to say and to serve means nothing.
fn without_follow_ons(findings: Vec<(Span, Finding)>) -> Vec<Finding> {
    let is_cause = |finding: &Finding| finding.code == RuleCode::MalformedTable && finding.severity == Severity::Error;
    let row_ends: BTreeMap<usize, usize> =
        findings.iter().filter(|(_, finding)| is_cause(finding)).map(|(row, _)| (row.start, row.end)).collect();
    let follows = |span: &Span, finding: &Finding| {
        let is_in_row = row_ends.range(..=span.start).next_back().is_some_and(|(_, end)| span.end <= *end);
        is_in_row || (!row_ends.is_empty() && finding.code == RuleCode::UncoveredCriterion)
    };
    let kept = findings.into_iter().filter(|(span, finding)| is_cause(finding) || !follows(span, finding));
    kept.map(|(_, finding)| finding).collect()
}

impl From<&Config> for RuleSettings {
    fn from(config: &Config) -> Self {
        let severity = |level: &RuleLevel| match level {
            RuleLevel::Error => Some(Severity::Error),
            RuleLevel::Warning => Some(Severity::Warning),
            RuleLevel::Note => Some(Severity::Note),
            RuleLevel::Off => None,
        };
        let severities = config
            .verify
            .severity
            .iter()
            .filter_map(|(name, level)| Some((RuleCode::named(name)?, severity(level))))
            .collect();
        Self { blocked: config.guard.blocked.clone(), severities, ..Self::default() }
    }
}
