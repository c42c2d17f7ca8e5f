//! The wasm module. Requests and answers cross as JSON text, so the core's limits apply before anything recurses.

#![cfg(target_arch = "wasm32")]

mod command;
mod guard;
mod host;
mod memory;
#[cfg(test)]
mod tests;

use planrail_core::{json, operations};
use wasm_bindgen::prelude::*;

use host::with_host;

/// Runs one operation.
#[wasm_bindgen]
pub fn call(host: &JsValue, operation: &str, request: &str, workspace: &str) -> Result<String, JsValue> {
    with_host(host, |host| {
        let request = json::parse(request, "the request")?;
        let workspace = json::parse(workspace, "the workspace's options")?;
        Ok(operations::call(host, operation, request, workspace)?.to_string())
    })
}
