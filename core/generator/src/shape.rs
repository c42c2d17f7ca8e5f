//! A JSON Schema, reduced to what both TypeScript and Python can say. Intersections are multiplied out.

use serde_json::{Map, Value};

pub const DEFINITIONS: &str = "#/$defs/";

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Any,
    Null,
    Boolean,
    Integer,
    Number,
    Text,
    Literal(Value),
    Named(String),
    List(Box<Shape>),
    Tuple(Vec<Shape>),
    /// `rest` is the shape of the values under any other key.
    Object {
        fields: Vec<Field>,
        rest: Option<Box<Shape>>,
    },
    /// With no members, nothing has this shape.
    Union(Vec<Member>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub key: String,
    pub description: String,
    pub is_required: bool,
    pub shape: Shape,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Member {
    pub description: String,
    pub shape: Shape,
}

/// A doc comment, without Rust's links between items.
pub fn description(schema: &Value) -> String {
    schema.get("description").and_then(Value::as_str).unwrap_or_default().replace("[`", "`").replace("`]", "`")
}

fn items<'a>(schema: &'a Value, key: &str) -> &'a [Value] {
    match schema.get(key) {
        Some(Value::Array(items)) => items,
        Some(one) => std::slice::from_ref(one),
        None => &[],
    }
}

impl From<Shape> for Member {
    fn from(shape: Shape) -> Self {
        Self { description: String::new(), shape }
    }
}

impl Shape {
    pub fn read(schema: &Value, definitions: &Map<String, Value>) -> Self {
        if *schema == Value::Bool(false) {
            return Self::Union(Vec::new());
        }
        let read = |schema| Self::read(schema, definitions);
        let literals = schema.get("const").into_iter().chain(items(schema, "enum"));
        let literals: Vec<_> =
            literals.map(|value| if value.is_null() { Self::Null } else { Self::Literal(value.clone()) }).collect();
        let types = items(schema, "type").iter().map(|name| Self::of_type(name.as_str(), schema, definitions));
        let own = if literals.is_empty() { types.collect() } else { literals };

        let name = schema.get("$ref").and_then(Value::as_str).and_then(|target| target.strip_prefix(DEFINITIONS));
        let member = |schema| Member { description: description(schema), shape: read(schema) };
        let choices = ["oneOf", "anyOf"].map(|key| items(schema, key).iter().map(member).collect::<Vec<_>>());
        let choices = [own.into_iter().map(Member::from).collect()].into_iter().chain(choices);
        let parts = choices.filter(|members| !members.is_empty()).map(Self::union);
        let parts =
            parts.chain(name.map(|name| Self::Named(name.into()))).chain(items(schema, "allOf").iter().map(read));
        parts.fold(Self::Any, |all, part| all.and(part, definitions))
    }

    fn of_type(name: Option<&str>, schema: &Value, definitions: &Map<String, Value>) -> Self {
        let read = |schema| Self::read(schema, definitions);
        match name {
            Some("null") => Self::Null,
            Some("boolean") => Self::Boolean,
            Some("integer") => Self::Integer,
            Some("number") => Self::Number,
            Some("string") => Self::Text,
            Some("array") => match items(schema, "prefixItems") {
                [] => Self::List(Box::new(schema.get("items").map_or(Self::Any, read))),
                members => Self::Tuple(members.iter().map(read).collect()),
            },
            Some("object") => {
                let entries = |key| schema.get(key).and_then(Value::as_object).into_iter().flatten();
                let fields = entries("properties").map(|(key, field)| Field {
                    key: key.clone(),
                    description: description(field),
                    is_required: items(schema, "required").iter().any(|required| required == key),
                    shape: read(field),
                });
                let rest = entries("patternProperties").map(|(_, values)| values);
                let mut rest = rest
                    .chain(["additionalProperties", "unevaluatedProperties"].iter().filter_map(|key| schema.get(key)));
                let rest = rest.find(|rest| **rest != Value::Bool(false)).map(|rest| Box::new(read(rest)));
                Self::Object { fields: fields.collect(), rest }
            }
            _ => Self::Any,
        }
    }

    /// Flat, and with each shape once.
    pub fn union(members: impl IntoIterator<Item = Member>) -> Self {
        let mut flat: Vec<Member> = Vec::new();
        for member in members {
            let inner = if let Self::Union(inner) = member.shape { inner } else { vec![member] };
            for member in inner {
                if flat.iter().all(|seen| seen.shape != member.shape) {
                    flat.push(member);
                }
            }
        }
        match flat.as_slice() {
            [only] => only.shape.clone(),
            _ if flat.iter().any(|member| member.shape == Self::Any) => Self::Any,
            _ => Self::Union(flat),
        }
    }

    /// What has both shapes: a struct with an enum flattened into it, or a tag beside a struct.
    fn and(self, other: Self, definitions: &Map<String, Value>) -> Self {
        match (self, other) {
            (Self::Any, shape) | (shape, Self::Any) => shape,
            (Self::Named(name), other) | (other, Self::Named(name)) => {
                let named = definitions.get(&name).map_or(Self::Any, |schema| Self::read(schema, definitions));
                other.and(named, definitions)
            }
            (Self::Union(members), other) | (other, Self::Union(members)) => Self::union(
                members
                    .into_iter()
                    .map(|member| Member { shape: other.clone().and(member.shape, definitions), ..member }),
            ),
            (Self::Object { mut fields, rest }, Self::Object { fields: more, rest: other_rest }) => {
                let more: Vec<_> =
                    more.into_iter().filter(|field| fields.iter().all(|seen| seen.key != field.key)).collect();
                fields.extend(more);
                Self::Object { fields, rest: rest.or(other_rest) }
            }
            (shape, other) if shape == other => shape,
            _ => Self::Union(Vec::new()),
        }
    }

    /// The members of a union, or else the shape itself.
    pub fn members(&self) -> Vec<&Self> {
        match self {
            Self::Union(members) => members.iter().map(|member| &member.shape).collect(),
            _ => vec![self],
        }
    }

    /// An object's fields. For a union of objects, every member's: required if all require it. None for other shapes.
    pub fn all_fields(&self) -> Option<Vec<Field>> {
        let members = self.members().into_iter().map(|member| match member {
            Self::Object { fields, rest: None } => Some(fields),
            _ => None,
        });
        let members: Vec<_> = members.collect::<Option<_>>()?;
        let mut merged: Vec<Field> = Vec::new();
        for field in members.iter().copied().flatten() {
            if merged.iter().all(|seen| seen.key != field.key) {
                let alike: Vec<_> = members.iter().copied().flatten().filter(|other| other.key == field.key).collect();
                merged.push(Field {
                    is_required: alike.len() == members.len() && alike.iter().all(|field| field.is_required),
                    shape: Self::union(alike.iter().map(|field| field.shape.clone().into())),
                    ..field.clone()
                });
            }
        }
        Some(merged)
    }
}
