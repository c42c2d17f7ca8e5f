//! A JavaScript object as a [`Host`].

use std::cell::{Cell, RefCell};

use js_sys::{Array, ArrayBuffer, Function, JSON, Object, Reflect, Uint8Array};
use planrail_base::error::{Error, Result};
use planrail_base::host::{
    FileStat, FolderEntry, GitOutput, Host, HostError, HostErrorKind, HostResult, ProcessId, WriteMode,
};
use planrail_base::json;
use planrail_base::paths::HostPath;
use planrail_base::time::Moment;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `Function::apply` leaks its answer's slot whenever the function throws, as a host does for each missing file.
    /// An optional answer gets a slot only if there is one. It is not checked to be an object.
    #[wasm_bindgen(catch, js_namespace = Reflect)]
    fn apply(function: &Function, this: &JsValue, arguments: &Array) -> Result<Option<Object>, JsValue>;
}

thread_local! {
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
}

/// Does some work over a host. What it throws is an error report, with the host's own exception as its `cause`.
pub fn with_host<T>(object: &JsValue, work: impl FnOnce(&dyn Host) -> Result<T>) -> Result<T, JsValue> {
    if IS_BUSY.replace(true) {
        return Err(report(&HostError::called_back().into(), &JsValue::UNDEFINED));
    }
    let host = JsHost::new(object);
    let result = work(&host);
    IS_BUSY.set(false);
    match host.fault.take() {
        // The core carries on past some failures, but a bug in the host must not pass for an answer.
        Some((fault, cause)) => Err(report(&fault.into(), &cause)),
        None => result.map_err(|error| report(&error, &JsValue::UNDEFINED)),
    }
}

fn report(error: &Error, cause: &JsValue) -> JsValue {
    let report = JSON::parse(&json::encode(error).to_string()).unwrap_or_default();
    let _ = Reflect::set(&report, &"cause".into(), cause);
    report
}

fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// `instanceof` would refuse a buffer from another realm, such as a test runner's.
fn bytes(value: &JsValue) -> Option<Vec<u8>> {
    let is_bytes = ArrayBuffer::is_view(value) && property(value, "BYTES_PER_ELEMENT").as_f64() == Some(1.0);
    is_bytes.then(|| value.unchecked_ref::<Uint8Array>().to_vec())
}

pub struct JsHost<'a> {
    object: &'a JsValue,
    /// The first time that it misbehaved, and what it threw.
    fault: RefCell<Option<(HostError, JsValue)>>,
}

impl<'a> JsHost<'a> {
    pub fn new(object: &'a JsValue) -> Self {
        Self { object, fault: RefCell::new(None) }
    }

    fn misbehaved(&self, method: &str, what: &str, cause: JsValue) -> HostError {
        let error = HostError::misbehaved(method, what);
        self.fault.borrow_mut().get_or_insert_with(|| (error.clone(), cause));
        error
    }

    pub fn invoke(&self, method: &str, subject: &str, arguments: &[JsValue]) -> HostResult<JsValue> {
        let Ok(function) = property(self.object, method).dyn_into::<Function>() else {
            return Err(self.misbehaved(method, "it is not a function", JsValue::UNDEFINED));
        };
        let answer = apply(&function, self.object, &arguments.iter().collect()).map_err(|thrown| {
            let message = property(&thrown, "message").as_string().or_else(|| thrown.as_string()).unwrap_or_default();
            match property(&thrown, "code").as_string() {
                Some(code) if code.starts_with('E') => HostError::posix(&code, subject, &message),
                _ => self.misbehaved(method, &format!("it threw: {message}"), thrown),
            }
        })?;
        let answer = answer.map(JsValue::from).unwrap_or_default();
        if answer.is_object()
            && let Ok(then) = property(&answer, "then").dyn_into::<Function>()
        {
            // Nobody will await it, and an unhandled rejection ends a Node process.
            let _ = then.call2(&answer, &JsValue::UNDEFINED, &property(&js_sys::global(), "Boolean"));
            return Err(self.misbehaved(method, "it returned a promise", JsValue::UNDEFINED));
        }
        Ok(answer)
    }

    fn decode<T: DeserializeOwned>(&self, method: &str, answer: JsValue) -> HostResult<T> {
        serde_wasm_bindgen::from_value(answer).map_err(|error| {
            let cause = JsValue::from(error);
            let detail = property(&cause, "message").as_string().unwrap_or_default();
            self.misbehaved(method, &format!("it returned the wrong type: {detail}"), cause)
        })
    }

    pub fn ask<T: DeserializeOwned>(&self, method: &str, subject: &str, arguments: &[JsValue]) -> HostResult<T> {
        self.decode(method, self.invoke(method, subject, arguments)?)
    }

    pub fn expect_bytes(&self, method: &str, answer: &JsValue) -> HostResult<Vec<u8>> {
        let wrong = "it returned the wrong type: expected a Uint8Array";
        bytes(answer).ok_or_else(|| self.misbehaved(method, wrong, JsValue::UNDEFINED))
    }
}

impl Host for JsHost<'_> {
    fn read(&self, path: &HostPath, offset: u64, length: usize) -> HostResult<Vec<u8>> {
        self.expect_bytes(
            "read",
            &self.invoke("read", path, &[path.as_str().into(), (offset as f64).into(), length.into()])?,
        )
    }

    fn stat(&self, path: &HostPath) -> HostResult<Option<FileStat>> {
        Ok(planrail_base::host::optional(self.ask("stat", path, &[path.as_str().into()]))?.flatten())
    }

    fn list(&self, path: &HostPath) -> HostResult<Vec<FolderEntry>> {
        self.ask("list", path, &[path.as_str().into()])
    }

    fn read_link(&self, path: &HostPath) -> HostResult<String> {
        self.ask("readLink", path, &[path.as_str().into()])
    }

    fn write(&self, path: &HostPath, bytes: &[u8], mode: WriteMode) -> HostResult<()> {
        let mode = serde_wasm_bindgen::to_value(&mode).unwrap_or_default();
        self.invoke("write", path, &[path.as_str().into(), Uint8Array::from(bytes).into(), mode]).map(drop)
    }

    fn sync(&self, path: &HostPath) -> HostResult<()> {
        self.invoke("sync", path, &[path.as_str().into()]).map(drop)
    }

    fn rename(&self, from: &HostPath, to: &HostPath) -> HostResult<()> {
        self.invoke("rename", from, &[from.as_str().into(), to.as_str().into()]).map(drop)
    }

    fn remove(&self, path: &HostPath) -> HostResult<()> {
        self.invoke("remove", path, &[path.as_str().into()]).map(drop)
    }

    fn make_folder(&self, path: &HostPath) -> HostResult<()> {
        self.invoke("makeFolder", path, &[path.as_str().into()]).map(drop).map_err(HostError::in_making_a_folder)
    }

    fn set_mode(&self, path: &HostPath, mode: u32) -> HostResult<()> {
        self.invoke("setMode", path, &[path.as_str().into(), mode.into()]).map(drop)
    }

    fn git(&self, folder: &HostPath, arguments: &[&str], input: &[u8]) -> HostResult<GitOutput> {
        let arguments: Array = arguments.iter().map(|&argument| JsValue::from(argument)).collect();
        let output =
            self.invoke("git", folder, &[folder.as_str().into(), arguments.into(), Uint8Array::from(input).into()]);
        let output = output
            .map_err(|error| if error.kind == HostErrorKind::Unsupported { HostError::no_git() } else { error })?;
        Ok(GitOutput {
            exit_code: self.decode("git", property(&output, "exit_code"))?,
            stdout: self.expect_bytes("git", &property(&output, "stdout"))?,
            stderr: self.decode("git", property(&output, "stderr"))?,
        })
    }

    fn now(&self) -> HostResult<Moment> {
        self.ask("now", "the clock", &[]).map(|milliseconds: f64| Moment(milliseconds as i64))
    }

    fn sleep(&self, milliseconds: u32) -> HostResult<()> {
        self.invoke("sleep", "the clock", &[milliseconds.into()]).map(drop)
    }

    fn env(&self, name: &str) -> HostResult<Option<String>> {
        self.ask("env", name, &[name.into()])
    }

    fn env_names(&self) -> HostResult<Vec<String>> {
        match property(self.object, "envNames").is_function() {
            true => self.ask("envNames", "the environment", &[]),
            false => Ok(Vec::new()),
        }
    }

    fn current_folder(&self) -> HostResult<HostPath> {
        self.ask("currentFolder", "the current folder", &[])
    }

    fn process(&self) -> HostResult<ProcessId> {
        self.ask("process", "this process", &[])
    }

    fn is_running(&self, pid: u32) -> HostResult<bool> {
        self.ask("isRunning", "a process", &[pid.into()])
    }
}
