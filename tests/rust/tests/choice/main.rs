//! The six methods, through the library's entry point.

mod brute_force;
mod references;
mod refusals;

use planrail_base::error::Error;
use planrail_base::host::MemoryHost;
use planrail_core::operations;
use serde_json::Value;

fn attempt(method: &str, comparison: &Value) -> Result<Value, Error> {
    operations::call(&MemoryHost::new(), method, comparison.clone(), Value::Null)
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
