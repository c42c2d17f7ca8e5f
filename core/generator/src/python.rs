//! The Python typed dicts, functions and `Workspace` methods. They must load on Python 3.10, with nothing installed.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::NOTICE;
use crate::contract::{Contract, Operation, Place};
use crate::names::{self, pascal, quoted};
use crate::shape::{Field, Member, Shape};

/// The keys of a request whose text is a path.
const PATH_KEYS: [&str; 9] = ["path", "paths", "file", "files", "cwd", "root", "accept", "allow", "block"];
/// Callers hold a comparison as one object, so it may be passed whole as well as by its keys.
const WHOLE_REQUEST: &str = "ComparisonInput";

fn with_path_objects(annotation: &str) -> String {
    const PATH: &str = "str | _os.PathLike[str]";
    let widened = annotation.split(" | ").map(|choice| match choice {
        "str" => PATH.into(),
        "_abc.Sequence[str]" => format!("_abc.Sequence[{PATH}]"),
        other => other.to_owned(),
    });
    widened.collect::<Vec<_>>().join(" | ")
}

/// `types.py` and `_operations.py`.
pub fn modules(contract: &Contract) -> (String, String) {
    let mut writer = Writer { contract, classes: String::new(), names: contract.types.keys().cloned().collect() };
    let aliases: String = contract.types.keys().filter_map(|name| writer.define(name)).collect();
    let functions: String = contract.placed(Place::Function).map(|operation| writer.function(operation)).collect();
    let methods: String = contract.placed(Place::Method).map(|operation| writer.function(operation)).collect();
    // Writing the methods a second time would define the types that they name twice.
    let async_methods =
        methods.replace("\n    def ", "\n    async def ").replace(" = self._call(", " = await self._call(");
    let exported = |names: Vec<String>| names.iter().map(|name| format!("    {},\n", quoted(name))).collect::<String>();
    let types = format!(
        "# {NOTICE}\n\"\"\"The shapes of requests and answers.\"\"\"\n\nfrom __future__ import annotations\n\n\
         import collections.abc as _abc\nimport typing as _t\n\n__all__ = [\n{}]\n{}\n{aliases}",
        exported(writer.names.into_iter().collect()),
        writer.classes,
    );
    let operations = format!(
        "# {NOTICE}\n\nfrom __future__ import annotations\n\nimport collections.abc as _abc\nimport os as _os\nimport typing as _t\n\n\
         from . import _engine\nfrom . import types as _types\nfrom ._host import Host\n\n__all__ = [\n{}]\n{functions}\n\n\
         class WorkspaceMethods:\n    def _call(self, operation: str, request: object) -> _t.Any:\n        \
         raise NotImplementedError\n{methods}\n\n\
         class AsyncWorkspaceMethods:\n    async def _call(self, operation: str, request: object) -> _t.Any:\n        \
         raise NotImplementedError\n{async_methods}",
        exported(contract.placed(Place::Function).map(|operation| names::python(&operation.name)).collect()),
    );
    (types, operations)
}

#[derive(Clone, Copy)]
struct Context<'a> {
    /// The name for an object that has none.
    name: &'a str,
    is_sent: bool,
    /// What comes before a type's name.
    module: &'a str,
    /// Whether it is evaluated on import, when the types that it names may not exist yet.
    is_eager: bool,
}

struct Writer<'a> {
    contract: &'a Contract,
    classes: String,
    names: BTreeSet<String>,
}

fn docstring(text: &str, indent: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"");
    let lines: Vec<_> = text.lines().map(|line| format!("{indent}{line}").trim_end().to_owned()).collect();
    let end = if lines.len() > 1 { format!("\n{indent}") } else { String::new() };
    if lines.is_empty() {
        String::new()
    } else {
        format!("{indent}\"\"\"{}{end}\"\"\"\n", lines.join("\n").trim_start())
    }
}

/// What tells one member of a union from the others: its tag, or else its first key.
fn variant_name(shape: &Shape) -> String {
    let Shape::Object { fields, .. } = shape else { return String::new() };
    let tag = fields.iter().find_map(|field| if let Shape::Literal(tag) = &field.shape { tag.as_str() } else { None });
    pascal(tag.or(fields.first().map(|field| field.key.as_str())).unwrap_or_default())
}

fn literal(value: &Value) -> String {
    match value {
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        other => other.to_string(),
    }
}

impl Writer<'_> {
    /// Writes a class, or else gives an alias, which must come after every class.
    fn define(&mut self, name: &str) -> Option<String> {
        let definition = self.contract.types.get(name)?;
        let context = Context { name, is_sent: definition.is_only_sent, module: "", is_eager: false };
        match &definition.shape {
            Shape::Object { fields, rest } if rest.is_none() || !fields.is_empty() => {
                self.class(&definition.description, fields, context);
                None
            }
            shape => {
                let alias = self.annotation(shape, Context { is_eager: true, ..context });
                Some(format!("\n{name}: _t.TypeAlias = {alias}\n{}", docstring(&definition.description, "")))
            }
        }
    }

    /// 3.10 has no `NotRequired`, and a keyword cannot be a key in a class body. Base classes get round both.
    fn class(&mut self, description: &str, fields: &[Field], context: Context) {
        let name = context.name;
        let (plain, awkward): (Vec<_>, Vec<_>) =
            fields.iter().partition(|field| names::python(&field.key) == field.key);
        let mut text = String::new();
        let mut bases = Vec::new();
        for field in awkward {
            let base = format!("_{name}{}Key", pascal(&field.key));
            let entry = format!("{}: {}", quoted(&field.key), quoted(&self.field_type(field, context)));
            let total = literal(&field.is_required.into());
            text += &format!("\n\n{base} = _t.TypedDict(\"{base}\", {{{entry}}}, total={total})\n");
            bases.push(base);
        }
        let (required, optional): (Vec<_>, Vec<_>) = plain.into_iter().partition(|field| field.is_required);
        let mut body = |fields: &[&Field]| {
            let line = |field: &&Field| {
                format!(
                    "    {}: {}\n{}",
                    field.key,
                    self.field_type(field, context),
                    docstring(&field.description, "    ")
                )
            };
            fields.iter().map(line).collect::<String>()
        };
        if !required.is_empty() && !optional.is_empty() {
            text += &format!("\n\nclass _{name}Required(_t.TypedDict):\n{}", body(&required));
            bases.push(format!("_{name}Required"));
        }
        let bases = if bases.is_empty() { "_t.TypedDict".into() } else { bases.join(", ") };
        let (total, own) = if optional.is_empty() { ("", body(&required)) } else { (", total=False", body(&optional)) };
        let parts = [docstring(description, "    "), own].into_iter().filter(|part| !part.is_empty());
        let content = parts.reduce(|first, second| format!("{first}\n{second}")).unwrap_or("    pass\n".into());
        self.classes += &format!("{text}\n\nclass {name}({bases}{total}):\n{content}");
    }

    fn field_type(&mut self, field: &Field, context: Context) -> String {
        self.annotation(&field.shape, Context { name: &format!("{}{}", context.name, pascal(&field.key)), ..context })
    }

    fn reference(name: &str, context: Context) -> String {
        if context.is_eager { quoted(name) } else { format!("{}{name}", context.module) }
    }

    fn either(choices: Vec<String>, context: Context) -> String {
        match choices.len() {
            0 => "_t.NoReturn".into(),
            2.. if context.is_eager => format!("_t.Union[{}]", choices.join(", ")),
            _ => choices.join(" | "),
        }
    }

    /// Gives an object that has no name a class of its own.
    fn hoist(&mut self, description: &str, fields: &[Field], context: Context) -> String {
        let mut name = context.name.to_owned();
        while !self.names.insert(name.clone()) {
            name += "Fields";
        }
        self.class(description, fields, Context { name: &name, module: "", is_eager: false, ..context });
        Self::reference(&name, context)
    }

    fn annotation(&mut self, shape: &Shape, context: Context) -> String {
        let (list, map) = if context.is_sent { ("_abc.Sequence", "_abc.Mapping") } else { ("list", "dict") };
        match shape {
            Shape::Any => "_t.Any".into(),
            Shape::Null => "None".into(),
            Shape::Boolean => "bool".into(),
            Shape::Integer => "int".into(),
            Shape::Number => "float".into(),
            Shape::Text => "str".into(),
            Shape::Literal(value) => format!("_t.Literal[{}]", literal(value)),
            Shape::Named(name) => {
                // To a type checker, a dict with a required key is not a dict in which that key is optional.
                let answered = self.contract.types.get(name).and_then(|definition| definition.answered_as.as_ref());
                let names = [name].into_iter().chain(answered);
                Self::either(names.map(|name| Self::reference(name, context)).collect(), context)
            }
            Shape::List(item) => format!("{list}[{}]", self.annotation(item, context)),
            Shape::Tuple(items) => {
                format!("{list}[{}]", self.annotation(&Shape::union(items.iter().cloned().map(Member::from)), context))
            }
            Shape::Object { fields, rest: Some(values) } if fields.is_empty() => {
                format!("{map}[str, {}]", self.annotation(values, context))
            }
            Shape::Object { fields, .. } => self.hoist("", fields, context),
            Shape::Union(members) => self.union(members, context),
        }
    }

    fn union(&mut self, members: &[Member], context: Context) -> String {
        let (mut literals, mut choices) = (Vec::new(), Vec::new());
        for Member { description, shape } in members {
            let name = format!("{}{}", context.name, variant_name(shape));
            let context = Context { name: &name, ..context };
            match shape {
                Shape::Literal(value) => literals.push(literal(value)),
                Shape::Object { fields, .. } if !fields.is_empty() => {
                    choices.push(self.hoist(description, fields, context))
                }
                _ => choices.push(self.annotation(shape, context)),
            }
        }
        if !literals.is_empty() {
            choices.insert(0, format!("_t.Literal[{}]", literals.join(", ")));
        }
        Self::either(choices, context)
    }

    /// The parameters, the expression that makes the request of them, and their descriptions.
    fn arguments(&mut self, operation: &Operation, context: Context) -> (Vec<String>, String, String) {
        let Some(fields) = self.contract.resolve(&operation.request).all_fields() else {
            return (
                vec![format!("request: {}", self.annotation(&operation.request, context))],
                "request".into(),
                String::new(),
            );
        };
        let (mut parameters, mut described) = (Vec::new(), String::new());
        let (mut required, mut optional) = (Vec::new(), Vec::new());
        for field in &fields {
            let is_taken = field.key == "host" && operation.place == Place::Function;
            let name = if is_taken { "host_".into() } else { names::python(&field.key) };
            let (shape, default, entries) = match field.is_required {
                true => (field.shape.clone(), "", &mut required),
                false => (Shape::union([field.shape.clone().into(), Shape::Null.into()]), " = None", &mut optional),
            };
            let mut annotation = self.field_type(&Field { shape, ..field.clone() }, context);
            if PATH_KEYS.contains(&field.key.as_str()) {
                annotation = with_path_objects(&annotation);
            }
            parameters.push(format!("{name}: {annotation}{default}"));
            entries.push(format!("{}: {name}", quoted(&field.key)));
            if !field.description.is_empty() {
                described += &format!("\n    {name}: {}", field.description.replace('\n', " "));
            }
        }
        if !optional.is_empty() {
            required.push(format!("**_engine.given({{{}}})", optional.join(", ")));
        }
        if !parameters.is_empty() {
            parameters.insert(0, "*".into());
        }
        if matches!(&operation.request, Shape::Named(name) if name == WHOLE_REQUEST) {
            let whole = format!("comparison: {} | None = None", self.annotation(&operation.request, context));
            parameters.splice(0..0, [whole, "/".into()]);
            required.insert(0, "**(comparison or {})".into());
        }
        (parameters, format!("{{{}}}", required.join(", ")), described)
    }

    fn function(&mut self, operation: &Operation) -> String {
        let stem = pascal(&operation.name);
        let context = Context { name: &stem, is_sent: true, module: "_types.", is_eager: false };
        let (mut parameters, request, described) = self.arguments(operation, context);
        let answer = self.annotation(&operation.answer, Context { is_sent: false, ..context });
        let (before, indent, call) = if operation.place == Place::Method {
            parameters.insert(0, "self".into());
            ("\n", "    ", "self._call(")
        } else {
            parameters.extend(parameters.is_empty().then(|| "*".into()));
            parameters.push("host: Host | None = None".into());
            ("\n\n", "", "_engine.call(host, ")
        };
        let parameters: String = parameters.iter().map(|parameter| format!("{indent}    {parameter},\n")).collect();
        let heading = if described.is_empty() { "" } else { "\n\nArgs:" };
        format!(
            "{before}{indent}def {}(\n{parameters}{indent}) -> {answer}:\n{}{indent}    \
             _answer: {answer} = {call}{}, {request})\n{indent}    return _answer\n",
            names::python(&operation.name),
            docstring(&format!("{}{heading}{described}", operation.summary), &format!("{indent}    ")),
            quoted(&operation.name),
        )
    }
}
