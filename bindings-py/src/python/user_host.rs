//! A Python object as a [`Host`].

use std::cell::{Cell, RefCell};

use planrail_core::error::Result;
use planrail_core::host::{
    FileStat, FolderEntry, GitOutput, Host, HostError, HostErrorKind, HostResult, ProcessId, WriteMode, optional,
};
use planrail_core::json;
use planrail_core::paths::HostPath;
use planrail_core::time::Moment;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{
    PyException, PyFileExistsError, PyFileNotFoundError, PyIsADirectoryError, PyNotADirectoryError,
    PyNotImplementedError, PyOSError, PyPermissionError,
};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use pythonize::depythonize;
use serde::de::DeserializeOwned;

use super::exception;
use crate::NativeHost;

thread_local! {
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
}

/// Does some work over a host. `None` is this machine, and lets other threads run meanwhile.
pub fn with_host<T: Send>(object: &Bound<PyAny>, work: impl FnOnce(&dyn Host) -> Result<T> + Send) -> PyResult<T> {
    let py = object.py();
    if IS_BUSY.get() {
        return Err(exception(py, &HostError::called_back().into()));
    }
    if object.is_none() {
        return py.detach(|| work(&NativeHost)).map_err(|error| exception(py, &error));
    }
    let host = UserHost { object, fault: RefCell::new(None) };
    let result = {
        let _busy = Busy::start();
        work(&host)
    };
    match host.fault.take() {
        Some((_, Some(interrupt))) if !interrupt.is_instance_of::<PyException>(py) => Err(interrupt),
        // The core carries on past some failures, but a bug in the host must not pass for an answer.
        Some((fault, cause)) => {
            let error = exception(py, &fault.into());
            error.set_cause(py, cause);
            Err(error)
        }
        None => result.map_err(|error| exception(py, &error)),
    }
}

struct Busy;

impl Busy {
    fn start() -> Self {
        IS_BUSY.set(true);
        Self
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        IS_BUSY.set(false);
    }
}

/// The POSIX name and wording of an exception that a host may raise. None for any other.
fn posix_error(py: Python<'_>, raised: &PyErr) -> Option<(String, String)> {
    let value = raised.value(py);
    let by_number = || py.import("errno")?.getattr("errorcode")?.get_item(value.getattr("errno")?)?.extract::<String>();
    let by_class = [
        (raised.is_instance_of::<PyFileNotFoundError>(py), "ENOENT"),
        (raised.is_instance_of::<PyNotADirectoryError>(py), "ENOTDIR"),
        (raised.is_instance_of::<PyFileExistsError>(py), "EEXIST"),
        (raised.is_instance_of::<PyPermissionError>(py), "EACCES"),
        (raised.is_instance_of::<PyIsADirectoryError>(py), "EISDIR"),
        (raised.is_instance_of::<PyNotImplementedError>(py), "ENOSYS"),
        (raised.is_instance_of::<PyOSError>(py), "EIO"),
    ];
    let (_, name) = by_class.into_iter().find(|(is_of_class, _)| *is_of_class)?;
    let detail = value.getattr("strerror").and_then(|text| text.extract()).unwrap_or_else(|_| value.to_string());
    Some((by_number().unwrap_or_else(|_| name.into()), detail))
}

struct UserHost<'a, 'py> {
    object: &'a Bound<'py, PyAny>,
    /// The first time that it misbehaved, and what it raised.
    fault: RefCell<Option<(HostError, Option<PyErr>)>>,
}

impl<'py> UserHost<'_, 'py> {
    fn misbehaved(&self, method: &str, what: &str, cause: Option<PyErr>) -> HostError {
        let error = HostError::misbehaved(method, what);
        self.fault.borrow_mut().get_or_insert_with(|| (error.clone(), cause));
        error
    }

    fn invoke(&self, method: &str, subject: &str, arguments: impl PyCallArgs<'py>) -> HostResult<Bound<'py, PyAny>> {
        let answer = self.object.call_method1(method, arguments).map_err(|raised| {
            match posix_error(self.object.py(), &raised) {
                Some((name, detail)) => HostError::posix(&name, subject, &detail),
                None => self.misbehaved(method, &format!("it raised {raised}"), Some(raised)),
            }
        })?;
        if answer.hasattr("__await__").unwrap_or(false) {
            // Spares the user a warning that it was never awaited.
            let _ = answer.call_method0("close");
            return Err(self.misbehaved(method, "it returned an awaitable", None));
        }
        Ok(answer)
    }

    fn typed<T>(&self, method: &str, read: impl FnOnce() -> PyResult<T>) -> HostResult<T> {
        read().map_err(|cause| self.misbehaved(method, &format!("it returned the wrong type: {cause}"), Some(cause)))
    }

    fn ask<T: DeserializeOwned>(&self, method: &str, subject: &str, arguments: impl PyCallArgs<'py>) -> HostResult<T> {
        let answer = self.invoke(method, subject, arguments)?;
        self.typed(method, || Ok(depythonize(&answer)?))
    }

    fn bytes(&self, bytes: &[u8]) -> Bound<'py, PyBytes> {
        PyBytes::new(self.object.py(), bytes)
    }
}

impl Host for UserHost<'_, '_> {
    fn read(&self, path: &HostPath, offset: u64, length: usize) -> HostResult<Vec<u8>> {
        let answer = self.invoke("read", path, (path.as_str(), offset, length))?;
        self.typed("read", || Ok(answer.extract::<PyBackedBytes>()?.to_vec()))
    }

    fn stat(&self, path: &HostPath) -> HostResult<Option<FileStat>> {
        Ok(optional(self.ask("stat", path, (path.as_str(),)))?.flatten())
    }

    fn list(&self, path: &HostPath) -> HostResult<Vec<FolderEntry>> {
        self.ask("list", path, (path.as_str(),))
    }

    fn read_link(&self, path: &HostPath) -> HostResult<String> {
        self.ask("read_link", path, (path.as_str(),))
    }

    fn write(&self, path: &HostPath, bytes: &[u8], mode: WriteMode) -> HostResult<()> {
        self.invoke("write", path, (path.as_str(), self.bytes(bytes), json::encode(&mode).as_str())).map(drop)
    }

    fn sync(&self, path: &HostPath) -> HostResult<()> {
        self.invoke("sync", path, (path.as_str(),)).map(drop)
    }

    fn rename(&self, from: &HostPath, to: &HostPath) -> HostResult<()> {
        self.invoke("rename", from, (from.as_str(), to.as_str())).map(drop)
    }

    fn remove(&self, path: &HostPath) -> HostResult<()> {
        self.invoke("remove", path, (path.as_str(),)).map(drop)
    }

    fn make_folder(&self, path: &HostPath) -> HostResult<()> {
        self.invoke("make_folder", path, (path.as_str(),)).map(drop).map_err(HostError::in_making_a_folder)
    }

    fn set_mode(&self, path: &HostPath, mode: u32) -> HostResult<()> {
        self.invoke("set_mode", path, (path.as_str(), mode)).map(drop)
    }

    fn git(&self, folder: &HostPath, arguments: &[&str], input: &[u8]) -> HostResult<GitOutput> {
        let output = self.invoke("git", folder, (folder.as_str(), arguments, self.bytes(input)));
        let output = output
            .map_err(|error| if error.kind == HostErrorKind::Unsupported { HostError::no_git() } else { error })?;
        self.typed("git", || {
            Ok(GitOutput {
                exit_code: output.get_item("exit_code")?.extract()?,
                stdout: output.get_item("stdout")?.extract::<PyBackedBytes>()?.to_vec(),
                stderr: output.get_item("stderr")?.extract()?,
            })
        })
    }

    fn now(&self) -> HostResult<Moment> {
        self.ask("now", "the clock", ()).map(|milliseconds: f64| Moment(milliseconds as i64))
    }

    fn sleep(&self, milliseconds: u32) -> HostResult<()> {
        self.invoke("sleep", "the clock", (milliseconds,)).map(drop)
    }

    fn env(&self, name: &str) -> HostResult<Option<String>> {
        self.ask("env", name, (name,))
    }

    fn env_names(&self) -> HostResult<Vec<String>> {
        match self.object.hasattr("env_names") {
            Ok(true) => self.ask("env_names", "the environment", ()),
            _ => Ok(Vec::new()),
        }
    }

    fn current_folder(&self) -> HostResult<HostPath> {
        self.ask("current_folder", "the current folder", ())
    }

    fn process(&self) -> HostResult<ProcessId> {
        self.ask("process", "this process", ())
    }

    fn is_running(&self, pid: u32) -> HostResult<bool> {
        self.ask("is_running", "a process", (pid,))
    }
}
