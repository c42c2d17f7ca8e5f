//! The TypeScript types, functions and `Workspace` methods.

use planrail_core::host::{GIT_SETTINGS, GIT_WITHHELD, WATCHDOG};
use serde_json::{Map, Value, json};

use crate::NOTICE;
use crate::contract::{Contract, Operation, Place};
use crate::names::{camel, is_identifier, quoted};
use crate::shape::{Field, Shape};

/// A type on one line. `name` writes a reference to another type.
pub fn inline(shape: &Shape, name: &dyn Fn(&str) -> String) -> String {
    let all =
        |shapes: Vec<&Shape>, between| shapes.iter().map(|shape| inline(shape, name)).collect::<Vec<_>>().join(between);
    match shape {
        Shape::Any => "unknown".into(),
        Shape::Null => "null".into(),
        Shape::Boolean => "boolean".into(),
        Shape::Integer | Shape::Number => "number".into(),
        Shape::Text => "string".into(),
        Shape::Literal(value) => value.to_string(),
        Shape::Named(named) => name(named),
        Shape::List(item) if item.members().len() > 1 => format!("({})[]", inline(item, name)),
        Shape::List(item) => format!("{}[]", inline(item, name)),
        Shape::Tuple(items) => format!("[{}]", all(items.iter().collect(), ", ")),
        Shape::Object { fields, rest } => {
            let fields = fields.iter().map(|field| format!("{}: {}", key(field), inline(&field.shape, name)));
            format!("{{ {} }}", fields.chain(other_keys(shape, rest.as_deref(), name)).collect::<Vec<_>>().join("; "))
        }
        Shape::Union(members) if members.is_empty() => "never".into(),
        Shape::Union(_) => all(shape.members(), " | "),
    }
}

fn other_keys(object: &Shape, rest: Option<&Shape>, name: &dyn Fn(&str) -> String) -> Option<String> {
    let has_fields = matches!(object, Shape::Object { fields, .. } if !fields.is_empty());
    let values = match (has_fields, rest) {
        (true, None) => return None,
        (true, Some(_)) => "unknown".into(),
        (false, None) => "never".into(),
        (false, Some(rest)) => inline(rest, name),
    };
    Some(format!("[key: string]: {values}"))
}

fn key(field: &Field) -> String {
    let key = if is_identifier(&field.key) { field.key.clone() } else { quoted(&field.key) };
    if field.is_required { key } else { format!("{key}?") }
}

fn comment(text: &str, indent: &str) -> String {
    let text = text.replace("*/", "*\\/");
    match text.lines().collect::<Vec<_>>().as_slice() {
        [] => String::new(),
        [line] => format!("{indent}/** {line} */\n"),
        lines => {
            let lines: String =
                lines.iter().map(|line| format!("{indent} * {line}").trim_end().to_owned() + "\n").collect();
            format!("{indent}/**\n{lines}{indent} */\n")
        }
    }
}

/// An object over several lines, with its fields' comments. Any other shape stays on one.
fn block(shape: &Shape, indent: &str, is_sent: bool) -> String {
    let Shape::Object { fields, rest } = shape else { return inline(shape, &str::to_owned) };
    let inner = format!("{indent}  ");
    let line = |field: &Field| {
        // For callers who compile with `exactOptionalPropertyTypes`.
        let or_undefined = if is_sent && !field.is_required && field.shape != Shape::Any { " | undefined" } else { "" };
        let shape = inline(&field.shape, &str::to_owned);
        format!("{}{inner}{}: {shape}{or_undefined};\n", comment(&field.description, &inner), key(field))
    };
    let others = other_keys(shape, rest.as_deref(), &str::to_owned).map(|others| format!("{inner}{others};\n"));
    format!("{{\n{}{indent}}}", fields.iter().map(line).chain(others).collect::<String>())
}

pub fn types(contract: &Contract) -> String {
    let declarations = contract.types.iter().map(|(name, definition)| {
        let body = match &definition.shape {
            Shape::Object { .. } => {
                format!("interface {name} {}", block(&definition.shape, "", definition.is_only_sent))
            }
            Shape::Union(members) if !members.is_empty() => {
                let lines = members.iter().map(|member| {
                    let shape = block(&member.shape, "    ", definition.is_only_sent);
                    format!("\n{}  | {shape}", comment(&member.description, "  "))
                });
                format!("type {name} ={};", lines.collect::<String>())
            }
            shape => format!("type {name} = {};", inline(shape, &str::to_owned)),
        };
        format!("\n{}export {body}\n", comment(&definition.description, ""))
    });
    format!("// {NOTICE}\n{}", declarations.collect::<String>())
}

/// The request parameter, and the answer's type.
fn signature(contract: &Contract, operation: &Operation) -> (String, String) {
    let fields = contract.resolve(&operation.request).members();
    let may_be_empty =
        fields.iter().any(|member| member.all_fields().is_some_and(|all| all.iter().all(|field| !field.is_required)));
    let written = |shape| inline(shape, &|name| format!("types.{name}"));
    let request = format!("request{}: {}", if may_be_empty { "?" } else { "" }, written(&operation.request));
    (request, written(&operation.answer))
}

const IMPORT_TYPES: &str = "import type * as types from \"./types.js\";\n";

pub fn functions(contract: &Contract) -> String {
    let functions = contract.placed(Place::Function).map(|operation| {
        let (request, answer) = signature(contract, operation);
        format!(
            "\n{}export function {}({request}, options?: HostOptions): {answer} {{\n  \
             return call(options?.host, {}, request);\n}}\n",
            comment(&operation.summary, ""),
            camel(&operation.name),
            quoted(&operation.name),
        )
    });
    let imports = "import { call } from \"../engine.js\";\nimport type { HostOptions } from \"../host.js\";\n";
    format!("// {NOTICE}\n\n{imports}{IMPORT_TYPES}{}", functions.collect::<String>())
}

pub fn methods(contract: &Contract) -> String {
    let at_once = class(contract, "WorkspaceMethods", &str::to_owned);
    let awaited = class(contract, "AsyncWorkspaceMethods", &|answer| format!("Promise<{answer}>"));
    format!("// {NOTICE}\n\n{IMPORT_TYPES}{at_once}{awaited}")
}

/// `returned` writes what a method returns, given its answer's type.
fn class(contract: &Contract, name: &str, returned: &dyn Fn(&str) -> String) -> String {
    let methods = contract.placed(Place::Method).map(|operation| {
        let (request, answer) = signature(contract, operation);
        let answer = returned(&answer);
        let (name, wire_name) = (camel(&operation.name), quoted(&operation.name));
        let comment = comment(&operation.summary, "  ");
        format!("\n{comment}  {name}({request}): {answer} {{\n    return this.call({wire_name}, request);\n  }}\n")
    });
    format!(
        "\nexport abstract class {name} {{\n  \
         protected abstract call<Answer>(operation: string, request: unknown): {};\n{}}}\n",
        returned("Answer"),
        methods.collect::<String>()
    )
}

pub fn constants() -> String {
    let settings: Map<_, _> = GIT_SETTINGS.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let constants = [
        ("VERSION: string", json!(planrail_core::VERSION)),
        ("GIT_SETTINGS", Value::Object(settings)),
        ("GIT_WITHHELD", json!(GIT_WITHHELD)),
        ("WATCHDOG: string", json!(WATCHDOG)),
    ];
    let lines = constants.iter().map(|(name, value)| format!("\nexport const {name} = {value:#};\n"));
    format!("// {NOTICE}\n{}", lines.collect::<String>())
}
