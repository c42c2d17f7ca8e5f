//! The six methods, with JSON in and JSON out.

#![allow(
    clippy::indexing_slicing,
    clippy::panic,
    clippy::string_slice,
    clippy::unwrap_used,
    reason = "a test fails by panicking"
)]

mod brute_force;
mod references;
mod refusals;

use planrail_base::error::Error;
use planrail_base::json;
use serde_json::Value;

fn attempt(method: &str, comparison: &Value) -> Result<Value, Error> {
    let method = json::decode(method.into(), "the method")?;
    let comparison = json::decode(comparison.clone(), "the request")?;
    Ok(json::encode(&planrail_decision::compare(method, &comparison)?))
}

fn choose(method: &str, comparison: &Value) -> Value {
    attempt(method, comparison).unwrap_or_else(|error| panic!("{error}\n{comparison}"))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn with_id<'a>(list: &'a Value, id: &str) -> &'a Value {
    items(list).iter().find(|item| item["id"] == id).unwrap()
}
