//! Plans as JSON: the `Plan` type with shorthands, under which amaleh's plan input is read as it is.

mod input;

pub use input::JsonPlan;

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::json::Node;
use planrail_base::limits::MAX_STEPS;
use planrail_base::{json, text};
use planrail_markdown::inline;

use super::Format;
use super::detect::{Evidence, FileCandidate};
use crate::read::checks::check_from_words;
use crate::read::path_words::{self, clean_path};
use crate::read::{PlanError, PlanFile, PlanFiles};
use crate::reading::{FileAction, Flaw, FlawKind, Mention, NamedFile, ParsedPlan, ReadCriterion, ReadStep, StepShape};
use crate::source::{Source, Span};
use crate::types::{Check, Criterion, NonGoal, PlanFormat, Step};
use input::{JsonCheck, JsonCriterion, JsonNonGoal, JsonStep, TextOr};

const RESERVED_CHECK: &str = "scope";

pub(super) struct Json;

impl Format for Json {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Json
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let has_any = |keys: [&str; 2]| keys.iter().any(|key| (file.text)().contains(key));
        let is_plan = if file.is_named {
            is_json(&file.name(), (file.text)())
        } else {
            file.name().ends_with(".json")
                && file.name_has_word("plan")
                && has_any(["\"steps\"", "\"tasks\""])
                && has_any(["\"criteria\"", "\"serves\""])
        };
        is_plan.then_some(Evidence::Signature)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        files.tasks().map_or_else(|| Ok(ParsedPlan::new(self.kind())), read)
    }
}

fn is_json(name: &str, text: &str) -> bool {
    let start = text.trim_start();
    name.ends_with(".json") || (start.starts_with('{') && (!name.ends_with(".md") || start.trim_end().ends_with('}')))
}

fn read(file: &PlanFile) -> Result<ParsedPlan> {
    let source = Source::exact(&file.name, file.text.clone());
    if file.name.ends_with(".jsonl") && source.line(0).contains("\"issue_type\"") {
        return Err(PlanError::IssueTracker(file.name.clone()).into());
    }
    let value = json::parse(&source.text, &file.name)?;
    let Some(fields) = value.as_object() else {
        let cause = "a plan is an object with `criteria` and `steps`".into();
        return Err(json::JsonError::WrongShape { name: file.name.clone(), cause }.into());
    };
    if let Some((key, _)) = fields.iter().find(|(_, list)| list.as_array().is_some_and(|it| it.len() > MAX_STEPS)) {
        let too_many = if key == "steps" || key == "tasks" { PlanError::TooManySteps } else { PlanError::TooManyItems };
        return Err(too_many(file.name.clone()).into());
    }
    let lists_tasks = value.get("tasks").is_some();
    let input: JsonPlan = json::decode(value, &file.name)?;
    let mut reader = Reader { lists_tasks, own_criteria: BTreeMap::new(), reading: ParsedPlan::new(PlanFormat::Json) };
    reader.plan(input, &Node::locate(&source.text, &file.name)?);
    let mut reading = reader.reading;
    reading.sources.push(source);
    Ok(reading)
}

struct Reader {
    /// Whether it is amaleh's input, in which every check has a role and a lone `*` is everything.
    lists_tasks: bool,
    /// How many each step id has so far, so that a repeated step does not repeat its criteria's ids too.
    own_criteria: BTreeMap<String, usize>,
    reading: ParsedPlan,
}

impl Reader {
    fn plan(&mut self, input: JsonPlan, root: &Node) {
        let (criteria, steps) = (root.field(&["criteria"]), root.field(&["steps", "tasks"]));
        (self.reading.criteria_span, self.reading.steps_span) = (Span::of_json(criteria), Span::of_json(steps));
        for (criterion, node) in input.criteria.into_iter().zip(criteria.items()) {
            let criterion = match criterion {
                TextOr::Text(text) => Criterion { text, ..Criterion::default() },
                TextOr::Full(JsonCriterion { id, text, check }) => {
                    Criterion { id, text, check: check.and_then(read_check) }
                }
            };
            self.reading.criteria.push(ReadCriterion { criterion, span: Span::of_json(node.field(&["id"])) });
        }
        let plan_criteria = self.reading.criteria.len();
        for (step, node) in input.steps.into_iter().zip(steps.items()) {
            self.step(step, node);
        }
        let integration = root.field(&["integration_checks", "integrationChecks"]);
        self.reading.head.integration_checks = self.checks(input.integration_checks, integration, false);

        let reading = &mut self.reading;
        // A plan that is one step, and does not say what it serves, serves it all.
        if let ([only], true) = (reading.steps.as_mut_slice(), self.lists_tasks) {
            let all = reading.criteria.iter().take(plan_criteria).zip(1..);
            let id = |read: &ReadCriterion, number| {
                if read.criterion.id.is_empty() { format!("C{number}") } else { read.criterion.id.to_string() }
            };
            only.serves.extend(all.map(|(read, number)| Mention::new(id(read, number), only.span)));
        }
        let has_roles = reading.steps.iter().flat_map(|read| &read.step.checks).any(|check| check.role.is_some());
        reading.declares_probes = self.lists_tasks || has_roles;
        reading.shape = StepShape::Json;
        reading.head.title = input.title;
        reading.head.non_goals = input.non_goals.into_iter().map(read_non_goal).collect();
        reading.head.single_chunk = given(input.single_chunk);
        reading.head.files_complete =
            input.files_complete != Some(false) && reading.steps.iter().any(|read| !read.files.is_empty());
    }

    fn step(&mut self, input: JsonStep, node: &Node) {
        let mentions = |texts: Vec<String>, keys: &[&str]| -> Vec<Mention> {
            texts
                .into_iter()
                .zip(node.field(keys).items())
                .map(|(text, item)| Mention::new(text, Span::of_json(item)))
                .collect()
        };
        let id = if input.id.is_empty() { format!("S{}", self.reading.steps.len() + 1) } else { input.id };
        let writes_nothing = input.files.as_ref().is_some_and(Vec::is_empty);
        let named = mentions(input.files.unwrap_or_default(), &["files", "resources"]);
        let files = named.into_iter().filter(|file| !file.text.trim().is_empty()).map(|Mention { text, span }| {
            let path = if self.lists_tasks && text == "*" { "**".into() } else { clean_path(&text) };
            NamedFile { path, span, action: FileAction::Write }
        });
        let files = files.collect();
        let (mut serves, after) = (mentions(input.serves, &["serves"]), mentions(input.after, &["after", "deps"]));
        for Mention { text, span } in mentions(input.criteria, &["criteria"]) {
            let number = self.own_criteria.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
            let criterion = Criterion { id: format!("{id}.{number}").into(), text, check: None };
            serves.push(Mention::new(criterion.id.as_str(), span));
            self.reading.criteria.push(ReadCriterion { criterion, span });
        }
        let mut checks = self.checks(input.check.into_iter().collect(), node.field(&["check"]), self.lists_tasks);
        checks.extend(self.checks(input.checks, node.field(&["checks"]), self.lists_tasks));
        let step = Step {
            id: id.into(),
            title: input.title,
            goal: given(input.goal),
            done: input.done,
            optional: input.optional,
            parallel: input.parallel,
            parent: input.parent,
            phase: input.phase,
            kind: input.kind,
            checks,
            no_probe: given(input.no_probe),
            skills: input.skills,
            references: input.references,
            vendor: input.vendor,
            ..Step::default()
        };
        let span = Span::of_json(node.field(&["id"]));
        self.reading.steps.push(ReadStep { step, span, files, serves, after, writes_nothing });
    }

    fn checks(&mut self, inputs: Vec<TextOr<JsonCheck>>, node: &Node, needs_role: bool) -> Vec<Check> {
        let mut first_places: BTreeMap<String, Span> = BTreeMap::new();
        let mut checks = Vec::new();
        for (input, item) in inputs.into_iter().zip(node.items()) {
            let span = Span::of_json(item.field(&["id"]));
            let id = if let TextOr::Full(full) = &input { full.id.clone() } else { None };
            let Some(check) = read_check(input) else { continue };
            let mut flag = |kind| self.reading.flaws.push(Flaw { span, kind });
            if needs_role && check.role.is_none() {
                flag(FlawKind::NoRole { check: id.clone().unwrap_or_else(|| check.text.clone()) });
            }
            match id.map(|id| (*first_places.entry(id.clone()).or_insert(span), id)) {
                Some((_, id)) if id == RESERVED_CHECK => flag(FlawKind::ReservedCheck { check: id }),
                Some((first, id)) if first != span => flag(FlawKind::Duplicate { noun: "check", id, first }),
                _ => {}
            }
            checks.push(check);
        }
        checks
    }
}

fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

fn read_non_goal(input: TextOr<JsonNonGoal>) -> NonGoal {
    match input {
        TextOr::Text(text) | TextOr::Full(JsonNonGoal { text, paths: None }) => path_words::non_goal(&text),
        TextOr::Full(JsonNonGoal { text, paths: Some(paths) }) => NonGoal {
            text,
            paths: paths.iter().filter(|path| !path.trim().is_empty()).map(|path| clean_path(path)).collect(),
        },
    }
}

/// A string is a command line, unless it is worded as in a goal file.
fn read_check(input: TextOr<JsonCheck>) -> Option<Check> {
    let JsonCheck { text, command, args, expect, role, .. } = match input {
        TextOr::Text(words) if words.starts_with('`') || inline::after_prefix(&words, "reviewer ").is_some() => {
            return check_from_words(&words);
        }
        TextOr::Text(command) => JsonCheck { command: Some(command), ..JsonCheck::default() },
        TextOr::Full(input) => input,
    };
    let command =
        given(command).map(|command| match args.filter(|args| !args.is_empty() || command.starts_with(['/', '.'])) {
            Some(args) => {
                [command].iter().chain(&args).map(|word| text::shell_word(word)).collect::<Vec<_>>().join(" ")
            }
            None => command,
        });
    let text = given(Some(text)).or_else(|| command.as_ref().map(|command| format!("`{command}`")))?;
    Some(Check { text, command, expect, role })
}
