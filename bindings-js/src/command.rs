//! The command line, over a JavaScript terminal.

use planrail_core::cli::{self, Outcome, Terminal};
use planrail_core::host::HostResult;
use planrail_core::paths::HostPath;
use planrail_core::redact::OutputFilter;
use planrail_core::{json, operations};
use wasm_bindgen::prelude::*;

use crate::host::{JsHost, with_host};

struct JsTerminal<'a>(JsHost<'a>);

impl Terminal for JsTerminal<'_> {
    fn read(&self) -> HostResult<Vec<u8>> {
        self.0.expect_bytes("read", &self.0.invoke("read", "standard input", &[])?)
    }

    fn write_out(&self, text: &str) {
        let _ = self.0.invoke("writeOut", "standard output", &[text.into()]);
    }

    fn write_err(&self, text: &str) {
        let _ = self.0.invoke("writeErr", "standard error", &[text.into()]);
    }

    fn is_interactive(&self) -> bool {
        self.0.ask("isInteractive", "standard output", &[]).unwrap_or(false)
    }

    fn serve(&self, order: &str) -> bool {
        self.0.invoke("serve", "the server", &[order.into()]).is_ok()
    }
}

/// Gives the exit code, or a pending check as JSON text.
#[wasm_bindgen]
pub fn command(
    host: &JsValue,
    terminal: &JsValue,
    words: Vec<String>,
    finished: Option<String>,
) -> Result<JsValue, JsValue> {
    with_host(host, |host| {
        let finished = finished.map(|finished| json::from_text(&finished, "the check's result")).transpose()?;
        Ok(match cli::run(host, &JsTerminal(JsHost::new(terminal)), operations::call, &words, finished) {
            Outcome::Exit(code) => code.into(),
            Outcome::Check(pending) => json::encode(&pending).to_string().into(),
        })
    })
}

/// Of a check's output so far: what may be shown, and the end that must wait for more.
#[wasm_bindgen]
pub fn watched_output(
    host: &JsValue,
    command: &str,
    output: &str,
    is_all: bool,
    folder: &str,
) -> Result<Vec<String>, JsValue> {
    with_host(host, |host| {
        let (ready, held) = OutputFilter::new(host, command, &HostPath::new(folder))?.watched(output, is_all);
        Ok(vec![ready, held.to_owned()])
    })
}
