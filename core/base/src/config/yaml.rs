//! YAML as people write it in settings and front matter, read into a JSON value.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScalarStyle};
use serde_json::{Map, Number, Value};

use crate::encoding::without_bom;
use crate::error::{ErrorCode, Problem};
use crate::limits::{MAX_BYTES, MAX_DEPTH};
use crate::text;

/// How much aliases may copy in all, counting each value as [`VALUE_WEIGHT`] bytes plus its text.
const ALIAS_ALLOWANCE: usize = 1024 * 1024;
const VALUE_WEIGHT: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum YamlError {
    #[error("{name}:{line}: not valid YAML: {cause}")]
    Malformed { name: String, line: usize, cause: String },
    #[error("{name}:{line}: nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep { name: String, line: usize },
    #[error("{name}:{line}: anchors and aliases repeat more than the limit of 1 MiB")]
    TooManyAliases { name: String, line: usize },
    #[error("{name} is larger than the limit of 16 MiB")]
    TooLarge { name: String },
}

impl Problem for YamlError {
    fn code(&self) -> ErrorCode {
        if matches!(self, Self::Malformed { .. }) { ErrorCode::MalformedYaml } else { ErrorCode::LimitExceeded }
    }

    fn help(&self) -> String {
        match self {
            Self::Malformed { .. } => "mend that line; quote text that starts with `*` or holds `: ` or ` #`",
            _ => "make the file smaller or flatter",
        }
        .into()
    }
}

/// Reads one document; an empty one is null. Keys are always text, and other plain scalars follow YAML 1.2.
pub fn parse(text: &str, name: &str) -> Result<Value, YamlError> {
    Ok(Document::parse(text, name)?.value)
}

/// A value, and where its outer keys were written.
pub struct Document {
    pub value: Value,
    /// The line of each key down to the third level, by its dotted path.
    pub lines: BTreeMap<String, usize>,
}

impl Document {
    pub fn parse(text: &str, name: &str) -> Result<Self, YamlError> {
        if text.len() > MAX_BYTES {
            return Err(YamlError::TooLarge { name: name.into() });
        }
        let mut builder = Builder { name, ..Builder::default() };
        for event in Parser::new_from_str(without_bom(text)) {
            let (event, span) = event.map_err(|error| {
                builder.line = error.marker().line();
                if error.info().contains("recursion limit") { builder.too_deep() } else { builder.fault(error.info()) }
            })?;
            builder.line = span.start.line();
            builder.take(event)?;
        }
        Ok(Self { value: builder.root.unwrap_or_default(), lines: builder.lines })
    }
}

#[derive(Clone)]
struct Node {
    value: Value,
    weight: usize,
    height: usize,
}

struct Collection {
    node: Node,
    anchor: usize,
    /// The key whose value comes next.
    key: Option<String>,
}

#[derive(Default)]
struct Builder<'a> {
    name: &'a str,
    line: usize,
    open: Vec<Collection>,
    anchors: BTreeMap<usize, Node>,
    copied: usize,
    root: Option<Value>,
    lines: BTreeMap<String, usize>,
}

impl Builder<'_> {
    fn take(&mut self, event: Event) -> Result<(), YamlError> {
        match event {
            Event::Scalar(text, _, _, _) if self.wants_key() => self.set_key(text.into_owned()),
            Event::Scalar(text, style, anchor, tag) => {
                let is_text = style != ScalarStyle::Plain || tag.is_some_and(|tag| tag.suffix == "str");
                let value = if is_text { Value::from(&*text) } else { plain(&text) };
                self.add(Node { value, weight: VALUE_WEIGHT + text.len(), height: 0 }, anchor)
            }
            Event::SequenceStart(anchor, _) => self.begin(Value::Array(Vec::new()), anchor),
            Event::MappingStart(anchor, _) => self.begin(Value::Object(Map::new()), anchor),
            Event::SequenceEnd | Event::MappingEnd => match self.open.pop() {
                Some(Collection { node, anchor, .. }) => self.add(node, anchor),
                None => Ok(()),
            },
            Event::Alias(anchor) => {
                let node = self.anchors.get(&anchor).cloned().ok_or_else(|| self.fault("an alias has no value yet"))?;
                self.charge(node.weight)?;
                self.add(node, 0)
            }
            _ => Ok(()),
        }
    }

    fn wants_key(&self) -> bool {
        self.open.last().is_some_and(|open| open.node.value.is_object() && open.key.is_none())
    }

    fn set_key(&mut self, key: String) -> Result<(), YamlError> {
        if self.open.last().is_some_and(|open| open.node.value.get(&key).is_some()) {
            return Err(self.fault(&format!("the key `{}` is set twice", text::clip(&key, 80))));
        }
        if let Some(open) = self.open.last_mut() {
            open.node.weight += key.len();
            open.key = Some(key);
        }
        let keys = self.open.iter().map(|open| open.key.as_deref().filter(|key| key.len() <= 256));
        if let Some(keys) = keys.collect::<Option<Vec<_>>>().filter(|keys| keys.len() <= 3) {
            self.lines.insert(keys.join("."), self.line);
        }
        Ok(())
    }

    fn begin(&mut self, value: Value, anchor: usize) -> Result<(), YamlError> {
        if self.open.len() >= MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.open.push(Collection { node: Node { value, weight: VALUE_WEIGHT, height: 1 }, anchor, key: None });
        Ok(())
    }

    fn add(&mut self, node: Node, anchor: usize) -> Result<(), YamlError> {
        if self.open.len() + node.height > MAX_DEPTH {
            return Err(self.too_deep());
        }
        if anchor != 0 {
            self.charge(node.weight)?;
            self.anchors.insert(anchor, node.clone());
        }
        let Some(parent) = self.open.last_mut() else {
            return match (&self.root, node.value) {
                (_, Value::Null) => Ok(()),
                (Some(_), _) => Err(self.fault("there is more than one document")),
                (None, value) => {
                    self.root = Some(value);
                    Ok(())
                }
            };
        };
        parent.node.weight += node.weight;
        parent.node.height = parent.node.height.max(node.height + 1);
        match (&mut parent.node.value, parent.key.take()) {
            (Value::Array(items), _) => items.push(node.value),
            (Value::Object(fields), Some(key)) => drop(fields.insert(key, node.value)),
            _ => return Err(self.fault("a key must be plain text")),
        }
        Ok(())
    }

    fn charge(&mut self, weight: usize) -> Result<(), YamlError> {
        self.copied += weight;
        if self.copied > ALIAS_ALLOWANCE {
            return Err(YamlError::TooManyAliases { name: self.name.into(), line: self.line });
        }
        Ok(())
    }

    fn fault(&self, cause: &str) -> YamlError {
        YamlError::Malformed { name: self.name.into(), line: self.line, cause: cause.into() }
    }

    fn too_deep(&self) -> YamlError {
        YamlError::TooDeep { name: self.name.into(), line: self.line }
    }
}

fn plain(text: &str) -> Value {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        // JSON's grammar for numbers leaves `007` and `1_000` as the text that their writers meant.
        _ => text.parse::<Number>().map_or_else(|_| text.into(), Value::Number),
    }
}
