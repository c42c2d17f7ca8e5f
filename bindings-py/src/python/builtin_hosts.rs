//! The native and memory hosts as Python objects, for users to call, wrap and subclass.

use std::sync::Arc;

use planrail_core::host::{Host, HostError, HostResult, MemoryHost, WriteMode};
use planrail_core::paths::{self, HostPath};
use planrail_core::time::Moment;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};
use pythonize::{depythonize, pythonize};

use crate::NativeHost;

/// Raised as `os` would raise it, so that it can pass through a host that wraps this one.
fn os_error(py: Python<'_>, error: HostError) -> PyErr {
    match py.import("errno").and_then(|errno| errno.getattr(error.posix_name())) {
        Ok(number) => PyOSError::new_err((number.unbind(), error.cause, error.subject)),
        Err(failure) => failure,
    }
}

#[pyclass(frozen, subclass, module = "planrail._native")]
pub struct BuiltinHost(Arc<dyn Host + Send + Sync>);

impl BuiltinHost {
    fn ask<T: Send>(&self, py: Python<'_>, question: impl FnOnce(&dyn Host) -> HostResult<T> + Send) -> PyResult<T> {
        py.detach(|| question(&*self.0)).map_err(|error| os_error(py, error))
    }

    /// Asks about a path, which may be relative to the current folder.
    fn at<T: Send>(
        &self,
        py: Python<'_>,
        path: &str,
        question: impl FnOnce(&dyn Host, &HostPath) -> HostResult<T> + Send,
    ) -> PyResult<T> {
        self.ask(py, |host| match paths::is_absolute(path) {
            true => question(host, &HostPath::new(path)),
            false => question(host, &host.absolute(path)?),
        })
    }
}

#[pymethods]
impl BuiltinHost {
    #[pyo3(signature = (path, offset = 0, length = None))]
    fn read(&self, py: Python<'_>, path: &str, offset: u64, length: Option<usize>) -> PyResult<Vec<u8>> {
        self.at(py, path, |host, path| host.read(path, offset, length.unwrap_or(usize::MAX)))
    }

    fn stat<'py>(&self, py: Python<'py>, path: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.at(py, path, |host, path| host.stat(path))?)?)
    }

    fn list<'py>(&self, py: Python<'py>, path: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.at(py, path, |host, path| host.list(path))?)?)
    }

    fn read_link(&self, py: Python<'_>, path: &str) -> PyResult<String> {
        self.at(py, path, |host, path| host.read_link(path))
    }

    fn write(&self, py: Python<'_>, path: &str, data: &[u8], mode: &Bound<PyAny>) -> PyResult<()> {
        let mode: WriteMode = depythonize(mode)?;
        self.at(py, path, |host, path| host.write(path, data, mode))
    }

    fn sync(&self, py: Python<'_>, path: &str) -> PyResult<()> {
        self.at(py, path, |host, path| host.sync(path))
    }

    fn rename(&self, py: Python<'_>, source: &str, target: &str) -> PyResult<()> {
        self.at(py, source, |host, source| host.rename(source, &host.absolute(target)?))
    }

    fn remove(&self, py: Python<'_>, path: &str) -> PyResult<()> {
        self.at(py, path, |host, path| host.remove(path))
    }

    fn make_folder(&self, py: Python<'_>, path: &str) -> PyResult<()> {
        self.at(py, path, |host, path| host.make_folder(path))
    }

    fn set_mode(&self, py: Python<'_>, path: &str, mode: u32) -> PyResult<()> {
        self.at(py, path, |host, path| host.set_mode(path, mode))
    }

    fn git<'py>(
        &self,
        py: Python<'py>,
        folder: &str,
        arguments: Vec<String>,
        stdin: &[u8],
    ) -> PyResult<Bound<'py, PyDict>> {
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let output = self.at(py, folder, |host, folder| host.git(folder, &arguments, stdin))?;
        let answer = PyDict::new(py);
        answer.set_item("exit_code", output.exit_code)?;
        answer.set_item("stdout", PyBytes::new(py, &output.stdout))?;
        answer.set_item("stderr", output.stderr)?;
        Ok(answer)
    }

    fn now(&self, py: Python<'_>) -> PyResult<i64> {
        self.ask(py, |host| host.now()).map(|moment| moment.0)
    }

    fn sleep(&self, py: Python<'_>, milliseconds: u32) -> PyResult<()> {
        self.ask(py, |host| host.sleep(milliseconds))
    }

    fn env(&self, py: Python<'_>, name: &str) -> PyResult<Option<String>> {
        self.ask(py, |host| host.env(name))
    }

    fn env_names(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.ask(py, |host| host.env_names())
    }

    fn current_folder(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |host| host.current_folder().map(String::from))
    }

    fn process<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.ask(py, |host| host.process())?)?)
    }

    fn is_running(&self, py: Python<'_>, pid: u32) -> PyResult<bool> {
        self.ask(py, |host| host.is_running(pid))
    }
}

#[pyclass(frozen, subclass, extends = BuiltinHost, module = "planrail._native")]
pub struct Machine;

#[pymethods]
impl Machine {
    /// Any arguments are for a subclass's `__init__`.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<PyTuple>, _kwargs: Option<&Bound<PyDict>>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(BuiltinHost(Arc::new(NativeHost))).add_subclass(Self)
    }
}

#[pyclass(frozen, subclass, extends = BuiltinHost, module = "planrail._native")]
pub struct Memory(Arc<MemoryHost>);

#[pymethods]
impl Memory {
    /// Any arguments are for a subclass's `__init__`.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<PyTuple>, _kwargs: Option<&Bound<PyDict>>) -> PyClassInitializer<Self> {
        let memory = Arc::new(MemoryHost::new());
        PyClassInitializer::from(BuiltinHost(memory.clone())).add_subclass(Self(memory))
    }

    fn _put(&self, py: Python<'_>, path: &str, data: &[u8]) -> PyResult<()> {
        self.0.put(path, data).map_err(|error| os_error(py, error))
    }

    fn link(&self, py: Python<'_>, path: &str, target: &str) -> PyResult<()> {
        self.0.link(path, target).map_err(|error| os_error(py, error))
    }

    fn paths(&self) -> Vec<String> {
        self.0.files().into_keys().collect()
    }

    fn set_env(&self, name: &str, value: &str) {
        self.0.set_env(name, value);
    }

    fn set_time(&self, milliseconds: i64) {
        self.0.set_time(Moment(milliseconds));
    }
}
