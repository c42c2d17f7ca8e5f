//! Running one check: in its own process group, within its time, with its output bounded.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use planrail_core::host::{CheckEnding, CheckRequest, CheckResult};

use crate::command::STARTED_BY;
use crate::system::{self, Force};
use crate::watchdog::Watchdog;

const POLL: Duration = Duration::from_millis(10);
/// How long a check has to tidy up, between being asked to end and being ended.
const TIME_TO_END: Duration = Duration::from_secs(2);
/// How long to wait for the output of what the check left running.
const TIME_TO_DRAIN: Duration = Duration::from_millis(250);

/// Runs a check to its end. Whatever it leaves running in its process group is ended too.
pub fn run_check(
    request: &CheckRequest,
    on_output: &mut dyn FnMut(&str),
    is_cancelled: &mut dyn FnMut() -> bool,
) -> CheckResult {
    let started = Instant::now();
    let mut output = Output::new(request.max_output_bytes, on_output);
    let timeout = Duration::from_millis(request.timeout_ms);
    let mut reason_to_stop = || match is_cancelled() {
        true => Some(CheckEnding::Cancelled),
        false => (started.elapsed() >= timeout).then_some(CheckEnding::TimedOut),
    };
    let mut watchdog = Watchdog::start();
    let (ending, exit_code) = match start(request) {
        Ok((child, chunks)) => {
            watchdog.watch(&child);
            supervise(child, &chunks, &mut output, &mut reason_to_stop)
        }
        Err(error) => {
            output.keep(format!("could not start sh in {}: {error}", request.cwd).as_bytes());
            (CheckEnding::NotStarted, None)
        }
    };
    if ending == CheckEnding::Exited {
        watchdog.dismiss();
    }
    let (output, omitted_bytes) = output.finish();
    let duration_ms = u64::try_from(started.elapsed().as_millis()).unwrap_or(u64::MAX);
    CheckResult { ending, exit_code, output, omitted_bytes, duration_ms }
}

fn start(request: &CheckRequest) -> io::Result<(Child, Receiver<Vec<u8>>)> {
    // One pipe for both streams keeps their lines in order.
    let (reader, writer) = io::pipe()?;
    let chunks = read_in_background(reader)?;
    let mut shell = system::shell();
    shell.arg("-c").arg(&request.command).current_dir(&request.cwd).env_remove(STARTED_BY);
    shell.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    system::lead_a_session(&mut shell);
    Ok((shell.spawn()?, chunks))
}

fn read_in_background(mut reader: PipeReader) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, chunks) = mpsc::sync_channel(4);
    std::thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 64 * 1024];
        loop {
            match reader.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(count @ 1..) if sender.send(buffer.get(..count).unwrap_or_default().to_vec()).is_ok() => {}
                _ => return,
            }
        }
    })?;
    Ok(chunks)
}

fn supervise(
    mut child: Child,
    chunks: &Receiver<Vec<u8>>,
    output: &mut Output,
    reason_to_stop: &mut dyn FnMut() -> Option<CheckEnding>,
) -> (CheckEnding, Option<i32>) {
    let mut stopped = None;
    let mut deadline: Option<Instant> = None;
    loop {
        let received = chunks.recv_timeout(POLL).map(|chunk| output.push(&chunk));
        let is_drained = received == Err(RecvTimeoutError::Disconnected);
        let has_exited = !matches!(child.try_wait(), Ok(None));
        let is_overdue = deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if (has_exited && is_drained) || is_overdue {
            break;
        } else if deadline.is_none() && has_exited {
            deadline = Some(Instant::now() + TIME_TO_DRAIN);
        } else if let Some(ending) = deadline.is_none().then(&mut *reason_to_stop).flatten() {
            system::end_group(child.id(), Force::Ask);
            (stopped, deadline) = (Some(ending), Some(Instant::now() + TIME_TO_END));
        } else if is_drained {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    system::end_group(child.id(), Force::Kill);
    // A slow listener may be behind with output that was written in time.
    std::iter::from_fn(|| chunks.recv_timeout(POLL).ok()).take(16).for_each(|chunk| output.push(&chunk));
    match (stopped, child.wait().ok().and_then(|status| status.code())) {
        (Some(ending), _) => (ending, None),
        (None, Some(code)) => (CheckEnding::Exited, Some(code)),
        (None, None) => (CheckEnding::Killed, None),
    }
}

/// Streams all of the output, and keeps its two ends.
struct Output<'a> {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    limit: usize,
    omitted: u64,
    /// The start of a character whose other bytes are still to come.
    partial: Vec<u8>,
    listener: &'a mut dyn FnMut(&str),
}

impl<'a> Output<'a> {
    fn new(limit: usize, listener: &'a mut dyn FnMut(&str)) -> Self {
        Self { head: Vec::new(), tail: VecDeque::new(), limit, omitted: 0, partial: Vec::new(), listener }
    }

    fn push(&mut self, chunk: &[u8]) {
        self.keep(chunk);
        self.partial.extend_from_slice(chunk);
        let unfinished = self.partial.utf8_chunks().last().map(|chunk| chunk.invalid()).unwrap_or_default();
        let held = if str::from_utf8(unfinished).is_err_and(|error| error.error_len().is_none()) {
            unfinished.len()
        } else {
            0
        };
        self.stream(self.partial.len() - held);
    }

    fn stream(&mut self, count: usize) {
        let ready: Vec<u8> = self.partial.drain(..count).collect();
        if !ready.is_empty() {
            (self.listener)(&String::from_utf8_lossy(&ready));
        }
    }

    fn keep(&mut self, chunk: &[u8]) {
        let room = self.limit / 2 - self.head.len();
        let (head, tail) = chunk.split_at(room.min(chunk.len()));
        self.head.extend_from_slice(head);
        self.tail.extend(tail);
        let excess = self.tail.len().saturating_sub(self.limit - self.limit / 2);
        self.tail.drain(..excess);
        self.omitted += excess as u64;
    }

    fn finish(mut self) -> (String, u64) {
        self.stream(self.partial.len());
        self.head.extend(self.tail);
        (String::from_utf8_lossy(&self.head).into_owned(), self.omitted)
    }
}
