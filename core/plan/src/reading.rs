//! All that a reader finds: the plan, where it says each thing, and what only some formats declare.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::diagnostic::Location;
use planrail_base::ids::{CriterionId, StepId};
use schemars::JsonSchema;
use serde::Serialize;

use crate::report::PlanVerdict;
use crate::scope::Mentions;
use crate::source::{Source, Span};
use crate::types::{Criterion, NonGoal, Plan, PlanFormat, Step};

/// A plan with its sources, ready to be judged.
#[derive(Debug, Clone, Default)]
pub struct ParsedPlan {
    /// All but the criteria and the steps.
    pub(super) head: Plan,
    pub(super) criteria: Vec<ReadCriterion>,
    pub(super) steps: Vec<ReadStep>,
    /// The first is the one that holds the steps, if any does.
    pub(super) sources: Vec<Source>,
    pub(super) shape: StepShape,
    /// Where the criteria and the steps are, or should be.
    pub(super) criteria_span: Span,
    pub(super) steps_span: Span,
    /// Whether some step claims every criterion in so many words.
    pub(super) claims_all: bool,
    /// Whether the plan is written to be handed to workers, and so declares probes.
    pub(super) declares_probes: bool,
    pub(super) lacks_task_list: bool,
    /// Whether faults that do not stop the work from being guarded are warnings.
    pub(super) forgives_slips: bool,
    pub(super) goal: Option<GoalState>,
    pub(super) deltas: Vec<Delta>,
    pub(super) flaws: Vec<Flaw>,
    pub(super) mentions: Mentions,
}

/// How a plan writes its steps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StepShape {
    Table,
    Json,
    Checkboxes,
    Headings,
    NumberedList,
    Tags,
    FrontMatter,
    /// The plan lists no steps, and is taken as one.
    Whole,
    /// No step was recognised.
    #[default]
    None,
}

impl StepShape {
    /// What follows "3 steps", where a format has more than one shape.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Checkboxes => " as checkboxes",
            Self::Headings => " as headings",
            Self::NumberedList => " as a list",
            Self::Whole => " for the whole plan",
            Self::Table | Self::Json | Self::Tags | Self::FrontMatter | Self::None => "",
        }
    }
}

/// An id or a path, and where the plan names it.
#[derive(Debug, Clone)]
pub(super) struct Mention {
    pub text: String,
    pub span: Span,
}

impl Mention {
    pub fn new(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span }
    }
}

/// What a step says it does to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FileAction {
    Create,
    Change,
    Remove,
    /// It creates or changes the file, and does not say which.
    Write,
}

#[derive(Debug, Clone)]
pub(super) struct NamedFile {
    pub path: String,
    pub span: Span,
    pub action: FileAction,
}

#[derive(Debug, Clone)]
pub(super) struct ReadCriterion {
    pub criterion: Criterion,
    pub span: Span,
}

#[derive(Debug, Clone, Default)]
pub(super) struct ReadStep {
    /// All but the three lists below.
    pub step: Step,
    pub span: Span,
    pub files: Vec<NamedFile>,
    pub serves: Vec<Mention>,
    pub after: Vec<Mention>,
    /// Whether it says outright that it writes no file.
    pub writes_nothing: bool,
}

/// Something amiss in the text itself, which only a reader can see. The rule of that kind reports it.
#[derive(Debug, Clone)]
pub(super) struct Flaw {
    pub span: Span,
    pub kind: FlawKind,
}

#[derive(Debug, Clone)]
pub(super) enum FlawKind {
    Duplicate { noun: &'static str, id: String, first: Span },
    Unclosed { noun: &'static str, tasks: usize },
    Clarification { question: String },
    SurplusCells { found: usize, expected: usize },
    NoRole { check: String },
    ReservedCheck { check: String },
    UnknownRole { role: String },
    UnknownInWave { id: String },
}

/// One requirement in an OpenSpec change.
#[derive(Debug, Clone)]
pub(super) struct Delta {
    pub operation: DeltaOperation,
    pub name: String,
    pub span: Span,
    pub has_scenario: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DeltaOperation {
    Added,
    Modified,
    Removed,
    RenamedFrom,
    RenamedTo,
}

/// Where a goal stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GoalStatus {
    Draft,
    #[default]
    Active,
    Met,
    Blocked,
    Exhausted,
}

impl GoalStatus {
    pub(super) const ALL: [Self; 5] = [Self::Draft, Self::Active, Self::Met, Self::Blocked, Self::Exhausted];

    pub fn name(self) -> &'static str {
        match self {
            Self::Draft => "draft",
            Self::Active => "active",
            Self::Met => "met",
            Self::Blocked => "blocked",
            Self::Exhausted => "exhausted",
        }
    }
}

/// A goal file's limits, and how much of them it says is used. Null is no limit, or no count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct GoalBudget {
    pub iterations: Option<u64>,
    pub iterations_used: u64,
    pub tokens: Option<u64>,
    pub tokens_used: Option<u64>,
}

/// A goal file's front matter and ledger.
#[derive(Debug, Clone, Default)]
pub(super) struct GoalState {
    pub status: GoalStatus,
    pub budget: GoalBudget,
    /// From the first `---` to the end of the second.
    pub front_matter: Option<Span>,
    /// Each key's line in the front matter.
    pub key_lines: BTreeMap<String, Span>,
    /// What the Plan section says of itself.
    pub claim: Claim,
    /// Why the first step is first, and the line that says so.
    pub order_note: Option<(String, Span)>,
    /// The end of the last table of steps.
    pub table_end: Option<Span>,
    pub has_ledger_section: bool,
    /// The heading above which a new ledger entry goes. None for the end of the file.
    pub after_ledger: Option<Span>,
    pub ledger: Vec<LedgerEntry>,
}

/// A revision and a verdict as a file records them, each with its line.
#[derive(Debug, Clone, Default)]
pub(super) struct Claim {
    pub revision: Option<(u64, Span)>,
    pub verdict: Option<(PlanVerdict, Span)>,
    /// Set even if the line gives no verdict yet.
    pub verdict_line: Option<Span>,
    pub findings: Option<Span>,
}

#[derive(Debug, Clone)]
pub(super) struct LedgerEntry {
    pub author: LedgerAuthor,
    pub claim: Claim,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LedgerAuthor {
    Plan,
    VerifyGoal,
    RefineGoal,
}

impl GoalState {
    pub fn key_line(&self, key: &str) -> Span {
        self.key_lines.get(key).copied().unwrap_or_default()
    }

    /// Whether the next thing to do is to plan, which takes an iteration.
    pub fn plan_is_due(&self) -> bool {
        self.ledger.last().is_none_or(|entry| match entry.author {
            LedgerAuthor::Plan => matches!(entry.claim.verdict, Some((PlanVerdict::Unsound, _))),
            LedgerAuthor::VerifyGoal => false,
            LedgerAuthor::RefineGoal => true,
        })
    }
}

impl ParsedPlan {
    pub fn format(&self) -> PlanFormat {
        self.head.format
    }

    pub fn budget(&self) -> Option<GoalBudget> {
        self.goal.as_ref().map(|goal| goal.budget)
    }

    pub fn plan(&self) -> Plan {
        let step = |read: &ReadStep| Step {
            files: read.files.iter().map(|file| file.path.clone()).collect(),
            serves: read.serves.iter().map(|id| id.text.as_str().into()).collect(),
            after: read.after.iter().map(|id| id.text.as_str().into()).collect(),
            ..read.step.clone()
        };
        Plan {
            criteria: self.criteria.iter().map(|read| read.criterion.clone()).collect(),
            steps: self.steps.iter().map(step).collect(),
            files: self.plan_wide_files(),
            ..self.head.clone()
        }
    }

    pub(super) fn new(format: PlanFormat) -> Self {
        Self { head: Plan { format, ..Plan::default() }, ..Self::default() }
    }

    /// A plan that has no text behind it.
    pub fn of_plan(plan: &Plan) -> Self {
        let span = Span::default();
        let step = |step: &Step| ReadStep {
            files: step
                .files
                .iter()
                .map(|path| NamedFile { path: path.clone(), span, action: FileAction::Write })
                .collect(),
            serves: step.serves.iter().map(|id| Mention::new(id.as_str(), span)).collect(),
            after: step.after.iter().map(|id| Mention::new(id.as_str(), span)).collect(),
            step: step.clone(),
            ..ReadStep::default()
        };
        let mut reading = Self {
            head: Plan { criteria: Vec::new(), steps: Vec::new(), ..plan.clone() },
            criteria: plan
                .criteria
                .iter()
                .map(|criterion| ReadCriterion { criterion: criterion.clone(), span })
                .collect(),
            steps: plan.steps.iter().map(step).collect(),
            ..Self::default()
        };
        reading.settle();
        reading
    }

    /// Whether the plan is in one of planrail's own formats, which can say everything that the rules ask for.
    pub(super) fn is_own_format(&self) -> bool {
        self.format().is_exact()
    }

    /// Whether steps are tied to criteria at all. Where none is, listing every criterion as uncovered would be noise.
    pub(super) fn is_traced(&self) -> bool {
        self.is_own_format() || self.steps.iter().any(|step| !step.serves.is_empty())
    }

    pub(super) fn non_goals(&self) -> &[NonGoal] {
        &self.head.non_goals
    }

    pub(super) fn locate(&self, span: Span) -> Location {
        self.sources.get(span.file).map(|source| source.locate(span)).unwrap_or_default()
    }

    /// A person asks to run the plan that they have, so prose will do for a step, and slips are only warned of.
    pub fn for_a_run(mut self) -> Self {
        self.forgives_slips = !self.is_own_format();
        let is_prose = |line: &str| line.contains(char::is_alphabetic) && !line.starts_with('#');
        let has_prose = self.sources.first().is_some_and(|source| source.text.lines().any(is_prose));
        if has_prose && !self.is_own_format() && !self.lacks_task_list && self.format() != PlanFormat::Taskmaster {
            self.take_whole_as_step_if_none();
        }
        self
    }

    /// A plan that only describes the work is still one piece of work.
    pub(super) fn take_whole_as_step_if_none(&mut self) {
        if self.steps.is_empty() {
            let title = if self.head.title.is_empty() { "Carry out the plan" } else { &self.head.title };
            let step = Step { id: "S1".into(), title: title.into(), ..Step::default() };
            self.steps.push(ReadStep { step, span: self.steps_span, ..ReadStep::default() });
            self.shape = StepShape::Whole;
        }
    }

    /// Makes every id unique and every list free of repeats, noting each id that the source repeats.
    pub(super) fn settle(&mut self) {
        for step in &mut self.steps {
            drop_repeats(&mut step.serves, |mention| &mention.text);
            drop_repeats(&mut step.after, |mention| &mention.text);
            drop_repeats(&mut step.files, |file| &file.path);
        }
        self.merge_repeated_criteria();
        self.rename_repeated_steps();
        if self.steps.is_empty() {
            self.shape = StepShape::None;
        }
    }

    /// A step that names the id means both, so they become one criterion.
    fn merge_repeated_criteria(&mut self) {
        let mut positions: BTreeMap<CriterionId, usize> = BTreeMap::new();
        for (mut read, number) in std::mem::take(&mut self.criteria).into_iter().zip(1..) {
            if read.criterion.id.is_empty() {
                read.criterion.id = format!("C{number}").into();
            }
            let position = *positions.entry(read.criterion.id.clone()).or_insert(self.criteria.len());
            match self.criteria.get_mut(position) {
                None => self.criteria.push(read),
                Some(first) => {
                    first.criterion.text.extend(["; ", &read.criterion.text]);
                    let kind =
                        FlawKind::Duplicate { noun: "criterion", id: read.criterion.id.into(), first: first.span };
                    self.flaws.push(Flaw { span: read.span, kind });
                }
            }
        }
    }

    /// The second `T1` becomes `T1-2`, so that each can be tracked.
    fn rename_repeated_steps(&mut self) {
        let mut taken: BTreeSet<StepId> = self.steps.iter().map(|read| read.step.id.clone()).collect();
        let mut seen: BTreeMap<StepId, (Span, usize)> = BTreeMap::new();
        for (read, number) in self.steps.iter_mut().zip(1..) {
            if read.step.id.is_empty() {
                read.step.id = format!("S{number}").into();
            }
            let id = read.step.id.clone();
            let (first, uses) = seen.entry(id.clone()).or_insert((read.span, 0));
            *uses += 1;
            if *uses > 1 {
                read.step.id = (*uses..)
                    .map(|number| StepId::from(format!("{id}-{number}")))
                    .find(|new| taken.insert(new.clone()))
                    .unwrap_or_default();
                self.flaws.push(Flaw {
                    span: read.span,
                    kind: FlawKind::Duplicate { noun: "step", id: id.into(), first: *first },
                });
            }
        }
    }
}

fn drop_repeats<T>(items: &mut Vec<T>, key: impl Fn(&T) -> &String) {
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert(key(item).clone()));
}
