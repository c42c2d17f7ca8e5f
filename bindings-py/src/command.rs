//! The `planrail` command: the core's command line, with its checks run here.

use std::io::IsTerminal;

use planrail_core::cli::{self, Outcome, Terminal};
use planrail_core::host::FinishedCheck;
use planrail_core::operations;
use planrail_core::redact::OutputFilter;

use crate::system::{self, Interrupts};
use crate::terminal::StandardStreams;
use crate::{NativeHost, run_check};

/// The npm package's command puts its process id here. It passes signals on, but cannot pass on being killed.
pub(crate) const STARTED_BY: &str = "PLANRAIL_STARTED_BY";
const HANG_UP: u8 = 1;

/// Runs the command to its end, and gives its exit code.
pub fn run_command(arguments: &[String]) -> u8 {
    let terminal = StandardStreams::default();
    let mut finished = None;
    let mut signal = None;
    loop {
        match (cli::run(&NativeHost, &terminal, operations::call, arguments, finished.take()), signal) {
            (_, Some(signal)) => return 128 + signal,
            (Outcome::Exit(code), None) => return terminal.finish(code),
            (Outcome::Check(pending), None) => {
                // A person watches a check's output go by. An agent would pay for every line.
                let is_watched = std::io::stderr().is_terminal();
                let filter = OutputFilter::new(&NativeHost, &pending.check.command, &pending.check.cwd)
                    .ok()
                    .filter(|_| is_watched);
                let mut held = String::new();
                let mut show = |output: &str| {
                    if let Some(filter) = &filter {
                        held.push_str(output);
                        let (ready, rest) = filter.watched(&held, false);
                        terminal.write_err(&ready);
                        held = rest.into();
                    }
                };
                let interrupts = Interrupts::catch();
                let starter = std::env::var(STARTED_BY).ok().and_then(|pid| pid.parse().ok());
                let received =
                    || interrupts.received().or(starter.is_some_and(system::has_outlived).then_some(HANG_UP));
                let result = run_check(&pending.check, &mut show, &mut || received().is_some());
                if let Some(filter) = &filter {
                    terminal.write_err(&filter.watched(&held, true).0);
                }
                signal = received();
                finished = Some(FinishedCheck { session: pending.session, result });
            }
        }
    }
}
