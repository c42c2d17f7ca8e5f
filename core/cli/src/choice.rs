//! Parsing an argument whose values are the variants of an enum.

use std::ffi::OsStr;
use std::marker::PhantomData;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};
use planrail_base::json;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Takes the names that the type has in JSON, so that a flag and its JSON key agree. Words may be parted by
/// `-`, `_` or a space. Help and completion list the names with their doc comments.
pub(super) fn choice<T>() -> Choice<T> {
    Choice(PhantomData)
}

#[derive(Clone)]
pub(super) struct Choice<T>(PhantomData<T>);

impl<T: DeserializeOwned + JsonSchema + Clone + Send + Sync + 'static> TypedValueParser for Choice<T> {
    type Value = T;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, given: &OsStr) -> Result<T, clap::Error> {
        let mut word = given.to_string_lossy().into_owned();
        if argument.is_some_and(Arg::is_ignore_case_set) {
            word.make_ascii_lowercase();
        }
        let spellings = ["_", "-"].map(|separator| word.trim().replace(['-', '_', ' '], separator));
        spellings.into_iter().find_map(|name| json::read(&name.into()).ok()).ok_or_else(|| {
            // clap's own refusal lists the names, and suggests the nearest.
            let refusal = PossibleValuesParser::new(variants::<T>()).parse_ref(command, argument, given).err();
            refusal.unwrap_or_else(|| clap::Error::new(ErrorKind::InvalidValue).with_cmd(command))
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(variants::<T>().into_iter()))
    }
}

fn variants<T: JsonSchema>() -> Vec<PossibleValue> {
    variants_in(T::json_schema(&mut schemars::SchemaGenerator::default()).as_value())
}

/// A schema gives each documented variant as a `const` under `oneOf`, and the others together as an `enum`.
fn variants_in(schema: &Value) -> Vec<PossibleValue> {
    if let Some(name) = schema.get("const").and_then(Value::as_str) {
        let about = schema.get("description").and_then(Value::as_str);
        let value = PossibleValue::new(name.to_owned());
        return vec![match about {
            Some(about) => value.help(about.trim_end_matches('.').replace('\n', " ")),
            None => value,
        }];
    }
    let list = |key| schema.get(key).and_then(Value::as_array).into_iter().flatten();
    let plain = list("enum").filter_map(Value::as_str).map(|name| PossibleValue::new(name.to_owned()));
    plain.chain(list("oneOf").flat_map(variants_in)).collect()
}
