use planrail_core::guard;
use planrail_core::json;
use pyo3::prelude::*;
use pythonize::pythonize;

use super::parse;
use super::user_host::with_host;

const CALL: &str = "the tool call";

#[pyclass(frozen, module = "planrail._native")]
pub struct Guard(guard::Guard);

#[pymethods]
impl Guard {
    #[new]
    fn new(host: &Bound<PyAny>, guardrails: &[u8], root: &[u8]) -> PyResult<Self> {
        with_host(host, |host| {
            let root: Option<String> = json::decode(parse(root, "the root")?, "the root")?;
            guard::Guard::new(host, parse(guardrails, "the guardrails")?, root.as_deref()).map(Self)
        })
    }

    fn judge<'py>(&self, host: &Bound<'py, PyAny>, call: &[u8]) -> PyResult<Bound<'py, PyAny>> {
        let verdict = with_host(host, |host| self.0.judge(host, &json::decode(parse(call, CALL)?, CALL)?))?;
        Ok(pythonize(host.py(), &verdict)?)
    }
}
