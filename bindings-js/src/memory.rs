//! The core's [`MemoryHost`], with the methods of a JavaScript host.

use js_sys::Reflect;
use planrail_base::host::{Host, HostError, HostResult, MemoryHost};
use planrail_base::paths::{self, HostPath};
use planrail_base::time::Moment;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// Thrown as Node's `fs` would throw it, so that it can pass through a host that wraps this one.
fn thrown(error: HostError) -> JsValue {
    let thrown = js_sys::Error::new(&error.to_string());
    let _ = Reflect::set(&thrown, &"code".into(), &error.posix_name().into());
    thrown.into()
}

fn answer(result: HostResult<impl Serialize>) -> Result<JsValue, JsValue> {
    Ok(result.map_err(thrown)?.serialize(&Serializer::json_compatible())?)
}

fn absolute(path: &str) -> HostPath {
    if paths::is_absolute(path) { HostPath::new(path) } else { MemoryHost::root().join(path) }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Memory(MemoryHost);

#[wasm_bindgen]
impl Memory {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn put(&self, path: &str, bytes: &[u8]) -> Result<(), JsValue> {
        self.0.put(path, bytes).map_err(thrown)
    }

    pub fn link(&self, path: &str, target: &str) -> Result<(), JsValue> {
        self.0.link(path, target).map_err(thrown)
    }

    pub fn paths(&self) -> Vec<String> {
        self.0.files().into_keys().collect()
    }

    pub fn set_env(&self, name: &str, value: &str) {
        self.0.set_env(name, value);
    }

    pub fn set_time(&self, milliseconds: f64) {
        self.0.set_time(Moment(milliseconds as i64));
    }

    pub fn read(&self, path: &str, offset: f64, length: f64) -> Result<Vec<u8>, JsValue> {
        self.0.read(&absolute(path), offset as u64, length as usize).map_err(thrown)
    }

    pub fn stat(&self, path: &str) -> Result<JsValue, JsValue> {
        answer(self.0.stat(&absolute(path)))
    }

    pub fn list(&self, path: &str) -> Result<JsValue, JsValue> {
        answer(self.0.list(&absolute(path)))
    }

    pub fn read_link(&self, path: &str) -> Result<String, JsValue> {
        self.0.read_link(&absolute(path)).map_err(thrown)
    }

    pub fn write(&self, path: &str, bytes: &[u8], mode: JsValue) -> Result<(), JsValue> {
        self.0.write(&absolute(path), bytes, serde_wasm_bindgen::from_value(mode)?).map_err(thrown)
    }

    pub fn sync(&self, path: &str) -> Result<(), JsValue> {
        self.0.sync(&absolute(path)).map_err(thrown)
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), JsValue> {
        self.0.rename(&absolute(from), &absolute(to)).map_err(thrown)
    }

    pub fn remove(&self, path: &str) -> Result<(), JsValue> {
        self.0.remove(&absolute(path)).map_err(thrown)
    }

    pub fn make_folder(&self, path: &str) -> Result<(), JsValue> {
        self.0.make_folder(&absolute(path)).map_err(thrown)
    }

    pub fn set_mode(&self, path: &str, mode: u32) -> Result<(), JsValue> {
        self.0.set_mode(&absolute(path), mode).map_err(thrown)
    }

    /// Always throws.
    pub fn git(&self, folder: &str) -> Result<JsValue, JsValue> {
        answer(self.0.git(&absolute(folder), &[], &[]).map(drop))
    }

    pub fn now(&self) -> Result<f64, JsValue> {
        self.0.now().map(|moment| moment.0 as f64).map_err(thrown)
    }

    pub fn sleep(&self, milliseconds: u32) -> Result<(), JsValue> {
        self.0.sleep(milliseconds).map_err(thrown)
    }

    pub fn env(&self, name: &str) -> Result<Option<String>, JsValue> {
        self.0.env(name).map_err(thrown)
    }

    pub fn env_names(&self) -> Result<Vec<String>, JsValue> {
        self.0.env_names().map_err(thrown)
    }

    pub fn current_folder(&self) -> Result<String, JsValue> {
        self.0.current_folder().map(String::from).map_err(thrown)
    }

    pub fn process(&self) -> Result<JsValue, JsValue> {
        answer(self.0.process())
    }

    pub fn is_running(&self, pid: u32) -> Result<bool, JsValue> {
        self.0.is_running(pid).map_err(thrown)
    }
}
