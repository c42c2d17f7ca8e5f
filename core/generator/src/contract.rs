//! The core's operations and types, gathered into one JSON Schema.

use std::collections::{BTreeMap, BTreeSet};

use planrail_core::error::{Error, Result};
use planrail_core::guard::{Guardrails, Verdict};
use planrail_core::host::{CheckRequest, CheckResult, FileStat, FolderEntry, Host, ProcessId, WriteMode};
use planrail_core::operations::{self, Answer, Registry, Request};
use planrail_core::tool_call::ToolCall;
use planrail_core::workspace::{Workspace, WorkspaceOptions};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::shape::{DEFINITIONS, Shape, description};

/// Functions that the packages give another form, by hand.
const WRAPPED: [&str; 2] = ["verify", "audit"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Function,
    Method,
    /// Reached through a hand-written wrapper.
    Wrapped,
}

pub struct Operation<T = Shape> {
    pub name: String,
    pub summary: String,
    pub place: Place,
    pub request: T,
    pub answer: T,
}

pub struct Definition {
    pub description: String,
    pub shape: Shape,
    /// Whether callers build it, so that it should accept any sequence or mapping.
    pub is_only_sent: bool,
    /// For an `…Input` type, the form in which answers have it. That may be sent too.
    pub answered_as: Option<String>,
}

pub struct Contract {
    pub operations: Vec<Operation>,
    pub types: BTreeMap<String, Definition>,
    pub schema: Value,
}

/// A type is described twice: a request may leave out what an answer always has.
pub struct Collector {
    sent: SchemaGenerator,
    answered: SchemaGenerator,
    operations: Vec<Operation<Value>>,
}

impl Default for Collector {
    fn default() -> Self {
        Self {
            sent: SchemaSettings::draft2020_12().for_deserialize().into_generator(),
            answered: SchemaSettings::draft2020_12().for_serialize().into_generator(),
            operations: Vec::new(),
        }
    }
}

impl Collector {
    pub fn add<Q: JsonSchema, A: JsonSchema>(&mut self, name: &str, summary: &str, place: Place) {
        let place = if WRAPPED.contains(&name) { Place::Wrapped } else { place };
        let (request, answer) = (self.sent.subschema_for::<Q>().into(), self.answered.subschema_for::<A>().into());
        self.operations.push(Operation { name: name.into(), summary: summary.into(), place, request, answer });
    }

    /// The types that cross a binding outside any operation.
    fn add_the_bindings_types(&mut self) {
        self.sent.subschema_for::<(WorkspaceOptions, Guardrails, ToolCall, CheckResult)>();
        self.answered.subschema_for::<(Error, Verdict, Guardrails, CheckRequest)>();
        self.answered.subschema_for::<(FileStat, FolderEntry, ProcessId, WriteMode)>();
    }

    pub fn finish(mut self) -> Contract {
        let (sent, mut definitions) = (self.sent.take_definitions(true), self.answered.take_definitions(true));
        let twofold = twofold_names(&sent, &definitions);
        let answered: BTreeSet<String> = definitions.keys().cloned().collect();
        for (name, mut schema) in sent {
            refer_to_inputs(&mut schema, &twofold);
            definitions.insert(if twofold.contains(&name) { format!("{name}Input") } else { name }, schema);
        }
        definitions.sort_keys();
        self.operations.iter_mut().for_each(|operation| refer_to_inputs(&mut operation.request, &twofold));

        let define = |(name, schema): (&String, &Value)| {
            let answered_as = name.strip_suffix("Input").filter(|name| twofold.contains(*name)).map(String::from);
            let (shape, is_only_sent) = (Shape::read(schema, &definitions), !answered.contains(name));
            (name.clone(), Definition { description: description(schema), shape, is_only_sent, answered_as })
        };
        let listed = |operation: &Operation<Value>| {
            (operation.name.clone(), json!({ "request": operation.request, "answer": operation.answer }))
        };
        let schema = json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "$comment": crate::NOTICE,
            "title": "planrail",
            "description": "Each operation's request and answer, and the types that they are made of.",
            "operations": self.operations.iter().map(listed).collect::<Map<_, _>>(),
            "$defs": definitions,
        });
        let shaped = |Operation { name, summary, place, request, answer }| {
            let (request, answer) = (Shape::read(&request, &definitions), Shape::read(&answer, &definitions));
            Operation { name, summary, place, request, answer }
        };
        let operations = self.operations.into_iter().map(shaped).collect();
        Contract { operations, types: definitions.iter().map(define).collect(), schema }
    }
}

impl Registry for Collector {
    fn function<Q: Request, A: Answer>(&mut self, name: &str, summary: &str, _: fn(&dyn Host, Q) -> Result<A>) {
        self.add::<Q, A>(name, summary, Place::Function);
    }

    fn method<Q: Request, A: Answer>(&mut self, name: &str, summary: &str, _: fn(&Workspace, Q) -> Result<A>) {
        self.add::<Q, A>(name, summary, Place::Method);
    }

    fn plumbing<Q: Request, A: Answer>(&mut self, name: &str, _: fn(&Workspace, Q) -> Result<A>) {
        self.add::<Q, A>(name, "", Place::Wrapped);
    }
}

/// The types whose two descriptions differ, in themselves or in a type that they hold.
fn twofold_names(sent: &Map<String, Value>, answered: &Map<String, Value>) -> BTreeSet<String> {
    let mut twofold = BTreeSet::new();
    loop {
        let differs = |(name, schema): &(&String, &Value)| {
            let mut schema = (*schema).clone();
            refer_to_inputs(&mut schema, &twofold);
            answered.get(*name).is_some_and(|other| Shape::read(other, answered) != Shape::read(&schema, sent))
        };
        let found: Vec<String> = sent
            .iter()
            .filter(|(name, _)| !twofold.contains(*name))
            .filter(differs)
            .map(|(name, _)| name.clone())
            .collect();
        if found.is_empty() {
            return twofold;
        }
        twofold.extend(found);
    }
}

fn refer_to_inputs(schema: &mut Value, twofold: &BTreeSet<String>) {
    match schema {
        Value::String(text) if text.strip_prefix(DEFINITIONS).is_some_and(|name| twofold.contains(name)) => {
            text.push_str("Input");
        }
        Value::Array(items) => items.iter_mut().for_each(|item| refer_to_inputs(item, twofold)),
        Value::Object(fields) => fields.values_mut().for_each(|field| refer_to_inputs(field, twofold)),
        _ => {}
    }
}

impl Contract {
    pub fn of_the_core() -> Self {
        let mut collector = Collector::default();
        operations::register(&mut collector);
        collector.add_the_bindings_types();
        collector.finish()
    }

    pub fn placed(&self, place: Place) -> impl Iterator<Item = &Operation> {
        self.operations.iter().filter(move |operation| operation.place == place)
    }

    /// Looks through a type's name.
    pub fn resolve<'a>(&'a self, shape: &'a Shape) -> &'a Shape {
        match shape {
            Shape::Named(name) => self.types.get(name).map_or(shape, |definition| &definition.shape),
            _ => shape,
        }
    }

    /// Names that two types, or two operations, both want. schemars would number the second type.
    pub fn name_clashes(&self) -> Vec<String> {
        let stem = |name: &str| name.trim_end_matches("Input").strip_suffix('2').map(String::from);
        let types = self.types.keys().filter_map(|name| stem(name)).filter(|stem| self.types.contains_key(stem));
        let mut seen = BTreeSet::new();
        let operations = self.operations.iter().filter(|operation| !seen.insert(&operation.name));
        let types = types.map(|name| format!("two types are named {name}: rename one"));
        types.chain(operations.map(|operation| format!("two operations are named {}", operation.name))).collect()
    }
}
