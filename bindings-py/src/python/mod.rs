//! `planrail._native`. Requests arrive as JSON text, so the core's limits apply before anything recurses.

mod builtin_hosts;
mod guard;
mod user_host;

use planrail_core::error::Error;
use planrail_core::host::CheckRequest;
use planrail_core::json::{self, JsonError};
use planrail_core::operations;
use planrail_core::redact::OutputFilter;
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};
use serde_json::Value;

use user_host::with_host;

/// The exception for an error, of the class that its kind calls for.
fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let built = || py.import("planrail._errors")?.call_method1("from_report", (pythonize(py, &json::encode(error))?,));
    built().map_or_else(|failure| failure, PyErr::from_value)
}

fn parse(bytes: &[u8], name: &str) -> Result<Value, JsonError> {
    json::parse(&String::from_utf8_lossy(bytes), name)
}

#[pyfunction]
fn call<'py>(
    host: &Bound<'py, PyAny>,
    operation: &str,
    request: &[u8],
    workspace: &[u8],
) -> PyResult<Bound<'py, PyAny>> {
    let answer = with_host(host, |host| {
        let request = parse(request, "the request")?;
        operations::call(host, operation, request, parse(workspace, "the workspace's options")?)
    })?;
    Ok(pythonize(host.py(), &answer)?)
}

/// If a callback raises, or Ctrl-C is pressed, the check is ended and then the exception goes on its way.
#[pyfunction]
fn run_check<'py>(
    check: &Bound<'py, PyAny>,
    on_output: Py<PyAny>,
    is_cancelled: Py<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let request: CheckRequest = depythonize(check)?;
    let (result, raised) = check.py().detach(|| {
        let raised = std::cell::OnceCell::new();
        let ask = |question: &dyn Fn(Python) -> PyResult<bool>| {
            raised.get().is_some() || Python::attach(question).map_err(|error| raised.set(error)).unwrap_or(true)
        };
        let result = crate::run_check(
            &request,
            &mut |text| _ = ask(&|py| on_output.call1(py, (text,)).map(|_| false)),
            &mut || ask(&|py| py.check_signals().and_then(|()| is_cancelled.call0(py)?.is_truthy(py))),
        );
        (result, raised.into_inner())
    });
    raised.map_or_else(|| Ok(pythonize(check.py(), &result)?), Err)
}

/// Of a check's output so far: what may be shown, and the end that must wait for more.
#[pyfunction]
fn watched_output(
    host: &Bound<'_, PyAny>,
    check: &Bound<'_, PyAny>,
    output: &str,
    is_all: bool,
) -> PyResult<(String, String)> {
    let check: CheckRequest = depythonize(check)?;
    with_host(host, |host| {
        let (ready, held) = OutputFilter::new(host, &check.command, &check.cwd)?.watched(output, is_all);
        Ok((ready, held.to_owned()))
    })
}

#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<String>) -> u8 {
    py.detach(|| crate::run_command(&arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::builtin_hosts::{BuiltinHost, Machine, Memory};
    #[pymodule_export]
    use super::{call, guard::Guard, run_check, run_command, watched_output};
    #[pymodule_export]
    const VERSION: &str = planrail_core::VERSION;
}
