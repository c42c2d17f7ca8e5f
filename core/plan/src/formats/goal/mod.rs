//! Goal files: non-goals, a table of criteria and a table of steps.

mod state;

use planrail_base::error::Result;
use planrail_base::text;
use planrail_markdown::table::{Row, Table, tables};
use planrail_markdown::{Line, LineKind, inline};

use super::Format;
use super::detect::{Evidence, FileCandidate};
use crate::read::checkbox::Checkbox;
use crate::read::checks::{check_from_words, checks_from_words};
use crate::read::ids::{KnownIds, LinkCount};
use crate::read::markdown::Document;
use crate::read::{PlanFile, PlanFiles, path_words, read_markdown};
use crate::reading::{FileAction, Flaw, FlawKind, ParsedPlan, ReadCriterion, ReadStep, StepShape};
use crate::source::Source;
use crate::types::{Check, CheckRole, Criterion, NonGoal, PlanFormat, Step, StepKind};

const NON_GOALS: [&str; 3] = ["nongoals", "nongoal", "outofscope"];
const LEDGER: [&str; 1] = ["iterations"];
const OTHER_SECTIONS: [&str; 5] = ["acceptancecriteria", "plan", "tokenaccounting", "lessons", "advisor"];

pub(super) struct Goal;

impl Format for Goal {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Goal
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let (source, document) = file.parsed_if_marked(&["|", "slug", "iterations_used"])?;
        is_goal(&document, &source).then_some(Evidence::Signature)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| read(plan.document, plan.source).map(|goal| *reading = goal))
    }
}

/// Whether a file is a goal file, and not just Markdown.
pub fn looks_like_goal(file: &PlanFile) -> bool {
    Goal.detect_file(&FileCandidate { path: &file.name, folders: &[], is_named: true, text: &|| &file.text }).is_some()
}

/// Many free-form plans have a goal, a plan and criteria too. Only a goal file has these tables or this front matter.
fn is_goal(document: &Document, source: &Source) -> bool {
    let front_matter = document.front_matter.clone().and_then(|range| source.text.get(range)).unwrap_or_default();
    let has_key = |key| front_matter.lines().any(|line| line.starts_with(key));
    let lines = document.lines();
    let is_titled = lines.iter().any(|line| goal_title(line).is_some());
    let is_telling = |table: &Table| {
        let has = |name| table.column(&[name]).is_some();
        (is_step_table(table) && (has("serves") || (is_titled && has("check"))))
            || (is_criteria_table(table) && is_titled && has("check"))
    };
    has_key("iterations_used") || (has_key("slug") && has_key("budget")) || tables(&lines).iter().any(is_telling)
}

fn read(document: &Document, source: &Source) -> Result<ParsedPlan> {
    let lines = document.lines();
    let (plan, ledger) = (section(&lines, &["plan"]), section(&lines, &LEDGER));
    let all_tables = tables(&lines);
    let criteria_tables: Vec<&Table> = all_tables.iter().filter(|table| is_criteria_table(table)).collect();
    let plan_tables = tables(plan);
    let candidates = if plan_tables.iter().any(is_step_table) { &plan_tables } else { &all_tables };
    let step_tables: Vec<&Table> = candidates.iter().filter(|table| is_step_table(table)).collect();

    let mut reading = ParsedPlan::new(PlanFormat::Goal);
    let place = |section: &[Line]| section.first().map_or(document.opening(), |heading| document.span(heading.whole));
    reading.shape = StepShape::Table;
    reading.criteria_span = place(section(&lines, &["acceptancecriteria"]));
    reading.steps_span = step_tables.first().map_or(place(plan), |table| document.span(table.header));
    let title =
        lines.iter().find_map(goal_title).or_else(|| lines.iter().find_map(|line| line.level().map(|_| line.text)));
    reading.head.title = inline::wording(title.unwrap_or_default());
    reading.head.non_goals = non_goals(section(&lines, &NON_GOALS));
    reading.criteria = criteria_tables.iter().flat_map(|table| criteria(table, document)).collect();
    for table in criteria_tables.iter().chain(&step_tables) {
        let kind = |row: &Row| FlawKind::SurplusCells { found: row.width(), expected: table.width() };
        let surplus = table.rows.iter().filter(|row| row.width() > table.width());
        reading.flaws.extend(surplus.map(|row| Flaw { span: document.span(row.line), kind: kind(row) }));
    }
    read_steps(&step_tables, document, source, &mut reading)?;
    reading.head.files_complete = reading.steps.iter().any(|read| !read.files.is_empty());

    let mut state = state::read(document, source, plan, ledger)?;
    state.table_end = step_tables.last().map(|table| document.span(table.last_line));
    let after_ledger = match ledger.last() {
        Some(last) => lines.iter().find(|line| document.span(line.whole) > document.span(last.whole)),
        None => section(&lines, &["lessons"]).first(),
    };
    state.after_ledger = after_ledger.map(|heading| document.span(heading.whole));
    reading.goal = Some(state);
    Ok(reading)
}

fn goal_title<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (name, title) = line.level().and(inline::label(line.text))?;
    name.eq_ignore_ascii_case("goal").then_some(title)
}

/// A heading of one of these names and the lines under it, down to the next heading of its rank or of another section.
fn section<'l, 'a>(lines: &'l [Line<'a>], names: &[&str]) -> &'l [Line<'a>] {
    let name = |line: &Line| {
        let title = inline::outside_brackets(line.text).next().unwrap_or_default();
        line.level().map(|_| inline::letters(title))
    };
    let is_named = |line: &Line, names: &[&str]| name(line).is_some_and(|name| names.contains(&name.as_str()));
    // A title above the goal may be called "Plan" too.
    let named = lines.iter().enumerate().filter(|(_, line)| is_named(line, names));
    let Some((start, heading)) = named.min_by_key(|(_, line)| line.level() == Some(1)) else { return &[] };
    let ends = |line: &Line| {
        line.level().is_some_and(|level| Some(level) <= heading.level())
            || [&NON_GOALS[..], &LEDGER, &OTHER_SECTIONS].iter().any(|names| is_named(line, names))
    };
    let length = lines.iter().skip(start + 1).take_while(|line| !ends(line)).count();
    lines.get(start..=start + length).unwrap_or_default()
}

/// Each item or paragraph is one non-goal.
fn non_goals(section: &[Line]) -> Vec<NonGoal> {
    let mut texts: Vec<String> = Vec::new();
    for line in section.iter().filter(|line| line.level().is_none()) {
        match texts.last_mut().filter(|_| line.kind == LineKind::Text && !line.follows_blank) {
            Some(text) => text.extend([" ", line.text]),
            None => texts.push(line.text.into()),
        }
    }
    texts
        .iter()
        .filter(|text| !inline::says_none(text))
        .map(|text| path_words::non_goal(&text::one_line(text)))
        .collect()
}

fn is_criteria_table(table: &Table) -> bool {
    table.column(&["criterion", "criteria"]).is_some() && !is_step_table(table) && table.column(&["verdict"]).is_none()
}

fn is_step_table(table: &Table) -> bool {
    let has = |names| table.column(names).is_some();
    has(&["serves"]) || (has(&["step"]) && has(&["change", "files"]))
}

fn unescaped(cell: &str) -> String {
    cell.replace("\\|", "|")
}

fn criteria(table: &Table, document: &Document) -> Vec<ReadCriterion> {
    let [id, wording, check, expected, kind] =
        [&["id"][..], &["criterion", "criteria"], &["check", "checks"], &["expected", "expect"], &["kind"]]
            .map(|names| table.column(names));
    let read = |row: &Row| {
        let words = unescaped(row.cell(check));
        let outcome = unescaped(row.cell(expected));
        let has_outcome = !outcome.is_empty() && !inline::says_none(&outcome);
        let joint = if words.ends_with('`') { " " } else { ": " };
        let full = if has_outcome { format!("{words}{joint}{outcome}") } else { words.clone() };
        let check = check_from_words(&words).map(|alone| {
            let by_evidence = Check { text: full.clone(), ..Check::default() };
            if inline::letters(row.cell(kind)) == "review" {
                by_evidence
            } else if has_outcome && alone.command.is_some() && !says_same(&words, &outcome) {
                check_from_words(&format!("{words} {}", unquoted_expectation(&outcome))).unwrap_or(by_evidence)
            } else {
                Check { text: full.clone(), ..alone }
            }
        });
        let id = inline::bare(row.cell(id));
        let criterion = Criterion { id: id.into(), text: inline::wording(&unescaped(row.cell(wording))), check };
        ReadCriterion { criterion, span: document.span(if id.is_empty() { row.line } else { id }) }
    };
    table.rows.iter().map(read).collect()
}

/// Whether the check's own words already give the expectation: `` `make` exits 0`` beside `exit 0`.
fn says_same(words: &str, outcome: &str) -> bool {
    let expect =
        |words: &str| check_from_words(words).filter(|check| check.command.is_some()).map(|check| check.expect);
    expect(words) == expect(&format!("`:` {}", unquoted_expectation(outcome)))
}

/// In the `expected` column, backticks hold an expectation or some output, never a second command.
fn unquoted_expectation(outcome: &str) -> String {
    match outcome.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
        Some(inner) if inline::after_prefix(inner, "exit").is_some() => inner.into(),
        _ if outcome.starts_with('`') => format!("prints {outcome}"),
        _ => outcome.into(),
    }
}

fn read_steps(tables: &[&Table], document: &Document, source: &Source, reading: &mut ParsedPlan) -> Result<()> {
    let rows = || tables.iter().flat_map(|table| table.rows.iter().map(move |row| (*table, row)));
    let step_ids = KnownIds::new(rows().map(|(table, row)| step_id(table, row).1));
    let criterion_ids = KnownIds::new(reading.criteria.iter().map(|read| read.criterion.id.as_str()));
    let mut links = LinkCount::new(&source.name);
    for (table, row) in rows() {
        let cell = |names: &[&str]| row.cell(table.column(names));
        let mut read = step(table, row, document, &mut reading.flaws);
        read.serves = criterion_ids.in_cell(cell(&["serves", "criteria"]), document, &mut links)?;
        read.after = step_ids.in_cell(cell(&["after", "dependson", "depends", "deps"]), document, &mut links)?;
        read.step.phase = read.step.phase.or(table
            .heading
            .filter(|_| tables.len() > 1)
            .map(|heading| inline::wording(inline::start_of(heading.text, 200))));
        reading.steps.push(read);
    }
    Ok(())
}

const PARALLEL_MARKS: [&str; 2] = ["[P]", "(P)"];

fn step_id<'a>(table: &Table, row: &Row<'a>) -> (Checkbox, &'a str) {
    let cell = row.cell(table.column(&["id", "step"]));
    let (checkbox, id) = Checkbox::split(cell).unwrap_or((Checkbox::default(), cell));
    (checkbox, inline::bare(PARALLEL_MARKS.iter().find_map(|mark| id.strip_suffix(mark)).unwrap_or(id)))
}

fn step(table: &Table, row: &Row, document: &Document, flaws: &mut Vec<Flaw>) -> ReadStep {
    let cell = |names: &[&str]| row.cell(table.column(names));
    let given = |names: &[&str]| Some(cell(names)).filter(|cell| !cell.is_empty() && !inline::says_none(cell));
    let says_yes = |name| {
        matches!(inline::letters(cell(&[name])).as_str(), "yes" | "y" | "true" | "x" | "p" | "done")
            || cell(&[name]).contains(['✓', '✔', '✅'])
    };
    let (checkbox, id) = step_id(table, row);
    let change = cell(&["change", "title", "what", "description", "step"]);
    let role = given(&["role"]).and_then(|role| match inline::letters(role).as_str() {
        "probe" => Some(CheckRole::Probe),
        "guard" => Some(CheckRole::Guard),
        _ => {
            flaws.push(Flaw { span: document.span(role), kind: FlawKind::UnknownRole { role: role.into() } });
            None
        }
    });
    let checks = checks_from_words(&unescaped(cell(&["check", "checks"])));
    let step = Step {
        id: id.into(),
        title: inline::wording(&unescaped(change)),
        done: checkbox.done || says_yes("done") || says_yes("status"),
        optional: checkbox.optional || says_yes("optional"),
        parallel: says_yes("parallel")
            || PARALLEL_MARKS.iter().any(|mark| cell(&["id", "step"]).ends_with(mark) || change.starts_with(mark)),
        phase: given(&["phase"]).map(inline::wording),
        kind: match inline::letters(cell(&["kind"])).as_str() {
            "research" => StepKind::Research,
            "plan" => StepKind::Plan,
            _ => StepKind::Code,
        },
        checks: checks.into_iter().map(|check| Check { role, ..check }).collect(),
        no_probe: given(&["noprobe"]).map(inline::wording),
        ..Step::default()
    };
    let files = cell(&["files", "file", "paths"]);
    let writes_nothing = inline::says_none(files);
    let mut files =
        if writes_nothing { Vec::new() } else { path_words::files_in_cell(files, FileAction::Write, document) };
    // With several files, the verb may be about any one of them.
    if let [only] = files.as_mut_slice()
        && only.action == FileAction::Write
    {
        only.action = path_words::action_on_file(change, &only.path);
    }
    let span = document.span(if id.is_empty() { row.line } else { id });
    ReadStep { step, span, files, writes_nothing, ..ReadStep::default() }
}
