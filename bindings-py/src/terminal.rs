//! The process's standard streams.

use std::cell::Cell;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Write};
use std::time::Duration;

use planrail_core::cli::Terminal;
use planrail_core::host::HostResult;

use crate::host::failure;

/// How long to wait on a stream that another program has left non-blocking.
const PAUSE: Duration = Duration::from_millis(2);

#[derive(Default)]
pub struct StandardStreams {
    /// Why a result could not be written, if its reader still wanted it.
    lost_output: Cell<Option<io::Error>>,
}

impl StandardStreams {
    /// The exit code to use: a result that was lost must not look like a success.
    pub fn finish(&self, code: u8) -> u8 {
        let Some(error) = self.lost_output.take() else { return code };
        self.write_err(&format!("error: {}\n", failure("standard output", &error)));
        2
    }
}

fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => std::thread::sleep(PAUSE),
            result => return result,
        }
    }
}

fn write(mut stream: impl Write, text: &str) -> io::Result<()> {
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        match patiently(|| stream.write(rest))? {
            0 => return Err(ErrorKind::WriteZero.into()),
            written => rest = rest.get(written..).unwrap_or_default(),
        }
    }
    patiently(|| stream.flush())
}

impl Terminal for StandardStreams {
    fn read(&self) -> HostResult<Vec<u8>> {
        let mut input = io::stdin().lock();
        let bytes = patiently(|| input.fill_buf().map(<[u8]>::to_vec));
        bytes.inspect(|bytes| input.consume(bytes.len())).map_err(|error| failure("standard input", &error))
    }

    fn write_out(&self, text: &str) {
        match write(io::stdout().lock(), text) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => self.lost_output.set(Some(error)),
            _ => {}
        }
    }

    fn write_err(&self, text: &str) {
        let _ = write(io::stderr().lock(), text);
    }

    fn is_interactive(&self) -> bool {
        io::stdout().is_terminal()
    }
}
