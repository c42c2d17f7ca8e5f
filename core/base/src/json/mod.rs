//! All JSON passes through [`Value`], so each type's serde code is compiled once and the wasm module stays small.

mod decoder;
mod positions;

pub use positions::{Commented, Node};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::encoding::without_bom;
use crate::error::{ErrorCode, Problem};
use crate::limits::{MAX_BYTES, MAX_DEPTH};
use decoder::{Decoder, Mismatch};

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("{name} is not valid JSON: {cause}")]
    Malformed { name: String, cause: serde_json::Error },
    #[error("{name} has the wrong shape: {cause}")]
    WrongShape { name: String, cause: String },
    #[error("{name} is nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep { name: String },
    #[error("{name} is larger than the limit of 16 MiB")]
    TooLarge { name: String },
}

impl Problem for JsonError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Malformed { .. } => ErrorCode::MalformedJson,
            Self::WrongShape { .. } => ErrorCode::InvalidInput,
            Self::TooDeep { .. } | Self::TooLarge { .. } => ErrorCode::LimitExceeded,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::Malformed { .. } => "mend the JSON at that place",
            Self::WrongShape { .. } => "mend that field; the package's JSON Schemas describe every input",
            Self::TooDeep { .. } | Self::TooLarge { .. } => "send a smaller input",
        }
        .into()
    }
}

/// Parses input from outside, within the limits. `name` is a path, or words such as "the request".
pub fn parse(text: &str, name: &str) -> Result<Value, JsonError> {
    if text.len() > MAX_BYTES {
        return Err(JsonError::TooLarge { name: name.into() });
    }
    let text = without_bom(text);
    match serde_json::from_str(text).or_else(|_| serde_json::from_str(&without_lone_surrogates(text))) {
        Ok(value) if fits(&value, MAX_DEPTH) => Ok(value),
        Err(cause) if !cause.to_string().starts_with("recursion limit") => {
            Err(JsonError::Malformed { name: name.into(), cause })
        }
        _ => Err(JsonError::TooDeep { name: name.into() }),
    }
}

/// [`parse`], for a model's answer, which may put its JSON in a code fence or after some words.
pub fn parse_answer(text: &str, name: &str) -> Result<Value, JsonError> {
    let as_written = parse(text, name);
    if !matches!(as_written, Err(JsonError::Malformed { .. })) {
        return as_written;
    }
    let lines: Vec<&str> = without_bom(text).lines().map(str::trim_start).collect();
    let is_fence = |line: &&str| line.starts_with("```") || line.starts_with("~~~");
    let opens_json = |line: &&str| line.starts_with(['{', '[']);
    let fenced = lines.split(is_fence).skip(1).step_by(2);
    let blocks: Vec<_> =
        fenced.filter(|block| block.iter().find(|it| !it.is_empty()).is_some_and(opens_json)).collect();
    match (blocks.as_slice(), lines.iter().position(opens_json)) {
        ([only], _) => parse(&only.join("\n"), name),
        ([], Some(start @ 1..)) => parse(&lines.get(start..).unwrap_or_default().join("\n"), name),
        ([], _) => as_written,
        _ => Err(JsonError::WrongShape { name: name.into(), cause: "it holds more than one block of JSON".into() }),
    }
}

/// JavaScript can cut a string in the middle of a character, and still write it as JSON. The half becomes U+FFFD.
fn without_lone_surrogates(text: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((plain, escape)) = rest.find('\\').and_then(|at| rest.split_at_checked(at)) {
        let (length, replacement) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, None),
            (Some(0xd800..0xe000), _) => (6, Some("\\ufffd")),
            _ => (if escape.starts_with("\\\\") { 2 } else { 1 }, None),
        };
        let (written, after) = escape.split_at_checked(length).unwrap_or((escape, ""));
        mended.extend([plain, replacement.unwrap_or(written)]);
        rest = after;
    }
    mended + rest
}

fn fits(value: &Value, depth: usize) -> bool {
    match value {
        Value::Array(items) => depth > 0 && items.iter().all(|item| fits(item, depth - 1)),
        Value::Object(fields) => depth > 0 && fields.values().all(|field| fits(field, depth - 1)),
        _ => true,
    }
}

/// Reads a typed value, naming the field at fault.
pub fn decode<T: DeserializeOwned>(value: Value, name: &str) -> Result<T, JsonError> {
    read(&value).map_err(|cause| wrong_shape(name, cause))
}

/// [`decode`], for a caller that words the error itself.
#[inline(never)]
pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Mismatch> {
    T::deserialize(Decoder(value))
}

fn wrong_shape(name: &str, cause: Mismatch) -> JsonError {
    JsonError::WrongShape { name: name.into(), cause: cause.to_string() }
}

pub fn from_text<T: DeserializeOwned>(text: &str, name: &str) -> Result<T, JsonError> {
    decode(parse(text, name)?, name)
}

/// Serialising fails only for a map whose keys are not text, and no wire type has one.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Value {
    serde_json::to_value(value).unwrap_or(Value::Null)
}

/// Indented, with a final newline: the form for files and terminals.
pub fn pretty<T: Serialize + ?Sized>(value: &T) -> String {
    format!("{:#}\n", encode(value))
}

/// An enum's variant as the wire spells it.
pub fn wire_name(variant: &impl Serialize) -> String {
    encode(variant).as_str().unwrap_or_default().to_owned()
}
