//! The reference pages for operations and types.

use planrail_core::text::one_line;

use crate::NOTICE;
use crate::contract::{Contract, Operation, Place};
use crate::names::{self, camel};
use crate::shape::{Field, Shape};
use crate::typescript::inline;

fn cell(markdown: &str) -> String {
    one_line(markdown).replace('|', "\\|")
}

/// A type, with a link for each name in it.
fn linked(shape: &Shape, page: &str) -> String {
    cell(&inline(shape, &|name| format!("[{name}]({page}#{})", name.to_lowercase()))).replace("[]", "\\[\\]")
}

pub fn operations(contract: &Contract) -> String {
    let row = |operation: &Operation| {
        let Operation { name, summary, request, answer, .. } = operation;
        let (request, answer) = (linked(request, "types.md"), linked(answer, "types.md"));
        format!("| `{}` | `{}` | {} | {request} | {answer} |\n", camel(name), names::python(name), cell(summary))
    };
    let table = |place| {
        let rows: String = contract.placed(place).map(row).collect();
        format!("| TypeScript | Python | What it does | Request | Answer |\n|---|---|---|---|---|\n{rows}")
    };
    format!(
        "<!-- {NOTICE} -->\n\n# Operations\n\n\
         TypeScript takes the request as one object, and Python takes its keys as keyword arguments.\n\
         `verify`, `audit`, `validate`, `inferTrack`, `wrapTool` and `Guard` have forms of their own: \
         see [the library](../library.md).\n\n## Functions\n\n{}\n## Methods of `Workspace` and `AsyncWorkspace`\n\n{}",
        table(Place::Function),
        table(Place::Method),
    )
}

fn fields_table(fields: &[Field]) -> String {
    let row = |field: &Field| {
        let optional = if field.is_required { "" } else { "?" };
        format!("| `{}`{optional} | {} | {} |\n", field.key, linked(&field.shape, ""), cell(&field.description))
    };
    format!("| Key | Type | Meaning |\n|---|---|---|\n{}", fields.iter().map(row).collect::<String>())
}

pub fn types(contract: &Contract) -> String {
    let sections = contract.types.iter().map(|(name, definition)| {
        let body = match &definition.shape {
            Shape::Object { fields, rest: None } if fields.is_empty() => "It has no keys.\n".into(),
            Shape::Object { fields, rest: None } => fields_table(fields),
            Shape::Union(members) => {
                let rows = members
                    .iter()
                    .map(|member| format!("| {} | {} |\n", linked(&member.shape, ""), cell(&member.description)));
                format!("| One of | Meaning |\n|---|---|\n{}", rows.collect::<String>())
            }
            shape => format!("{}\n", linked(shape, "")),
        };
        let gap = if definition.description.is_empty() { "" } else { "\n\n" };
        format!("\n## {name}\n\n{}{gap}{body}", definition.description)
    });
    format!(
        "<!-- {NOTICE} -->\n\n# Types\n\n\
         A key marked ? may be absent. Where a request may leave out keys that an answer always has, \
         the request's form ends in `Input`.\n\
         Both packages ship these types as a JSON Schema, `schema.json`.\n{}",
        sections.collect::<String>()
    )
}
