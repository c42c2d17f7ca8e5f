//! Guards, by a number that JavaScript chooses. Only the latest are kept, so none has to be freed.

use std::cell::RefCell;
use std::collections::VecDeque;

use planrail_base::json;
use planrail_guard::Guard;
use wasm_bindgen::prelude::*;

use crate::host::with_host;

const KEPT: usize = 256;

thread_local! {
    static GUARDS: RefCell<VecDeque<(u64, Guard)>> = const { RefCell::new(VecDeque::new()) };
}

/// Gives the absolute root, with which the same guard can be built again.
#[wasm_bindgen]
pub fn build_guard(host: &JsValue, id: f64, guardrails: &str, root: &str) -> Result<String, JsValue> {
    with_host(host, |host| {
        let root = host.absolute(json::from_text::<Option<String>>(root, "the root")?.as_deref().unwrap_or("."))?;
        let guard = Guard::new(host, json::parse(guardrails, "the guardrails")?, Some(&root))?;
        GUARDS.with_borrow_mut(|guards| {
            guards.truncate(KEPT - 1);
            guards.push_front((id as u64, guard));
        });
        Ok(root.to_string())
    })
}

/// Gives the verdict as JSON text, or nothing if the guard is no longer kept.
#[wasm_bindgen]
pub fn judge(host: &JsValue, id: f64, call: &str) -> Result<Option<String>, JsValue> {
    with_host(host, |host| {
        GUARDS.with_borrow(|guards| {
            let Some((_, guard)) = guards.iter().find(|(kept, _)| *kept == id as u64) else { return Ok(None) };
            let verdict = guard.judge(host, &json::from_text(call, "the tool call")?)?;
            Ok(Some(json::encode(&verdict).to_string()))
        })
    })
}
